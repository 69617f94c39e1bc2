//! The battle's recording in the window: opening one, and winding through it.

mod checking;
mod exit;
mod saving;
mod timeline;
mod writer;

use std::path::PathBuf;

use bevy::{prelude::*, time::TimeSystems};

use crate::{
    battle::{Battle, BattleView, CommandQueue, run_between_ticks},
    client::{
        actions::ControlGroups,
        hud::rebuild_hud,
        job::Job,
        render::OrbitCamera,
        settings::Control,
        state::{ErrorNotice, FrameStep, GameData, Launch, LaunchBattle, OnBattleJump},
    },
    files::warn,
    net::Session,
    record::{RecordPlugin, RecordingLibrary, Replay, ReplayMode, branch, seek},
};
pub(super) use saving::{delete, keep_as, put_away};
use saving::{quick_save, save_and_wait, save_now_and_then, start_saving};
use writer::RecordingWriter;

const SECONDS_IN_A_SKIP: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OpenMode {
    Watch,
    Resume,
}

#[derive(Resource)]
pub(super) struct ReplaySession {
    pub library: Result<RecordingLibrary, String>,
    writer: RecordingWriter,
    /// Where this battle is kept automatically, once it has been.
    path: Option<PathBuf>,
    /// The tick and the number of Commands that were last saved, and when.
    saved: ((u64, usize), f64),
    /// It has failed to be saved, and the player has been told once.
    has_complained: bool,
    /// It was opened to be watched, and nobody has taken command.
    pub is_watching: bool,
    opening: Option<(Job<Replay>, PathBuf, OpenMode)>,
    /// Fights the recording that is being watched to its end.
    checking: Option<Job<Replay>>,
    /// The tick to go to in the next frame.
    sought: Option<u64>,
    /// A word for the timeline, and when it was said.
    note: Option<(String, f64)>,
    /// Between frames, the replay, if some of it has yet to be saved.
    unsaved: Option<Replay>,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ReplaySession {
        library: RecordingLibrary::of_user(),
        writer: default(),
        path: None,
        saved: default(),
        has_complained: false,
        is_watching: false,
        opening: None,
        checking: None,
        sought: None,
        note: None,
        unsaved: None,
    });
    app.add_plugins((RecordPlugin, timeline::plugin)).add_observer(use_key);
    app.add_systems(
        First,
        (
            (exit::return_replay, finish_opening, checking::finish).chain().before(LaunchBattle),
            wind.after(LaunchBattle).before(TimeSystems),
        ),
    );
    let is_meddled_with = |replay: Option<Res<Replay>>, queue: Res<CommandQueue>| {
        !queue.is_empty() && replay.is_some_and(|replay| replay.mode != ReplayMode::Recording)
    };
    app.add_systems(PreUpdate, take_command.run_if(is_meddled_with).before(run_between_ticks));
    app.add_systems(FixedLast, stop_at_the_end.run_if(resource_exists::<Replay>));
    app.add_systems(
        Update,
        (reveal.before(FrameStep::Input), store_workspace.after(FrameStep::Camera).run_if(resource_exists::<Replay>)),
    );
    let is_leaving = |exits: Res<Messages<AppExit>>| !exits.is_empty();
    app.add_systems(
        Last,
        (save_now_and_then, save_and_wait.run_if(is_leaving), exit::hold_replay)
            .chain()
            .after(bevy::window::ExitSystems),
    );
}

fn now(world: &World) -> f64 {
    world.resource::<Time<Real>>().elapsed_secs_f64()
}

fn say(world: &mut World, words: impl Into<String>) {
    world.resource_mut::<ReplaySession>().note = Some((words.into(), now(world)));
}

fn complain(world: &mut World, fault: String) {
    warn(&fault);
    world.resource_mut::<ErrorNotice>().0 = Some(fault);
}

pub(super) fn open(world: &mut World, path: PathBuf, purpose: OpenMode) {
    let (models, file) = (world.resource::<GameData>().catalog.files.clone(), path.clone());
    // To resume, it must be fought to its end first.
    let job = Job::start(0, move |progress| {
        Replay::open_file(&file, &models, (purpose == OpenMode::Resume).then_some(progress))
    });
    world.resource_mut::<ReplaySession>().opening = Some((job, path, purpose));
}

fn finish_opening(world: &mut World) {
    let Some((job, path, purpose)) = world.resource_mut::<ReplaySession>().opening.take() else { return };
    match (job.into_result(), purpose) {
        (Err(job), _) => world.resource_mut::<ReplaySession>().opening = Some((job, path, purpose)),
        (Ok(Err(fault)), _) => complain(world, fault),
        (Ok(Ok(replay)), OpenMode::Watch) => world.insert_resource(Launch::Watch(Box::new(replay))),
        (Ok(Ok(replay)), OpenMode::Resume) => world.insert_resource(Launch::Resume(Box::new(replay), path)),
    }
}

