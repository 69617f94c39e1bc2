//! The numbers by which orders name things. They are stored in recordings.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Formation, Id, Stance};

/// A Flag's number in its battle. Only a summoned Flag passes it on, to the one summoned in its place.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FlagId(pub(crate) u32);

impl FlagId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A gate's place in its battlefield, from [`Battle::gate`](crate::Battle::gate).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GateId(pub(crate) u8);

impl GateId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A stance in a battle's catalog, from [`Battle::stance`](crate::Battle::stance).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StanceId(pub(crate) u32);

impl From<Id<Stance>> for StanceId {
    fn from(id: Id<Stance>) -> Self {
        Self(id.index() as u32)
    }
}

/// A formation in a battle's catalog, from [`Battle::formation`](crate::Battle::formation).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormationId(pub(crate) u32);

impl From<Id<Formation>> for FormationId {
    fn from(id: Id<Formation>) -> Self {
        Self(id.index() as u32)
    }
}
