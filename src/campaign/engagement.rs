//! Takes the warband to a battle.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Company, Offer, Warband};
use crate::{
    battle::Battle,
    defs::{Catalog, DataFiles, MOST_IN_A_HOST, Unit},
    files::Id,
};

/// How the id of each of its scenarios begins.
const SCENARIO: &str = "(warband";

/// The first army begins with the companies, and the second with the enemies. Each has a pickup, in the same order.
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

pub(super) fn company_id(index: usize) -> String {
    format!("(flag {})", index + 1)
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
                let mut file = sheet.unit_file(catalog, &company.name);
                if let Some(banner) = company.banner.as_deref().filter(|id| catalog.models.find(id).is_ok()) {
                    file = file.with("banner", banner);
                }
                files.lay_patch::<Unit>(&company_id(index), file);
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
        if self.must_answer(setting) {
            return Err("First make the choice in hand".into());
        }
        let companies: Vec<_> = self.able_companies(setting).take(MOST_IN_A_HOST as usize).collect();
        if companies.is_empty() {
            return Err("No Flag can fight. Raise or hire one, or give up the march".into());
        }
        let mut next = Self { revision: self.revision.wrapping_add(1), ..self.clone() };
        next.train_unless_by_hand(setting);
        let scenario = format!("{SCENARIO} {}-{})", offer.seed, next.revision);
        let fielded: Vec<_> = companies.iter().map(|(index, _, soldiers)| (*index, *soldiers)).collect();
        let battle = next.battle(&scenario, &fielded, &offer, setting)?;
        next.add_engagement(scenario, &fielded.iter().map(|(index, _)| *index).collect::<Vec<_>>(), offer);
        Ok((next, battle))
    }
}
