//! Battles with no window: making them up, running them, timing them and reporting on them.

mod bench;
mod custom;
mod events;
mod narration;
mod report;
mod simulation;
mod tournament;

pub(crate) use {
    bench::{BENCH_SCENARIO, bench_files, time_battle},
    custom::{Custom, Host, MOST_FLAGS, price, price_of_all, random_roster, with_generated_field},
    events::EventLine,
    narration::{Narrator, Tone},
    report::{Report, TraceLine},
    simulation::Simulation,
    tournament::Tournament,
};
