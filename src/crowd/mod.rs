//! SubUnits: an entity for each soldier. They show what the Flags decide, and nothing flows back.

mod animator;
mod detours;
mod muster;
mod neighbours;
mod slots;
mod soldier;
mod squad;
mod steering;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use crate::battle::{Battle, run_tick};
pub use animator::{Animator, AnimatorState};
pub use soldier::{Body, SubUnit};
pub(crate) use {soldier::Quirks, squad::Squads, steering::CrowdThreads};

/// Gives every Flag its SubUnits. It needs the [`BattlePlugin`](crate::BattlePlugin).
pub struct CrowdPlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CrowdTick;

impl Plugin for CrowdPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Squads>()
            .init_resource::<slots::Slots>()
            .init_resource::<neighbours::Neighbours>()
            .init_resource::<CrowdThreads>();
        app.add_systems(
            CrowdTick,
            (
                muster::dismiss_all.run_if(resource_changed::<Battle>),
                squad::brief_squads,
                muster::muster,
                slots::lay_out_slots,
                detours::find_detours,
                neighbours::sort_neighbours,
                steering::steer,
            )
                .chain(),
        );
        app.edit_schedule(CrowdTick, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
        // The soldiers stand ready before the first tick, and go on moving after the last.
        app.add_systems(PreUpdate, run_crowd.run_if(resource_exists_and_changed::<Battle>));
        app.add_systems(FixedUpdate, run_crowd.after(run_tick).run_if(resource_exists::<Battle>));
    }
}

pub(crate) fn run_crowd(world: &mut World) {
    world.run_schedule(CrowdTick);
}
