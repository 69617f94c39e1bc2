//! Works each officer's attacks, abilities and reactions into the unit that he serves.

use crate::{
    defs::{Ability, Attack, Reaction, Reserve, Unit},
    files::{Id, Table},
};

pub(crate) const MAX_OFFICERS: usize = 3;

/// Who uses one of a unit's abilities, and how.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AbilitySlot {
    /// Counts through the unit's officers, if it is one's.
    pub officer: Option<usize>,
    /// It cannot be ordered, and is no aura.
    pub only_reacts: bool,
}

/// What an officer's own file gives him. His own officers stay at home.
struct OfficerKit {
    accuracy: f64,
    attacks: Vec<Attack>,
    abilities: Vec<Id<Ability>>,
    resources: Vec<Reserve>,
    reactions: Vec<Reaction>,
}

/// `units` are in the order of `table`'s ids.
pub(crate) fn link_units(units: &mut [(Unit, bool)], table: &Table<Unit>) {
    let mut positions = vec![0; table.len()];
    for position in 0..units.len() {
        let index = table.nth(position).index();
        positions.resize(positions.len().max(index + 1), 0);
        positions[index] = position;
    }
    let kit_of = |id: &Id<Unit>| {
        let Unit { accuracy, attacks, abilities, resources, reactions, .. } = &units[positions[id.index()]].0;
        OfficerKit {
            accuracy: *accuracy,
            attacks: attacks.clone(),
            abilities: abilities.clone(),
            resources: resources.clone(),
            reactions: reactions.clone(),
        }
    };
    let kits: Vec<Vec<_>> =
        units.iter().map(|(unit, _)| unit.officers.iter().take(MAX_OFFICERS).map(kit_of).collect()).collect();
    for ((unit, _), kits) in units.iter_mut().zip(kits) {
        unit.officers.truncate(MAX_OFFICERS);
        unit.ability_slots = vec![AbilitySlot::default(); unit.abilities.len()];
        kits.into_iter().enumerate().for_each(|(rank, kit)| unit.enlist(rank, kit));
        unit.give_reactions_slots();
    }
}

impl Unit {
    fn enlist(&mut self, rank: usize, kit: OfficerKit) {
        let officer = Some(rank);
        self.attacks.extend(kit.attacks.into_iter().map(|attack| Attack {
            officer,
            officers_accuracy: kit.accuracy,
            ..attack
        }));
        self.reactions.extend(kit.reactions.into_iter().map(|reaction| Reaction { officer, ..reaction }));
        for ability in kit.abilities {
            if !self.abilities.contains(&ability) {
                self.abilities.push(ability);
                self.ability_slots.push(AbilitySlot { officer, only_reacts: false });
            }
        }
        for reserve in kit.resources {
            if self.resources.iter().all(|own| own.keyword != reserve.keyword) {
                self.resources.push(reserve);
            }
        }
    }

    /// A reaction shares its cooldown with every other use of its ability.
    fn give_reactions_slots(&mut self) {
        for reaction in &mut self.reactions {
            reaction.slot = self.abilities.iter().position(|id| *id == reaction.ability).unwrap_or_else(|| {
                self.abilities.push(reaction.ability);
                self.ability_slots.push(AbilitySlot { officer: reaction.officer, only_reacts: true });
                self.abilities.len() - 1
            });
        }
    }

    /// Those that can be ordered, and its auras, each with its place among all.
    pub fn own_abilities(&self) -> impl Iterator<Item = (usize, Id<Ability>)> + Clone {
        self.abilities.iter().copied().enumerate().filter(|(slot, _)| !self.ability_slots[*slot].only_reacts)
    }
}
