//! Battles with no window: running them, timing them and reporting on them.

mod bench;
mod events;
mod report;
mod simulation;

pub(crate) use {
    bench::{BENCH_SCENARIO, bench_files, time_battle},
    events::EventLine,
    report::{Report, TraceLine},
    simulation::Simulation,
};
