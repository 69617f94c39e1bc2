//! Playing in a window.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    render::RenderPlugin,
    window::{WindowCloseRequested, WindowResolution},
};

use super::{
    controls_file,
    engine::{battle_app, engine_plugins},
    launch::{self, StartingSpeed},
    messages, window_place,
};
use crate::{
    battle::{BattleView, Threads},
    client::{
        actions, audio, editor,
        error::ClientError,
        hot_reload, hud, input, inspector, multiplayer,
        render::Adapter,
        replay,
        screens::{self, CampOptions},
        settings::{Profile, Quality, Settings, UserFile},
        sharing,
        state::{Backdrop, ErrorNotice, GameData, Launch, Screen, mods_named},
        widgets,
    },
    files::warn,
    net::Session,
};

#[derive(Default)]
pub(crate) struct PlayOptions {
    /// With none given, the settings decide.
    pub quality: Option<Quality>,
    /// With none, it is as it was left, or fits the monitor.
    pub size: Option<UVec2>,
    pub speed: f32,
    pub max_fps: Option<u32>,
    /// Starts at once, and leaves when the battle ends.
    pub unattended: bool,
    /// The camp to begin in, in place of the menu.
    pub camp: Option<CampOptions>,
    /// Where to list the controls and words that are on the screen.
    pub controls_file: Option<PathBuf>,
    /// A game with others, whose lobby is shown in place of the menu.
    pub session: Option<Session>,
    /// Where its first battle is recorded.
    pub record: Option<PathBuf>,
}

/// Runs until the window closes, and returns what `farewell` then makes of the world.
pub(crate) fn play<T: Send + 'static>(
    data: GameData,
    start: Launch,
    options: PlayOptions,
    farewell: fn(&World) -> T,
) -> Result<T, ClientError> {
    play_with(data, start, options, |_| {}, farewell)
}

pub(super) fn play_with<T: Send + 'static>(
    data: GameData,
    start: Launch,
    options: PlayOptions,
    prepare: impl FnOnce(&mut App),
    farewell: fn(&World) -> T,
) -> Result<T, ClientError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        return Err(ClientError::NoDisplay);
    }
    let adapter = Adapter::find()?;
    let window = Window {
        title: "Flagfall".into(),
        resolution: options.size.map_or_else(default, |size| WindowResolution::new(size.x, size.y)),
        visible: false,
        ..default()
    };
    let engine = engine_plugins()
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    let settings = Settings::load();
    let profile = Profile::load();
    let are_mods_off =
        data.folders.mods.is_empty() && profile.as_ref().is_ok_and(|profile| !mods_named(&profile.mods).is_empty());
    let mods_fault =
        are_mods_off.then(|| "Your mods have a fault, and are not loaded. The Mods screen says more.".to_owned());
    let faults = [settings.as_ref().err(), profile.as_ref().err(), mods_fault.as_ref()]
        .into_iter()
        .flatten()
        .inspect(|fault| warn(fault));
    let notice = faults.cloned().reduce(|first, second| format!("{first}\n{second}"));
    let settings = settings.unwrap_or_default();
    let quality = options.quality.or(settings.quality).unwrap_or(adapter.suits);
    audio::hush_alsa();
    let first = match &start {
        Launch::Battle(battle) => battle.clone(),
        Launch::Watch(replay) | Launch::Resume(replay, _) => replay.opening.clone(),
        Launch::Shared(_) | Launch::Backdrop | Launch::Editor(_) => data.backdrop(),
    };
    let mut app = reaching_the_display(|| battle_app(engine, first, quality))?;
    if matches!(start, Launch::Backdrop) {
        app.insert_resource(Backdrop);
    }
    app.insert_resource(Threads::of_machine());
    app.insert_resource(data)
        .insert_resource(profile.unwrap_or_default())
        .insert_resource(settings)
        .insert_resource(adapter);
    app.insert_resource(start).insert_resource(StartingSpeed(options.speed));
    app.insert_state(Screen::Battle).add_plugins(widgets::window_plugin);
    app.add_plugins((
        launch::plugin,
        actions::plugin,
        input::plugin,
        inspector::plugin,
        editor::plugin,
        hud::window_plugin,
    ));
    app.add_plugins((
        screens::plugin,
        audio::window_plugin,
        hot_reload::plugin,
        replay::plugin,
        sharing::plugin,
        messages::plugin,
        multiplayer::plugin,
        super::pace::plugin,
    ))
    .add_systems(Update, (show_window, quit_when_closed));
    app.insert_resource(ErrorNotice(notice));
    window_place::add_to(&mut app, options.size.is_some());
    screens::choose_camp(app.world_mut(), options.camp.clone());
    if let Some(session) = options.session {
        multiplayer::take_part(app.world_mut(), session, options.record);
    }
    if let Some(path) = options.controls_file.clone() {
        controls_file::write_to(&mut app, path);
    }
    if options.unattended {
        app.add_systems(PostUpdate, fight_to_the_end);
    }
    if let Some(frames) = options.max_fps {
        app.add_systems(First, move |mut last: Local<Option<Instant>>| {
            let spent = last.map_or(Duration::MAX, |last| last.elapsed());
            std::thread::sleep((Duration::from_secs(1) / frames).saturating_sub(spent));
            *last = Some(Instant::now());
        });
    }

    prepare(&mut app);
    // The runner consumes the app, so the last look at its world is sent out.
    let (sender, receiver) = mpsc::channel();
    let send = move |world: &mut World| {
        if !world.resource::<Messages<AppExit>>().is_empty() {
            let _ = sender.send(farewell(world));
        }
    };
    app.add_systems(Last, send.after(bevy::window::ExitSystems));
    let exit = app.run();
    match receiver.try_recv() {
        Ok(result) if exit.is_success() => Ok(result),
        _ => Err(ClientError::Drawing),
    }
}

/// Bevy panics if the display does not answer. There is no asking first, since a program has only one event loop.
fn reaching_the_display(build: impl FnOnce() -> App) -> Result<App, ClientError> {
    let is_about_it = |words: &str| words.contains("event loop") || words.contains("libxkbcommon");
    let usual = Arc::new(panic::take_hook());
    let others = usual.clone();
    panic::set_hook(Box::new(move |info| {
        if !info.payload_as_str().is_some_and(is_about_it) {
            others(info);
        }
    }));
    let built = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(Box::new(move |info| usual(info)));
    built.map_err(|panic| match panic.downcast_ref::<String>().filter(|words| is_about_it(words)) {
        Some(words) if words.contains(".so") => ClientError::NoLibrary,
        Some(_) => ClientError::DeadDisplay,
        None => panic::resume_unwind(panic),
    })
}

/// Until the shaders are ready, a frame shows whatever was in the driver's memory.
fn show_window(frames: Res<FrameCount>, mut window: Single<&mut Window>) {
    const FRAMES_TO_COMPILE: u32 = 5;
    if frames.0 == FRAMES_TO_COMPILE {
        window.visible = true;
    }
}

/// Bevy would close the window first, and the editor may have work to keep it open for.
fn quit_when_closed(mut requests: MessageReader<WindowCloseRequested>, mut exit: MessageWriter<AppExit>) {
    if requests.read().count() > 0 {
        exit.write(AppExit::Success);
    }
}

fn fight_to_the_end(
    view: Res<BattleView>,
    mut time: ResMut<Time<Virtual>>,
    mut exit: MessageWriter<AppExit>,
    mut has_begun: Local<bool>,
) {
    if !std::mem::replace(&mut *has_begun, true) {
        time.unpause();
    }
    if view.outcome.is_some() {
        exit.write(AppExit::Success);
    }
}
