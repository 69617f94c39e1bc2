//! The command line.

mod balance;
mod bench;
mod campaign;
mod check;
mod destinations;
mod duel;
mod explain;
mod failure;
mod inputs;
#[cfg(feature = "client")]
mod models;
mod multiplayer;
mod new;
mod output;
mod pack;
#[cfg(feature = "client")]
mod play;
mod price;
mod replay;
mod report;
mod set;
#[cfg(feature = "client")]
mod shot;
mod simulate;
mod soak;
mod tournament;
mod values;

use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

#[cfg(not(feature = "client"))]
use HeadlessWindowArgs as WindowArgs;
use failure::Failure;
use inputs::DataArgs;
#[cfg(feature = "client")]
use play::WindowArgs;

/// A real-time squad battle simulator. With no command, it opens the menu.
#[derive(Parser)]
#[command(
    name = "flagfall",
    version,
    after_help = "Example: flagfall play first_command\n\nEach command has its own --help."
)]
struct Cli {
    #[command(flatten)]
    data: DataArgs,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    #[cfg(feature = "client")]
    /// Open the menu, as `flagfall` alone does
    #[command(after_help = "Example: flagfall menu --size 1920x1080")]
    Menu(WithData<WindowArgs>),
    #[cfg(feature = "client")]
    /// Command a battle in a window
    #[command(after_help = "Example: flagfall play crossing --seed 7")]
    Play(WithData<play::PlayArgs>),
    #[cfg(feature = "client")]
    /// Make or change a scenario and its battlefield, with the mouse
    #[command(after_help = "Example: flagfall edit crossing")]
    Edit(WithData<play::EditArgs>),
    /// Lead a warband through a chain of battles, or watch the AI do it
    #[command(after_help = "Example: flagfall campaign --auto --seed 7")]
    Campaign(WithData<campaign::CampaignArgs>),
    /// Host a battle or a campaign for friends, or go on with one from its recording
    #[command(after_help = "Example: flagfall host crossing --headless --players 2")]
    Host(WithData<multiplayer::HostArgs>),
    /// Join a friend's game
    #[command(after_help = "Example: flagfall join INVITE --name Ada")]
    Join(WithData<multiplayer::JoinArgs>),
    /// Fight a battle with no window, and report how it ended
    #[command(after_help = "Example: flagfall simulate crossing --json --events events.jsonl")]
    Simulate(WithData<simulate::SimulateArgs>),
    /// Watch a recording, or fight it again and compare
    #[command(after_help = "Example: flagfall replay battle.flagfall --verify")]
    Replay(WithData<replay::ReplayArgs>),
    /// Report every fault in the data
    #[command(after_help = "Example: flagfall check --data my_mod --strict --expectations")]
    Check(WithData<check::CheckArgs>),
    /// Show one unit's attacks on another, factor by factor
    #[command(after_help = "Example: flagfall explain knights spearmen --keyword Charging --defender-keyword Braced")]
    Explain(WithData<explain::ExplainArgs>),
    /// Fight one unit against another many times
    #[command(after_help = "Example: flagfall duel spearmen knights --equal-cost --terrain forest")]
    Duel(WithData<duel::DuelArgs>),
    /// Fight every unit against every other, at equal cost
    #[command(after_help = "Example: flagfall balance --html balance.html")]
    Balance(WithData<balance::BalanceArgs>),
    /// Find what a unit is worth in whole armies
    #[command(after_help = "Example: flagfall price healers --battles 400")]
    Price(WithData<price::PriceArgs>),
    /// Start a unit or a data folder
    #[command(subcommand, after_help = "Example: flagfall new unit paladins --like knights")]
    New(new::NewCommand),
    /// Change values in a data file, keeping its comments
    #[command(after_help = "Example: flagfall set knights cost=220 attacks.Lance.damage=2d8+10")]
    Set(WithData<set::SetArgs>),
    /// Check a mod, and pack it into a zip for players
    #[command(after_help = "Example: flagfall pack my_mod --out my_mod.zip")]
    Pack(WithData<pack::PackArgs>),
    /// Serve an editor as a language server, on standard input and output
    #[command(after_help = "Example: flagfall lsp --data base_mod")]
    Lsp(WithData<LspArgs>),
    /// Write the shipped data into a folder
    #[command(after_help = "Example: flagfall export shipped")]
    Export(WithData<new::ExportArgs>),
    #[cfg(feature = "client")]
    /// Measure each unit's model: its height, strides, levels of detail and clips
    #[command(after_help = "Example: flagfall models paladins --data my_mod")]
    Models(WithData<models::ModelsArgs>),
    #[cfg(feature = "client")]
    /// Render one moment of a battle to a PNG file, with no window
    #[command(after_help = "Example: flagfall shot crossing --at 60 --out battle.png")]
    Shot(WithData<shot::ShotArgs>),
    /// Set two difficulties of the AI against each other, with equal armies on generated fields
    #[command(after_help = "Example: flagfall tournament hard rush --battles 200")]
    Tournament(WithData<tournament::TournamentArgs>),
    /// Time a large battle, Flags and SubUnits together
    #[command(after_help = "Example: flagfall bench --soldiers 100000 --threads 2")]
    Bench(WithData<bench::BenchArgs>),
    /// Look for faults in generated battles, with Commands given by lot
    #[command(after_help = "Example: flagfall soak --runs 200 --data my_mod")]
    Soak(WithData<soak::SoakArgs>),
    /// Print a script that lets a shell complete these commands
    #[command(after_help = "Example: flagfall completions bash > ~/.local/share/bash-completion/completions/flagfall")]
    Completions(WithData<CompletionsArgs>),
}

