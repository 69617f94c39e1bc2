//! The benchmarks that need no drawing.

mod duels;
mod scenario;
mod seeking;
#[cfg(test)]
mod tests;
mod ticks;

pub(crate) use {
    duels::time_duels,
    scenario::{BENCH_SCENARIO, lay_bench_files},
    seeking::time_seeking,
    ticks::{Timing, time_battle, time_scenario},
};

/// One of Linux's figures for this process: `VmRSS:` is what it holds, and `VmHWM:` the most that it has held.
pub(crate) fn megabytes(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}
