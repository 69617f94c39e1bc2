//! The fallen as values, so that they can be laid out again when the battle jumps to another moment.

use bevy::prelude::*;

use super::{Animator, Body, Quirks, Squads, SubUnit};
use crate::battle::FlagId;

#[derive(Clone, Copy)]
pub(crate) struct FallenSoldier {
    pub tick: u64,
    pub at: Vec2,
    pub heading: Vec2,
    pub quirks: Quirks,
}

/// By Flag, the earliest first. They are given entities in the crowd's next tick.
#[derive(Resource)]
pub(crate) struct FallenToRestore(pub Vec<Vec<FallenSoldier>>);

impl FallenToRestore {
    /// Those who lie on the field now, or are waiting to.
    pub fn take(world: &mut World) -> Self {
        world.remove_resource().unwrap_or_else(|| {
            let describe = |(&entity, &tick): (&Entity, &u64)| {
                let &Body { at, heading, .. } = world.get(entity)?;
                Some(FallenSoldier { tick, at, heading, quirks: world.get::<SubUnit>(entity)?.quirks })
            };
            let squads = world.resource::<Squads>().0.iter();
            Self(squads.map(|squad| squad.fallen.iter().zip(&squad.fell_at).filter_map(describe).collect()).collect())
        })
    }
}

pub(super) fn restore_fallen(world: &mut World) {
    let Some(FallenToRestore(all)) = world.remove_resource() else { return };
    world.resource_scope(|world, mut squads: Mut<Squads>| {
        for ((squad, fallen), id) in squads.0.iter_mut().zip(all).zip(0..) {
            for FallenSoldier { tick, at, heading, quirks } in fallen {
                let soldier = SubUnit { flag: FlagId(id), slot: 0, quirks };
                let entity = world.spawn((soldier, Body { at, before: at, heading }, Animator::lying_dead())).id();
                squad.add_fallen(entity, at, tick);
            }
        }
    });
}
