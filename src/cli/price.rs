//! `flagfall price`.

use clap::{Args, value_parser};

use super::{
    Failure,
    inputs::DataArgs,
    output::{print, print_json, printable, progress_bar},
};
use crate::lab::{ArmyTrials, USUAL_BUDGET, Worth};

#[derive(Args)]
pub(super) struct PriceArgs {
    /// The ids of units [default: every unit that is for sale]
    #[arg(value_name = "UNIT")]
    units: Vec<String>,
    /// How many battles to fight for each unit; four times as many halve the interval
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    battles: u32,
    /// The points that each army is bought with
    #[arg(long, value_name = "POINTS", default_value_t = USUAL_BUDGET, value_parser = value_parser!(u32).range(100..=1_000_000))]
    budget: u32,
    /// The rules to fight under
    #[arg(long, value_name = "ID", default_value = "standard")]
    rules: String,
    /// Seeds the fields and the armies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON: an object for one unit, and otherwise a list of them
    #[arg(long)]
    json: bool,
}

impl PriceArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let catalog = data.catalog()?;
        let mut units = Vec::new();
        for id in &self.units {
            units.extend(Some(catalog.units.named(id)?).filter(|id| !units.contains(id)));
        }
        if units.is_empty() {
            units = catalog.for_sale(None);
        }
        let trials =
            ArmyTrials { rules: catalog.rules.named(&self.rules)?, catalog, budget: self.budget, seed: self.seed };
        let prices = trials.prices(&units, self.battles, &progress_bar("battles", 0))?;
        match (&prices[..], self.json) {
            ([only], true) if self.units.len() == 1 => print_json(only),
            (_, true) => print_json(&prices),
            (_, false) => print(&printable(&table(&prices, self.battles))),
        }
    }
}

fn table(prices: &[Worth], battles: u32) -> String {
    let width = prices.iter().map(|worth| worth.unit.chars().count()).max().unwrap_or(0).min(60);
    let row = |worth: &Worth| {
        let Worth { unit, cost, suggested, interval: [least, most], .. } = worth;
        let line = format!(
            "{unit:width$}  {cost:>5}  {suggested:>9}  {:>12}  {}",
            format!("{least} to {most}"),
            worth.verdict()
        );
        line.trim_end().to_owned() + "\n"
    };
    let rows: String = prices.iter().map(row).collect();
    format!(
        "{:width$}   Cost  Suggested  95% interval\n{rows}\nAt the suggested cost, armies with the unit win half their battles against armies \
         without it.\nIt is from {battles} battles for each unit, under the Hard AI; `--battles` narrows the interval.",
        ""
    )
}
