//! The command line.

mod bench;
mod check;
mod failure;
mod inputs;
#[cfg(feature = "client")]
mod models;
mod output;
#[cfg(feature = "client")]
mod play;
#[cfg(feature = "client")]
mod shot;
mod simulate;
mod tournament;
#[cfg(feature = "client")]
mod values;

use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use {failure::Failure, inputs::DataArgs};

/// A real-time squad battle simulator. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "flagfall", version)]
struct Cli {
    #[command(flatten)]
    data: DataArgs,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    #[cfg(feature = "client")]
    /// Open the menu, as `flagfall` alone does
    #[command(after_help = "Example: flagfall menu --size 1920x1080")]
    Menu(WithData<play::WindowArgs>),
    #[cfg(feature = "client")]
    /// Command a battle in a window
    #[command(after_help = "Example: flagfall play crossing --seed 7")]
    Play(WithData<play::Play>),
    /// Fight a battle with no window, and report how it ended
    #[command(after_help = "Example: flagfall simulate crossing --json --events events.jsonl")]
    Simulate(WithData<simulate::Simulate>),
    /// Report every fault in the data
    #[command(after_help = "Example: flagfall check --data my_mod")]
    Check(DataArgs),
    #[cfg(feature = "client")]
    /// Measure each unit's model: its height, strides, levels of detail and clips
    #[command(after_help = "Example: flagfall models paladins --data my_mod")]
    Models(WithData<models::Models>),
    #[cfg(feature = "client")]
    /// Render one moment of a battle to a PNG file, with no window
    #[command(after_help = "Example: flagfall shot crossing --at 60 --out battle.png")]
    Shot(WithData<shot::Shot>),
    /// Set two difficulties of the AI against each other, with equal armies on generated fields
    #[command(after_help = "Example: flagfall tournament hard rush --battles 200")]
    Tournament(WithData<tournament::Tournament>),
    /// Time a large battle, Flags and SubUnits together
    #[command(after_help = "Example: flagfall bench --soldiers 100000 --threads 2")]
    Bench(WithData<bench::Bench>),
}

#[derive(Args)]
struct WithData<T: Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    data: DataArgs,
}

/// The `flagfall` program.
pub fn main() -> ExitCode {
    let Cli { data, action } = Cli::parse();
    let result = match action {
        #[cfg(feature = "client")]
        Some(Action::Play(play)) => play.args.run(&data.then(play.data)),
        Some(Action::Simulate(simulate)) => simulate.args.run(&data.then(simulate.data)),
        Some(Action::Check(more)) => check::run(&data.then(more)),
        #[cfg(feature = "client")]
        Some(Action::Shot(shot)) => shot.args.run(&data.then(shot.data)),
        #[cfg(feature = "client")]
        Some(Action::Models(models)) => models.args.run(&data.then(models.data)),
        Some(Action::Tournament(tournament)) => tournament.args.run(&data.then(tournament.data)),
        Some(Action::Bench(bench)) => bench.args.run(&data.then(bench.data)),
        #[cfg(feature = "client")]
        Some(Action::Menu(menu)) => menu.args.open_menu(&data.then(menu.data)),
        #[cfg(feature = "client")]
        None => play::WindowArgs::default().open_menu(&data),
        #[cfg(not(feature = "client"))]
        None => Err(Failure::no_client()),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
