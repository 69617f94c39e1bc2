//! All that a player keeps from battle to battle.
//!
//! These types are stored. A field is never changed or taken away. One that is added needs a default and a new format
//! version, or an earlier release would take the save for damaged.

use serde::{Deserialize, Serialize};

use super::{CampaignData, Company, Offer, engagement::Engagement};
use crate::battle::Rng;
use crate::{
    defs::{Catalog, Faction, Unit},
    files::Id,
    setup::{price, price_of_all, random_roster},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Warband {
    /// Counts its changes.
    pub revision: u64,
    /// The id of the faction that it was raised from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<String>,
    /// Of the march under way.
    pub seed: u64,
    /// Battles won, and days of rest taken, on this march.
    pub stage: usize,
    pub days_rested: u32,
    /// Marches that have ended, and those of them that were won.
    pub marches: u32,
    pub victories: u32,
    pub gold: u32,
    pub companies: Vec<Company>,
    /// Items that nobody bears.
    pub baggage: Vec<String>,
    /// The battles that it has gone to and not finished. The first to end counts, and the others are dropped.
    #[serde(default)]
    pub engagements: Vec<Engagement>,
    /// Only while a save of version 1 is being read.
    #[serde(default, rename = "engagement", skip_serializing)]
    pub(super) old_engagement: Option<OldEngagement>,
    /// What came of the last one.
    pub news: Vec<(Mood, String)>,
}

/// Version 1 held one battle, and only until the warband changed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OldEngagement {
    scenario: String,
    companies: Vec<usize>,
    offer: Offer,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mood {
    Plain,
    Good,
    Grave,
}

impl Warband {
    pub fn new(setting: CampaignData, faction: Option<Id<Faction>>, seed: u64) -> Self {
        let CampaignData { catalog, campaign } = setting;
        let name = faction.map(|id| catalog.factions.text_id(id).into());
        let mut warband = Self { seed, gold: campaign.gold, faction: name, ..Self::default() };
        let budget = price_of_all(catalog, &campaign.flags).min(u32::MAX.into()) as u32;
        let mut flags = match faction.map(|id| &catalog.factions[id]) {
            None => campaign.flags.clone(),
            Some(own) if own.warband.is_empty() => random_roster(catalog, campaign.rules, faction, budget, seed),
            Some(own) => own.warband.clone(),
        };
        if flags.is_empty() {
            flags.extend(catalog.for_sale(faction).into_iter().min_by_key(|id| price(&catalog.units[*id])));
        }
        flags.iter().take(campaign.most_flags).for_each(|unit| warband.enlist(catalog, *unit));
        warband
    }

    /// `None` too if that has left the data.
    pub fn faction(&self, catalog: &Catalog) -> Option<Id<Faction>> {
        catalog.factions.find(self.faction.as_ref()?).ok()
    }

    pub fn hires(&self, CampaignData { catalog, campaign }: CampaignData) -> Vec<Id<Unit>> {
        self.faction(catalog).map_or_else(|| campaign.hires.clone(), |faction| catalog.for_sale(Some(faction)))
    }

    /// Its faction allows it no more Flags of this unit.
    pub(super) fn has_enough_of(&self, catalog: &Catalog, unit: Id<Unit>) -> bool {
        let own = self.companies.iter().filter(|company| company.unit == catalog.units.text_id(unit));
        own.count() >= catalog.most_of(self.faction(catalog), unit)
    }

    /// Brings one that has just been read up to the current version.
    pub(super) fn upgraded(mut self) -> Self {
        if let Some(OldEngagement { scenario, companies, offer }) = self.old_engagement.take() {
            self.add_engagement(scenario, &companies, offer);
        }
        self
    }

    /// The data may have been given fewer stages than it has won.
    pub fn stage_in(&self, setting: CampaignData) -> usize {
        self.stage.min(setting.campaign.stages.len() - 1)
    }

    pub fn is_last_stage(&self, setting: CampaignData) -> bool {
        self.stage_in(setting) + 1 == setting.campaign.stages.len()
    }

    /// It winters, and sets out again at full strength.
    pub(super) fn start_new_march(&mut self, setting: CampaignData) {
        self.engagements.clear();
        // Short enough to be typed.
        self.seed = Rng::of_seed(self.seed, self.marches.into()).bits() % 1_000_000_000;
        self.stage = 0;
        self.days_rested = 0;
        self.marches = self.marches.saturating_add(1);
        for company in &mut self.companies {
            if let Some(soldiers) = company.sheet(setting.catalog).map(|sheet| sheet.unit.soldiers) {
                company.fit = soldiers;
                company.wounded = 0;
            }
        }
        self.news.push((Mood::Plain, "The warband winters, fills its ranks and sets out on a new march.".into()));
    }

    /// What it holds that the data no longer allows. All of it stays in the save.
    pub fn troubles(&self, setting: CampaignData) -> Vec<String> {
        let mut troubles = Vec::new();
        for company in &self.companies {
            let Company { name, unit, .. } = company;
            match company.sheet(setting.catalog) {
                Some(sheet) => troubles.extend(sheet.troubles.iter().map(|trouble| format!("{name}: {trouble}."))),
                None => troubles.push(format!("{name}: the data has no unit `{unit}`, so it stays in camp.")),
            }
        }
        let lost = self.baggage.iter().filter(|id| setting.catalog.items.find(id).is_err());
        troubles.extend(lost.map(|id| format!("Baggage: the data has no item `{id}`.")));
        troubles
    }
}
