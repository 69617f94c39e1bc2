//! What a unit has learnt and what it carries. All of it reaches a battle as modifiers, keywords and attacks.

mod equipment;
mod outfitting;
mod progression;
mod skill;

use super::{Catalog, Id, Keyword, Unit, fault::Fault, fields::Fields, item::Item};
use equipment::Rank;
pub(crate) use {
    equipment::{Equipment, Set, Slot},
    progression::{MAX_LEVEL, Progression, Tracks},
    skill::Skill,
};

const SHIELD: Keyword = Keyword::of_normalised("shield");
const TWO_HANDED: Keyword = Keyword::of_normalised("twohanded");
const MAIN_HAND: Keyword = Keyword::of_normalised("mainhand");
const OFF_HAND: Keyword = Keyword::of_normalised("offhand");
pub(crate) const MAX_ATTRIBUTE: u32 = 1000;

/// Its fields are written in a `Unit`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kit {
    /// `level` = 1: Each above the first gives the progression's `level` modifiers.
    pub level: u32,
    /// `levels` = its `level` in each: `Levels(..)`, with a level for any of `accuracy`, `strength`, `defence` and
    /// `health`.
    pub levels: Tracks<u32>,
    /// `attributes` = the progression's `average`: Such as `{"Strength": 16, "Dexterity": 12}`.
    // By their place in the progression, as is `prime`.
    pub attributes: Vec<u32>,
    /// `prime`: The attribute that it trains most cheaply.
    pub prime: Option<usize>,
    /// `skills`: A rank for each skill's id, such as `{"arms": 5}`.
    pub skills: Vec<(Id<Skill>, u32)>,
    /// `items`: Ids of items, one at most for each slot.
    pub items: Vec<Id<Equipment>>,
    /// `progression` = `"standard"`: The id of the one that says what all this is worth.
    pub progression: Option<Id<Progression>>,
    /// The unit's keywords, and whether its weapon needs both hands, before any of this.
    bare: (Vec<Keyword>, bool),
}

impl Kit {
    pub fn rank_in(&self, skill: Id<Skill>) -> u32 {
        self.skills.iter().find(|(other, _)| *other == skill).map_or(0, |(_, rank)| *rank)
    }

    pub fn can_learn(&self, skill: &Skill) -> bool {
        skill.only_for.as_ref().is_none_or(|limit| limit.admits(&self.bare.0))
    }

    /// With enough training, and a free slot.
    pub fn can_use(&self, item: &Equipment) -> bool {
        item.only_for.as_ref().is_none_or(|limit| limit.admits(&self.bare.0))
    }

    /// Why it cannot take the item beside those that it has, if it cannot.
    pub fn refusal(&self, item: &Equipment, catalog: &Catalog) -> Option<String> {
        let name = &item.name;
        let held = |slot| self.items.iter().filter_map(|id| catalog.items.sound(*id)).find(|held| held.slot == slot);
        if let Some(limit) = item.only_for.as_ref().filter(|limit| !limit.admits(&self.bare.0)) {
            return Some(format!("{name} can be used only by {}", limit.words));
        }
        if let Some(Rank { skill, rank }) = item.requires.filter(|needed| self.rank_in(needed.skill) < needed.rank) {
            let (skill, own) = (&catalog.skills.sound(skill)?.name, self.rank_in(skill));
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
            Slot::OffHand if self.bare.1 && !weapon.is_some_and(Equipment::is_melee_weapon) => {
                Some(format!("{name} can be used only with a free hand, and both hold this Flag's own weapon"))
            }
            Slot::Weapon if item.two_handed => held(Slot::OffHand)
                .map(|other| format!("{name} can be used only with both hands, and one holds {}", other.name)),
            _ => None,
        }
    }

    pub(super) fn read(fields: &Fields, unit: &Unit, catalog: &Catalog) -> Self {
        let read_level = |item: Item| item.whole(1..=MAX_LEVEL);
        let level = fields.optional("level").map_or(1, read_level);
        let levels = |fields: &Fields| Tracks::by_name(|name| fields.optional(name).map_or(level, read_level));
        let usual = catalog.progressions.find("standard").ok();
        let weapon = unit.attacks.iter().find(|attack| attack.is_melee());
        let mut kit = Self {
            level,
            levels: fields.part("levels", "Levels", levels).unwrap_or(Tracks::by_name(|_| level)),
            progression: fields.optional("progression").map_or(usual, |item| item.find(&catalog.progressions)),
            bare: (unit.keywords.clone(), weapon.is_some_and(|attack| attack.keywords.contains(&TWO_HANDED))),
            ..Self::default()
        };
        let (attributes, prime) = (fields.optional("attributes"), fields.optional("prime"));
        let progression = kit.progression.and_then(|id| catalog.progressions.sound(id));
        if let Some(progression) = progression {
            kit.attributes = vec![progression.average; progression.attributes.len()];
            for (name, value) in attributes.map(|map| map.entries("{\"Strength\": 16}")).unwrap_or_default() {
                let value = value.whole(0..=MAX_ATTRIBUTE);
                progression.find_attribute(name).into_iter().for_each(|index| kit.attributes[index] = value);
            }
            kit.prime = prime.and_then(|name| progression.find_attribute(name));
        }
        for (id, rank) in fields.optional("skills").map(|map| map.entries("{\"arms\": 5}")).unwrap_or_default() {
            kit.learn(id, rank, progression, catalog);
        }
        let mut items = fields.distinct("items", |item| Some((item, item.find(&catalog.items)?)));
        // The weapon decides whether the other hand is free.
        items.sort_by_key(|found| found.and_then(|(_, id)| catalog.items.sound(id)).map(|item| item.slot));
        for (item, id) in items.into_iter().flatten() {
            match catalog.items.sound(id).and_then(|found| kit.refusal(found, catalog)) {
                Some(cause) if !item.faults.is_orphan.get() => item.report(|place| Fault::new(place, cause)),
                _ => kit.items.push(id),
            }
        }
        kit
    }

    fn learn(&mut self, name: Item, rank: Item, progression: Option<&Progression>, catalog: &Catalog) {
        let Some((id, skill)) = name.find(&catalog.skills).and_then(|id| Some((id, catalog.skills.sound(id)?))) else {
            return;
        };
        let (wanted, level) = (rank.whole(0..=skill.most_ranks), self.level);
        let most = progression.filter(|_| !name.faults.is_orphan.get()).map(|rules| rules.most_ranks(level));
        if let Some(most) = most.filter(|most| wanted > *most) {
            rank.report(|place| Fault::new(place, format!("at level {level}, a skill's rank is at most {most}")));
        }
        if let Some(limit) = skill.only_for.as_ref().filter(|_| !self.can_learn(skill) && !name.faults.is_orphan.get())
        {
            name.report(|place| Fault::new(place, format!("{} is only for {}", skill.name, limit.words)));
        }
        self.skills.push((id, wanted));
    }
}
