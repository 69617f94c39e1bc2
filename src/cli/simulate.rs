//! `flagfall simulate`.

use std::path::PathBuf;

use clap::Args;

use super::{
    DataArgs, Failure,
    inputs::BattleArgs,
    output::{JsonLines, print_json, print_report},
};
use crate::{
    battle::Battle,
    lab::{EventLine, Narrator, Report, Simulation, TraceLine},
};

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
    /// Write the lines that would float up from the Flags to this file, a JSON object on each line
    #[arg(long, value_name = "FILE")]
    narration: Option<PathBuf>,
}

impl Simulate {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let battle = self.battle.load(data)?;
        let files = [("events", &self.events), ("trace", &self.trace), ("narration", &self.narration)];
        for [(one, file), (other, same)] in [[0, 1], [0, 2], [1, 2]].map(|pair| pair.map(|index| files[index])) {
            if file.is_some() && file == same {
                return Err(Failure::Other(format!("`--{one}` and `--{other}` name the same file")));
            }
        }
        let (mut narration, mut narrator) =
            (self.narration.as_deref().map(JsonLines::create).transpose()?, Narrator::default());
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
            if let Some(narration) = &mut narration {
                let battle = simulation.world.resource::<Battle>();
                narrator.hear(battle, simulation.view(), simulation.events(), battle.rules().tick, |_| true);
                narrator.latest(&simulation.world).iter().try_for_each(|line| narration.write(line))?;
            }
        }
        [events, trace, narration].into_iter().flatten().try_for_each(JsonLines::finish)?;
        let report = Report::of(&simulation.world);
        if self.json { print_json(&report) } else { print_report(&report) }
    }
}
