//! What each Flag sees, and whom it means to fight.

mod hiding;
mod line_of_fire;
mod posts;
mod sight;
mod targets;

pub(crate) use targets::{Target, Targets};
pub(super) use {
    hiding::{Ambush, hide, spring_ambushes},
    line_of_fire::LineOfFire,
    posts::guard_posts,
    sight::{Sighting, look_about},
    targets::{MELEE_REACH, choose_targets, touches},
};
