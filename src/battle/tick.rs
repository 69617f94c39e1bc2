//! The schedules that run a tick. `mechanics/mod.rs` lists its steps.

use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::{
    Battle, BattleEvent, CommandQueue, Flag, FlagEntities, Moment, Outcome, Stopwatch, Threads, VictoryKind,
    batch::BATCH,
    command::{apply_commands, run},
    mechanics::{AFTER_SPAWNS, BEFORE_SPAWNS, TickStage, UPDATE_FLAG_INDEX, UPDATE_SIGHT},
    step::{Step, StepContext, Stepper},
    view::Publisher,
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

/// While this is present, ticks run one after another up to this one, and nobody reads the view in between.
#[derive(Resource)]
struct UnwatchedUntil(u64);

/// While this is present, the rest of a tick waits for a summoned Flag's entity.
#[derive(Resource)]
struct AwaitsSpawns;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TickPhase {
    /// The AI reads the view of the tick before, and sends commands.
    Decide,
    Commands,
    /// It ends by publishing the view.
    Fight,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Clock {
    /// Ticks finished, which is also the number of the one running.
    pub tick: u64,
    pub outcome: Option<Outcome>,
    pub won_by: Option<VictoryKind>,
}

impl Clock {
    /// Whether it is this Flag's turn for work that is done once in so many seconds.
    #[inline]
    pub fn is_turn_of(&self, flag: &Flag, battle: &Battle, every: f64) -> bool {
        self.tick == 0 || (self.tick + u64::from(flag.beat)).is_multiple_of(battle.ticks_in(every))
    }
}

impl Plugin for BattlePlugin {
    fn build(&self, app: &mut App) {
        use TickPhase::*;
        app.add_message::<BattleEvent>().init_resource::<CommandQueue>().init_resource::<Threads>();
        app.configure_sets(BattleTick, (Decide, Commands, Fight).chain());

        let apply = |moment| move |world: &mut World| apply_commands(moment, world);
        let commands_waiting = |queue: Res<CommandQueue>| !queue.is_empty();
        let steps = |steps: &'static [Step]| move |world: &mut World| run_and_publish(world, steps);
        app.add_systems(
            BattleTick,
            (
                apply(Moment::Tick).run_if(commands_waiting).in_set(Commands),
                (begin_tick, finish_after_spawns.run_if(resource_exists::<AwaitsSpawns>)).chain().in_set(Fight),
            ),
        );
        app.add_systems(BattleStart, steps(&[UPDATE_FLAG_INDEX]).before(Decide));
        app.add_systems(
            BattleStart,
            (apply(Moment::Opening), steps(UPDATE_SIGHT)).chain().in_set(Commands).after(Decide),
        );
        app.add_systems(BetweenTicks, (apply(Moment::Between), steps(&[])).chain());
        for label in [BattleTick.intern(), BattleStart.intern(), BetweenTicks.intern()] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        app.add_systems(FixedUpdate, run_tick);
        app.add_systems(PreUpdate, run_between_ticks.run_if(commands_waiting.and_then(resource_exists::<Clock>)));
    }
}

fn begin_tick(mut stepper: Stepper, mut runner: StageRunner) {
    let until = runner.unwatched.as_ref().map_or(0, |until| until.0);
    stepper.lend(|context| {
        loop {
            runner.run(context, BEFORE_SPAWNS);
            // Lending the Flags takes time, so it is done again only if one has been summoned.
            if context.effects.has_summoned() {
                return context.commands.insert_resource(AwaitsSpawns);
            }
            runner.finish(context);
            // New weather, and a field with a new breach, are set once this system has run.
            let has_new_sky = || context.story.sky(context.battle) != context.battle.sky;
            if context.clock.tick >= until
                || context.clock.outcome.is_some()
                || has_new_sky()
                || context.walls.has_new_breach
            {
                return;
            }
        }
    });
}

fn finish_after_spawns(mut stepper: Stepper, mut runner: StageRunner) {
    stepper.lend(|context| {
        context.commands.remove_resource::<AwaitsSpawns>();
        runner.finish(context);
    });
}

#[derive(SystemParam)]
struct StageRunner<'w> {
    publisher: Publisher<'w>,
    unwatched: Option<Res<'w, UnwatchedUntil>>,
    stopwatch: Option<ResMut<'w, Stopwatch>>,
}

impl StageRunner<'_> {
    fn run(&mut self, context: &mut StepContext, stages: &[TickStage]) {
        for (name, steps) in stages {
            context.run(steps);
            self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.lap(name));
        }
    }

    fn finish(&mut self, context: &mut StepContext) {
        self.run(context, AFTER_SPAWNS);
        if self.unwatched.is_none() {
            self.publisher.publish(context);
        }
    }
}

/// Between ticks.
fn run_and_publish(world: &mut World, steps: &'static [Step]) {
    let system = |In(steps): In<&'static [Step]>, mut stepper: Stepper, mut publisher: Publisher| {
        stepper.lend(|context| {
            context.run(steps);
            publisher.publish(context);
        });
    };
    run(world, system, steps);
}

pub(crate) fn run_tick(world: &mut World) {
    if world.get_resource::<Clock>().is_none_or(|clock| clock.outcome.is_some()) {
        return;
    }
    if let Some(TickOverride(restore)) = world.get_resource() {
        return restore(world);
    }
    let batches = world.resource::<FlagEntities>().0.len().div_ceil(BATCH);
    world.resource::<Threads>().clone().enter(batches, || world.run_schedule(BattleTick));
}

/// Brings the view up to date after the state has been set from outside.
pub(super) fn show(world: &mut World) {
    run_and_publish(world, &[UPDATE_FLAG_INDEX]);
}

pub(crate) fn run_between_ticks(world: &mut World) {
    world.run_schedule(BetweenTicks);
}

/// The view shows only the last of them, so the AI must not be at work.
pub(crate) fn run_ticks(world: &mut World, ticks: u64) {
    let until = world.resource::<Clock>().tick + ticks;
    world.insert_resource(UnwatchedUntil(until));
    while matches!(world.resource::<Clock>(), Clock { tick, outcome: None, .. } if *tick < until) {
        world.run_schedule(BattleTick);
    }
    world.remove_resource::<UnwatchedUntil>();
    run_and_publish(world, &[]);
}
