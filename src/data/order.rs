//! Orders, as scenarios and Commands both give them.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use super::{FlagId, FormationId, GateId, GateState, StanceId};

/// Something a Flag is told to do. With no `seconds`, it goes on until it is told otherwise.
///
/// The ids in it hold only for the data that the battle was loaded from.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// March, and fight only those who bar the way.
    Move(March),
    /// March, but stop to shoot or fight whoever comes near.
    AttackMove(March),
    /// Close with an enemy, or come into range and shoot.
    Attack {
        target: FlagId,
    },
    /// Back away in good order, giving no free strike.
    Withdraw {
        to: Vec2,
    },
    Wait {
        seconds: f64,
    },
    /// Stand ready for a charge.
    Brace {
        seconds: Option<f64>,
    },
    /// Lie low in concealing ground until it is found, or an enemy is `within` so many metres.
    Hide {
        seconds: Option<f64>,
        within: Option<f32>,
    },
    Rest {
        seconds: Option<f64>,
    },
    /// Come into range and use an ability, counting through those of its unit.
    Cast {
        ability: usize,
        target: FlagId,
    },
    /// Go to a depleted Flag of its own unit and fill its ranks.
    Merge {
        into: FlagId,
    },
    /// Break a gate down.
    Breach {
        gate: GateId,
    },
    /// Run from now on. This order and those below it take no time.
    Run,
    Walk,
    Stance {
        stance: StanceId,
    },
    Formation {
        formation: FormationId,
    },
    Habit {
        habit: Habit,
        on: bool,
    },
    /// Work a gate that its side holds, or one beside it that nobody does.
    Gate {
        gate: GateId,
        state: GateState,
    },
}

impl Order {
    pub(crate) fn march(self) -> Option<March> {
        match self {
            Self::Move(march) | Self::AttackMove(march) => Some(march),
            _ => None,
        }
    }
}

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
