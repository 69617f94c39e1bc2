//! How the rules decide whether a strike lands.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

/// Which strikes land.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum HitRoll {
    /// Every one.
    Always,
    /// Those for which d20 + accuracy reaches defence. A 20 is a critical hit.
    D20,
    /// Those for which a roll of up to the accuracy beats a roll of up to the defence.
    Opposed,
}

/// What a roll of 20 does.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Critical {
    /// The dice are rolled twice. A flat damage is doubled.
    DoubleDice,
    /// The damage is doubled, bonus and all.
    DoubleTotal,
}
