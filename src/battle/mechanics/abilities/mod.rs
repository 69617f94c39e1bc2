//! Abilities and auras: when they are cast, and on whom.

mod autocast;
mod casting;
mod readiness;
mod release;
mod targeting;

pub(in crate::battle) use casting::{cast_abilities, why_not_cast};
pub(crate) use {readiness::Abilities, targeting::Targeting};
