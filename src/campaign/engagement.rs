//! Takes the warband to a battle.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Company, CompanyStats, Offer, Warband, offers::Enemy};
use crate::{
    battle::Battle,
    defs::{Catalog, Commander, DataFiles, Difficulty, MOST_IN_A_HOST, Pickup, Unit},
    files::Id,
    setup::{ArmySetup, PitchedBattle, Siege},
};

const ARMY: &str = "The warband";
/// How the id of each of its scenarios begins.
const SCENARIO: &str = "(warband";

/// The battle has the companies and then the enemies, and a pickup for each in the same order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Engagement {
    /// Its scenario's id, by which it is known even when it is resumed from a recording.
    pub scenario: String,
    pub companies: Vec<Fielded>,
    pub offer: Offer,
}

/// A company as it went to a battle. The camp can change it while that is left unfinished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fielded {
    /// Its place in the warband. None once it has been dismissed.
    pub company: Option<usize>,
    pub soldiers: u32,
    pub gear: Vec<String>,
}

fn company_id(index: usize) -> String {
    format!("(flag {})", index + 1)
}

fn enemy_id(index: usize) -> String {
    format!("(enemy {})", index + 1)
}

impl Enemy {
    /// `None` if its unit has left the data.
    pub fn sheet<'a>(&self, catalog: &'a Catalog) -> Option<CompanyStats<'a>> {
        let mut sheet = CompanyStats::of(catalog, catalog.units.find(&self.unit).ok()?);
        sheet.kit.level = self.level;
        sheet.kit.levels = sheet.kit.levels.map(|own| self.level.max(*own));
        sheet.kit.items.extend(self.item.as_ref().and_then(|id| catalog.items.find(id).ok()));
        Some(sheet)
    }
}

impl Warband {
    /// Whether any warband went to it.
    pub fn is_battle_of_one(battle: &Battle) -> bool {
        battle.scenario_id().starts_with(SCENARIO)
    }

    /// The unfinished battle with this scenario id.
    pub fn engagement(&self, scenario: &str) -> Option<&Engagement> {
        self.engagements.iter().find(|engagement| engagement.scenario == scenario)
    }

    /// Notes that the companies at these places have gone to a battle.
    pub(super) fn add_engagement(&mut self, scenario: String, places: &[usize], offer: Offer) {
        let fielded = |place: &usize| match self.companies.get(*place) {
            Some(company) => Fielded { company: Some(*place), soldiers: company.fit, gear: company.gear.clone() },
            None => Fielded { company: None, soldiers: 0, gear: Vec::new() },
        };
        let companies = places.iter().map(fielded).collect();
        self.engagements.push(Engagement { scenario, companies, offer });
    }

    /// The companies after it move up a place.
    pub(super) fn remove_company(&mut self, removed: usize) -> Company {
        for fielded in self.engagements.iter_mut().flat_map(|engagement| &mut engagement.companies) {
            let kept = fielded.company.filter(|place| *place != removed);
            fielded.company = kept.map(|place| place - usize::from(place > removed));
        }
        self.companies.remove(removed)
    }

    /// The data, with a unit for each company that has one.
    pub fn files(&self, catalog: &Catalog) -> DataFiles {
        let mut files = catalog.files.clone();
        for (index, company) in self.companies.iter().enumerate() {
            if let Some(sheet) = company.sheet(catalog) {
                files.lay_patch::<Unit>(&company_id(index), sheet.unit_file(catalog, &company.name));
            }
        }
        files
    }

    /// In a catalog that was loaded from [`Self::files`].
    pub fn unit_of(warband_catalog: &Catalog, flag: usize) -> Option<Id<Unit>> {
        warband_catalog.units.find(&company_id(flag)).ok()
    }

    /// The warband once it has gone to that battle, and the battle.
    pub fn engage(&self, offer: Offer, setting: CampaignData) -> Result<(Self, Battle), String> {
        let can_fight = |index: &usize| {
            let company = &self.companies[*index];
            !company.is_destroyed() && setting.catalog.units.find(&company.unit).is_ok()
        };
        let companies: Vec<_> = (0..self.companies.len()).filter(can_fight).take(MOST_IN_A_HOST as usize).collect();
        if companies.is_empty() {
            return Err("No Flag can fight. Raise or hire one, or give up the march".into());
        }
        let mut next = Self { revision: self.revision.wrapping_add(1), ..self.clone() };
        let scenario = format!("{SCENARIO} {}-{})", offer.seed, next.revision);
        let battle = self.battle(&scenario, &companies, &offer, setting)?;
        next.add_engagement(scenario, &companies, offer);
        Ok((next, battle))
    }

