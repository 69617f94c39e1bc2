//! Battles with no window: running them, explaining them, timing them and reporting on them.

mod balance;
mod bench;
mod duel;
mod explain;
mod odds;
mod report;
mod simulation;
mod soak;
mod tournament;

pub(crate) use {
    balance::{Balance, Change, Terms, Trial, compare, try_expectations},
    bench::{BENCH_SCENARIO, lay_bench_files, megabytes, time_battle, time_duels, time_seeking},
    duel::{Arena, Bout, Score, Verdict},
    explain::{Explanation, Line, Party, Question, Side, figure},
    odds::Odds,
    report::{Report, TraceLine, state_of},
    simulation::Simulation,
    soak::soak,
    tournament::Tournament,
};
