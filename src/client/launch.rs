//! Going from one battle to the next. There is always one: behind the menus, the AI fights itself.

use std::{path::PathBuf, sync::Arc};

use bevy::{app::FixedMain, ecs::schedule::ScheduleLabel, prelude::*, time::TimeSystems};

use super::{
    camera::{Framing, Rig},
    deeds::Aiming,
    hud::{BuildHud, Hud, LabelBoxes},
    input::{Groups, Pointer},
    reel,
    screens::{Page, Screen},
    session::{FrameStep, Hover, Preview, Selection},
    view::Stage,
};
use crate::{
    ai::Unattended,
    battle::{Battle, BattleView},
    data::{Catalog, Cue, Difficulty, Folders},
    lab::Narrator,
    record::Tape,
};

const BACKDROP: &str = "pitched_battle";
/// The backdrop is fought until the lines meet before it is shown, but no farther than this.
const MOST_SECONDS_SKIPPED: f64 = 60.0;

#[derive(Resource, Clone)]
pub(crate) struct GameData {
    pub folders: Folders,
    /// The latest that had no faults. A battle under way has its own.
    pub catalog: Arc<Catalog>,
}

/// While this is present, the battle is only a backdrop.
#[derive(Resource)]
pub(super) struct Backdrop;

/// The speed at which a battle starts.
#[derive(Resource)]
pub(super) struct StartingSpeed(pub f32);

/// Run as a battle begins, for whatever must forget the one before.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Begun;

/// Run whenever the battle is at a moment that it did not come to tick by tick, as a new one is.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Jumped;

/// What to begin in the next frame.
#[derive(Resource)]
pub(crate) enum Launch {
    Battle(Battle),
    Watch(Box<Tape>),
    /// With the file that it was read from.
    Resume(Box<Tape>, PathBuf),
    Backdrop,
}

pub(super) fn plugin(app: &mut App) {
    // Before the crowd looks for a new battle, so that no frame shows the old soldiers in it,
    // and before time moves on, so that a new battle waits at its first tick.
    app.add_systems(First, launch.before(TimeSystems));
    app.add_systems(Update, watch_backdrop.in_set(FrameStep::Input).run_if(resource_exists::<Backdrop>));
}

impl GameData {
    pub(super) fn backdrop(&self) -> Battle {
        Battle::new(self.catalog.clone(), BACKDROP, 0)
            .expect("a later layer can replace a scenario but never remove it")
            .against(Some(Difficulty::Rush))
    }
}

pub(super) fn launch(world: &mut World) {
    let Some(launch) = world.remove_resource::<Launch>() else { return };
    let (is_backdrop, was_backdrop) =
        (matches!(launch, Launch::Backdrop), world.remove_resource::<Backdrop>().is_some());
    reel::put_away(world);
    world.remove_resource::<Unattended>();
    match launch {
        Launch::Battle(battle) => Tape::record(world, battle),
        Launch::Watch(tape) => reel::watch(world, *tape),
        Launch::Resume(tape, path) => reel::resume(world, *tape, path),
        Launch::Backdrop => {
            let last = world.resource::<Battle>();
            let battle =
                if was_backdrop { last.with_seed(last.seed + 1) } else { world.resource::<GameData>().backdrop() };
            world.insert_resource(Backdrop);
            world.insert_resource(Unattended);
            battle.begin(world);
        }
    }
    world.insert_resource(Selection::default());
    world.insert_resource(Groups::default());
    world.insert_resource(Narrator::default());
    after_jump(world);
    world.run_schedule(Begun);
    if !is_backdrop {
        let complaint = world.resource::<Stage>().complaint().inspect(|complaint| super::warn(complaint));
        let mut screen = world.resource_mut::<Screen>();
        (screen.page, screen.notice) = (None, complaint.or(screen.notice.take()));
    }
    let skipped = if is_backdrop { world.resource::<Battle>().ticks_in(MOST_SECONDS_SKIPPED) } else { 0 };
    for _ in 0..skipped {
        if world.resource::<BattleView>().living_flags().filter(|flag| flag.is(Cue::Engaged)).count() < 6 {
            world.run_schedule(FixedMain);
        }
    }
    let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
    let close_up = Framing { look_at: thick_of_it(view), distance: Some(42.0), facing: None };
    world.insert_resource(if is_backdrop { Rig::framing(battle, view, &close_up) } else { Rig::opening(battle, view) });

    let speed = if is_backdrop { 1.0 } else { world.resource::<StartingSpeed>().0 };
    let mut time = world.resource_mut::<Time<Virtual>>();
    time.set_relative_speed(speed);
    if is_backdrop {
        time.unpause();
        let mut screen = world.resource_mut::<Screen>();
        screen.page = screen.page.filter(|page| !matches!(page, Page::Paused | Page::Results)).or(Some(Page::Menu));
    } else {
        time.pause();
    }
    rebuild_hud(world);
}

/// Forgets the Flags and the words of another moment.
pub(super) fn after_jump(world: &mut World) {
    Stage::keep_up(world);
    let flags = world.resource::<BattleView>().flags.len();
    world.resource_mut::<Selection>().0.retain(|id| id.index() < flags);
    world.resource_mut::<Pointer>().let_go();
    world.insert_resource(Hover::default());
    world.insert_resource(Preview::default());
    world.insert_resource(Aiming::default());
    world.insert_resource(LabelBoxes::default());
    let seconds = world.resource::<BattleView>().seconds;
    world.resource_mut::<Narrator>().wind_to(seconds);
    world.run_schedule(Jumped);
}

pub(super) fn rebuild_hud(world: &mut World) {
    world.insert_resource(LabelBoxes::default());
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    if !world.contains_resource::<Backdrop>() {
        world.run_schedule(BuildHud);
    }
}

/// The middle of the melees.
fn thick_of_it(view: &BattleView) -> Option<Vec2> {
    let fighting = view.living_flags().filter(|flag| flag.is(Cue::Engaged));
    fighting.clone().map(|flag| flag.at()).reduce(|sum, at| sum + at).map(|sum| sum / fighting.count() as f32)
}

fn watch_backdrop(view: Res<BattleView>, time: Res<Time<Real>>, mut rig: ResMut<Rig>, mut commands: Commands) {
    const DRIFT: f32 = 0.025;
    rig.wanted.facing += DRIFT * time.delta_secs();
    rig.wanted.focus =
        rig.wanted.focus.lerp(thick_of_it(&view).unwrap_or(rig.wanted.focus), (0.3 * time.delta_secs()).min(1.0));
    if view.outcome.is_some() {
        commands.insert_resource(Launch::Backdrop);
    }
}
