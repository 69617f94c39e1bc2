//! The parts of orders that scenarios and commands share.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

/// Where a Flag is sent, and how it should stand there.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct March {
    /// As `(x, z)`. It goes as near as the ground and its friends allow.
    pub to: Vec2,
    /// In degrees. With none, it faces the way it came.
    pub facing: Option<f32>,
    /// Soldiers in the front rank.
    pub width: Option<u32>,
    /// The Flags of an army that march under one number keep pace, so as to arrive together.
    pub group: Option<u32>,
}

impl March {
    /// With no facing, width or group.
    pub fn to(to: Vec2) -> Self {
        Self { to, facing: None, width: None, group: None }
    }
}

/// Something that a Flag does by itself for as long as it is switched on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Habit {
    /// It neither goes for an enemy nor follows one, unless it is told to.
    Hold,
    /// It shoots, and keeps away from those who would close with it.
    Skirmish,
    /// It shoots without being given a target. This one starts switched on.
    FireAtWill,
}
