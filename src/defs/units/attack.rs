//! One way of dealing damage.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{defs::DamageType, files::written_like};
use crate::{
    defs::{Dice, Keyword, Missile, Status, checks},
    files::{Distinct, FARTHEST, Id, METRES, Otherwise, SHARE, Span, WrittenAs, by_default, finish, metres, seconds},
};

/// A weapon, or any other way of dealing damage.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::attack))]
pub(crate) struct Attack {
    /// Shown in events and the inspector.
    pub name: String,
    /// Of one soldier.
    pub damage: Dice,
    /// Between attacks.
    #[reflect(@seconds(0.001..=1e6))]
    pub cooldown: f64,
    /// Between the two footprints.
    #[reflect(@Otherwise("melee"), @metres(0.1..=FARTHEST))]
    pub range: Option<f64>,
    /// It is not shot at anything nearer.
    #[reflect(@by_default(0), @METRES)]
    pub min_range: f32,
    /// The radius in which it strikes every Flag.
    #[reflect(@Otherwise("one Flag"), @metres(0.1..=1000.0))]
    pub area: Option<f32>,
    /// Its `area` passes over its own side.
    pub spares_friends: bool,
    /// It is shot on the march.
    pub on_the_move: bool,
    /// In melee, it is seen to sweep smaller soldiers off their feet. It is only drawn.
    pub throws: bool,
    /// No roll is made.
    pub always_hits: bool,
    /// The attacker has these during the attack, beside its damage type's and `Melee` or `Ranged`.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// What resistances match. The attacker has it as a keyword too.
    #[reflect(@WrittenAs("damage_type"), @written_like::<Id<DamageType>>())]
    pub type_name: Option<String>,
    /// In volleys.
    #[reflect(@Otherwise("endless"), @0..=1_000_000)]
    pub ammo: Option<u32>,
    /// The damage lands when this does.
    #[reflect(@Otherwise("it lands at once"))]
    pub missile: Option<Id<Missile>>,
    /// One that it gives when any strike lands.
    #[reflect(@WrittenAs("status"))]
    pub status_id: Option<Id<Status>>,
    /// The chance of that.
    #[reflect(@by_default(1), @SHARE)]
    pub status_chance: f64,
    /// The attacker is healed by this share of the health that it takes from an enemy.
    #[reflect(@by_default(0), @0.0..=100.0)]
    pub drain: f64,
    /// Counts through the unit's officers, if it is one's. He has his own accuracy.
    #[reflect(ignore)]
    pub officer: Option<usize>,
    #[reflect(ignore)]
    pub officers_accuracy: f64,
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
    /// With its chance.
    #[reflect(ignore)]
    pub status: Option<(Id<Status>, f64)>,
    /// The damage type, unless there is none or it ignores resistance.
    #[reflect(ignore)]
    pub resisted_as: Option<Keyword>,
}

impl Attack {
    pub fn is_melee(&self) -> bool {
        self.range.is_none()
    }
}
