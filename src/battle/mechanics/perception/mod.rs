//! What each Flag sees, and whom it means to fight.

mod attack_move;
mod guard;
mod hiding;
mod least_range;
mod line_of_fire;
mod sight;
mod skirmishing;
mod targeting;
mod targets;

pub(crate) use targets::{Target, Targets};
pub(in crate::battle) use {
    attack_move::pursue_on_attack_move,
    guard::guard_posts,
    hiding::{Ambush, end_ambushes, hide, spring_ambushes},
    least_range::back_off,
    line_of_fire::LineOfFire,
    sight::{Sighting, Watchers, list_watchers, update_sight},
    skirmishing::skirmish,
    targeting::{LOYALTY, TargetPicker},
    targets::{MELEE_REACH, choose_targets, touches},
};
