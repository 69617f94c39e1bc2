//! Skills, attributes and perks.

use super::{CampChange, CampaignData, Company, CompanyStats, Warband};
use crate::{
    battle::Rng,
    defs::{Catalog, Equipment, Keyword, MAX_ATTRIBUTE, Modifier, Perk, Rank, Skill, Stat},
    files::Id,
};

/// A level offers a choice of so many.
const PERKS_ON_OFFER: usize = 3;
/// It takes so many ranks in a skill that hits harder or guards better for each in another, and each in one that it has
/// little use for.
const SKILL_WEIGHTS: [u32; 3] = [1, 2, 6];

impl Company {
    /// It is empty unless a level has earned it one that it has not chosen.
    pub fn perks_on_offer(&self, catalog: &Catalog) -> Vec<Id<Perk>> {
        let Some(CompanyStats { unit, kit, .. }) = self.sheet(catalog) else { return Vec::new() };
        if self.best_level.saturating_sub(unit.kit.level) as usize <= self.perks.len() {
            return Vec::new();
        }
        let is_new = |(id, perk): &(Id<Perk>, &Perk)| {
            kit.can_have(perk)
                && !kit.perks.contains(id)
                && perk.all_abilities().all(|own| !unit.abilities.contains(&own))
        };
        let mut dice = Rng::of_seed(self.lot.into(), self.perks.len() as u64);
        let mut drawn: Vec<_> = catalog.perks.iter().filter(is_new).map(|(id, _)| (dice.bits(), id)).collect();
        drawn.sort_by_key(|(lot, _)| *lot);
        drawn.into_iter().take(PERKS_ON_OFFER).map(|(_, id)| id).collect()
    }
}

impl Warband {
    pub(super) fn learn(&mut self, flag: usize, id: Id<Skill>, catalog: &Catalog) -> Result<String, String> {
        let sheet = self.living_sheet(flag, catalog)?;
        let skill = &catalog.skills[id];
        let rank = sheet.kit.rank_in(id) + 1;
        let name = &skill.name;
        if let Some(limit) = &skill.only_for
            && !sheet.kit.can_learn(skill)
        {
            return Err(format!("{name} is only for {}", limit.words));
        } else if rank > skill.most_ranks {
            return Err(format!("{name} has no higher rank"));
        } else if rank > sheet.most_ranks(skill) {
            return Err(format!("At level {}, a skill's rank is at most {}", sheet.kit.level, rank - 1));
        }
        let company = &mut self.companies[flag];
        *company.skills.entry(catalog.skills.text_id(id).into()).or_default() += 1;
        Ok(format!("{} reaches rank {rank} in {name}", company.name))
    }

    pub(super) fn raise(&mut self, flag: usize, attribute: usize, catalog: &Catalog) -> Result<String, String> {
        let sheet = self.living_sheet(flag, catalog)?;
        let value = sheet.kit.attributes.get(attribute).filter(|value| **value < MAX_ATTRIBUTE);
        let value = value.ok_or("It can be raised no higher")? + 1;
        let company = &mut self.companies[flag];
        let name = &sheet.progression.attributes[attribute].name;
        *company.attributes.entry(name.clone()).or_default() += 1;
        Ok(format!("{} reaches {name} {value}", company.name))
    }

    pub(super) fn take_perk(&mut self, flag: usize, id: Id<Perk>, catalog: &Catalog) -> Result<String, String> {
        self.living_sheet(flag, catalog)?;
        let company = &mut self.companies[flag];
        if !company.perks_on_offer(catalog).contains(&id) {
            return Err("That perk is not on offer".into());
        }
        company.perks.push(catalog.perks.text_id(id).into());
        Ok(format!("{} learns {}", company.name, catalog.perks[id].name))
    }

    /// What it should learn next, the best first: its prime attribute and then the skills, by turns.
    pub(super) fn training_choices(&self, flag: usize, CampaignData { catalog, .. }: CampaignData) -> Vec<CampChange> {
        let Some((company, sheet)) = self.companies.get(flag).and_then(|own| Some((own, own.sheet(catalog)?))) else {
            return Vec::new();
        };
        let is_behind = 3 * company.attributes.values().sum::<u32>() <= company.skills.values().sum();
        let prime =
            if is_behind { sheet.kit.prime.map(|attribute| CampChange::Raise { flag, attribute }) } else { None };
        let how = Keyword::new(if sheet.unit.first_shot().is_some() { "Ranged" } else { "Melee" });
        let keywords: Vec<_> = sheet.unit.keywords.iter().copied().chain([how]).collect();
        let weight = |skill: &Skill| {
            let applies = |modifier: &&Modifier| modifier.only.as_ref().is_none_or(|only| only.is_met_by(&keywords));
            let counts = |modifier: &Modifier| matches!(modifier.stat, Stat::DamageDealt | Stat::Defence);
            let best = skill.modifiers.iter().filter(applies).map(|modifier| usize::from(!counts(modifier))).min();
            SKILL_WEIGHTS[best.unwrap_or(2)]
        };
        let mut skills: Vec<_> =
            catalog.skills.iter().filter(|(_, skill)| skill.modifiers.iter().next().is_some()).collect();
        skills.sort_by_key(|(id, skill)| (sheet.kit.rank_in(*id) + 1) * weight(skill));
        prime.into_iter().chain(skills.into_iter().map(|(skill, _)| CampChange::Learn { flag, skill })).collect()
    }

