//! Abilities, and what they and attacks leave behind: statuses, healing and supplies.

mod abilities;
mod effects;
mod readiness;
mod release;
mod statuses;
mod supplies;
mod targeting;
mod worth;

pub(crate) use targeting::Targeting;
pub(super) use {
    abilities::{cast_abilities, why_not_cast},
    effects::{Effect, Effects, apply_effects},
    readiness::Powers,
    statuses::pulse_statuses,
    supplies::{Supplies, use_supplies},
};
