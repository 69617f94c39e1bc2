//! How Flags earn levels, and what levels and attributes are worth.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{MAX_ATTRIBUTE, Modifier, Modifiers, checks},
    files::{Flatten, Inline, OPTIONAL, SHARE, by_default, finish},
};

pub(crate) const MAX_LEVEL: u32 = 100;

/// How Flags earn levels, and what those are worth. Each file in `assets/progression/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::progression))]
pub(crate) struct Progression {
    /// Reaching level L takes this × L³.
    #[reflect(@by_default(100), @0.001..=1e9)]
    experience: f64,
    /// Destroying a Flag of level L gives this × L², in each kind of experience.
    #[reflect(@by_default(50), @0.0..=1e9)]
    bounty: f64,
    /// The share of that for putting it to flight.
    #[reflect(@by_default(0.5), @SHARE)]
    pub routed: f64,
    /// Accuracy and strength experience for an attack in which every strike lands.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub landing: f64,
    /// Defence experience for each attack that it bears.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub attacked: f64,
    /// The share of those two that is also health experience.
    #[reflect(@by_default(0.5), @SHARE)]
    pub hardening: f64,
    /// Experience of each kind for living through a battle that is won.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub victory: f64,
    /// Practice points that a new Flag has.
    #[reflect(@by_default(0))]
    pub first_practice: u32,
    /// Practice points for each new level.
    #[reflect(@by_default(0))]
    pub practice: u32,
    /// A skill's rank is at most this × level, and `first_ranks` more.
    #[reflect(@by_default(5))]
    ranks: u32,
    /// See `ranks`.
    #[reflect(@by_default(5))]
    first_ranks: u32,
    /// Practice points to raise a unit's prime attribute by one.
    #[reflect(@by_default(3), @1..=1000)]
    pub prime_cost: u32,
    /// The same for any other.
    #[reflect(@by_default(5), @1..=1000)]
    pub other_cost: u32,
    /// An attribute that gives nothing.
    #[reflect(@by_default(10), @0..=MAX_ATTRIBUTE)]
    pub average: u32,
    /// An attribute's modifiers are multiplied by (its value − `average`) ÷ this.
    #[reflect(@by_default(2), @0.001..=1000.0)]
    pub step: f64,
    /// What every unit has more or less of.
    pub attributes: Vec<Attribute>,
    /// They are multiplied by the Flag's levels above the first.
    pub level: Modifiers,
    /// The same, for its level in each kind of experience.
    #[reflect(@Flatten)]
    pub tracks: Tracks<Modifiers>,
    /// Multiplies the cooldown of a two-handed item.
    #[reflect(@by_default(1.2), @0.01..=100.0)]
    pub two_handed_cooldown: f64,
    /// For a Flag with a weapon as its off-hand item.
    pub two_weapons: Modifiers,
    /// What `two_handed_cooldown` comes to.
    #[reflect(ignore)]
    pub two_handed: Modifier,
}

/// Something that every unit has more or less of.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Attribute {
    /// What players and units' files call it.
    pub name: String,
    /// What each `step` above the `average` gives.
    pub modifiers: Modifiers,
}

/// One value for each kind of experience. The range is for those that hold levels.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(@Inline)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tracks<T> {
    #[reflect(@OPTIONAL, @1..=MAX_LEVEL)]
    pub accuracy: T,
    #[reflect(@OPTIONAL, @1..=MAX_LEVEL)]
    pub strength: T,
    #[reflect(@OPTIONAL, @1..=MAX_LEVEL)]
    pub defence: T,
    #[reflect(@OPTIONAL, @1..=MAX_LEVEL)]
    pub health: T,
}

impl Tracks<()> {
    pub const NAMES: [&str; 4] = ["Accuracy", "Strength", "Defence", "Health"];
}

impl<T> Tracks<T> {
    pub fn each(&self) -> [&T; 4] {
        [&self.accuracy, &self.strength, &self.defence, &self.health]
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Tracks<U> {
        Tracks::from(self.each().map(change))
    }
}

impl<T> From<[T; 4]> for Tracks<T> {
    fn from([accuracy, strength, defence, health]: [T; 4]) -> Self {
        Self { accuracy, strength, defence, health }
    }
}

impl Progression {
    pub fn experience_for(&self, level: u32) -> f64 {
        self.experience * u64::from(level).saturating_pow(3) as f64
    }

    /// Nobody falls below the first.
    pub fn level_at(&self, experience: f64) -> u32 {
        (2..=MAX_LEVEL).take_while(|level| self.experience_for(*level) <= experience).last().unwrap_or(1)
    }

    pub fn bounty_for(&self, level: u32) -> f64 {
        self.bounty * u64::from(level).pow(2) as f64
    }

    pub fn most_ranks(&self, level: u32) -> u32 {
        self.ranks.saturating_mul(level).saturating_add(self.first_ranks)
    }
}