    /// Spends all of one Flag's practice points that can be spent.
    pub(super) fn train(&mut self, flag: usize, setting: CampaignData) {
        let step = |warband: &Self| {
            let choices = warband.training_choices(flag, setting);
            choices.iter().find_map(|change| warband.after(change, setting).ok())
        };
        while let Some((next, _)) = step(self) {
            *self = Self { revision: self.revision, ..next };
        }
    }

    /// Reaches a rank that an item needs, if its level allows, with the points that it had put into other skills.
    /// Otherwise a Flag that trains itself could spend its way out of a reward.
    pub(super) fn retrain_for(&mut self, flag: usize, needed: Rank, catalog: &Catalog) -> Result<(), String> {
        let kit = self.living_sheet(flag, catalog)?.kit;
        let is_spare = |id: Id<Skill>| {
            let is_for_gear = |item: &Id<Equipment>| catalog.items[*item].requires.is_some_and(|own| own.skill == id);
            id != needed.skill && !kit.items.iter().any(is_for_gear)
        };
        let mut next = self.clone();
        for _ in kit.rank_in(needed.skill)..needed.rank {
            let Company { skills, practice, .. } = &mut next.companies[flag];
            while *practice < catalog.skills[needed.skill].cost {
                let known =
                    skills.iter_mut().filter_map(|(name, ranks)| Some((catalog.skills.find(name).ok()?, ranks)));
                let spare = known.filter(|(id, ranks)| **ranks > 0 && is_spare(*id)).max_by_key(|(_, ranks)| **ranks);
                let Some((id, ranks)) = spare else { return Ok(()) };
                *ranks -= 1;
                *practice += catalog.skills[id].cost;
            }
            skills.retain(|_, ranks| *ranks > 0);
            *practice -= catalog.skills[needed.skill].cost;
            if next.learn(flag, needed.skill, catalog).is_err() {
                return Ok(());
            }
        }
        *self = next;
        Ok(())
    }

    pub(super) fn train_unless_by_hand(&mut self, setting: CampaignData) {
        if !self.trains_by_hand {
            (0..self.companies.len()).for_each(|flag| self.train(flag, setting));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::defs::DataFiles;

    #[test]
    fn a_flag_that_trains_itself_moves_its_points_to_take_up_an_item_and_one_trained_by_hand_does_not() {
        let catalog = Catalog::load(&DataFiles::shipped()).unwrap();
        let setting = CampaignData::new(&catalog, catalog.campaigns.named("standard").unwrap());
        let ranks = |all: &[(&str, u32)]| all.iter().map(|(name, rank)| (name.to_string(), *rank)).collect();
        let equip = |skills: &[(&str, u32)], gear: &[&str], trains_by_hand: bool| {
            let mut warband = Warband { trains_by_hand, baggage: vec!["greatswords".into()], ..Default::default() };
            warband.enlist(setting, catalog.units.find("swordsmen").unwrap(), 0);
            let company = &mut warband.companies[0];
            (company.skills, company.practice) = (ranks(skills), 1);
            company.gear = gear.iter().map(|id| id.to_string()).collect();
            let after = warband.after(&CampChange::Equip { flag: 0, item: 0 }, setting);
            after.map(|(mut after, _)| after.companies.remove(0)).map(|company| (company.skills, company.practice))
        };
        let spread = [("arms", 1), ("guard", 3), ("discipline", 1)];
        assert_eq!(equip(&spread, &[], false), Ok((ranks(&[("arms", 4), ("guard", 1), ("discipline", 1)]), 0)));
        // Plate needs all three ranks in Guard.
        for refused in [equip(&spread, &["plate"], false), equip(&spread, &[], true)] {
            assert!(refused.unwrap_err().ends_with("rank 4 in Arms, and this Flag has rank 1"));
        }
    }
}
