//! `flagfall explain`.

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    output::{print, print_json, printable},
};
use crate::lab::{ExplainedFlag, ExplainedSide, ExplanationLine, Question};

#[derive(Args)]
pub(super) struct ExplainArgs {
    /// A unit's id
    attacker: String,
    /// A unit's id
    defender: String,
    /// The side of the defender that is struck
    #[arg(long, default_value = "front", ignore_case = true)]
    side: ExplainedSide,
    /// The ground under both [default: grass]
    #[arg(long, value_name = "ID")]
    terrain: Option<String>,
    /// The attacker's stance
    #[arg(long, value_name = "ID")]
    stance: Option<String>,
    /// The attacker's formation
    #[arg(long, value_name = "ID")]
    formation: Option<String>,
    /// The attacker's soldiers left
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    soldiers: Option<u32>,
    /// A keyword of the attacker's situation, such as Charging or Downhill, or a status's id; repeatable
    #[arg(long, value_name = "WORD")]
    keyword: Vec<String>,
    /// The ground under the defender, where that differs
    #[arg(long, value_name = "ID")]
    defender_terrain: Option<String>,
    /// The defender's stance
    #[arg(long, value_name = "ID")]
    defender_stance: Option<String>,
    /// The defender's formation
    #[arg(long, value_name = "ID")]
    defender_formation: Option<String>,
    /// The defender's soldiers left
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    defender_soldiers: Option<u32>,
    /// A keyword of the defender's situation, such as Braced, or a status's id; repeatable
    #[arg(long, value_name = "WORD")]
    defender_keyword: Vec<String>,
    /// The rules to fight under
    #[arg(long, value_name = "ID", default_value = "standard")]
    rules: String,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl ExplainArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let catalog = data.catalog()?;
        let defender = ExplainedFlag {
            unit: self.defender,
            terrain: self.defender_terrain.or(self.terrain.clone()),
            stance: self.defender_stance,
            formation: self.defender_formation,
            soldiers: self.defender_soldiers,
            keywords: self.defender_keyword,
        };
        let Self { attacker: unit, terrain, stance, formation, soldiers, keyword: keywords, .. } = self;
        let parties = [ExplainedFlag { unit, terrain, stance, formation, soldiers, keywords }, defender];
        let question = Question { parties, side: self.side, rules: self.rules };
        let explanations = question.answer(&catalog)?;
        if self.json {
            return print_json(&explanations);
        }
        let [attacker, defender] =
            question.parties.map(|party| &catalog.units[catalog.units.find(&party.unit).unwrap_or_default()].name);
        let tables = explanations.iter().map(|explanation| {
            let lines: String = explanation.lines().iter().map(row).collect();
            format!(
                "{attacker} against {defender}, with {}: the mean of one attack\n{lines}",
                explanation.working.attack
            )
        });
        print(printable(&tables.collect::<Vec<_>>().join("\n")).trim_end())
    }
}

fn row(line: &ExplanationLine) -> String {
    let text = match line {
        ExplanationLine::Step { label, value, note } => format!("  {label:<16}{value:>9}  {note}"),
        ExplanationLine::Cause { words, source } => format!("{:29}{words}  ({source})", ""),
    };
    format!("{}\n", text.trim_end())
}
