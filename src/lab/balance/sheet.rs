//! The matrix for a spreadsheet.

use super::{Balance, Row};

/// A spreadsheet would take a cell that starts with one of these for a formula.
fn as_text(cell: &str) -> String {
    let is_risky = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || cell.starts_with(['\t', '\r', '\n']);
    if is_risky { format!("'{cell}") } else { cell.into() }
}

impl Balance {
    /// Each cell is the row's wins in a hundred, with a draw as half of one.
    pub fn to_csv(&self) -> csv::Result<Vec<u8>> {
        // The mark tells a spreadsheet that it is UTF-8. The quotes keep one that splits at `;` out of a name.
        let mut sheet = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer("\u{feff}".as_bytes().to_vec());
        let percent = |share: f64| format!("{:.0}", share * 100.0);
        let columns = self.opponents.iter().map(|unit| as_text(&unit.id));
        sheet.write_record(["unit", "name", "cost", "mean"].map(String::from).into_iter().chain(columns))?;
        for Row { unit, duels, mean, .. } in &self.rows {
            let cells = duels.iter().map(|score| score.map_or(String::new(), |score| percent(score.points())));
            let lead = [as_text(&unit.id), as_text(&unit.name), unit.cost.to_string(), percent(*mean)];
            sheet.write_record(lead.into_iter().chain(cells))?;
        }
        sheet.into_inner().map_err(|error| error.into_error().into())
    }
}
