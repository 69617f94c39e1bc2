//! Works a unit's kit into its modifiers, keywords, attacks and model.

use super::{MAIN_HAND, SHIELD};
use crate::defs::{Catalog, Equipment, Kit, ModelRef, Modifier, Modifiers, OFF_HAND, Progression, Slot, Tracks, Unit};

/// Modifiers from other files, each named after what gives it.
#[derive(Default)]
struct Gains(Vec<Modifier>);

impl Gains {
    fn add(&mut self, source: &str, modifiers: &Modifiers, times: f64) {
        if times != 0.0 {
            self.0.extend(modifiers.iter().map(|modifier| modifier.lent(source, times)));
        }
    }

    fn add_growth(&mut self, kit: &Kit, progression: &Progression) {
        self.add(&format!("Level {}", kit.level), &progression.level, f64::from(kit.level - 1));
        for ((name, level), modifiers) in Tracks::NAMES.iter().zip(kit.levels.each()).zip(progression.tracks.each()) {
            self.add(&format!("{name} level {level}"), modifiers, f64::from(level - 1));
        }
        for (attribute, value) in progression.attributes.iter().zip(&kit.attributes) {
            let bonus = (f64::from(*value) - f64::from(progression.average)) / progression.step;
            self.add(&format!("{} {value}", attribute.name), &attribute.modifiers, bonus);
        }
    }
}

impl Unit {
    pub(crate) fn outfit(&mut self, kit: Kit, catalog: &Catalog) {
        let mut gains = Gains::default();
        let progression = kit.progression.and_then(|id| catalog.progressions.sound(id));
        progression.into_iter().for_each(|progression| gains.add_growth(&kit, progression));
        for (skill, rank) in kit.skills.iter().filter_map(|(id, rank)| Some((catalog.skills.sound(*id)?, *rank))) {
            gains.add(&format!("{} {rank}", skill.name), &skill.modifiers, rank.into());
            if rank > 0 {
                self.keywords.extend(&skill.keywords);
            }
        }
        for item in kit.items.iter().filter_map(|id| catalog.items.sound(*id)) {
            self.take(item);
            self.wear(item, catalog);
            gains.add(&item.name, &item.modifiers, 1.0);
            let Some(progression) = progression else { continue };
            gains.0.extend(item.two_handed.then(|| progression.two_handed.lent(&item.name, 1.0)));
            if item.slot == Slot::OffHand && item.attack.is_some() {
                gains.add("Two weapons", &progression.two_weapons, 1.0);
            }
        }
        for perk in kit.perks.iter().filter_map(|id| catalog.perks.sound(*id)) {
            gains.add(&perk.name, &perk.modifiers, 1.0);
            let new: Vec<_> = perk.abilities.iter().filter(|id| !self.abilities.contains(id)).collect();
            self.abilities.extend(new);
            self.reactions.extend(perk.reactions.iter().cloned());
        }
        for set in catalog.sets.all_sound().filter(|set| set.pieces_in(&kit.items) >= set.pieces) {
            gains.add(&set.name, &set.modifiers, 1.0);
        }
        self.modifiers.extend(gains.0);
        self.kit = kit;
    }

    fn take(&mut self, item: &Equipment) {
        if item.two_handed || item.slot == Slot::OffHand {
            self.keywords.retain(|keyword| *keyword != SHIELD);
            self.attacks.retain(|attack| !attack.keywords.contains(&OFF_HAND));
        }
        if let Some(attack) = &item.attack {
            match self.attacks.iter_mut().find(|own| own.is_melee() == attack.is_melee()) {
                Some(own) if item.slot == Slot::Weapon => *own = attack.clone(),
                main => {
                    main.into_iter().for_each(|main| main.keywords.push(MAIN_HAND));
                    self.attacks.push(attack.clone());
                }
            }
        }
        self.keywords.extend(&item.keywords);
        self.supplies.extend(item.supplies.iter().cloned());
    }

    fn wear(&mut self, item: &Equipment, catalog: &Catalog) {
        self.banner = item.banner.clone().or(self.banner.take());
        let bare = match &self.model {
            _ if item.attachments.is_empty() && item.replaces.is_empty() => None,
            ModelRef::Listed(id) => catalog.models.sound(*id),
            ModelRef::Own(model) => Some(&**model),
        };
        if let Some(mut model) = bare.cloned() {
            model.worn.extend(item.attachments.iter().cloned());
            model.emptied.extend(item.replaces.iter().cloned());
            self.model = ModelRef::Own(Box::new(model));
        }
    }
}
