//! What a battle reports as it goes.

use bevy::prelude::*;

use super::FlagId;

/// Something that happened in the tick just run. `attack` is an index into the unit's attacks.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BattleEvent {
    /// Missiles were loosed, to land in `flight` seconds.
    #[non_exhaustive]
    Volley { from: FlagId, to: FlagId, attack: usize, soldiers: u32, flight: f64 },
    /// An attack landed.
    #[non_exhaustive]
    Attack { from: FlagId, to: FlagId, attack: usize, soldiers: u32, hits: u32, damage: f64, kills: u32 },
    /// Soldiers joined a Flag.
    #[non_exhaustive]
    Recruited { flag: FlagId, soldiers: u32 },
    /// A Flag lost its last soldier.
    #[non_exhaustive]
    Destroyed { flag: FlagId },
}
