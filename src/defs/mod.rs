//! The definitions that data files hold, their checks and lints, and the validated and immutable [`Catalog`] of them.
//!
//! A field's doc comment and `#[reflect(@..)]` attributes are all that the reader, the inspector and
//! `docs/reference.md` know of it. Serde gives a definition as it is loaded, with ids as indices and keywords as hashes,
//! and not as its file has it.

mod campaign;
mod catalog;
mod checks;
mod faction;
mod ground;
mod kit;
mod label_template;
mod lints;
mod loader;
mod models;
mod modifiers;
#[cfg(test)]
mod reference;
mod rules;
mod scenario;
mod sources;
#[cfg(test)]
mod tests;
mod units;

pub(crate) use {
    campaign::*, catalog::Definition, faction::Faction, ground::*, kit::*, label_template::*, models::*, modifiers::*,
    rules::*, scenario::*, sources::*, units::*,
};
pub use {
    catalog::Catalog,
    ground::GateState,
    scenario::{DivisionId, FlagId, FormationId, GateId, Habit, March, Order, StanceId},
    sources::{DataChange, DataFiles},
};
