//! `flagfall duel`.

use clap::{Args, value_parser};
use serde::Serialize;

use super::{
    DataArgs, Failure,
    inputs::GroundArgs,
    output::{print, print_json, printable, progress_bar},
};
use crate::lab::{DuelSettings, Opening};
use crate::{
    defs::{MAX_SOLDIERS_IN_FLAG, Unit},
    lab::Score,
    setup::price_of_soldiers,
};

#[derive(Args)]
pub(super) struct DuelArgs {
    /// A unit's id
    #[arg(value_name = "A")]
    first: String,
    /// A unit's id
    #[arg(value_name = "B")]
    second: String,
    /// How many duels to fight
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Give the cheaper more soldiers, until both cost the same
    #[arg(long)]
    equal_cost: bool,
    /// The soldiers of each [default: the units' own]
    #[arg(long, num_args = 2, value_names = ["A", "B"], conflicts_with = "equal_cost", value_parser = value_parser!(u32).range(1..=10_000))]
    soldiers: Option<Vec<u32>>,
    /// Find how many of A it takes to win half of the duels, and fight with those
    #[arg(long, conflicts_with = "equal_cost")]
    break_even: bool,
    /// B stands braced, and A runs at it
    #[arg(long, conflicts_with = "flank")]
    braced: bool,
    /// A runs at B's side, and B does not turn until it is struck
    #[arg(long)]
    flank: bool,
    #[command(flatten)]
    ground: GroundArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct DuelJson {
    #[serde(flatten)]
    score: Score,
    win_rate: [f64; 2],
    interval: [[f64; 2]; 2],
    break_even: Option<u32>,
}

impl DuelArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let catalog = data.catalog()?;
        let (opening, met) = match (self.braced, self.flank) {
            (true, _) => (Opening::Braced, ", with the second braced"),
            (_, true) => (Opening::Flank, ", from the second's flank"),
            _ => (Opening::HeadOn, ""),
        };
        let terms = DuelSettings { opening, ..self.ground.terms(self.runs, self.equal_cost) };
        let ids = [catalog.units.named(&self.first)?, catalog.units.named(&self.second)?];
        let arena = terms.arena(&catalog)?;
        arena.admit(&ids)?;
        let units = ids.map(|id| &catalog.units[id]);
        let mut bout = terms.bout(&arena, ids);
        bout.soldiers = self.soldiers.as_ref().map_or(bout.soldiers, |given| [given[0], given[1]]);
        let search = || arena.break_even(&bout, terms.seed, terms.runs, &progress_bar("sizes", 10));
        let break_even = self.break_even.then(search).flatten();
        bout.soldiers[0] = break_even.unwrap_or(bout.soldiers[0]);
        let score = arena.duel(&bout, terms.seed, terms.runs, &progress_bar("duels", terms.runs.into()));
        if self.json {
            let win_rate = [0, 1].map(|side| score.win_rate(side));
            let interval = [0, 1].map(|side| score.interval(side));
            return print_json(&DuelJson { score, win_rate, interval, break_even });
        }
        let [first, second] = units.map(|unit| &unit.name);
        let headline = match break_even {
            Some(soldiers) => format!("It takes {soldiers} {first} to match {} {second}.\n\n", bout.soldiers[1]),
            None if self.break_even => {
                format!("Not even {MAX_SOLDIERS_IN_FLAG} {first} match {} {second}.\n\n", bout.soldiers[1])
            }
            None => String::new(),
        };
        let setting = format!("on {}, under {} rules{met}", terms.terrain, terms.rules);
        let Score { runs, draws, mean_seconds, .. } = score;
        let foot = format!("{runs} duels {setting}: {draws} drawn, and {mean_seconds:.0} s long on average.");
        let ahead = if score.margin >= 0.0 { first } else { second };
        let margin = format!("Margin: {ahead}, by {:.0}% of a Flag's health.", score.margin.abs() * 100.0);
        print(&printable(&format!("{headline}{}\n{foot}\n{margin}", table(units, &score))))
    }
}

fn table(units: [&Unit; 2], score: &Score) -> String {
    let width = units.iter().map(|unit| unit.name.chars().count()).max().unwrap_or(0).min(60);
    let row = |side: usize| {
        let unit = units[side];
        let soldiers = score.soldiers[side];
        let [least, most] = score.interval(side).map(|share| share * 100.0);
        let cost = price_of_soldiers(unit, soldiers);
        let rate = score.win_rate(side) * 100.0;
        let range = format!("{least:.0} to {most:.0}%");
        format!(
            "{:width$}  {soldiers:>8}  {cost:>5.0}  {rate:>5.1}%  {range:>12}  {:>9.1}\n",
            unit.name, score.survivors[side]
        )
    };
    format!("{:width$}  Soldiers   Cost    Wins  95% interval  Survivors\n{}{}", "", row(0), row(1))
}