#[derive(Args)]
struct LspArgs {
    /// Changes nothing; some editors add it
    #[arg(long, hide = true)]
    stdio: bool,
}

#[derive(Args)]
struct CompletionsArgs {
    /// The shell to write it for
    shell: Shell,
}

#[derive(Args)]
struct WithData<T: Args> {
    #[command(flatten)]
    args: T,
    #[command(flatten)]
    data: DataArgs,
}

#[cfg(not(feature = "client"))]
#[derive(Args)]
struct HeadlessWindowArgs {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// For a host: seconds of battle in a second, from 0.25 to 1000 [default: 1]
    #[arg(long, value_name = "X", value_parser = values::speed())]
    speed: Option<f64>,
}

/// The `flagfall` program.
pub fn main() -> ExitCode {
    let Cli { data, command } = Cli::parse();
    let result = match command {
        #[cfg(feature = "client")]
        Some(CliCommand::Play(play)) => play.args.run(&data.then(play.data)),
        #[cfg(feature = "client")]
        Some(CliCommand::Edit(edit)) => edit.args.run(&data.then(edit.data)),
        Some(CliCommand::Simulate(simulate)) => simulate.args.run(&data.then(simulate.data)),
        Some(CliCommand::Campaign(campaign)) => campaign.args.run(&data.then(campaign.data)),
        Some(CliCommand::Host(host)) => host.args.run(&data.then(host.data)),
        Some(CliCommand::Join(join)) => join.args.run(&data.then(join.data)),
        Some(CliCommand::Replay(replay)) => replay.args.run(&data.then(replay.data)),
        Some(CliCommand::Check(check)) => check.args.run(&data.then(check.data)),
        Some(CliCommand::Explain(explain)) => explain.args.run(&data.then(explain.data)),
        Some(CliCommand::Duel(duel)) => duel.args.run(&data.then(duel.data)),
        Some(CliCommand::Balance(balance)) => balance.args.run(&data.then(balance.data)),
        Some(CliCommand::New(new)) => new.run(data),
        Some(CliCommand::Set(set)) => set.args.run(&data.then(set.data)),
        Some(CliCommand::Price(price)) => price.args.run(&data.then(price.data)),
        Some(CliCommand::Pack(pack)) => pack.args.run(&data.then(pack.data)),
        Some(CliCommand::Lsp(lsp)) => {
            crate::lsp::serve(data.then(lsp.data).folders().named, check::check_models).map_err(Failure::Other)
        }
        Some(CliCommand::Export(export)) => export.args.run(),
        #[cfg(feature = "client")]
        Some(CliCommand::Shot(shot)) => shot.args.run(&data.then(shot.data)),
        #[cfg(feature = "client")]
        Some(CliCommand::Models(models)) => models.args.run(&data.then(models.data)),
        Some(CliCommand::Tournament(tournament)) => tournament.args.run(&data.then(tournament.data)),
        Some(CliCommand::Bench(bench)) => bench.args.run(&data.then(bench.data)),
        Some(CliCommand::Soak(soak)) => soak.args.run(&data.then(soak.data)),
        Some(CliCommand::Completions(completions)) => print_completions(completions.args.shell),
        #[cfg(feature = "client")]
        Some(CliCommand::Menu(menu)) => menu.args.open_menu(&data.then(menu.data)),
        #[cfg(feature = "client")]
        None => WindowArgs::default().open_menu(&data),
        #[cfg(not(feature = "client"))]
        None => Err(Failure::no_client()),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn print_completions(shell: Shell) -> Result<(), Failure> {
    // Written straight out, a closed pipe would be a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "flagfall", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())
}
