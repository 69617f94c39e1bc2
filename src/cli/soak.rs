//! `flagfall soak`.

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    output::{print, print_json, printable, progress_bar},
};
use crate::{files::counted, lab::soak};

#[derive(Args)]
pub(super) struct SoakArgs {
    /// How many battles [default: 10000, or 30 in a window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    runs: Option<u64>,
    /// The seed of the first battle, which the others follow
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fight one after another in a window instead, and see that nothing piles up
    #[arg(long)]
    window: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl SoakArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        if self.window { self.fight_in_a_window(data) } else { self.fight(data) }
    }

    fn tell(&self, result: &impl serde::Serialize, words: &str, passes: bool) -> Result<(), Failure> {
        if self.json { print_json(result) } else { print(&printable(words)) }?;
        passes.then_some(()).ok_or(Failure::AlreadyReported)
    }

    fn fight(&self, data: &DataArgs) -> Result<(), Failure> {
        let runs = self.runs.unwrap_or(10_000);
        let soaked = soak(&*data.catalog()?, self.seed, runs, &progress_bar("battles", runs))?;
        let faults: String =
            soaked.faults.iter().map(|found| format!("seed {}: {}\n", found.seed, found.fault)).collect();
        let words = format!(
            "{faults}{} in {} battles, {} of them with SubUnits: {} ticks and {} Commands",
            counted(soaked.faults.len(), "fault"),
            soaked.battles,
            soaked.with_soldiers,
            soaked.ticks,
            soaked.commands
        );
        self.tell(&soaked, &words, soaked.faults.is_empty())
    }

    #[cfg(not(feature = "client"))]
    fn fight_in_a_window(&self, _: &DataArgs) -> Result<(), Failure> {
        Err(Failure::no_client())
    }

    #[cfg(feature = "client")]
    fn fight_in_a_window(&self, data: &DataArgs) -> Result<(), Failure> {
        let data = super::play::menu_data(data)?;
        let runs = self.runs.unwrap_or(30);
        let counts = crate::client::fight_in_turn(data, self.seed, runs as usize, progress_bar("battles", runs))?;
        let rows = counts.0.iter().zip(1..).map(|(count, battle)| {
            let memory = count.megabytes.map(|megabytes| format!("{megabytes:.0}")).unwrap_or_default();
            format!("{battle:>6} {:>9} {:>7} {memory:>7}\n", count.entities, count.assets)
        });
        let verdict =
            counts.growth().map_or("Nothing has piled up.".into(), |what| format!("There is ever more of: {what}."));
        let words = format!("Battle  Entities  Assets      MB\n{}{verdict}", rows.collect::<String>());
        self.tell(&counts, &words, counts.growth().is_none())
    }
}
