//! The warband between battles. It reaches a battle only as generated unit and scenario files.

mod autoplay;
mod battle_results;
mod camp;
mod camp_ai;
mod company;
mod engagement;
mod offers;
mod save_file;
mod warband;

use crate::defs::Faction;
use crate::{
    defs::{Campaign, Catalog},
    files::Id,
};
pub(crate) use {
    autoplay::{MarchSummary, autoplay},
    battle_results::MarchProgress,
    camp::{CampChange, Price},
    company::{Company, CompanyStats},
    offers::Offer,
    save_file::{LoadedWarband, SaveFile},
    warband::{Mood, Warband},
};

/// The data that a warband is played with. It may change between any two steps.
#[derive(Clone, Copy)]
pub(crate) struct CampaignData<'a> {
    pub catalog: &'a Catalog,
    pub campaign: &'a Campaign,
}

impl<'a> CampaignData<'a> {
    pub fn new(catalog: &'a Catalog, campaign: Id<Campaign>) -> Self {
        Self { catalog, campaign: &catalog.campaigns[campaign] }
    }

    /// Those that a warband may be raised from.
    pub fn factions(self) -> Vec<Id<Faction>> {
        if self.campaign.factions { self.catalog.offered_factions() } else { Vec::new() }
    }

    pub fn faction_named(self, id: &str) -> Result<Id<Faction>, String> {
        let faction = self.catalog.factions.named(id)?;
        self.factions()
            .contains(&faction)
            .then_some(faction)
            .ok_or(format!("{} does not offer the faction `{id}`", self.campaign.name))
    }

    /// An item that has left the data goes by its id.
    pub fn item_name(self, id: &'a str) -> &'a str {
        self.catalog.items.find(id).map_or(id, |found| &self.catalog.items[found].name)
    }
}
