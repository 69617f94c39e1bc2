//! RON files in, a validated and immutable [`Catalog`] out.

mod battlefield;
mod catalog;
mod dice;
mod fault;
mod fields;
mod files;
mod inherit;
mod item;
mod keyword;
mod missile;
mod model;
mod modifier;
mod nesting;
mod rules;
mod scenario;
mod shape;
mod source;
mod stat;
mod table;
mod terrain;
mod tree;
mod unit;

pub use catalog::Catalog;
pub use fault::DataError;
pub use files::DataFiles;

pub(crate) use battlefield::{Battlefield, Rock, Zone};
pub(crate) use dice::Dice;
pub(crate) use keyword::Keyword;
pub(crate) use missile::Missile;
pub(crate) use model::{MeshFile, Model};
pub(crate) use modifier::Modifier;
pub(crate) use rules::{Critical, HitRoll, Rules};
pub(crate) use scenario::{Army, Commander, FlagSetup, Scenario, ScriptedOrder};
pub(crate) use shape::Shape;
pub(crate) use stat::{Factors, Party, Stat, fold};
pub(crate) use table::Id;
pub(crate) use terrain::{Surface, Terrain};
pub(crate) use unit::{Attack, MAX_SOLDIERS_IN_FLAG, Unit};
