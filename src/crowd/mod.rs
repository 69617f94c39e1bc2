//! SubUnits: an entity for each soldier. They show what the Flags decide, and nothing flows back.

mod animator;
mod blocks;
mod casualties;
mod climbers;
mod detours;
mod fallen;
mod lanes;
mod melee_lanes;
mod ranks;
mod sections;
mod separation;
mod slots;
mod soldier;
mod squad;
mod steering;
mod throws;

use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};
use fearless_simd::Level;

use crate::battle::{Battle, BattleEvent, BattleView, EventKind, Incident, Threads, run_between_ticks, run_tick};
pub use animator::{Animator, AnimatorState};
pub(crate) use casualties::Casualties;
pub(crate) use fallen::{FallenSoldier, FallenToRestore};
pub(crate) use soldier::Quirks;
pub use soldier::{Body, SubUnit};
pub(crate) use squad::{Squads, Strides};

/// Squads handed to a thread at a time.
const SQUADS_IN_A_CHUNK: usize = 16;

/// The vector instructions that the kernels run in: the best that the processor has. All give the same result.
#[derive(Resource, Clone, Copy)]
pub(crate) struct InstructionSet(pub Level);

impl Default for InstructionSet {
    fn default() -> Self {
        Self(Level::new())
    }
}

/// Gives every Flag its SubUnits. It needs the [`BattlePlugin`](crate::BattlePlugin).
pub struct CrowdPlugin;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct CrowdTick;

impl Plugin for CrowdPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Squads>()
            .init_resource::<Strides>()
            .init_resource::<Casualties>()
            .init_resource::<ranks::IsShort>()
            .init_resource::<separation::Separation>()
            .init_resource::<InstructionSet>();
        app.add_systems(
            CrowdTick,
            (
                ranks::despawn_soldiers.run_if(resource_changed::<Battle>),
                squad::update_squads,
                fallen::restore_fallen.run_if(resource_exists::<FallenToRestore>),
                casualties::strike_soldiers,
                ranks::sync_soldiers,
                ranks::spawn_soldiers.run_if(resource_equals(ranks::IsShort(true))),
                blocks::load_blocks,
                detours::find_detours,
                separation::find_shoves,
                steering::steer,
                blocks::show_soldiers,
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
    let chunks = world.resource::<Squads>().0.len().div_ceil(SQUADS_IN_A_CHUNK);
    world.resource::<Threads>().clone().enter(chunks, || world.run_schedule(CrowdTick));
}
