//! SubUnits: an entity for each soldier. They show what the Flags decide, and nothing flows back.

mod animator;
mod casualties;
mod detours;
mod melee_lanes;
mod neighbours;
mod ranks;
mod slots;
mod soldier;
mod squad;
mod steering;
mod threads;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

use crate::battle::{Battle, BattleEvent, BattleView, EventKind, Incident, run_between_ticks, run_tick};
pub use animator::{Animator, AnimatorState};
pub use soldier::{Body, SubUnit};
pub(crate) use {
    casualties::Casualties,
    soldier::Quirks,
    squad::{Squads, Strides},
    threads::CrowdThreads,
};

/// Gives every Flag its SubUnits. It needs the [`BattlePlugin`](crate::BattlePlugin).
pub struct CrowdPlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CrowdTick;

impl Plugin for CrowdPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Squads>()
            .init_resource::<Strides>()
            .init_resource::<Casualties>()
            .init_resource::<slots::Slots>()
            .init_resource::<threads::Separation>()
            .init_resource::<CrowdThreads>();
        app.add_systems(
            CrowdTick,
            (
                ranks::despawn_soldiers.run_if(resource_changed::<Battle>),
                squad::update_squads,
                casualties::strike_soldiers,
                ranks::sync_soldiers,
                slots::lay_out_slots,
                detours::find_detours,
                steering::steer,
            )
                .chain(),
        );
        app.edit_schedule(CrowdTick, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
        // The soldiers stand ready before the first tick, and go on moving after the last.
        let is_deploying = |view: Option<Res<BattleView>>| view.is_some_and(|view| view.is_changed() && view.tick == 0);
        let is_due = resource_exists_and_changed::<Battle>.or_eager(is_deploying).or_eager(was_edited);
        app.add_systems(PreUpdate, run_crowd.after(run_between_ticks).run_if(is_due));
        app.add_systems(FixedUpdate, run_crowd.after(run_tick).run_if(resource_exists::<Battle>));
    }
}

/// A designer's change must show at once, even in a pause.
fn was_edited(mut events: MessageReader<BattleEvent>) -> bool {
    let is_edit = |event: &&BattleEvent| {
        matches!(event, BattleEvent::Incident(Incident { kind: EventKind::Edited { .. } | EventKind::Reloaded, .. }))
    };
    events.read().filter(is_edit).count() > 0
}

pub(crate) fn run_crowd(world: &mut World) {
    world.run_schedule(CrowdTick);
}