    fn battle(
        &self,
        scenario: &str,
        companies: &[usize],
        offer: &Offer,
        setting: CampaignData,
    ) -> Result<Battle, String> {
        let CampaignData { catalog, campaign } = setting;
        let mut files = self.files(catalog);
        for (index, enemy) in offer.enemies.iter().enumerate() {
            if let Some(sheet) = enemy.sheet(catalog) {
                files.lay_patch::<Unit>(&enemy_id(index), sheet.unit_file(catalog, &sheet.unit.name));
            }
        }
        let faulty = |error| format!("That battle cannot be set up.\n{error}");
        let (warband_catalog, field) = offer.field(&files).map_err(faulty)?;
        let flag = |id: String, unit: String, soldiers: u32| {
            let unit = warband_catalog.units.named(&unit)?;
            Ok((id, unit, Some(soldiers.min(warband_catalog.units[unit].soldiers))))
        };
        let own = companies
            .iter()
            .map(|index| flag(format!("w{}", index + 1), company_id(*index), self.companies[*index].fit));
        let theirs = offer.enemies.iter().enumerate();
        let theirs = theirs.map(|(index, enemy)| flag(format!("e{}", index + 1), enemy_id(index), enemy.soldiers));
        let own = own.collect::<Result<_, String>>()?;
        let theirs = theirs.collect::<Result<_, String>>()?;
        let name = if offer.foe.eq_ignore_ascii_case(ARMY) { "The other warband" } else { &offer.foe };
        let aim = match offer.stronghold {
            Some(_) => "Hold the square for a minute. Right-click a wall to climb it, or with engines to batter it.",
            None => "Drive the enemy from the field.",
        };
        let pitched = PitchedBattle {
            id: scenario,
            name: &format!("{}: battle {} of {}", offer.foe, self.stage_in(setting) + 1, campaign.stages.len()),
            briefing: &format!(
                "{aim} A destroyed Flag leaves its loot or its banner where it fell: stand there to take it before it is gone."
            ),
            field,
            rules: warband_catalog.rules.named(catalog.rules.text_id(campaign.rules))?,
            time_limit: campaign.time_limit * if offer.stronghold.is_some() { Siege::LONGER } else { 1.0 },
            weather: None,
            unit_size: 1.0,
            armies: vec![
                ArmySetup {
                    name: ARMY.into(),
                    faction: self.faction(&warband_catalog),
                    side: 0,
                    commander: Commander::Player,
                    difficulty: Difficulty::Normal,
                    flags: own,
                },
                ArmySetup {
                    name: name.into(),
                    faction: None,
                    side: 1,
                    commander: Commander::Ai,
                    difficulty: offer.difficulty,
                    flags: theirs,
                },
            ],
            pickups: self.pickups(companies, offer, setting, &warband_catalog),
            siege: offer.siege(),
        };
        pitched.battle(&warband_catalog, offer.seed).map_err(faulty)
    }

    fn pickups(
        &self,
        companies: &[usize],
        offer: &Offer,
        setting: CampaignData,
        warband_catalog: &Catalog,
    ) -> Vec<Pickup> {
        let loot = &setting.campaign.loot;
        let pickup = |flag: String, name: String, model| Pickup {
            id: flag.clone(),
            name,
            dropped_by: Some(flag),
            lasts: Some(loot.lasts),
            takes: loot.takes,
            reach: loot.reach as f32,
            model: warband_catalog.models.shipped(model),
            ..Pickup::default()
        };
        let banners = companies.iter().map(|index| {
            pickup(format!("w{}", index + 1), format!("the banner of {}", self.companies[*index].name), "fallen_banner")
        });
        let chests = offer.enemies.iter().zip(1..).map(|(enemy, number)| {
            pickup(format!("e{number}"), setting.spoils(enemy.gold, enemy.item.as_slice()), "chest")
        });
        banners.chain(chests).collect()
    }
}

impl CampaignData<'_> {
    /// Such as "40 gold and Tower shields".
    pub fn spoils(self, gold: u32, items: &[String]) -> String {
        let names: Vec<_> = items.iter().map(|item| self.item_name(item)).collect();
        match names.split_last() {
            None => format!("{gold} gold"),
            Some((last, [])) => format!("{gold} gold and {last}"),
            Some((last, others)) => format!("{gold} gold, {} and {last}", others.join(", ")),
        }
    }
}
