//! Soldiers and Flags that join a battle after it has begun.

mod arrivals;
mod free_ground;
mod merging;
mod recruits;
mod summoning;

pub(super) use {
    arrivals::{Service, bring_on_flags},
    merging::merge_flags,
    recruits::{Recruits, admit_recruits},
    summoning::raise_and_summon,
};
