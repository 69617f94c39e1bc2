//! The warband between battles. It reaches a battle only as generated unit and scenario files.

mod aftermath;
mod camp;
mod company;
mod engagement;
mod march;
mod offers;
mod steward;
mod store;
mod warband;

use crate::data::{Campaign, Catalog, Id};
pub(crate) use {
    aftermath::Ending,
    camp::{Change, Price},
    company::{Company, Sheet},
    march::{Marched, march},
    offers::Offer,
    store::{Found, Store},
    warband::{Mood, Warband},
};

/// The data that a warband is played with. It may change between any two steps.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub catalog: &'a Catalog,
    pub campaign: &'a Campaign,
}

impl<'a> Setting<'a> {
    pub fn new(catalog: &'a Catalog, campaign: Id<Campaign>) -> Self {
        Self { catalog, campaign: &catalog.campaigns[campaign] }
    }

    /// An item that has left the data goes by its id.
    pub fn item_name(self, id: &'a str) -> &'a str {
        self.catalog.items.find(id).map_or(id, |found| &self.catalog.items[found].name)
    }
}
