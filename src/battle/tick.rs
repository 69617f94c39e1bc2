//! The schedules that run a tick. `mechanics/mod.rs` lists its steps.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use serde::Serialize;

use super::{
    Battle, BattleEvent, CommandQueue, Flag, Moment, Outcome, Stopwatch, VictoryKind,
    command::{apply_commands, run},
    flag_index::update_flag_index,
    mechanics::{AFTER_SPAWNS, BEFORE_SPAWNS, TickStage, perception::update_sight},
    step::{Step, Stepper, run_steps},
    view::publish_view,
};

/// Runs the [`Battle`] that was begun in the app's world, on the fixed timestep. Until one has begun, the world has no
/// [`BattleView`](super::BattleView).
pub struct BattlePlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BattleTick;

/// Lets the AI deploy, and shows the field as it stands before the first tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BattleStart;

/// Applies commands and shows their effect, with no time passing.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BetweenTicks;

/// While this is present, it is run in place of each tick.
#[derive(Resource)]
pub(crate) struct TickOverride(pub fn(&mut World));

/// While this is present, nobody reads the view between ticks.
#[derive(Resource)]
struct Unwatched;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TickPhase {
    /// The AI reads the view of the tick before, and sends commands.
    Decide,
    Commands,
    Fight,
    Publish,
}

#[derive(Resource, Clone, Default, Serialize)]
pub(super) struct Clock {
    /// Ticks finished, which is also the number of the one running.
    pub tick: u64,
    pub outcome: Option<Outcome>,
    pub won_by: Option<VictoryKind>,
}

impl Clock {
    /// Whether it is this Flag's turn for work that is done once in so many seconds.
    pub fn is_turn_of(&self, flag: &Flag, battle: &Battle, every: f64) -> bool {
        self.tick == 0 || (self.tick + u64::from(flag.beat)).is_multiple_of(battle.ticks_in(every))
    }
}

impl Plugin for BattlePlugin {
    fn build(&self, app: &mut App) {
        use TickPhase::*;
        app.add_message::<BattleEvent>().init_resource::<CommandQueue>();
        app.configure_sets(BattleTick, (Decide, Commands, Fight, Publish).chain());

        let apply = |moment| move |world: &mut World| apply_commands(moment, world);
        let commands_waiting = |queue: Res<CommandQueue>| !queue.is_empty();
        let steps = |steps: &'static [Step]| move |world: &mut World| run_steps(world, steps);
        app.add_systems(
            BattleTick,
            (
                apply(Moment::Tick).run_if(commands_waiting).in_set(Commands),
                (fight(BEFORE_SPAWNS), fight(AFTER_SPAWNS)).chain().in_set(Fight),
                publish_view.run_if(not(resource_exists::<Unwatched>)).in_set(Publish),
            ),
        );
        app.add_systems(BattleStart, (steps(&[update_flag_index]), publish_view).chain().before(Decide));
        app.add_systems(
            BattleStart,
            (apply(Moment::Opening), steps(&[update_flag_index, update_sight]), publish_view)
                .chain()
                .in_set(Commands)
                .after(Decide),
        );
        app.add_systems(BetweenTicks, (apply(Moment::Between), publish_view).chain());
        for label in [BattleTick.intern(), BattleStart.intern(), BetweenTicks.intern()] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        app.add_systems(FixedUpdate, run_tick);
        app.add_systems(PreUpdate, run_between_ticks.run_if(commands_waiting.and_then(resource_exists::<Clock>)));
    }
}

fn fight(stages: &'static [TickStage]) -> impl Fn(Stepper, Option<ResMut<Stopwatch>>) {
    move |mut stepper, mut stopwatch| {
        stepper.lend(|run| {
            for (name, steps) in stages {
                run(steps);
                stopwatch.iter_mut().for_each(|stopwatch| stopwatch.lap(name));
            }
        });
    }
}

pub(crate) fn run_tick(world: &mut World) {
    if world.get_resource::<Clock>().is_some_and(|clock| clock.outcome.is_none()) {
        match world.get_resource::<TickOverride>() {
            Some(TickOverride(restore)) => restore(world),
            None => world.run_schedule(BattleTick),
        }
    }
}

/// Brings the view up to date after the state has been set from outside.
pub(super) fn show(world: &mut World) {
    run_steps(world, &[update_flag_index]);
    run(world, publish_view, ());
}

pub(crate) fn run_between_ticks(world: &mut World) {
    world.run_schedule(BetweenTicks);
}

/// The view shows only the last of them, so the AI must not be at work.
pub(crate) fn run_ticks(world: &mut World, ticks: u64) {
    world.insert_resource(Unwatched);
    world.schedule_scope(BattleTick, |world, schedule| {
        for _ in 0..ticks {
            if world.resource::<Clock>().outcome.is_none() {
                schedule.run(world);
            }
        }
    });
    world.remove_resource::<Unwatched>();
    run(world, publish_view, ());
}
