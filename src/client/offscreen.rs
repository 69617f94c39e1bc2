//! Drawing with no window: one picture, or many against the clock.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{
    app::{FixedMain, PluginsState},
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PipelineCache, PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use serde::Serialize;

use super::{
    ClientError, Framing, Quality,
    adapter::Adapter,
    camera::{BattleCamera, Rig},
    hud::Hud,
    session::{battle_app, engine_plugins},
};
use crate::{
    ai::Unattended,
    battle::{Battle, BattleView},
    crowd::CrowdThreads,
};

/// A frame that takes longer than this to appear never will.
const PATIENCE: Duration = Duration::from_secs(300);

pub(crate) struct ShotRequest {
    pub seconds: f64,
    pub size: UVec2,
    pub quality: Quality,
    pub framing: Framing,
    pub hud: bool,
}

struct Studio {
    app: App,
    target: Handle<Image>,
    adapter: Adapter,
}

impl Studio {
    /// Fights up to the moment asked for, and draws until every shader is ready.
    fn open(battle: Battle, request: &ShotRequest) -> Result<Self, ClientError> {
        let adapter = Adapter::find()?;
        let engine = engine_plugins()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        // A few seconds past the end let the last soldiers fall.
        let (ticks, aftermath) = (battle.ticks_in(request.seconds), battle.ticks_in(5.0));
        let mut app = battle_app(engine, battle, request.quality)?;
        app.insert_resource(Unattended).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        let world = app.world_mut();
        let image = Image::new_target_texture(request.size.x, request.size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = world.resource_mut::<Assets<Image>>().add(image);
        let camera =
            world.query_filtered::<Entity, With<BattleCamera>>().single(world).map_err(|_| ClientError::Drawing)?;
        world.entity_mut(camera).insert(RenderTarget::Image(target.clone().into()));
        app.update();

        let world = app.world_mut();
        let mut tick = 0;
        while tick < ticks && tick <= world.resource::<BattleView>().tick + aftermath {
            world.run_schedule(FixedMain);
            tick += 1;
        }
        let rig = Rig::framing(world.resource(), world.resource(), &request.framing);
        world.insert_resource(rig);
        if !request.hud {
            world
                .query_filtered::<&mut Visibility, With<Hud>>()
                .iter_mut(world)
                .for_each(|mut hud| *hud = Visibility::Hidden);
        }

        let mut studio = Self { app, target, adapter };
        let mut quiet_frames = 0;
        studio.draw_until(|app| {
            let busy = app.sub_app(RenderApp).world().resource::<PipelineCache>().waiting_pipelines().next().is_some();
            quiet_frames = if busy { 0 } else { quiet_frames + 1 };
            (quiet_frames >= 3).then_some(())
        })?;
        Ok(studio)
    }

    /// Draws a frame, and waits for the GPU to finish it.
    fn draw(&mut self) -> Result<(), ClientError> {
        self.app.update();
        let finished = self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        if finished.is_err() || self.app.should_exit().is_some() { Err(ClientError::Drawing) } else { Ok(()) }
    }

    fn draw_until<T>(&mut self, mut done: impl FnMut(&App) -> Option<T>) -> Result<T, ClientError> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            self.draw()?;
            if let Some(result) = done(&self.app) {
                return Ok(result);
            }
        }
        Err(ClientError::Drawing)
    }
}

pub(crate) fn take_shot(battle: Battle, request: &ShotRequest) -> Result<Image, ClientError> {
    let mut studio = Studio::open(battle, request)?;
    let (sender, receiver) = mpsc::channel();
    studio.app.world_mut().spawn(Screenshot::image(studio.target.clone())).observe(
        move |captured: On<ScreenshotCaptured>| {
            let _ = sender.send(captured.image.clone());
        },
    );
    studio.draw_until(|_| receiver.try_recv().ok())
}

#[derive(Serialize)]
pub(crate) struct FrameTiming {
    pub soldiers: u32,
    pub threads: usize,
    pub adapter: String,
    pub frames: usize,
    pub frame_ms_mean: f64,
    pub frame_ms_max: f64,
}

/// Times up to five seconds of battle at 60 frames a second, with the whole field in view. A frame
/// includes its ticks, and the processor and the GPU take turns.
pub(crate) fn time_frames(battle: Battle, threads: usize) -> Result<FrameTiming, ClientError> {
    const FRAMES: usize = 300;
    const LONGEST_MS: f64 = 20_000.0;
    let request = ShotRequest {
        seconds: 8.0,
        size: UVec2::new(1920, 1080),
        quality: Quality::High,
        framing: Framing::default(),
        hud: true,
    };
    let mut studio = Studio::open(battle, &request)?;
    studio
        .app
        .insert_resource(CrowdThreads::new(threads)?)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let soldiers = studio.app.world().resource::<BattleView>().living_flags().map(|flag| flag.living()).sum();
    let (mut frames, mut total, mut slowest) = (0, 0.0, 0.0_f64);
    while frames < FRAMES && total < LONGEST_MS {
        let start = Instant::now();
        studio.draw()?;
        let spent = start.elapsed().as_secs_f64() * 1e3;
        (frames, total, slowest) = (frames + 1, total + spent, slowest.max(spent));
    }
    Ok(FrameTiming {
        soldiers,
        threads,
        adapter: studio.adapter.name,
        frames,
        frame_ms_mean: total / frames as f64,
        frame_ms_max: slowest,
    })
}
