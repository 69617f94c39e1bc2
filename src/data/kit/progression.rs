//! How Flags earn levels, and what levels and attributes are worth.

use serde::{Deserialize, Serialize};

use crate::data::{Modifier, Modifiers, Stat, fields::Fields, item::Item};

pub(crate) const MAX_LEVEL: u32 = 100;

/// How Flags earn levels, and what those are worth. Each file in `assets/progression/` holds one.
#[derive(Debug)]
pub(crate) struct Progression {
    /// `experience` = 100: Reaching level L takes this × L³.
    experience: f64,
    /// `bounty` = 50: Destroying a Flag of level L gives this × L², in each kind of experience.
    bounty: f64,
    /// `routed` = 0.5: The share of that for putting it to flight.
    pub routed: f64,
    /// `landing` = 0: Accuracy and strength experience for an attack in which every strike lands.
    pub landing: f64,
    /// `attacked` = 0: Defence experience for each attack that it bears.
    pub attacked: f64,
    /// `hardening` = 0.5: The share of those two that is also health experience.
    pub hardening: f64,
    /// `victory` = 0: Experience of each kind for living through a battle that is won.
    pub victory: f64,
    /// `first_practice` = 0: Practice points that a new Flag has.
    pub first_practice: u32,
    /// `practice` = 0: Practice points for each new level.
    pub practice: u32,
    /// `ranks` = 5: A skill's rank is at most this × level, and `first_ranks` more.
    ranks: u32,
    /// `first_ranks` = 5: See `ranks`.
    first_ranks: u32,
    /// `prime_cost` = 3: Practice points to raise a unit's prime attribute by one.
    pub prime_cost: u32,
    /// `other_cost` = 5: The same for any other.
    pub other_cost: u32,
    /// `average` = 10: An attribute that gives nothing.
    pub average: u32,
    /// `step` = 2: An attribute's modifiers are multiplied by (its value − `average`) ÷ this.
    pub step: f64,
    /// `attributes`: A list of `Attribute`.
    pub attributes: Vec<Attribute>,
    /// `level`: A list of `Modifier`, multiplied by the Flag's levels above the first.
    pub level: Modifiers,
    /// `accuracy, strength, defence, health`: The same, for its level in each kind of experience.
    pub tracks: Tracks<Modifiers>,
    /// `two_handed_cooldown` = 1.2: Multiplies the cooldown of a two-handed item.
    pub two_handed: Modifier,
    /// `two_weapons`: A list of `Modifier`, for a Flag with a weapon as its off-hand item.
    pub two_weapons: Modifiers,
}

/// Something that every unit has more or less of.
#[derive(Debug)]
pub(crate) struct Attribute {
    /// `name`, required: What players and units' files call it.
    pub name: String,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
}

/// One value for each kind of experience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tracks<T> {
    pub accuracy: T,
    pub strength: T,
    pub defence: T,
    pub health: T,
}

impl Tracks<()> {
    pub const NAMES: [&str; 4] = ["Accuracy", "Strength", "Defence", "Health"];
}

impl<T> Tracks<T> {
    pub fn by_name(value: impl FnMut(&'static str) -> T) -> Self {
        Self::from(["accuracy", "strength", "defence", "health"].map(value))
    }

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
        self.experience * f64::from(level).powi(3)
    }

    /// Nobody falls below the first.
    pub fn level_at(&self, experience: f64) -> u32 {
        (2..=MAX_LEVEL).take_while(|level| self.experience_for(*level) <= experience).last().unwrap_or(1)
    }

    pub fn bounty_for(&self, level: u32) -> f64 {
        self.bounty * f64::from(level).powi(2)
    }

    pub fn most_ranks(&self, level: u32) -> u32 {
        self.ranks.saturating_mul(level).saturating_add(self.first_ranks)
    }

    pub(super) fn find_attribute(&self, name: Item) -> Option<usize> {
        name.one_of("attribute", self.attributes.iter().map(|attribute| &*attribute.name))
    }

    pub(in crate::data) fn read(fields: &Fields) -> Self {
        let attribute =
            |fields: &Fields| Attribute { name: fields.required("name").label(), modifiers: Modifiers::read(fields) };
        let slowness = fields.number("two_handed_cooldown", 1.2, 0.01..=100.0);
        let place = fields.optional("two_handed_cooldown").map_or(fields.place(), Item::place);
        Self {
            experience: fields.number("experience", 100.0, 0.001..=1e9),
            bounty: fields.number("bounty", 50.0, 0.0..=1e9),
            routed: fields.share("routed", 0.5),
            landing: fields.number("landing", 0.0, 0.0..=1e9),
            attacked: fields.number("attacked", 0.0, 0.0..=1e9),
            hardening: fields.share("hardening", 0.5),
            victory: fields.number("victory", 0.0, 0.0..=1e9),
            first_practice: fields.count("first_practice", 0),
            practice: fields.count("practice", 0),
            ranks: fields.count("ranks", 5),
            first_ranks: fields.count("first_ranks", 5),
            prime_cost: fields.optional("prime_cost").map_or(3, |item| item.whole(1..=1000)),
            other_cost: fields.optional("other_cost").map_or(5, |item| item.whole(1..=1000)),
            average: fields.optional("average").map_or(10, |item| item.whole(0..=super::MAX_ATTRIBUTE)),
            step: fields.number("step", 2.0, 0.001..=1000.0),
            attributes: fields.parts("attributes", "Attribute", attribute),
            level: Modifiers::read_field(fields, "level"),
            tracks: Tracks::by_name(|name| Modifiers::read_field(fields, name)),
            two_handed: Modifier::of_keyword(Stat::AttackSpeed, 100.0 / slowness - 100.0, "TwoHanded", place),
            two_weapons: Modifiers::read_field(fields, "two_weapons"),
        }
    }
}