pub(super) fn watch(world: &mut World, replay: Replay) {
    let mut session = world.resource_mut::<ReplaySession>();
    session.is_watching = true;
    session.saved.0 = replay.extent();
    session.checking = replay.is_unchecked.then(|| checking::start(&replay));
    replay.insert(world);
    seek(world, 0);
}

pub(super) fn resume(world: &mut World, replay: Replay, path: PathBuf) {
    let (is_exact, mut session) = (replay.difference.is_none(), world.resource_mut::<ReplaySession>());
    session.path =
        Some(path).filter(|path| is_exact && session.library.as_ref().is_ok_and(|library| library.is_automatic(path)));
    replay.insert(world);
    seek(world, u64::MAX);
    branch(world);
    Replay::sync(world);
    world.resource_mut::<ReplaySession>().saved.0 = world.resource::<Replay>().extent();
    say(
        world,
        if is_exact { "Resumed, and paused." } else { "Resumed from another version, with each Flag as it stood." },
    );
}

/// What was recorded after this moment stays in its own file.
fn take_command(world: &mut World) {
    branch(world);
    let mut session = world.resource_mut::<ReplaySession>();
    session.checking = None;
    session.path = default();
    session.is_watching = default();
    session.saved.0 = default();
    say(world, "You have command. The battle goes another way from here.");
}

/// The battle that has just begun is kept there, and not with the automatic recordings.
pub(super) fn record_to(world: &mut World, path: PathBuf) {
    world.resource_mut::<ReplaySession>().path = Some(path);
}

/// The others could not be taken along.
fn is_held_by_others(world: &mut World) -> bool {
    let is_held = world.get_resource::<Session>().is_some_and(Session::is_in_lockstep);
    if is_held {
        say(world, "A battle with others cannot be wound back until it is over.");
    }
    is_held
}

pub(super) fn go_to(world: &mut World, tick: u64) {
    world.resource_mut::<ReplaySession>().sought = Some(tick);
}

fn wind(world: &mut World) {
    if checking::is_awaited(world) {
        return;
    }
    let Some(tick) = world.resource_mut::<ReplaySession>().sought.take() else { return };
    if !world.contains_resource::<Replay>() || is_held_by_others(world) {
        return;
    }
    start_saving(world);
    let (before, catalog) = (world.resource::<BattleView>().tick, world.resource::<Battle>().catalog.clone());
    seek(world, tick);
    world.run_schedule(OnBattleJump);
    if !world.resource::<ReplaySession>().is_watching {
        world.resource_mut::<Time<Virtual>>().pause();
    }
    if before == 0 || tick == 0 || !std::sync::Arc::ptr_eq(&catalog, &world.resource::<Battle>().catalog) {
        rebuild_hud(world);
    }
}

/// So that nobody finds himself in command unawares.
fn stop_at_the_end(
    (replay, view): (Res<Replay>, Res<BattleView>),
    mut time: ResMut<Time<Virtual>>,
    mut fixed: ResMut<Time<Fixed>>,
) {
    if replay.ran_out_at == Some(view.tick) && view.outcome.is_none() {
        time.pause();
        let spare = fixed.overstep();
        fixed.discard_overstep(spare);
    }
}

fn store_workspace(
    (battle, view): (Res<Battle>, Res<BattleView>),
    (camera, groups): (Res<OrbitCamera>, Res<ControlGroups>),
    mut replay: ResMut<Replay>,
) {
    let workspace = &mut replay.recording.workspace;
    workspace.camera = Some(camera.saved());
    workspace.saw_all = view.is_revealed || !battle.is_players(battle.home_army());
    groups.store_in(workspace);
}

/// Only a battle that is over gives away no secrets.
fn reveal(session: Res<ReplaySession>, replay: Option<Res<Replay>>, mut view: ResMut<BattleView>) {
    let is_history = |replay: Res<Replay>| {
        replay.mode == ReplayMode::Tracking
            || (replay.mode == ReplayMode::Replaying && replay.recording.end.outcome.is_some())
    };
    view.bypass_change_detection().is_revealed = session.is_watching && replay.is_some_and(is_history);
}

fn use_key(control: On<Control>, mut commands: Commands) {
    let control = *control;
    commands.queue(move |world: &mut World| {
        let (tick, skip) =
            (world.resource::<BattleView>().tick, world.resource::<Battle>().ticks_in(SECONDS_IN_A_SKIP));
        let tick = world.resource::<ReplaySession>().sought.unwrap_or(tick);
        match control {
            Control::SkipBack => go_to(world, tick.saturating_sub(skip)),
            Control::SkipForward => go_to(world, tick.saturating_add(skip)),
            Control::QuickSave => quick_save(world),
            Control::QuickLoad if is_held_by_others(world) => {}
            Control::QuickLoad => {
                match world.resource::<ReplaySession>().library.as_ref().map(RecordingLibrary::quick_save) {
                    Ok(path) if path.exists() => open(world, path, OpenMode::Resume),
                    _ => say(world, "There is no quick save yet."),
                }
            }
            _ => {}
        }
    });
}
