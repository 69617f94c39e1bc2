//! Playing in a window.

use std::{
    sync::mpsc,
    time::{Duration, Instant},
};

use bevy::{diagnostic::FrameCount, prelude::*, render::RenderPlugin, window::WindowResolution};

use super::{
    ClientError, Quality,
    adapter::Adapter,
    deeds, hud, input, inspector,
    session::{battle_app, engine_plugins},
};
use crate::battle::{Battle, BattleView};

pub(crate) struct PlayOptions {
    /// With none given, the adapter decides.
    pub quality: Option<Quality>,
    pub size: UVec2,
    pub speed: f32,
    pub max_fps: Option<u32>,
    /// Starts at once, and leaves when the battle ends.
    pub unattended: bool,
}

/// Runs until the window closes, and returns what `farewell` then makes of the world.
pub(crate) fn play<T: Send + 'static>(
    battle: Battle,
    options: &PlayOptions,
    farewell: fn(&World) -> T,
) -> Result<T, ClientError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(ClientError::NoDisplay);
    }
    let adapter = Adapter::find()?;
    let window = Window {
        title: format!("Flagfall: {}", battle.scenario().name.replace(char::is_control, " ")),
        resolution: WindowResolution::new(options.size.x, options.size.y),
        visible: false,
        ..default()
    };
    let engine = engine_plugins()
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let mut app = battle_app(engine, battle, options.quality.unwrap_or(adapter.suits))?;
    app.add_plugins((deeds::plugin, input::plugin, inspector::plugin, hud::window_plugin))
        .add_systems(Update, show_window);

    let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
    time.set_relative_speed(options.speed);
    if options.unattended {
        app.add_systems(PostUpdate, leave_at_the_end);
    } else {
        time.pause();
    }
    if let Some(frames) = options.max_fps {
        app.add_systems(First, move |mut last: Local<Option<Instant>>| {
            let spent = last.map_or(Duration::MAX, |last| last.elapsed());
            std::thread::sleep((Duration::from_secs(1) / frames).saturating_sub(spent));
            *last = Some(Instant::now());
        });
    }

    // The runner consumes the app, so the last look at its world is sent out.
    let (sender, receiver) = mpsc::channel();
    let send = move |world: &mut World| {
        if !world.resource::<Messages<AppExit>>().is_empty() {
            let _ = sender.send(farewell(world));
        }
    };
    app.add_systems(Last, send.after(bevy::window::ExitSystems));
    let exit = app.run();
    receiver.try_recv().ok().filter(|_| exit.is_success()).ok_or(ClientError::Drawing)
}

/// Until the shaders are ready, a frame shows whatever was in the driver's memory.
fn show_window(frames: Res<FrameCount>, mut window: Single<&mut Window>) {
    const FRAMES_TO_COMPILE: u32 = 5;
    if frames.0 == FRAMES_TO_COMPILE {
        window.visible = true;
    }
}

fn leave_at_the_end(view: Res<BattleView>, mut exit: MessageWriter<AppExit>) {
    if view.outcome.is_some() {
        exit.write(AppExit::Success);
    }
}
