//! Battles with no window: running them, timing them and reporting on them.

mod bench;
mod report;
mod simulation;

pub(crate) use {
    bench::{BENCH_SCENARIO, bench_files, time_battle},
    report::{EventLine, Report, TraceLine},
    simulation::Simulation,
};
