//! Writing results to standard output and to files.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Failure;
use crate::{battle::Means, lab::Report};

pub(super) fn print(text: &str) -> Result<(), Failure> {
    writeln!(anstream::stdout(), "{text}").map_err(Failure::Output)
}

pub(super) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&serde_json::to_string(value).map_err(|error| Failure::Output(error.into()))?)
}

pub(super) fn warn(text: &str) {
    // A warning that cannot be written is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {}", printable(text));
}

/// A name from a data file must not steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// It is drawn only on a terminal, and is wiped when it is dropped.
pub(super) fn progress_bar(noun: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {noun}, {{eta}} to go"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    std::fs::write(path, bytes).map_err(|error| Failure::Write(path.into(), error))
}

/// A sentence on how the battle ended, and a row for each Flag.
pub(super) fn print_report(report: &Report) -> Result<(), Failure> {
    let seconds = report.seconds;
    let headline = match (report.winner, report.ended) {
        (Some(_), _) => {
            let verb = if report.winners.len() == 1 { "wins" } else { "win" };
            let how = match report.by {
                Some(Means::Rout) => " by a rout",
                Some(Means::Hold) => " by holding the point",
                Some(Means::Survival) => " by holding out",
                Some(Means::Destruction) | None => "",
            };
            format!("{} {verb}{how} after {seconds:.1} s.", printable(&report.winners.join(" and ")))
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

/// A file with a JSON object on each line.
pub(super) struct JsonLines {
    path: PathBuf,
    writer: BufWriter<File>,
}

impl JsonLines {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let file = File::create(path).map_err(|error| Failure::Write(path.into(), error))?;
        Ok(Self { path: path.into(), writer: BufWriter::new(file) })
    }

    pub fn write(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        let written = serde_json::to_writer(&mut self.writer, value)
            .map_err(io::Error::from)
            .and_then(|()| writeln!(self.writer));
        written.map_err(|error| Failure::Write(self.path.clone(), error))
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.writer.flush().map_err(|error| Failure::Write(self.path, error))
    }
}
