//! `flagfall tournament`.

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    output::{print, print_json, progress_bar},
};
use crate::{
    defs::{Difficulty, Stronghold},
    lab,
    setup::random_roster,
};

#[derive(Args)]
pub(super) struct TournamentArgs {
    #[arg(ignore_case = true)]
    first: Difficulty,
    #[arg(ignore_case = true)]
    second: Difficulty,
    /// Each field is fought twice, with the sides swapped
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    battles: u32,
    /// The seed of the first field and army; the others follow it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The points that each army is bought with
    #[arg(long, value_name = "POINTS", default_value_t = 1500)]
    budget: u32,
    /// The rules to fight under
    #[arg(long, value_name = "ID", default_value = "standard")]
    rules: String,
    /// The second holds a generated fort or town, and the first attacks it
    #[arg(long, value_name = "PLACE", ignore_case = true)]
    siege: Option<Stronghold>,
    /// In a siege, the attacker's points as a percentage of the defender's. His siege train is paid for out of them
    #[arg(long, value_name = "PERCENT", default_value_t = 100, requires = "siege", value_parser = value_parser!(u32).range(10..=1000))]
    attacker: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl TournamentArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let Self { first, second, battles, seed, budget, .. } = self;
        let catalog = data.catalog()?;
        let rules = catalog.rules.named(&self.rules)?;
        if random_roster(&catalog, rules, None, budget, seed).is_empty() {
            return Err(Failure::Other(format!("a `--budget` of {budget} buys no unit")));
        }
        let progress = progress_bar("battles", battles.into());
        let siege = self.siege.map(|kind| (kind, f64::from(self.attacker) / 100.0));
        let tournament = lab::Tournament { rivals: [first, second], battles, seed, budget, rules, siege };
        let score = tournament.run(&catalog, || progress.inc(1));
        drop(progress);
        let score = score?;
        if self.json {
            return print_json(&score);
        }
        let parts = if siege.is_some() { [", attacking", ", defending"] } else { [""; 2] };
        let rows = [
            (format!("won by {first:?}{}", parts[0]), score.wins[0]),
            (format!("won by {second:?}{}", parts[1]), score.wins[1]),
            ("drawn".into(), score.draws),
            ("reached the time limit".into(), score.time_limits),
        ];
        let row = |(what, count): (String, u32)| {
            format!("{count:>6} {:>5.1}%  {what}\n", f64::from(count) * 100.0 / f64::from(battles))
        };
        print(&format!("{}{battles:>6} battles, {:.0} s long on average", rows.map(row).concat(), score.mean_seconds))
    }
}
