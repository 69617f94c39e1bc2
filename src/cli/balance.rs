//! `flagfall balance`.

use std::{fmt::Write, io, path::PathBuf, sync::Arc};

use clap::{
    Args,
    builder::styling::{RgbColor, Style},
    value_parser,
};
use serde_json::json;

use super::{
    DataArgs, Failure,
    destinations::{self, Destination},
    inputs::GroundArgs,
    output::{print, print_json, printable, progress_bar, write_file},
};
use crate::lab::{ArmyTrials, FactionMatch, USUAL_BUDGET};
use crate::{
    defs::{Catalog, Folders},
    lab::{self, BalanceChange, compare},
};

#[derive(Args)]
pub(super) struct BalanceArgs {
    /// Only these units' matchups, or with --factions these factions' [default: all that are for sale]
    #[arg(value_name = "UNIT")]
    units: Vec<String>,
    /// How many duels to fight for each matchup
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Give each its own number of soldiers, whatever that costs
    #[arg(long)]
    usual_size: bool,
    #[command(flatten)]
    ground: GroundArgs,
    /// Show only the matchups that have changed since the version of the data in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["csv", "html"])]
    against: Option<PathBuf>,
    /// Also write the matrix to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Set the factions against each other in whole armies, in place of duels
    #[arg(long, conflicts_with_all = ["against", "csv", "html"])]
    factions: bool,
    /// For --factions and --html: the battles for each pair of factions, and a third as many for each unit's price
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(0..=100_000))]
    battles: u32,
    /// Also write the matrix to this file as a heat map, with the factions' battles and the units' prices
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl BalanceArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let outputs = [Destination::plain("--csv", &self.csv), Destination::plain("--html", &self.html)];
        destinations::check(&outputs, &data.folders(), None)?;
        let catalog = data.catalog()?;
        let terms = self.ground.terms(self.runs, !self.usual_size);
        let trials = ArmyTrials {
            catalog: catalog.clone(),
            rules: catalog.rules.named(&terms.rules)?,
            budget: USUAL_BUDGET,
            seed: terms.seed,
        };
        if self.factions {
            let wanted: Vec<_> = self.units.iter().map(|id| catalog.factions.named(id)).collect::<Result<_, _>>()?;
            let matches = trials.factions(&wanted, self.battles, &progress_bar("battles", 0))?;
            return if self.json {
                print_json(&json!({"factions": matches}))
            } else {
                print(&printable(&faction_table(&matches)))
            };
        }
        if let Some(folder) = self.against {
            let earlier = Arc::new(Catalog::load(&Folders { named: vec![folder], ..Folders::default() }.read())?);
            let changes = compare([&earlier, &catalog], &terms, &self.units, &progress_bar("duels", 0), |_| {})?;
            let [added, removed] = [[&catalog, &earlier], [&earlier, &catalog]].map(|[has, lacks]| {
                let ids = has.units.iter().map(|(id, _)| has.units.text_id(id));
                ids.filter(|id| lacks.units.find(id).is_err()).collect::<Vec<_>>()
            });
            return match self.json {
                true => print_json(&json!({"changes": changes, "added": added, "removed": removed})),
                false => print(&printable(&differences(&changes, &added, &removed))),
            };
        }
        let mut balance = lab::Balance::fight(&catalog, &terms, &self.units, &progress_bar("duels", 0))?;
        if self.html.is_some() && self.battles > 0 {
            let units: Vec<_> = balance.rows.iter().filter_map(|row| catalog.units.find(&row.unit.id).ok()).collect();
            let mut homes = catalog.offered_factions();
            homes.retain(|id| units.iter().any(|unit| catalog.factions[*id].units.contains(unit)));
            let progress = progress_bar("battles", 0);
            balance.prices = trials.prices(&units, self.battles.div_ceil(3), &progress)?;
            if !homes.is_empty() {
                balance.factions = trials.factions(&homes, self.battles, &progress)?;
            }
        }
        // Shown first, so that a file that cannot be written does not lose the work.
        let shown = if self.json { print_json(&balance) } else { print(&table(&balance)) };
        if let Some(path) = self.csv {
            write_file(
                &path,
                &balance.to_csv().map_err(|error| Failure::Write(path.clone(), io::Error::other(error)))?,
            )?;
        }
        self.html.map_or(Ok(()), |path| write_file(&path, balance.to_html().as_bytes())).and(shown)
    }
}

fn faction_table(matches: &[FactionMatch]) -> String {
    let row = |found: &FactionMatch| {
        let [least, most] = found.interval.map(|share| share * 100.0);
        let [first, second] = &found.factions;
        format!(
            "{:>5.1}%  {:>12}  {first} against {second}\n",
            found.share * 100.0,
            format!("{least:.0} to {most:.0}%")
        )
    };
    let Some(FactionMatch { battles, .. }) = matches.first() else {
        return "There are no two factions to set against each other.".into();
    };
    let rows: String = matches.iter().map(row).collect();
    format!(
        "  Wins  95% interval\n{rows}\nFrom {battles} battles each, of {USUAL_BUDGET} points a side under the Hard AI. A draw is half a win."
    )
}

fn differences(changes: &[BalanceChange], added: &[&str], removed: &[&str]) -> String {
    let mut lines: Vec<_> = [true, false]
        .into_iter()
        .flat_map(|flipped| changes.iter().filter(move |change| change.flipped == flipped))
        .map(|change| format!("{}  {}", if change.flipped { "flipped" } else { "shifted" }, change.words()))
        .collect();
    lines.extend(changes.is_empty().then(|| "No matchup has changed by more than luck would explain.".into()));
    lines.extend(
        added.iter().map(|id| format!("added    {id}")).chain(removed.iter().map(|id| format!("removed  {id}"))),
    );
    lines.join("\n")
}

fn table(balance: &lab::Balance) -> String {
    let number = |id: &str| balance.opponents.iter().position(|unit| unit.id == id).unwrap_or(0) + 1;
    let width = balance.opponents.iter().map(|unit| unit.id.chars().count()).max().unwrap_or(0).min(40);
    let cell = |points: f64| {
        let [red, green, blue] = lab::Balance::colour_of(points);
        let style =
            Style::new().bg_color(Some(RgbColor(red, green, blue).into())).fg_color(Some(RgbColor(20, 20, 20).into()));
        format!("{style}{:>4.0}{style:#}", points * 100.0)
    };
    let columns: String = (1..=balance.opponents.len()).map(|number| format!("{number:>4}")).collect();
    let mut text = format!("    {:width$}{columns}  mean  cost\n", "");
    for unit in &balance.opponents {
        let Some(row) = balance.rows.iter().find(|row| row.unit.id == unit.id) else { continue };
        let cells: String =
            row.duels.iter().map(|score| score.map_or("   ·".into(), |score| cell(score.points()))).collect();
        let _ = writeln!(
            text,
            "{:>3} {:width$}{cells}  {}  {:>4}",
            number(&unit.id),
            printable(&unit.id),
            cell(row.mean),
            unit.cost
        );
    }
    if balance.rows.len() < balance.opponents.len() {
        let names: Vec<_> =
            balance.opponents.iter().map(|unit| format!("{:>3} {:width$}", number(&unit.id), unit.id)).collect();
        let lines: String = names.chunks(4).map(|names| format!("\n{}", names.concat().trim_end())).collect();
        text += &printable(&(lines + "\n"));
    }
    let key = format!(
        "The row's wins in a hundred, from {} duels each {}. A draw is half a win.",
        balance.terms.runs,
        balance.terms.words()
    );
    format!("{text}\n{}", printable(&format!("{key}\n{}", balance.remarks().join("\n"))))
}
