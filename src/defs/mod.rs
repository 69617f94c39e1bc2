//! The definitions that data files hold, their checks and lints, and the validated and immutable [`Catalog`] of them.
//!
//! A field's doc comment and `#[reflect(@..)]` attributes are all that the reader, the inspector and
//! `docs/reference.md` know of it. Serde gives a definition as it is loaded, with ids as indices and keywords as hashes,
//! and not as its file has it.

mod campaign;
mod catalog;
mod checks;
mod encounter;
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

pub(crate) use campaign::*;
pub use catalog::Catalog;
pub(crate) use catalog::Definition;
pub(crate) use encounter::*;
pub(crate) use faction::Faction;
pub use ground::GateState;
pub(crate) use ground::*;
pub(crate) use kit::*;
pub(crate) use label_template::*;
pub(crate) use models::*;
pub(crate) use modifiers::*;
pub(crate) use rules::*;
pub(crate) use scenario::*;
pub use scenario::{DivisionId, FlagId, FormationId, GateId, Habit, March, Order, StanceId};
pub(crate) use sources::*;
pub use sources::{DataChange, DataFiles};
pub(crate) use units::*;
