//! Going from one battle to the next. There is always one: behind the menus, the AI fights itself.

use bevy::{app::FixedMain, prelude::*, time::TimeSystems};

use crate::{
    ai::{StandIns, Unattended},
    battle::{Battle, BattleView},
    client::{
        actions::ControlGroups,
        editor,
        hud::rebuild_hud,
        multiplayer,
        render::{BattleScene, Framing, OrbitCamera},
        replay,
        state::{
            Backdrop, EditorTrial, ErrorNotice, FrameStep, GameData, Launch, LaunchBattle, OnBattleJump, OnBattleStart,
            Screen,
        },
    },
    defs::{Difficulty, StateTag},
    files::warn,
    record::{Replay, Workspace},
};

const BACKDROP: &str = "pitched_battle";
/// The backdrop is fought until the lines meet before it is shown, but no farther than this.
const MOST_SECONDS_SKIPPED: f64 = 60.0;

/// The speed at which a battle starts.
#[derive(Resource)]
pub(super) struct StartingSpeed(pub f32);

pub(super) fn plugin(app: &mut App) {
    // Before the crowd looks for a new battle, so that no frame shows the old soldiers in it,
    // and before time moves on, so that a new battle waits at its first tick.
    app.add_systems(First, launch.in_set(LaunchBattle)).configure_sets(First, LaunchBattle.before(TimeSystems));
    app.add_systems(
        Update,
        watch_backdrop
            .in_set(FrameStep::Input)
            .run_if(resource_exists::<Backdrop>)
            .run_if(not(resource_exists::<Launch>))
            .run_if(not(in_state(Screen::Editor))),
    );
}

impl GameData {
    pub(super) fn backdrop(&self) -> Battle {
        Battle::new(self.catalog.clone(), BACKDROP, 0)
            .expect("a later layer can replace a scenario but never remove it")
            .against(Some(Difficulty::Rush))
    }
}

fn launch(world: &mut World) {
    let Some(launch) = world.remove_resource::<Launch>() else { return };
    let launch = match launch {
        Launch::Shared(entry) if entry.is_a_jump => {
            entry.enter(world);
            world.run_schedule(OnBattleJump);
            return rebuild_hud(world);
        }
        launch => launch,
    };
    let was_backdrop = world.remove_resource::<Backdrop>().is_some() && Screen::current(world) != Screen::Editor;
    replay::put_away(world);
    world.remove_resource::<Unattended>();
    world.remove_resource::<StandIns>();
    let launch = match launch {
        Launch::Backdrop if world.contains_resource::<EditorTrial>() => Launch::Editor(None),
        launch => launch,
    };
    if let Launch::Editor(id) = &launch {
        world.remove_resource::<EditorTrial>();
        if editor::enter(world, id.as_deref()) {
            world.insert_resource(Backdrop);
            return rebuild_hud(world);
        }
    }
    let is_backdrop = matches!(launch, Launch::Backdrop | Launch::Editor(_));
    let workspace = match &launch {
        Launch::Resume(replay, _) => replay.recording.workspace.clone(),
        // It is watched from its start, and the camera was left at its end.
        Launch::Watch(replay) => Workspace { camera: None, ..replay.recording.workspace.clone() },
        Launch::Battle(_) | Launch::Shared(_) | Launch::Backdrop | Launch::Editor(_) => default(),
    };
    match launch {
        Launch::Battle(battle) => Replay::record(world, battle),
        Launch::Shared(entry) => multiplayer::enter_battle(world, *entry),
        Launch::Watch(replay) => replay::watch(world, *replay),
        Launch::Resume(replay, path) => replay::resume(world, *replay, path),
        Launch::Backdrop | Launch::Editor(_) => {
            let last = world.resource::<Battle>();
            let battle =
                if was_backdrop { last.with_seed(last.seed + 1) } else { world.resource::<GameData>().backdrop() };
            world.insert_resource(Backdrop);
            world.insert_resource(Unattended);
            battle.begin(world);
        }
    }
    world.run_schedule(OnBattleStart);
    world.run_schedule(OnBattleJump);
    if !is_backdrop {
        let complaint = world.resource::<BattleScene>().complaint().inspect(|complaint| warn(complaint));
        let mut notice = world.resource_mut::<ErrorNotice>();
        notice.0 = complaint.or(notice.0.take());
        Screen::Battle.open(world);
    }
    let skipped = if is_backdrop { world.resource::<Battle>().ticks_in(MOST_SECONDS_SKIPPED) } else { 0 };
    for _ in 0..skipped {
        if world.resource::<BattleView>().living_flags().filter(|flag| flag.is(StateTag::Engaged)).count() < 6 {
            world.run_schedule(FixedMain);
        }
    }
    let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
    let close_up = Framing { look_at: thick_of_it(view), distance: Some(42.0), ..default() };
    world.insert_resource(if is_backdrop {
        OrbitCamera::framing(battle, view, &close_up)
    } else {
        workspace
            .camera
            .and_then(|saved| OrbitCamera::restored(saved, battle))
            .unwrap_or_else(|| OrbitCamera::opening(battle, view))
    });
    world.insert_resource(ControlGroups::restored(workspace));

    let speed = if is_backdrop { 1.0 } else { world.resource::<StartingSpeed>().0 };
    let mut time = world.resource_mut::<Time<Virtual>>();
    time.set_relative_speed(speed);
    if is_backdrop {
        time.unpause();
        if matches!(Screen::current(world), Screen::Battle | Screen::Paused | Screen::Results | Screen::Editor) {
            Screen::MainMenu.open(world);
        }
    } else {
        time.pause();
    }
    rebuild_hud(world);
}

/// The middle of the melees.
fn thick_of_it(view: &BattleView) -> Option<Vec2> {
    let fighting = view.living_flags().filter(|flag| flag.is(StateTag::Engaged));
    fighting.clone().map(|flag| flag.at()).reduce(|sum, at| sum + at).map(|sum| sum / fighting.count() as f32)
}

fn watch_backdrop(
    view: Res<BattleView>,
    time: Res<Time<Real>>,
    mut orbit_camera: ResMut<OrbitCamera>,
    mut commands: Commands,
) {
    const DRIFT: f32 = 0.025;
    orbit_camera.wanted.facing += DRIFT * time.delta_secs();
    orbit_camera.wanted.focus = orbit_camera
        .wanted
        .focus
        .lerp(thick_of_it(&view).unwrap_or(orbit_camera.wanted.focus), (0.3 * time.delta_secs()).min(1.0));
    if view.outcome.is_some() {
        commands.insert_resource(Launch::Backdrop);
    }
}
