//! A hash of everything that an outcome depends on.

use bevy::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Cooldowns, Footprint, Gates, Health, Orders, Presence, Roster, Situation, Targets,
    combat::{Blows, Charge, Hurt, Provoked},
    morale::Nerve,
    movement::{Intent, Route},
    perception::{Ambush, Sighting},
    powers::{Powers, Supplies},
    recovery::{Bleeding, Repose, Stamina},
    reinforcements::{Recruits, Service},
    tick::Clock,
    victory::Goals,
};

type FlagState<'a> = (
    (&'a Footprint, &'a Health, &'a Presence, &'a Service, &'a Situation, &'a Orders, &'a Intent, &'a Route),
    (&'a Targets, &'a Sighting, &'a Ambush, &'a Cooldowns, &'a Charge, &'a Provoked, &'a Hurt),
    (&'a Nerve, &'a Powers, &'a Supplies, &'a Bleeding, &'a Repose, &'a Stamina),
);

/// Hashes the state as serde writes it, so a new field counts without asking to.
pub(crate) fn state_hash(world: &World) -> u64 {
    let roster = world.resource::<Roster>();
    let flags: Vec<_> = roster.0.iter().map(|entity| world.entity(*entity).components::<FlagState>()).collect();
    let field = (world.resource::<Gates>(), world.resource::<Goals>());
    let state = (world.resource::<Clock>(), world.resource::<Blows>(), world.resource::<Recruits>(), field, flags);
    let mut hasher = Xxh3::new();
    hasher.update(ron::to_string(&state).expect("the state is plain data").as_bytes());
    hasher.digest()
}
