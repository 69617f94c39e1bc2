//! The sign by which a kind of troops is known.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::defs::{Role, Unit};

/// The sign by which a kind of troops is known.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum TroopIcon {
    /// For foot.
    Sword,
    /// For foot who stop horse.
    Spear,
    /// Three long points.
    Pikes,
    /// For heavy blows.
    Axe,
    /// For shooters.
    Bow,
    /// For those who shoot straight.
    Crossbow,
    /// A horse's head.
    Horse,
    /// A horse's head and a bow.
    HorseArcher,
    /// A catapult.
    Engine,
    /// For a leader.
    Crown,
    /// For healers.
    Cross,
    /// For casters.
    Star,
    /// For the dead.
    Skull,
    /// A paw, for monsters.
    Paw,
    /// For fliers.
    Wings,
    /// A trunk under a roof.
    Ram,
    /// A siege tower.
    Tower,
}

impl TroopIcon {
    pub fn of(unit: &Unit, role: Role) -> Self {
        /// Soldiers who stand this many metres apart are no men.
        const GIANT: f32 = 3.0;
        unit.icon.unwrap_or(match role {
            Role::Leader => Self::Crown,
            _ if unit.flies => Self::Wings,
            _ if unit.is_a_siege_tower() => Self::Tower,
            Role::Support => Self::Star,
            Role::Horse => Self::Horse,
            Role::Raider => Self::HorseArcher,
            Role::Shooter if unit.spacing >= GIANT => Self::Engine,
            Role::Shooter => Self::Bow,
            Role::Line if unit.spacing >= GIANT => Self::Paw,
            Role::Line => Self::Sword,
        })
    }
}
