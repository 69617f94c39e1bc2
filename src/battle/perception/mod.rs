//! What each Flag sees, and whom it means to fight.

mod attack_move;
mod hiding;
mod least_range;
mod line_of_fire;
mod posts;
mod scout;
mod sight;
mod skirmishing;
mod targets;

pub(crate) use targets::{Target, Targets};
pub(super) use {
    attack_move::leave_the_way,
    hiding::{Ambush, hide, spring_ambushes},
    least_range::back_off,
    line_of_fire::LineOfFire,
    posts::guard_posts,
    scout::{LOYALTY, Scout},
    sight::{Sighting, Watchers, look_about},
    skirmishing::skirmish,
    targets::{MELEE_REACH, choose_targets, touches},
};
