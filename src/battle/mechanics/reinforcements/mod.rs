//! Soldiers and Flags that join a battle after it has begun.

mod arrivals;
mod free_ground;
mod merging;
mod recruits;

pub(in crate::battle) use {
    arrivals::{Lifetime, spawn_due_flags},
    merging::merge_flags,
    recruits::{PendingRecruits, add_recruits},
};
