//! Something that lies on the field until a Flag takes it.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{ArmyRef, FlagId, ModelRef, checks},
    files::{LONGEST, METRES, Otherwise, SECONDS, by_default, check, finish, seconds, written_like},
};

/// Something that lies on the field until a Flag takes it. It has no effect on the battle.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::pickup))]
pub(crate) struct Pickup {
    /// What events and the result call it.
    pub id: String,
    /// What players call it.
    #[reflect(@Otherwise("its id"))]
    pub name: String,
    /// Where it lies from the start.
    #[reflect(@check(checks::on_field))]
    pub at: Option<Vec2>,
    /// Or else the id of the Flag that leaves it where it is destroyed.
    #[reflect(@written_like::<FlagId>())]
    pub dropped_by: Option<String>,
    /// That Flag also leaves it as it flees, once it is run down or has lost most of its soldiers.
    pub dropped_in_flight: bool,
    /// How long it lies there.
    #[reflect(@Otherwise("for ever"), @seconds(0.001..=LONGEST))]
    pub lasts: Option<f64>,
    /// How long a Flag must stand there, out of any melee and with no enemy there too.
    #[reflect(@by_default(3), @SECONDS)]
    pub takes: f64,
    /// How near its footprint must be.
    #[reflect(@by_default(4), @METRES)]
    pub reach: f32,
    /// Who may take it.
    #[reflect(@by_default(Takers::Anyone))]
    pub takers: Takers,
    /// The name of the army whose it is, unless it is for `Anyone`.
    pub owner: Option<ArmyRef>,
    /// How it looks.
    #[reflect(@by_default("chest"))]
    pub model: ModelRef,
    /// `at` or `dropped_by`, whichever it has.
    #[reflect(ignore)]
    pub origin: Origin,
}

/// Who may take a pickup.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Takers {
    /// Any Flag, of any side.
    #[default]
    Anyone,
    /// Its owner and his allies.
    Side,
    /// Its owner alone.
    Owner,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Origin {
    At(Vec2),
    /// Counts through the scenario's Flags.
    DroppedBy(usize),
}

impl Default for Origin {
    fn default() -> Self {
        Self::At(Vec2::ZERO)
    }
}
