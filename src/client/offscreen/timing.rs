//! Frames against the clock.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
    time::TimeUpdateStrategy,
};
use serde::Serialize;

use super::{ShotRequest, Studio, animation_players};
use crate::{
    battle::{Battle, BattleView},
    client::{
        error::ClientError,
        hud::Hud,
        render::{DrawCalls, Framing, Props},
        settings::Quality,
    },
    crowd::CrowdThreads,
};

const MOST_FRAMES: usize = 300;
const LONGEST: Duration = Duration::from_secs(20);

pub(crate) struct Trial {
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
struct Bare;

/// When the latest frame was ready to be drawn. What follows can include the drawing, under a software driver.
#[derive(Resource)]
struct Prepared(Instant);

/// Milliseconds of each frame: the processor's, and the whole.
struct Laps(Vec<[f64; 2]>);

impl Laps {
    fn run(studio: &mut Studio, frames: usize) -> Result<Self, ClientError> {
        let (began, mut laps) = (Instant::now(), Vec::new());
        while laps.len() < frames && began.elapsed() < LONGEST {
            let start = Instant::now();
            studio.draw()?;
            let processor = studio.app.sub_app(RenderApp).world().resource::<Prepared>().0 - start;
            laps.push([processor, start.elapsed()].map(|spent| spent.as_secs_f64() * 1e3));
        }
        Ok(Self(laps))
    }

    fn mean(&self, part: usize) -> f64 {
        self.0.iter().map(|lap| lap[part]).sum::<f64>() / self.0.len() as f64
    }
}

/// Times up to five seconds of battle at 60 frames a second, with the whole field in view. A frame
/// includes its ticks, and the processor and the GPU take turns.
pub(crate) fn time_frames(battle: Battle, trial: &Trial) -> Result<FrameTiming, ClientError> {
    let Trial { threads, size, quality, against_players } = *trial;
    let request = ShotRequest { seconds: 5.0, size, quality, framing: Framing::default(), hud: true, sound: false };
    let mut studio = Studio::open(battle, &request)?;
    studio.app.configure_sets(Update, Props.run_if(not(resource_exists::<Bare>)));
    studio.app.insert_resource(CrowdThreads::new(threads)?);
    let stamp = |mut prepared: ResMut<Prepared>| prepared.0 = Instant::now();
    let drawing = studio.app.sub_app_mut(RenderApp).insert_resource(Prepared(Instant::now()));
    drawing.add_systems(Render, stamp.after(RenderSystems::Prepare).before(RenderSystems::Render));
    studio.draw()?;
    studio.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let soldiers = studio.app.world().resource::<BattleView>().living_flags().map(|flag| flag.living()).sum();
    let full = Laps::run(&mut studio, MOST_FRAMES)?;

    let draw_calls = studio.app.sub_app(RenderApp).world().resource::<DrawCalls>().0;
    let world = studio.app.world_mut();
    world.insert_resource(Bare);
    world.resource_mut::<Time<Virtual>>().pause();
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    let empty = Laps::run(&mut studio, MOST_FRAMES / 3)?;

    let mut players = None;
    if against_players {
        animation_players::take_over(&mut studio)?;
        players = Some(Laps::run(&mut studio, MOST_FRAMES / 3)?.mean(0));
    }
    Ok(FrameTiming {
        soldiers,
        threads,
        adapter: studio.adapter.name,
        frames: full.0.len(),
        frame_ms_mean: full.mean(1),
        frame_ms_max: full.0.iter().map(|lap| lap[1]).fold(0.0, f64::max),
        processor_ms_mean: full.mean(0),
        draw_calls,
        empty_frame_ms_mean: empty.mean(1),
        players_processor_ms_mean: players,
    })
}
