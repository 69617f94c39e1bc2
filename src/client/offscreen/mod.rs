//! Drawing with no window: one picture, or many against the clock.

mod animation_players;
mod clip;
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
use indicatif::ProgressBar;

use crate::{
    battle::{Battle, BattleView, Threads},
    client::{
        app::{battle_app, engine_plugins},
        audio::SoundLog,
        error::ClientError,
        hud::rebuild_hud,
        render::{Adapter, BattleCamera, BattleScene, CameraMode, Framing, OrbitCamera},
        settings::Quality,
        state::{ArmyOverlay, OnBattleJump, ShownOverlay},
    },
    record::{RecordPlugin, Replay, seek},
};
pub(crate) use {
    clip::ClipLength,
    timing::{FrameBenchOptions, time_frames},
};

/// A frame that takes longer than this to appear never will.
const FRAME_TIMEOUT: Duration = Duration::from_secs(300);
/// A recording is played for so long before the moment asked for, so that its soldiers and missiles are in motion.
const SECONDS_OF_LEAD_IN: f64 = 10.0;

pub(crate) enum ShotSubject {
    Battle(Battle),
    Recording(Box<Replay>),
}

pub(crate) struct ShotRequest {
    pub seconds: f64,
    pub size: UVec2,
    pub quality: Quality,
    pub framing: Framing,
    /// The director's camera, in place of the framing.
    pub is_directed: bool,
    pub overlay: Option<ArmyOverlay>,
    pub hud: bool,
    pub sound: bool,
    /// A clip that begins at that moment.
    pub clip: Option<ClipLength>,
}

struct OffscreenApp {
    app: App,
    target: Handle<Image>,
    adapter: Adapter,
}

impl OffscreenApp {
    /// Fights up to the moment asked for.
    fn open(subject: ShotSubject, request: &ShotRequest) -> Result<Self, ClientError> {
        let adapter = Adapter::find()?;
        let engine = engine_plugins()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<AudioPlugin>()
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let (battle, replay) = match subject {
            ShotSubject::Battle(battle) => (battle, None),
            ShotSubject::Recording(replay) => (replay.opening.clone(), Some(*replay)),
        };
        let stored = replay.as_ref().and_then(|replay| replay.recording.workspace.camera);
        let lead_in = battle.ticks_in(SECONDS_OF_LEAD_IN);
        // A few seconds past the end let the last soldiers fall.
        let ticks = battle.ticks_in(request.seconds);
        let aftermath = battle.ticks_in(5.0);
        let mut app = battle_app(engine, battle, request.quality);
        app.add_plugins(RecordPlugin);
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
        if let Some(replay) = replay {
            if replay.recording.workspace.saw_all {
                world
                    .resource_mut::<Schedules>()
                    .add_systems(PreUpdate, |mut view: ResMut<BattleView>| view.is_revealed = true);
            }
            replay.insert(world);
            seek(world, ticks.saturating_sub(lead_in));
            world.run_schedule(OnBattleJump);
        }
        let aim = |world: &mut World| {
            let rig = match stored.and_then(|stored| OrbitCamera::restored(stored, world.resource())) {
                Some(rig) => rig.adjusted(&request.framing),
                None => OrbitCamera::framing(world.resource(), world.resource(), &request.framing),
            };
            world.insert_resource(rig);
        };
        // Bodies are thrown, and blows heard, only near the camera.
        aim(world);
        app.update();

        let world = app.world_mut();
        let mut tick = world.resource::<BattleView>().tick;
        while tick < ticks && tick <= world.resource::<BattleView>().tick + aftermath {
            world.run_schedule(FixedMain);
            tick += 1;
        }
        aim(world);
        if request.is_directed {
            world.resource_mut::<OrbitCamera>().mode = CameraMode::Director;
        }
        world.insert_resource(ShownOverlay(request.overlay));
        if request.hud {
            rebuild_hud(world);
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
    /// The next frame that is drawn arrives there, a few frames later.
    fn ask_for_picture(&mut self) -> mpsc::Receiver<Image> {
        let (sender, receiver) = mpsc::channel();
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(
            move |captured: On<ScreenshotCaptured>| {
                let _ = sender.send(captured.image.clone());
            },
        );
        receiver
    }

    fn capture(&mut self) -> Result<Image, ClientError> {
        let picture = self.ask_for_picture();
        self.draw_until(|_| picture.try_recv().ok())
    }
}

/// `progress` counts a clip's frames.
pub(crate) fn take_shot(
    subject: ShotSubject,
    request: &ShotRequest,
    progress: &ProgressBar,
) -> Result<ShotOutput, ClientError> {
    let mut offscreen = OffscreenApp::open(subject, request)?;
    let world = offscreen.app.world();
    let sound = request.sound.then(|| world.resource::<SoundLog>().to_wav(world.resource())).transpose()?;
    let complaint = world.resource::<BattleScene>().complaint();
    let picture = match request.clip {
        Some(length) => ShotPicture::Clip(clip::film(&mut offscreen, length, request.size, progress)?),
        None => ShotPicture::Still(Box::new(offscreen.capture()?)),
    };
    Ok(ShotOutput { picture, sound, complaint })
}
