//! The warband between battles. It reaches a battle only as generated unit and scenario files.

mod autoplay;
mod battle_results;
mod battle_setup;
mod camp;
mod camp_ai;
mod company;
mod encounters;
mod enemies;
mod engagement;
mod forecast;
mod march_map;
mod offers;
mod outfitting;
mod party;
mod place_names;
mod save_file;
mod spoils;
mod training;
mod warband;
mod warlords;

use crate::{
    defs::{Campaign, Catalog, Faction, Unit},
    files::Id,
};
pub(crate) use autoplay::{MarchSummary, autoplay};
pub(crate) use battle_results::MarchProgress;
pub(crate) use camp::{CampChange, Price};
pub(crate) use company::{Company, CompanyStats};
pub(crate) use march_map::{MapSite, MarchMap};
pub(crate) use offers::Offer;
pub(crate) use party::{MOST_IN_A_PARTY, WarbandParty};
pub(crate) use save_file::{LoadedWarband, SaveFile};
pub(crate) use spoils::{FlagReturn, Spoils};
pub(crate) use warband::{Mood, Warband};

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

/// The soldiers that a Flag has room for, at a stage's `size`.
pub(crate) fn full_strength(unit: &Unit, size: f32) -> u32 {
    if unit.soldiers == 1 { 1 } else { unit.soldiers_at(size) }
}

/// For a stored field that is left out while it has nothing to say.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
