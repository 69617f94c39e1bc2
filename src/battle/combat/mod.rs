//! Attacks, from the timer that fires one to the blow that lands.

mod approach;
mod area;
mod arsenal;
mod attacks;
mod charges;
mod damage;
mod free_strikes;
mod frontage;
mod initiative;
mod launch;
mod strike;
mod usefulness;
mod working;

pub use {approach::Manner, arsenal::AttackId};
pub(super) use {
    area::{Area, is_spared},
    attacks::fire_attacks,
    charges::{Charge, gather_charges},
    damage::{Blow, Blows, Hurt, count_the_living, land_blows},
    free_strikes::{Provoked, give_free_strikes},
    initiative::roll_initiative,
    launch::Launcher,
    strike::Landed,
    usefulness::afflicts,
};
pub(crate) use {
    arsenal::Cooldowns,
    strike::Strike,
    usefulness::{Toll, can_hurt},
    working::{Working, Workings},
};
