//! The whole tick, in order.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use serde::Serialize;

use super::{
    Battle, BattleEvent, CommandQueue, Flag, Means, Moment, Outcome, Stopwatch,
    combat::{count_the_living, fire_attacks, gather_charges, give_free_strikes, land_blows, roll_initiative},
    command::{apply_commands, run},
    gates::swing_gates,
    lineup::take_lineup,
    morale::test_morale,
    movement::{
        decide_intents, finish_marches, plan_routes, propose_steps, set_strides, take_steps, take_turns,
        turn_and_reshape,
    },
    orders::follow_orders,
    perception::{back_off, choose_targets, guard_posts, hide, leave_the_way, look_about, skirmish, spring_ambushes},
    pickups::{drop_pickups, take_pickups},
    powers::{apply_effects, cast_abilities, pulse_statuses, use_supplies},
    recovery::{rest, spend_stamina, tend_the_fallen},
    reinforcements::{admit_recruits, bring_on_flags, merge_flags, raise_and_summon},
    stalls::fail_stalled_orders,
    step::{Step, Stepper, run_steps},
    victory::judge,
    view::publish_view,
};

/// A name for the inspector, and the steps that it times.
type Stage = (&'static str, &'static [Step]);

const UNTIL_THE_SUMMONED_COME: [Stage; 6] = [
    (
        "Perception",
        &[
            take_lineup,
            follow_orders,
            swing_gates,
            choose_targets,
            spring_ambushes,
            guard_posts,
            leave_the_way,
            skirmish,
            back_off,
            roll_initiative,
            cast_abilities,
            fail_stalled_orders,
            decide_intents,
            gather_charges,
            spend_stamina,
        ],
    ),
    (
        "Movement",
        &[
            plan_routes,
            set_strides,
            take_turns,
            propose_steps,
            take_steps,
            take_lineup,
            turn_and_reshape,
            finish_marches,
        ],
    ),
    ("Attacks", &[take_lineup, give_free_strikes, fire_attacks, pulse_statuses]),
    ("Damage", &[land_blows, apply_effects, use_supplies]),
    ("Deaths", &[tend_the_fallen, drop_pickups]),
    ("Reinforcements", &[admit_recruits, merge_flags, bring_on_flags, raise_and_summon]),
];

/// A new Flag's entity is spawned between two systems.
const ONCE_THEY_HAVE: [Stage; 4] = [
    ("Morale", &[count_the_living, take_lineup, test_morale, count_the_living]),
    ("Recovery", &[rest]),
    // What each side can see, as the view and the next tick will have it.
    ("Sight", &[hide, look_about]),
    ("Victory", &[take_pickups, judge]),
];

/// Runs the [`Battle`] that was begun in the app's world, on the fixed timestep. Until one has begun, the world has no
/// [`BattleView`](super::BattleView).
pub struct BattlePlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BattleTick;

/// Lets the AI deploy, and shows the field as it stands before the first tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Opening;

/// Applies commands and shows their effect, with no time passing.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BetweenTicks;

/// While this is present, it is run in place of each tick.
#[derive(Resource)]
pub(crate) struct Puppeteer(pub fn(&mut World));

/// While this is present, nobody reads the view between ticks.
#[derive(Resource)]
struct Unwatched;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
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
    pub won_by: Option<Means>,
}

impl Clock {
    /// Whether it is this Flag's turn for work that is done once in so many seconds.
    pub fn is_turn_of(&self, flag: &Flag, battle: &Battle, every: f64) -> bool {
        self.tick == 0 || (self.tick + u64::from(flag.beat)).is_multiple_of(battle.ticks_in(every))
    }
}

impl Plugin for BattlePlugin {
    fn build(&self, app: &mut App) {
        use Phase::*;
        app.add_message::<BattleEvent>().init_resource::<CommandQueue>();
        app.configure_sets(BattleTick, (Decide, Commands, Fight, Publish).chain());

        let apply = |moment| move |world: &mut World| apply_commands(moment, world);
        let commands_waiting = |queue: Res<CommandQueue>| !queue.is_empty();
        let steps = |steps: &'static [Step]| move |world: &mut World| run_steps(world, steps);
        app.add_systems(
            BattleTick,
            (
                apply(Moment::Tick).run_if(commands_waiting).in_set(Commands),
                (fight(&UNTIL_THE_SUMMONED_COME), fight(&ONCE_THEY_HAVE)).chain().in_set(Fight),
                publish_view.run_if(not(resource_exists::<Unwatched>)).in_set(Publish),
            ),
        );
        app.add_systems(Opening, (steps(&[take_lineup]), publish_view).chain().before(Decide));
        app.add_systems(
            Opening,
            (apply(Moment::Opening), steps(&[take_lineup, look_about]), publish_view)
                .chain()
                .in_set(Commands)
                .after(Decide),
        );
        app.add_systems(BetweenTicks, (apply(Moment::Between), publish_view).chain());
        for label in [BattleTick.intern(), Opening.intern(), BetweenTicks.intern()] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        app.add_systems(FixedUpdate, run_tick);
        app.add_systems(PreUpdate, run_between_ticks.run_if(commands_waiting.and_then(resource_exists::<Clock>)));
    }
}

fn fight(stages: &'static [Stage]) -> impl Fn(Stepper, Option<ResMut<Stopwatch>>) {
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
        match world.get_resource::<Puppeteer>() {
            Some(Puppeteer(pose)) => pose(world),
            None => world.run_schedule(BattleTick),
        }
    }
}

/// Brings the view up to date after the state has been set from outside.
pub(super) fn show(world: &mut World) {
    run_steps(world, &[take_lineup]);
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
