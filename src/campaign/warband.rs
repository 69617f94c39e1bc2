//! All that a player keeps from battle to battle.
//!
//! These types are stored. A field is never changed or taken away. One that is added needs a default and a new format
//! version, or an earlier release would take the save for damaged.

use serde::{Deserialize, Serialize};

use super::{
    CampaignData, Company, Offer, encounters::PendingEncounter, engagement::Engagement, full_strength, is_default,
    party::PartyPlace, warlords::Warlord,
};
use crate::{
    battle::Rng,
    defs::{Catalog, Faction, Stage, Unit},
    files::Id,
    setup::{price, price_of_all, price_of_soldiers, random_roster},
};

/// More levies would not fit on a field.
const MOST_LEVIES: usize = 80;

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
    /// Battles won on this march, and the days that it has lost and gained.
    pub stage: usize,
    #[serde(rename = "days_rested")]
    pub days_lost: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub days_gained: u32,
    /// Of the fields that it has won, up to the last. A march that was begun with no map lacks the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lanes: Vec<usize>,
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
    /// Its practice points are not spent for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trains_by_hand: bool,
    /// The share by which encounters have changed its levies.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_levies: f64,
    /// Those whom it has fought on this march, and the name or faction of the last foe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warlords: Vec<Warlord>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_foe: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounter: Option<PendingEncounter>,
    /// The ids of the encounters of this march.
    #[serde(default, skip_serializing_if = "is_default")]
    pub met: Vec<String>,
    /// It has been to the town, shrine or fort beside its last field.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_stopped: bool,
    /// It marches with others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub party: Option<PartyPlace>,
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
        flags.iter().take(campaign.most_flags).for_each(|unit| warband.enlist(setting, *unit, 0));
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
    pub(super) fn upgraded(mut self, version: u32) -> Self {
        // Its player may have been saving them up.
        self.trains_by_hand |= version < 3;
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

    pub fn next_stage<'a>(&self, setting: CampaignData<'a>) -> &'a Stage {
        &setting.campaign.stages[self.stage_in(setting)]
    }

    /// The soldiers that a Flag of this unit has room for now.
    pub fn full_strength(&self, unit: &Unit, setting: CampaignData) -> u32 {
        full_strength(unit, self.next_stage(setting).size)
    }

    /// The days by which it is ahead of the host, if there is one.
    pub fn lead(&self, setting: CampaignData) -> Option<u32> {
        Some(setting.campaign.host.as_ref()?.lead.saturating_add(self.days_gained).saturating_sub(self.days_lost))
    }

    /// Each with its place, its unit, and the soldiers that it would field.
    pub(super) fn able_companies<'a>(&self, setting: CampaignData<'a>) -> impl Iterator<Item = (usize, &'a Unit, u32)> {
        let catalog = setting.catalog;
        let able = self.companies.iter().enumerate().filter(|(_, company)| !company.is_destroyed() && !company.is_away);
        able.filter_map(move |(index, company)| {
            let unit = &catalog.units[catalog.units.find(&company.unit).ok()?];
            Some((index, unit, company.fit.min(self.full_strength(unit, setting))))
        })
    }

    pub fn can_fight(&self, setting: CampaignData) -> bool {
        self.able_companies(setting).next().is_some()
    }

    /// Those that its levies and allies are raised from, in turn.
    pub(super) fn levy_units<'a>(&self, CampaignData { catalog, campaign }: CampaignData<'a>) -> &'a [Id<Unit>] {
        let own = self.faction(catalog).map(|id| &catalog.factions[id]);
        let mut lists = own.into_iter().flat_map(|own| [&own.levies, &own.warband]).chain([&campaign.levies]);
        lists.find(|units| !units.is_empty()).unwrap_or(&campaign.flags)
    }

    /// The unit of each Flag of its levies.
    pub fn levies(&self, setting: CampaignData) -> Vec<Id<Unit>> {
        let catalog = setting.catalog;
        let stage = self.next_stage(setting);
        let mut points = f64::from(stage.levies) * (1.0 + self.extra_levies);
        let is_paid_for = |id: &Id<Unit>| {
            let cost = price_of_soldiers(&catalog.units[*id], catalog.units[*id].soldiers_at(stage.size));
            points -= cost;
            points > -cost / 2.0
        };
        self.levy_units(setting).iter().copied().cycle().take(MOST_LEVIES).take_while(is_paid_for).collect()
    }

    pub fn levy_soldiers(&self, setting: CampaignData) -> u32 {
        let size = self.next_stage(setting).size;
        self.levies(setting).into_iter().map(|id| setting.catalog.units[id].soldiers_at(size)).sum()
    }

    /// Those who would fight, with the levies.
    pub fn soldiers(&self, setting: CampaignData) -> u32 {
        self.able_companies(setting).map(|(.., soldiers)| soldiers).sum::<u32>() + self.levy_soldiers(setting)
    }

    /// What those would cost.
    pub fn points(&self, setting: CampaignData) -> f64 {
        let own = self.able_companies(setting).map(|(_, unit, soldiers)| price_of_soldiers(unit, soldiers));
        own.sum::<f64>() + self.points_of_levies(setting)
    }

    pub fn points_of_levies(&self, setting: CampaignData) -> f64 {
        let size = self.next_stage(setting).size;
        let levies = self.levies(setting).into_iter().map(|id| &setting.catalog.units[id]);
        levies.map(|unit| price_of_soldiers(unit, unit.soldiers_at(size))).sum::<f64>() + 0.0
    }

    /// It winters, and sets out again at full strength.
    pub(super) fn start_new_march(&mut self, setting: CampaignData) {
        *self = Self {
            // Short enough to be typed.
            seed: Rng::of_seed(self.seed, self.marches.into()).bits() % 1_000_000_000,
            marches: self.marches.saturating_add(1),
            faction: self.faction.take(),
            companies: std::mem::take(&mut self.companies),
            baggage: std::mem::take(&mut self.baggage),
            news: std::mem::take(&mut self.news),
            revision: self.revision,
            victories: self.victories,
            gold: self.gold,
            trains_by_hand: self.trains_by_hand,
            party: self.party,
            ..Self::default()
        };
        let size = self.next_stage(setting).size;
        let mut places = setting.campaign.sets_out_with.unwrap_or(usize::MAX);
        for company in &mut self.companies {
            if let Some(unit) = company.sheet(setting.catalog).map(|sheet| sheet.unit) {
                company.fit = full_strength(unit, size);
                company.wounded = 0;
                company.is_away = places == 0;
                places = places.saturating_sub(1);
            }
        }
        self.news.push((Mood::Plain, "The warband winters, fills its ranks and sets out on a new march.".into()));
        if self.companies.iter().any(|company| company.is_away) {
            self.news.push((Mood::Plain, "Some Flags are still at home. One rejoins after each victory.".into()));
        }
    }

    /// The first that is still at home comes back, at full strength.
    pub(super) fn recall_a_company(&mut self, setting: CampaignData) {
        let size = self.next_stage(setting).size;
        let Some(company) = self.companies.iter_mut().find(|company| company.is_away) else { return };
        company.is_away = false;
        company.fit = company.sheet(setting.catalog).map_or(company.fit, |sheet| full_strength(sheet.unit, size));
        self.news.push((Mood::Good, format!("{} rejoins the warband.", company.name)));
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
