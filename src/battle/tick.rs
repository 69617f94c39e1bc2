//! The whole tick, in order.

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use serde::Serialize;

use super::{
    BattleEvent, CommandQueue, Outcome,
    attacks::fire_attacks,
    command::apply_commands,
    damage::{count_the_living, land_blows},
    lineup::take_lineup,
    movement::{finish_marches, propose_steps, take_steps, turn_and_reshape},
    perception::choose_targets,
    recruits::admit_recruits,
    routes::plan_routes,
    victory::judge,
    view::publish_view,
};

/// Runs the [`Battle`](super::Battle) that was begun in the app's world, on the fixed timestep.
pub struct BattlePlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BattleTick;

/// Applies commands and shows their effect, with no time passing.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BetweenTicks;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The AI reads the view of the tick before, and sends commands.
    Decide,
    Perception,
    Movement,
    Attacks,
    Damage,
    Reinforcements,
    Deaths,
    Victory,
}

#[derive(Resource, Default, Serialize)]
pub(super) struct Clock {
    /// Ticks finished, which is also the number of the one running.
    pub tick: u64,
    pub outcome: Option<Outcome>,
}

impl Plugin for BattlePlugin {
    fn build(&self, app: &mut App) {
        use Phase::*;
        app.add_message::<BattleEvent>().init_resource::<CommandQueue>();
        app.configure_sets(
            BattleTick,
            (Decide, Perception, Movement, Attacks, Damage, Reinforcements, Deaths, Victory).chain(),
        );
        let commands_waiting = |queue: Res<CommandQueue>| !queue.is_empty();
        app.add_systems(
            BattleTick,
            (
                (apply_commands, count_the_living).chain().run_if(commands_waiting).after(Decide).before(Perception),
                (take_lineup, choose_targets).chain().in_set(Perception),
                (plan_routes, propose_steps, take_steps, take_lineup, turn_and_reshape, finish_marches)
                    .chain()
                    .in_set(Movement),
                (take_lineup, fire_attacks).chain().in_set(Attacks),
                land_blows.in_set(Damage),
                admit_recruits.in_set(Reinforcements),
                count_the_living.in_set(Deaths),
                (judge, publish_view).chain().in_set(Victory),
            ),
        );
        app.add_systems(BetweenTicks, (apply_commands, count_the_living, publish_view).chain());
        for label in [BattleTick.intern(), BetweenTicks.intern()] {
            app.edit_schedule(label, |schedule| {
                schedule.set_executor(SingleThreadedExecutor::new());
            });
        }
        app.add_systems(FixedUpdate, run_tick);
        app.add_systems(PreUpdate, run_between_ticks.run_if(commands_waiting.and_then(resource_exists::<Clock>)));
    }
}

pub(crate) fn run_tick(world: &mut World) {
    if world.get_resource::<Clock>().is_some_and(|clock| clock.outcome.is_none()) {
        world.run_schedule(BattleTick);
    }
}

fn run_between_ticks(world: &mut World) {
    world.run_schedule(BetweenTicks);
}
