//! Units, and what they fight with.

mod ability;
mod attack;
mod damage_type;
mod dice;
mod expectation;
mod formation;
mod icon;
mod missile;
mod officers;
mod reaction;
mod role;
mod stance;
mod status;
mod traits;
mod unit;

pub(crate) use {
    ability::{Ability, AbilityLook, AbilitySound, Aim},
    attack::Attack,
    damage_type::DamageType,
    dice::Dice,
    expectation::Expectation,
    formation::{Formation, Layout},
    icon::TroopIcon,
    missile::Missile,
    officers::{AbilitySlot, MAX_OFFICERS, link_units},
    reaction::{Reaction, Trigger},
    role::Role,
    stance::Stance,
    status::{Stacking, Status},
    unit::{MAX_SOLDIERS_IN_FLAG, Reserve, Supply, Unit},
};
