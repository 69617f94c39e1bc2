//! The hashes by which a battle is known to have gone as it was recorded.
//!
//! They are stored, so they are of what can be seen and not of how the code keeps it. Nothing here may change.

use std::fmt;

use serde::Serialize;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::battle::{BattleView, FlagView};

fn of_flag(flag: &FlagView) -> u64 {
    let pair = |[x, z]: [f32; 2]| u64::from(x.to_bits()) << 32 | u64::from(z.to_bits());
    let soldiers = u64::from(flag.living()) << 32 | u64::from(flag.health.wounded);
    let place = pair(flag.at().into());
    let facing = pair(flag.footprint.facing.into());
    let facts =
        [place, facing, soldiers, flag.health.pool.to_bits(), flag.morale.value.to_bits(), flag.stamina.to_bits()];
    xxh3_64(facts.map(u64::to_le_bytes).as_flattened())
}

/// For each tick. It is short, since a difference that slips past one tick is caught by the next.
pub(super) fn of_tick(view: &BattleView) -> u16 {
    let gates = view.gates.all.iter().map(|gate| gate.health.to_bits());
    let facts = view.flags.iter().map(of_flag).chain(gates).chain([view.outcome.is_some().into()]);
    facts.fold(view.tick, |hash, fact| xxh3_64_with_seed(&fact.to_le_bytes(), hash)) as u16
}

/// For each frame of the track.
pub(super) fn of_flags(view: &BattleView) -> Vec<u16> {
    view.flags.iter().map(|flag| of_flag(flag) as u16).collect()
}

#[derive(Clone, Serialize)]
pub(crate) struct Difference {
    /// Counts from 1, as does `simulate`'s `ticks`.
    pub tick: u64,
    pub seconds: f64,
    /// Those that differ at the next frame of the track.
    pub flags: Vec<String>,
}

impl Difference {
    /// To follow the recording's name.
    pub fn warning(&self) -> String {
        format!("no longer comes out as it was recorded: {self}. Its track is used instead.")
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it first differs at tick {} ({} s)", self.tick, self.seconds)?;
        match &self.flags[..] {
            [] => Ok(()),
            [flag] => write!(out, ", in Flag `{flag}`"),
            [flag, others @ ..] => write!(out, ", in Flag `{flag}` and {} more", others.len()),
        }
    }
}
