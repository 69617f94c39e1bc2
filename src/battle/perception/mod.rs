//! What each Flag sees, and whom it means to fight.

mod hiding;
mod line_of_fire;
mod posts;
mod scout;
mod sight;
mod skirmishing;
mod targets;

pub(crate) use targets::{Target, Targets};
pub(super) use {
    hiding::{Ambush, hide, spring_ambushes},
    line_of_fire::LineOfFire,
    posts::guard_posts,
    scout::{LOYALTY, Scout},
    sight::{Sighting, Watchers, look_about},
    skirmishing::skirmish,
    targets::{MELEE_REACH, choose_targets, touches},
};
