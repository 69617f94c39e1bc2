//! Frames against the clock.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
    time::TimeUpdateStrategy,
};
use serde::Serialize;

use super::{OffscreenApp, ShotRequest, ShotSubject, animation_players};
use crate::{
    battle::{Battle, BattleView, Threads},
    client::{
        error::ClientError,
        hud::Hud,
        render::{DrawCalls, DrawObjects, Framing},
        settings::Quality,
    },
};

const MAX_FRAMES: usize = 300;
const MAX_DURATION: Duration = Duration::from_secs(20);

pub(crate) struct FrameBenchOptions {
    pub threads: usize,
    pub size: UVec2,
    pub quality: Quality,
    /// It also times the same soldiers as Bevy would animate them.
    pub against_players: bool,
}

#[derive(Serialize)]
pub(crate) struct FrameTiming {
    pub soldiers: u32,
    pub threads: usize,
    pub adapter: String,
    pub frames: usize,
    pub frame_ms_mean: f64,
    pub frame_ms_max: f64,
    /// The part of a frame before its draw calls are made.
    pub processor_ms_mean: f64,
    /// Leaving out the interface's.
    pub draw_calls: usize,
    /// With only the ground and the sky.
    pub empty_frame_ms_mean: f64,
    /// The processor's part of a frame with an `AnimationPlayer` for each soldier.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players_processor_ms_mean: Option<f64>,
}

/// While this is present, only the ground and the sky are drawn.
#[derive(Resource)]
struct GroundOnly;

/// When the latest frame was ready to be drawn. What follows can include the drawing, under a software driver.
#[derive(Resource)]
struct PreparedAt(Instant);

/// Milliseconds of each frame: the processor's, and the whole.
struct FrameTimes(Vec<[f64; 2]>);

impl FrameTimes {
    fn run(offscreen: &mut OffscreenApp, frames: usize) -> Result<Self, ClientError> {
        let began = Instant::now();
        let mut times = Vec::new();
        while times.len() < frames && began.elapsed() < MAX_DURATION {
            let start = Instant::now();
            offscreen.draw()?;
            let processor = offscreen.app.sub_app(RenderApp).world().resource::<PreparedAt>().0 - start;
            times.push([processor, start.elapsed()].map(|spent| spent.as_secs_f64() * 1e3));
        }
        Ok(Self(times))
    }

    fn mean(&self, part: usize) -> f64 {
        self.0.iter().map(|time| time[part]).sum::<f64>() / self.0.len() as f64
    }
}

/// Times up to five seconds of battle at 60 frames a second, with the whole field in view. A frame
/// includes its ticks, and the processor and the GPU take turns.
pub(crate) fn time_frames(battle: Battle, options: &FrameBenchOptions) -> Result<FrameTiming, ClientError> {
    let FrameBenchOptions { threads, size, quality, against_players } = *options;
    let request = ShotRequest {
        seconds: 5.0,
        size,
        quality,
        framing: Framing::default(),
        is_directed: false,
        overlay: None,
        hud: true,
        sound: false,
        clip: None,
    };
    let mut offscreen = OffscreenApp::open(ShotSubject::Battle(battle), &request)?;
    offscreen.app.configure_sets(Update, DrawObjects.run_if(not(resource_exists::<GroundOnly>)));
    offscreen.app.insert_resource(Threads::new(threads)?);
    let stamp = |mut prepared: ResMut<PreparedAt>| prepared.0 = Instant::now();
    let drawing = offscreen.app.sub_app_mut(RenderApp).insert_resource(PreparedAt(Instant::now()));
    drawing.add_systems(Render, stamp.after(RenderSystems::Prepare).before(RenderSystems::Render));
    offscreen.draw()?;
    offscreen.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let soldiers = offscreen.app.world().resource::<BattleView>().living_flags().map(|flag| flag.living()).sum();
    let full = FrameTimes::run(&mut offscreen, MAX_FRAMES)?;

    let draw_calls = offscreen.app.sub_app(RenderApp).world().resource::<DrawCalls>().0;
    let world = offscreen.app.world_mut();
    world.insert_resource(GroundOnly);
    world.resource_mut::<Time<Virtual>>().pause();
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    let empty = FrameTimes::run(&mut offscreen, MAX_FRAMES / 3)?;

    let mut players = None;
    if against_players {
        animation_players::replace_soldiers(&mut offscreen)?;
        players = Some(FrameTimes::run(&mut offscreen, MAX_FRAMES / 3)?.mean(0));
    }
    Ok(FrameTiming {
        soldiers,
        threads,
        adapter: offscreen.adapter.name,
        frames: full.0.len(),
        frame_ms_mean: full.mean(1),
        frame_ms_max: full.0.iter().map(|time| time[1]).fold(0.0, f64::max),
        processor_ms_mean: full.mean(0),
        draw_calls,
        empty_frame_ms_mean: empty.mean(1),
        players_processor_ms_mean: players,
    })
}
