//! A hash of everything that an outcome depends on.

use bevy::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Cooldowns, Footprint, Health, Orders, Roster, Targets, damage::Blows, flag::Route, recruits::Arrivals, tick::Clock,
};

/// Hashes the state as serde writes it, so a new field counts without asking to.
pub(crate) fn state_hash(world: &World) -> u64 {
    let flags: Vec<_> = world
        .resource::<Roster>()
        .0
        .iter()
        .map(|entity| {
            world.entity(*entity).components::<(&Footprint, &Health, &Cooldowns, &Orders, &Targets, &Route)>()
        })
        .collect();
    let state = (world.resource::<Clock>(), world.resource::<Blows>(), world.resource::<Arrivals>(), flags);
    let mut hasher = Xxh3::new();
    hasher.update(ron::to_string(&state).expect("the state is plain data").as_bytes());
    hasher.digest()
}
