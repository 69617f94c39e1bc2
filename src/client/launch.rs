//! Going from one battle to the next. There is always one: behind the menus, the AI fights itself.

use std::sync::Arc;

use bevy::{app::FixedMain, prelude::*, time::TimeSystems};

use super::{
    camera::{Framing, Rig},
    deeds::Aiming,
    hud::{BuildHud, Hud, LabelBoxes},
    input::Groups,
    screens::{Page, Screen},
    session::{FrameStep, Hover, Selection},
    view::Stage,
};
use crate::{
    ai::Unattended,
    battle::{Battle, BattleView},
    data::{Catalog, Cue, DataFiles, Difficulty},
    lab::Narrator,
};

const BACKDROP: &str = "pitched_battle";
/// The backdrop is fought until the lines meet before it is shown, but no farther than this.
const MOST_SECONDS_SKIPPED: f64 = 60.0;

#[derive(Resource, Clone)]
pub(crate) struct GameData {
    pub files: DataFiles,
    pub catalog: Arc<Catalog>,
}

/// While this is present, the battle is only a backdrop.
#[derive(Resource)]
pub(super) struct Backdrop;

/// The speed at which a battle starts.
#[derive(Resource)]
pub(super) struct StartingSpeed(pub f32);

/// What to begin in the next frame.
#[derive(Resource)]
pub(super) enum Launch {
    Battle(Battle),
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

fn launch(world: &mut World) {
    let Some(launch) = world.remove_resource::<Launch>() else { return };
    let (battle, is_backdrop) = match launch {
        Launch::Battle(battle) => (battle, false),
        Launch::Backdrop if world.contains_resource::<Backdrop>() => {
            let battle = world.resource::<Battle>();
            (battle.with_seed(battle.seed + 1), true)
        }
        Launch::Backdrop => (world.resource::<GameData>().backdrop(), true),
    };
    if !Arc::ptr_eq(&battle.field, &world.resource::<Battle>().field) {
        Stage::build(&battle).set(world);
    }
    if let Some(complaint) = world.resource::<Stage>().complaint().filter(|_| !is_backdrop) {
        eprintln!("warning: {complaint}");
        world.resource_mut::<Screen>().notice = Some(complaint);
    }
    if is_backdrop {
        world.insert_resource(Backdrop);
        world.insert_resource(Unattended);
    } else {
        world.remove_resource::<Backdrop>();
        world.remove_resource::<Unattended>();
        world.resource_mut::<Screen>().page = None;
    }
    let skipped = if is_backdrop { battle.ticks_in(MOST_SECONDS_SKIPPED) } else { 0 };
    battle.begin(world);
    // These name the Flags of the battle before.
    world.insert_resource(Selection::default());
    world.insert_resource(Hover::default());
    world.insert_resource(Groups::default());
    world.insert_resource(Aiming::default());
    world.insert_resource(LabelBoxes::default());
    world.insert_resource(Narrator::default());
    for root in world.query_filtered::<Entity, With<Hud>>().iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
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
