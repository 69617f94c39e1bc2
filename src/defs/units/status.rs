//! Something that lasts on a Flag for a while, such as poison.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::files::Id;
use crate::{defs::DamageType, files::written_like};
use crate::{
    defs::{Attack, Keyword, Modifiers, checks},
    files::{Distinct, FreeText, OPTIONAL, by_default, finish, seconds},
};

/// Something that lasts on a Flag for a while. Each file in `assets/statuses/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::status))]
pub(crate) struct Status {
    /// Shown over its bearer.
    pub name: String,
    /// Shown when a player points at its bearer.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Its bearer has these, and its id.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// How long it lasts.
    #[reflect(@seconds(0.001..=1e6))]
    pub duration: f64,
    /// What giving it again does.
    #[reflect(@by_default(Stacking::Refresh))]
    pub stacking: Stacking,
    /// How far it can intensify.
    #[reflect(@by_default(5), @1..=1000)]
    pub most_stacks: u32,
    /// Its modifiers weaken as it runs out.
    pub fades: bool,
    /// Its bearer can do nothing.
    pub stuns: bool,
    /// Between its pulses of harm and healing.
    #[reflect(@by_default(1), @seconds(0.001..=1e6))]
    pub every: f64,
    /// What a pulse does to each living soldier. It ignores armour.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub damage: f64,
    /// Of that damage, as in `Attack`.
    #[reflect(@written_like::<Id<DamageType>>())]
    pub damage_type: Option<String>,
    /// What a pulse gives to each living soldier.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub heal: f64,
    /// Borne while it lasts.
    pub modifiers: Modifiers,
    /// Of its sparks.
    #[reflect(@by_default("#f0f0e8"))]
    pub colour: [u8; 3],
    /// A pulse's damage, as an attack.
    #[reflect(ignore)]
    pub harm: Attack,
}

/// What giving a status does to a Flag that has it already.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stacking {
    /// Its time starts again.
    Refresh,
    /// The time is added to what is left.
    Extend,
    /// It grows stronger, and its time starts again.
    Intensify,
    /// Nothing changes.
    Ignore,
}
