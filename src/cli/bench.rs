//! `flagfall bench`.

use std::sync::Arc;

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    output::{print, print_json},
};
use crate::{
    battle::Battle,
    data::Catalog,
    lab::{BENCH_SCENARIO, bench_files, time_battle},
};

#[derive(Args)]
pub(super) struct Bench {
    /// Soldiers on the field, in Flags of 100
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..=2_000_000))]
    soldiers: u32,
    /// Threads that share the SubUnits
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Time drawing the battle at 1920 × 1080 instead, with no window
    #[arg(long)]
    render: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let mut files = data.files();
        files.lay_texts(bench_files(self.soldiers));
        let battle = Battle::new(Arc::new(Catalog::load(&files)?), BENCH_SCENARIO, 0)?;
        if self.render { self.time_frames(battle) } else { self.time_ticks(battle) }
    }

    fn time_ticks(&self, battle: Battle) -> Result<(), Failure> {
        let timing = time_battle(battle, self.threads.into())
            .map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
        if self.json {
            return print_json(&timing);
        }
        print(&format!(
            "{} soldiers, {} ticks, {} thread(s)\n{:.1} ns for one soldier's tick\n{:.2} ms for the median tick, {:.2} ms for the slowest",
            timing.soldiers,
            timing.ticks,
            timing.threads,
            timing.ns_per_soldier_tick,
            timing.tick_ms_median,
            timing.tick_ms_max
        ))
    }

    #[cfg(feature = "client")]
    fn time_frames(&self, battle: Battle) -> Result<(), Failure> {
        let timing = crate::client::time_frames(battle, self.threads.into())?;
        if self.json {
            return print_json(&timing);
        }
        print(&format!(
            "{} soldiers, {} frames on {}\n{:.2} ms for the mean frame, {:.2} ms for the slowest",
            timing.soldiers, timing.frames, timing.adapter, timing.frame_ms_mean, timing.frame_ms_max
        ))
    }

    #[cfg(not(feature = "client"))]
    fn time_frames(&self, _: Battle) -> Result<(), Failure> {
        Err(Failure::no_client())
    }
}
