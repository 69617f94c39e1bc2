//! How a battle ended, as `simulate` prints it.

use super::{
    Failure,
    output::{print, printable},
};
use crate::{battle::VictoryKind, lab::Report};

/// A sentence on how the battle ended, and a row for each Flag.
pub(super) fn print_report(report: &Report) -> Result<(), Failure> {
    let seconds = report.seconds;
    let headline = match (report.winner, report.ended) {
        (Some(_), _) => {
            let verb = if report.winners.len() == 1 || report.side.is_some() { "wins" } else { "win" };
            let how = match report.by {
                Some(VictoryKind::Rout) => " by a rout",
                Some(VictoryKind::Hold) => " by holding the point",
                Some(VictoryKind::Survival) => " by holding out",
                Some(VictoryKind::Slaying) => " by a slaying",
                Some(VictoryKind::Escort) => " by bringing its charge through",
                Some(VictoryKind::Destruction | VictoryKind::Trigger) | None => "",
            };
            format!(
                "{} {verb}{how} after {seconds:.1} s.",
                printable(report.side.unwrap_or(&report.winners.join(" and ")))
            )
        }
        (_, Some("mutual")) => format!("Nobody wins: it is a draw after {seconds:.1} s."),
        (_, None) => format!("It is unfinished at {seconds:.1} s."),
        _ => format!("Time ran out at {seconds:.1} s, with no winner."),
    };
    let mut rows = vec![["Flag", "Army", "Unit", "Living", "Health", "State"].map(String::from)];
    rows.extend(report.flags.iter().map(|flag| {
        let living = format!("{}/{}", flag.living, flag.full_strength);
        [
            printable(flag.id),
            printable(flag.army),
            printable(flag.unit),
            living,
            format!("{:.1}", flag.health),
            flag.state.into(),
        ]
    }));
    let [a, b, c, d, e] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count().min(60)).max().unwrap_or(0));
    let line = |[id, army, unit, living, health, state]: &[String; 6]| {
        format!("{id:a$}  {army:b$}  {unit:c$}  {living:>d$}  {health:>e$}  {state}\n")
    };
    let table: String = rows.iter().map(line).collect();
    print(&format!("{headline}\n\n{table}\n{} ticks, hash {}", report.ticks, report.hash))
}
