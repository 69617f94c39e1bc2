//! The matrix as a page that needs no other file.

use std::fmt::Write;

use super::{Balance, Row};
use crate::lab::{FactionMatch, Worth};

const STYLE: &str = "body{font:15px system-ui,sans-serif;margin:2em;color:#1d2026;background:#fff}\
table{border-collapse:separate;border-spacing:2px}td{width:2.5em;height:2em;text-align:center;border-radius:3px}\
th{font-weight:500;text-align:right;padding:0 .6em;white-space:nowrap}\
thead th{vertical-align:bottom;text-align:center;padding:.5em 0}\
thead span{display:inline-block;width:1.3em;-webkit-writing-mode:vertical-rl;writing-mode:vertical-rl;\
transform:rotate(180deg)}\
tbody tr:hover th{text-decoration:underline}";

fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", letter as u32),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

/// WebKit will not turn a table's cell on its side, but it will turn a span.
fn column(name: &str) -> String {
    format!(r#"<th scope="col"><span>{}</span></th>"#, escaped(name))
}

fn cell(points: f64, title: &str) -> String {
    let [red, green, blue] = Balance::colour_of(points);
    format!(r#"<td style="background:rgb({red},{green},{blue})" title="{}">{:.0}</td>"#, escaped(title), points * 100.0)
}

impl Balance {
    /// From orange for a loss to blue for a win, which few eyes confuse. Dark text reads on all of it.
    pub fn colour_of(points: f64) -> [u8; 3] {
        let (far, even) = (if points < 0.5 { [240.0, 150.0, 80.0] } else { [110.0, 170.0, 235.0] }, 244.0);
        far.map(|channel: f64| (even + (channel - even) * (2.0 * points - 1.0).abs()) as u8)
    }

    fn factions_html(&self) -> String {
        let mut names: Vec<_> = self.factions.iter().flat_map(|found| &found.names).collect();
        names.sort();
        names.dedup();
        let against = |own: &String, other: &String| {
            let found = self
                .factions
                .iter()
                .find(|found| own != other && found.names.contains(own) && found.names.contains(other))?;
            let side = usize::from(found.names[0] != *own);
            let [least, most] =
                if side == 0 { found.interval } else { [1.0 - found.interval[1], 1.0 - found.interval[0]] };
            let title = format!(
                "won {}, lost {}; truly {:.0} to {:.0}%",
                found.wins[side],
                found.wins[1 - side],
                least * 100.0,
                most * 100.0
            );
            Some(cell([found.share, 1.0 - found.share][side], &title))
        };
        let row = |own: &&String| {
            let cells: String = names.iter().map(|other| against(own, other).unwrap_or("<td></td>".into())).collect();
            format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", escaped(own))
        };
        let Some(FactionMatch { battles, .. }) = self.factions.first() else { return String::new() };
        let columns: String = names.iter().map(|name| column(name)).collect();
        let rows: String = names.iter().map(row).collect();
        format!(
            "<h2>Factions</h2>\n<p>The row's wins in a hundred, from {battles} battles each between armies of equal cost, under the Hard AI.</p>\n\
<table><thead><tr><td></td>{columns}</tr></thead>\n<tbody>{rows}</tbody></table>\n"
        )
    }

    fn prices_html(&self) -> String {
        let row = |worth: &Worth| {
            let Worth { name, cost, suggested, interval: [least, most], .. } = worth;
            format!(
                "<tr><th scope=\"row\">{}</th><td>{cost}</td><td>{suggested}</td><th>{least} to {most}</th><th>{}</th></tr>\n",
                escaped(name),
                worth.verdict()
            )
        };
        let Some(Worth { battles, .. }) = self.prices.first() else { return String::new() };
        let rows: String = self.prices.iter().map(row).collect();
        format!(
            "<h2>Prices</h2>\n<p>The cost at which armies with a unit win half their battles against armies without it, from {battles} battles each.</p>\n\
<table><tbody><tr><td></td><th>Cost</th><th>Worth</th><th>95% interval</th></tr>\n{rows}</tbody></table>\n"
        )
    }

    pub fn to_html(&self) -> String {
        let armies = self.factions_html() + &self.prices_html();
        let columns: String = self.opponents.iter().map(|unit| column(&unit.name)).collect();
        let totals = column("Mean") + &column("Cost");
        let mut rows = String::new();
        for Row { unit, duels, mean, .. } in &self.rows {
            let _ = write!(rows, r#"<tr><th scope="row">{}</th>"#, escaped(&unit.name));
            for (score, other) in duels.iter().zip(&self.opponents) {
                rows += &score.map_or("<td></td>".into(), |score| {
                    let ([own, theirs], [won, lost]) = (score.soldiers, score.wins);
                    let title = format!(
                        "{own} {} against {theirs} {}: won {won}, lost {lost}, drew {}; margin {:+.0}%",
                        unit.name,
                        other.name,
                        score.draws,
                        score.margin * 100.0
                    );
                    cell(score.points(), &title)
                });
            }
            let _ = writeln!(rows, "<td></td>{}<td>{}</td></tr>", cell(*mean, "Against all"), unit.cost);
        }
        let remarks: String = self.remarks().iter().map(|remark| format!("<li>{}</li>\n", escaped(remark))).collect();
        format!(
            r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Flagfall balance</title><style>{STYLE}</style></head><body>
<h1>Balance</h1>
<p>Each cell is how many duels in a hundred the row wins against the column, with a draw as half. There were {} of each, {}.</p>
<table><thead><tr><td></td>{columns}<td></td>{totals}</tr></thead>
<tbody>{rows}</tbody></table>
<ul>{remarks}</ul>
{armies}</body></html>
"#,
            self.terms.runs,
            escaped(&self.terms.words())
        )
    }
}
