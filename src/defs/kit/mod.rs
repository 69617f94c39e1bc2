//! What a unit has learnt and what it carries. All of it reaches a battle as modifiers, keywords and attacks.

mod equipment;
mod outfitting;
mod perk;
mod progression;
mod skill;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Catalog, Keyword, Unit},
    files::{Deferred, Distinct, Example, Holds, Id, Otherwise, StructName, by_default},
};
pub(crate) use equipment::{Equipment, Rank, Set, Slot};
pub(crate) use perk::Perk;
pub(crate) use progression::{MAX_LEVEL, Progression, Tracks};
pub(crate) use skill::Skill;

const SHIELD: Keyword = Keyword::of_normalised("shield");
pub(crate) const TWO_HANDED: Keyword = Keyword::of_normalised("twohanded");
const MAIN_HAND: Keyword = Keyword::of_normalised("mainhand");
pub(crate) const OFF_HAND: Keyword = Keyword::of_normalised("offhand");
pub(crate) const MAX_ATTRIBUTE: u32 = 1000;

/// Its fields are written in `Unit` itself.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kit {
    /// Each above the first gives the progression's `level` modifiers.
    #[reflect(@by_default(1), @1..=MAX_LEVEL)]
    pub level: u32,
    /// Its level in each kind of experience.
    #[reflect(@StructName("Levels"), @Otherwise("its `level` in each"))]
    pub levels: Tracks<u32>,
    /// From 0 to 1,000, such as `{"Strength": 16, "Dexterity": 12}`.
    ///
    /// They are kept by their place in the progression, as is `prime`.
    #[reflect(@Deferred, @Example(r#"{"Strength": 16}"#), @Holds("map"), @Otherwise("the progression's `average`"))]
    pub attributes: Vec<u32>,
    /// The attribute that it trains most cheaply.
    #[reflect(@Deferred, @Holds("text"))]
    pub prime: Option<usize>,
    /// A rank for each skill's id.
    #[reflect(@Deferred, @Example(r#"{"arms": 5}"#))]
    pub skills: Vec<(Id<Skill>, u32)>,
    /// One at most for each slot.
    #[reflect(@Deferred)]
    pub items: Vec<Id<Equipment>>,
    /// The ways of fighting that it has learnt.
    #[reflect(@Distinct)]
    pub perks: Vec<Id<Perk>>,
    /// It says what all this is worth.
    #[reflect(@by_default("standard"))]
    pub progression: Option<Id<Progression>>,
    /// The unit's own, before any of this.
    #[reflect(ignore)]
    bare_keywords: Vec<Keyword>,
    /// Of the unit's own.
    #[reflect(ignore)]
    has_two_handed_weapon: bool,
}

impl Kit {
    pub fn rank_in(&self, skill: Id<Skill>) -> u32 {
        self.skills.iter().find(|(other, _)| *other == skill).map_or(0, |(_, rank)| *rank)
    }

    pub fn can_learn(&self, skill: &Skill) -> bool {
        skill.only_for.as_ref().is_none_or(|limit| limit.admits(&self.bare_keywords))
    }

    pub fn can_have(&self, perk: &Perk) -> bool {
        perk.only_for.as_ref().is_none_or(|limit| limit.admits(&self.bare_keywords))
    }

    /// With enough training, and a free slot.
    pub fn can_use(&self, item: &Equipment) -> bool {
        item.only_for.as_ref().is_none_or(|limit| limit.admits(&self.bare_keywords))
    }

    /// Why it cannot take the item beside those that it has, if it cannot.
    pub fn refusal(&self, item: &Equipment, catalog: &Catalog) -> Option<String> {
        let name = &item.name;
        let held = |slot| self.items.iter().filter_map(|id| catalog.items.sound(*id)).find(|held| held.slot == slot);
        if let Some(limit) = item.only_for.as_ref().filter(|limit| !limit.admits(&self.bare_keywords)) {
            return Some(format!("{name} can be used only by {}", limit.words));
        }
        if let Some(Rank { skill, rank }) = item.requires.filter(|needed| self.rank_in(needed.skill) < needed.rank) {
            let own = self.rank_in(skill);
            let skill = &catalog.skills.sound(skill)?.name;
            return Some(format!("{name} can be used only with rank {rank} in {skill}, and this Flag has rank {own}"));
        }
        if let Some(other) = held(item.slot) {
            return Some(format!("{name} and {} go in the same slot", other.name));
        }
        let weapon = held(Slot::Weapon);
        match item.slot {
            Slot::OffHand if weapon.is_some_and(|weapon| weapon.two_handed) => {
                Some(format!("{name} can be used only with a free hand, and both hold {}", weapon?.name))
            }
            Slot::OffHand if self.has_two_handed_weapon && !weapon.is_some_and(Equipment::is_melee_weapon) => {
                Some(format!("{name} can be used only with a free hand, and both hold this Flag's own weapon"))
            }
            Slot::Weapon if item.two_handed => held(Slot::OffHand)
                .map(|other| format!("{name} can be used only with both hands, and one holds {}", other.name)),
            _ => None,
        }
    }

    /// Notes what the unit is like before its kit is worked in, which decides what it can take.
    pub fn fit_to(&mut self, unit: &Unit) {
        let weapon = unit.attacks.iter().find(|attack| attack.is_melee());
        self.bare_keywords = unit.keywords.clone();
        self.has_two_handed_weapon = weapon.is_some_and(|attack| attack.keywords.contains(&TWO_HANDED));
    }
}
