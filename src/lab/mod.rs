//! Battles with no window: making them up, running them, explaining them, timing them and reporting on them.

mod balance;
mod bench;
mod custom;
mod duel;
mod events;
mod explain;
mod narration;
mod odds;
mod report;
mod simulation;
mod soak;
mod tournament;

pub(crate) use {
    balance::{Balance, Change, Terms, Trial, compare, try_expectations},
    bench::{BENCH_SCENARIO, lay_bench_files, megabytes, time_battle, time_duels, time_seeking},
    custom::{
        Array, Custom, Host, MOST_FLAGS, Pitched, price, price_of_all, price_of_soldiers, random_roster,
        with_generated_field,
    },
    duel::{Arena, Bout, Score, Verdict},
    events::{EventLine, reason_lines, working_lines},
    explain::{Explanation, Line, Party, Question, Side, figure},
    narration::{Narrator, Tone},
    odds::Odds,
    report::{Report, TraceLine, state_of},
    simulation::Simulation,
    soak::soak,
    tournament::Tournament,
};
