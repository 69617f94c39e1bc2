//! Attacks, from the timer that fires one to the blow that lands.

mod approach;
mod area;
mod attacks;
mod breakdown;
mod charges;
mod cooldowns;
mod damage;
mod free_strikes;
mod frontage;
mod initiative;
mod resolver;
mod strike;
mod usefulness;

pub use {approach::Manner, cooldowns::AttackId};
pub(in crate::battle) use {
    area::{BlastArea, is_spared},
    attacks::{cool_attacks, fire_attacks},
    charges::{Charge, update_charges},
    damage::{Hurt, PendingHit, PendingHits, drop_hits_on_the_gone, forget_hurts, land_hits, update_soldier_counts},
    free_strikes::{Provoked, give_free_strikes},
    initiative::roll_initiative,
    resolver::AttackLauncher,
    strike::Landed,
    usefulness::afflicts,
};
pub(crate) use {
    breakdown::{DamageBreakdown, DamageLog},
    cooldowns::{Cooldowns, Manning},
    strike::Strike,
    usefulness::{ExpectedDamage, can_hurt},
};
