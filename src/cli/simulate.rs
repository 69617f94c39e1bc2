//! `flagfall simulate`.

use std::path::PathBuf;

use clap::Args;

use super::{
    DataArgs, Failure,
    inputs::BattleArgs,
    output::{JsonLines, print_json, print_report},
};
use crate::lab::{EventLine, Report, Simulation, TraceLine};

#[derive(Args)]
pub(super) struct Simulate {
    #[command(flatten)]
    battle: BattleArgs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write every event to this file, a JSON object on each line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Run the SubUnits too, and write their positions to this file once for each second of battle
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let battle = self.battle.load(data)?;
        if self.events.is_some() && self.events == self.trace {
            return Err(Failure::Other("`--events` and `--trace` name the same file".into()));
        }
        let mut events = self.events.as_deref().map(JsonLines::create).transpose()?;
        let mut trace = self.trace.as_deref().map(JsonLines::create).transpose()?;
        let mut simulation = if trace.is_some() { Simulation::with_crowd(battle) } else { Simulation::new(battle) };
        let mut next_second = 0.0;
        loop {
            if let Some(trace) = trace.as_mut().filter(|_| simulation.view().seconds >= next_second) {
                trace.write(&TraceLine::of(&simulation.world))?;
                next_second += 1.0;
            }
            if simulation.view().outcome.is_some() {
                break;
            }
            simulation.step();
            if let Some(events) = &mut events {
                simulation.events().try_for_each(|event| events.write(&EventLine::of(&simulation.world, event)))?;
            }
        }
        [events, trace].into_iter().flatten().try_for_each(JsonLines::finish)?;
        let report = Report::of(&simulation.world);
        if self.json { print_json(&report) } else { print_report(&report) }
    }
}
