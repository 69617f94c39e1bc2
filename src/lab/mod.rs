//! Battles with no window: running them, explaining them, timing them and reporting on them.

mod armies;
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
    armies::{ArmyTrials, FactionMatch, USUAL_BUDGET, Worth},
    balance::{Balance, BalanceChange, DuelSettings, Trial, compare, try_expectations},
    bench::{BENCH_SCENARIO, Timing, lay_bench_files, megabytes, time_battle, time_duels, time_scenario, time_seeking},
    duel::{Arena, Matchup, Opening, Score, Verdict},
    explain::{ExplainedFlag, ExplainedSide, Explanation, ExplanationLine, Question, figure},
    odds::Odds,
    report::{Report, TraceLine, state_of},
    simulation::Simulation,
    soak::{random_command, soak},
    tournament::Tournament,
};
