//! Drawing with no window: one picture, or many against the clock.

mod animation_players;
mod timing;

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{
    app::{FixedMain, PluginsState},
    audio::AudioPlugin,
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

use crate::{
    battle::{Battle, BattleView, Threads},
    client::{
        app::{battle_app, engine_plugins},
        audio::SoundLog,
        error::ClientError,
        hud::BuildHud,
        render::{Adapter, BattleCamera, BattleScene, Framing, OrbitCamera},
        settings::Quality,
    },
};
pub(crate) use timing::{FrameBenchOptions, time_frames};

/// A frame that takes longer than this to appear never will.
const FRAME_TIMEOUT: Duration = Duration::from_secs(300);
/// Of a clip.
const SECONDS_IN_A_FRAME: f64 = 0.1;
/// From 1, for the best colours, to 30.
const QUANTISING_SPEED: i32 = 15;

pub(crate) struct ShotRequest {
    pub seconds: f64,
    pub size: UVec2,
    pub quality: Quality,
    pub framing: Framing,
    pub hud: bool,
    pub sound: bool,
    /// The seconds of a clip that begins at that moment.
    pub clip: Option<f64>,
}

struct OffscreenApp {
    app: App,
    target: Handle<Image>,
    adapter: Adapter,
}

impl OffscreenApp {
    /// Fights up to the moment asked for.
    fn open(battle: Battle, request: &ShotRequest) -> Result<Self, ClientError> {
        let adapter = Adapter::find()?;
        let engine = engine_plugins()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<AudioPlugin>()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        // A few seconds past the end let the last soldiers fall.
        let ticks = battle.ticks_in(request.seconds);
        let aftermath = battle.ticks_in(5.0);
        let mut app = battle_app(engine, battle, request.quality);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)).insert_resource(Threads::of_machine());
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
        let rig = OrbitCamera::framing(world.resource(), world.resource(), &request.framing);
        world.insert_resource(rig);
        if request.hud {
            world.run_schedule(BuildHud);
        }

        let mut offscreen = Self { app, target, adapter };
        offscreen.wait_for_shaders()?;
        Ok(offscreen)
    }

    /// Draws until every shader is ready.
    fn wait_for_shaders(&mut self) -> Result<(), ClientError> {
        let mut quiet_frames = 0;
        self.draw_until(|app| {
            let busy = app.sub_app(RenderApp).world().resource::<PipelineCache>().waiting_pipelines().next().is_some();
            quiet_frames = if busy { 0 } else { quiet_frames + 1 };
            (quiet_frames >= 3).then_some(())
        })
    }

    /// Draws a frame, and waits for the GPU to finish it.
    fn draw(&mut self) -> Result<(), ClientError> {
        self.app.update();
        let finished = self.app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        if finished.is_err() || self.app.should_exit().is_some() { Err(ClientError::Drawing) } else { Ok(()) }
    }

    fn draw_until<T>(&mut self, mut done: impl FnMut(&App) -> Option<T>) -> Result<T, ClientError> {
        let start = Instant::now();
        while start.elapsed() < FRAME_TIMEOUT {
            self.draw()?;
            if let Some(result) = done(&self.app) {
                return Ok(result);
            }
        }
        Err(ClientError::Drawing)
    }
}

pub(crate) enum ShotPicture {
    Still(Box<Image>),
    /// A GIF file.
    Clip(Vec<u8>),
}

pub(crate) struct ShotOutput {
    pub picture: ShotPicture,
    /// A WAV file, if it was asked for.
    pub sound: Option<Vec<u8>>,
    /// Why some models have stand-ins.
    pub complaint: Option<String>,
}

impl OffscreenApp {
    fn capture(&mut self) -> Result<Image, ClientError> {
        let (sender, receiver) = mpsc::channel();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(
            move |captured: On<ScreenshotCaptured>| {
                let _ = sender.send(captured.image.clone());
            },
        );
        self.draw_until(|_| receiver.try_recv().ok())
    }

    fn film(&mut self, seconds: f64, size: UVec2) -> Result<Vec<u8>, ClientError> {
        let battle = self.app.world().resource::<Battle>();
        let ticks = battle.ticks_in(SECONDS_IN_A_FRAME);
        let frames = battle.ticks_in(seconds).div_ceil(ticks).max(1);
        let delay = (battle.seconds_at(ticks) * 100.0).round() as u16;
        let [width, height] = size.to_array().map(|pixels| pixels as u16);
        let mut clip = gif::Encoder::new(Vec::new(), width, height, &[])?;
        clip.set_repeat(gif::Repeat::Infinite)?;
        for _ in 0..frames {
            let picture = self.capture()?.try_into_dynamic().map_err(|_| ClientError::Drawing)?.to_rgb8();
            clip.write_frame(&gif::Frame {
                delay,
                ..gif::Frame::from_rgb_speed(width, height, &picture, QUANTISING_SPEED)
            })?;
            (0..ticks).for_each(|_| self.app.world_mut().run_schedule(FixedMain));
        }
        Ok(clip.into_inner()?)
    }
}

pub(crate) fn take_shot(battle: Battle, request: &ShotRequest) -> Result<ShotOutput, ClientError> {
    let mut offscreen = OffscreenApp::open(battle, request)?;
    let world = offscreen.app.world();
    let sound = request.sound.then(|| world.resource::<SoundLog>().to_wav(world.resource())).transpose()?;
    let complaint = world.resource::<BattleScene>().complaint();
    let picture = match request.clip {
        Some(seconds) => ShotPicture::Clip(offscreen.film(seconds, request.size)?),
        None => ShotPicture::Still(Box::new(offscreen.capture()?)),
    };
    Ok(ShotOutput { picture, sound, complaint })
}
