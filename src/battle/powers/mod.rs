//! Abilities, and what they and attacks leave behind: statuses, healing and supplies.

mod abilities;
mod effects;
mod statuses;
mod supplies;
mod worth;

pub(crate) use worth::worth_of_casting;
pub(super) use {
    abilities::{Powers, cast_abilities},
    effects::{Effect, Effects, apply_effects},
    statuses::pulse_statuses,
    supplies::{Supplies, use_supplies},
};
