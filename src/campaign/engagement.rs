//! Takes the warband to a battle.

use serde::{Deserialize, Serialize};

use super::{
    CampaignData, Company, Offer, Warband,
    battle_setup::{Contingent, battle_of},
    party::PartyPlace,
};
use crate::{
    battle::Battle,
    defs::{Catalog, DataFiles, MOST_IN_A_HOST, Unit},
    files::Id,
};

/// How the id of each of its scenarios begins.
const SCENARIO: &str = "(warband";

/// The first army begins with the companies, and the second with the enemies. Each has a pickup, in the same order.
/// For a party, the warbands' armies come first and then their enemies', while the pickups go warband by warband.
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

pub(super) fn company_id(number: usize) -> String {
    format!("(flag {number})")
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
        self.lay_companies(&mut files, catalog, PartyPlace::ALONE);
        files
    }

    pub(super) fn lay_companies(&self, files: &mut DataFiles, catalog: &Catalog, place: PartyPlace) {
        for (index, company) in self.companies.iter().enumerate() {
            if let Some(sheet) = company.sheet(catalog) {
                let mut file = sheet.unit_file(catalog, &company.name);
                if let Some(banner) = company.banner.as_deref().filter(|id| catalog.models.find(id).is_ok()) {
                    file = file.with("banner", banner);
                }
                files.lay_patch::<Unit>(&company_id(place.number_of(index)), file);
            }
        }
    }

    /// In a catalog that was loaded from [`Self::files`].
    pub fn unit_of(warband_catalog: &Catalog, flag: usize) -> Option<Id<Unit>> {
        warband_catalog.units.find(&company_id(flag + 1)).ok()
    }

    /// The warband once it has gone to that battle, and the battle.
    pub fn engage(&self, offer: Offer, setting: CampaignData) -> Result<(Self, Battle), String> {
        let (mut engaged, battle) = engage_all(vec![(self, offer)], setting)?;
        Ok((engaged.remove(0), battle))
    }

    /// Why it cannot go to a battle, if it cannot.
    pub fn check_can_march(&self, setting: CampaignData) -> Result<(), String> {
        if self.must_answer(setting) {
            return Err("First make the choice in hand".into());
        } else if !self.can_fight(setting) {
            return Err("No Flag can fight. Raise or hire one, or give up the march".into());
        }
        Ok(())
    }
}

/// Takes warbands to one field, each against its own offer. There must be at least one.
pub(super) fn engage_all(all: Vec<(&Warband, Offer)>, setting: CampaignData) -> Result<(Vec<Warband>, Battle), String> {
    let mut contingents = Vec::new();
    for (warband, offer) in all {
        warband.check_can_march(setting)?;
        let able = warband.able_companies(setting).take(MOST_IN_A_HOST as usize);
        let companies = able.map(|(index, _, soldiers)| (index, soldiers)).collect();
        let mut warband = Warband { revision: warband.revision.wrapping_add(1), ..warband.clone() };
        warband.train_unless_by_hand(setting);
        contingents.push(Contingent { warband, companies, offer });
    }
    let scenario = format!("{SCENARIO} {}-{})", contingents[0].offer.seed, contingents[0].warband.revision);
    let battle = battle_of(&scenario, &contingents, setting)?;
    let engaged = |Contingent { mut warband, companies, offer }| {
        let places: Vec<_> = companies.into_iter().map(|(index, _)| index).collect();
        warband.add_engagement(scenario.clone(), &places, offer);
        warband
    };
    Ok((contingents.into_iter().map(engaged).collect(), battle))
}
