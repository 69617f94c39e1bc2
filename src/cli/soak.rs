//! `flagfall soak`.

use std::path::Path;

use clap::{Args, ValueEnum, value_parser};

use super::{
    DataArgs, Failure,
    output::{print, print_json, printable, progress_bar},
    values::number_in,
};
use crate::{
    data::{counted, write_new},
    lab::{Reader, fuzz, soak},
};

#[derive(Args)]
pub(super) struct SoakArgs {
    /// How many battles, or inputs [default: 10000 battles, 30 in a window, or any number of inputs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    runs: Option<u64>,
    /// The seed of the first battle, which the others follow, or of the inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fight one after another in a window instead, and see that nothing piles up
    #[arg(long)]
    window: bool,
    /// Feed mangled input to one of the readers instead
    #[arg(long, value_name = "READER", conflicts_with = "window")]
    fuzz: Option<Target>,
    /// For how long
    #[arg(long, value_name = "S", default_value_t = 600.0, requires = "fuzz", value_parser = number_in(0.0, 1e6))]
    seconds: f64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Dice,
    /// A banner's label
    Template,
    Recording,
}

impl SoakArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        match self.fuzz {
            Some(Target::Dice) => self.feed(Reader::of_dice()),
            Some(Target::Recording) => self.feed(Reader::of_recordings()?),
            #[cfg(feature = "client")]
            Some(Target::Template) => self.feed(crate::client::label_reader()),
            None if !self.window => self.fight(data),
            #[cfg(feature = "client")]
            None => self.fight_in_a_window(data),
            #[cfg(not(feature = "client"))]
            _ => Err(Failure::no_client()),
        }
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

    fn feed(&self, reader: Reader) -> Result<(), Failure> {
        let fuzzed = fuzz(reader, self.seed, self.seconds, self.runs.unwrap_or(u64::MAX));
        let mut words = format!("{} inputs got {} kinds of answer", fuzzed.inputs, fuzzed.answers);
        if let Some(fault) = &fuzzed.fault {
            let name = format!("fuzzed-{}-{}", self.seed, fuzzed.inputs);
            write_new(Path::new(&name), &fuzzed.input).map_err(|error| Failure::Write(name.clone().into(), error))?;
            words += &format!("\nThe last is in {name}, and {fault}");
        }
        self.tell(&fuzzed, &words, fuzzed.fault.is_none())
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
