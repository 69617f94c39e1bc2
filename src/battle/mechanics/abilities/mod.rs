//! Abilities, auras and reactions: when they are cast, and on whom.

mod autocast;
mod casting;
mod reactions;
mod readiness;
mod release;
mod targeting;

pub(in crate::battle) use {
    casting::{cast_abilities, why_not_cast},
    reactions::{Reactions, react},
};
pub(crate) use {
    readiness::Abilities,
    targeting::{CastTarget, Targeting},
};
