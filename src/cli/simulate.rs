//! `flagfall simulate`.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    destinations::{self, Destination, OutputFormat, is_same_file},
    inputs::BattleArgs,
    output::{JsonLines, print, print_json, printable, progress_bar},
    replay::open_to_play,
    report::print_report,
    values::number_in,
};
use crate::{
    battle::{Battle, DamageLog, Threads},
    files::write_atomically,
    lab::{Odds, Report, Simulation, TraceLine},
    narration::{EventLine, Narrator, damage_lines, reason_lines},
    record::{Replay, Snapshot, branch, seek},
};

#[derive(Args)]
pub(super) struct SimulateArgs {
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
    /// Write each attack to this file, factor by factor, a JSON object on each line
    #[arg(long, value_name = "FILE")]
    workings: Option<PathBuf>,
    /// Write why each Flag does what it does to this file, once for each second of battle
    #[arg(long, value_name = "FILE")]
    reasons: Option<PathBuf>,
    /// Write a recording to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop at this time, if the battle has not ended
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.0, 86_400.0))]
    until: Option<f64>,
    /// Take a recording up from this time, and not from where it stops
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.0, 86_400.0))]
    from: Option<f64>,
    /// Fight the rest this many times with other dice, and give each side's wins
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    #[arg(conflicts_with_all = ["events", "trace", "narration", "workings", "reasons", "record", "until"])]
    odds: Option<u32>,
}

impl SimulateArgs {
    fn begin(&self, data: &DataArgs) -> Result<Simulation, Failure> {
        let Some(path) = self.battle.recording()? else {
            if self.from.is_some() {
                return Err("`--from` needs a recording in place of the scenario".to_owned().into());
            }
            let battle = self.battle.load(data)?;
            return Ok(Simulation::begin(self.trace.is_some(), |world| {
                world.insert_resource(Threads::of_machine());
                if self.record.is_some() { Replay::record(world, battle) } else { battle.begin(world) }
            }));
        };
        let replay = open_to_play(path, data)?;
        let tick = self.starting_tick(&replay)?;
        let loses_some = replay.difference.is_some() || tick < replay.recording.last_tick();
        if loses_some && self.record.as_deref().is_some_and(|record| is_same_file(record, path)) {
            return Err(format!("part of {} would be lost, so `--record` needs another name", path.display()).into());
        }
        Ok(Simulation::begin(self.trace.is_some(), |world| {
            world.insert_resource(Threads::of_machine());
            replay.insert(world);
            seek(world, tick);
            branch(world);
        }))
    }

    fn starting_tick(&self, replay: &Replay) -> Result<u64, String> {
        let battle = &replay.opening;
        let ticks = replay.recording.first_tick()..=replay.recording.last_tick();
        let tick = self.from.map_or(*ticks.end(), |seconds| battle.ticks_in(seconds));
        let [first, start, last] = [*ticks.start(), tick, *ticks.end()].map(|tick| battle.seconds_at(tick));
        match self.until {
            _ if !ticks.contains(&tick) => {
                Err(format!("`--from` must be within the recording, from {first} to {last} s"))
            }
            Some(until) if until < start => {
                Err(format!("it is taken up at {start} s, after `--until`; `--from` goes back"))
            }
            _ => Ok(tick),
        }
    }

    fn check_outputs(&self, data: &DataArgs) -> Result<(), Failure> {
        let outputs = [
            Destination::plain("--events", &self.events),
            Destination::plain("--trace", &self.trace),
            Destination::plain("--narration", &self.narration),
            Destination::plain("--workings", &self.workings),
            Destination::plain("--reasons", &self.reasons),
            Destination { option: "--record", path: self.record.as_deref(), format: OutputFormat::Recording },
        ];
        destinations::check(&outputs, &self.battle.folders(data), self.battle.recording()?)
    }

    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        self.check_outputs(data)?;
        let mut simulation = self.begin(data)?;
        if let Some(runs) = self.odds {
            let odds = Odds::from(&Snapshot::of(&simulation.world), runs, &progress_bar("battles", 0));
            return if self.json { print_json(&odds) } else { print(&printable(&odds.words())) };
        }
        let paths = [&self.events, &self.trace, &self.narration, &self.workings, &self.reasons];
        let [events, trace, narration, workings, reasons] =
            paths.map(|path| path.as_deref().map(JsonLines::create).transpose());
        let mut events = events?;
        let mut trace = trace?;
        let mut narration = narration?;
        let mut workings = workings?;
        let mut reasons = reasons?;
        let mut narrator = Narrator::default();
        if workings.is_some() {
            simulation.world.init_resource::<DamageLog>();
        }
        let mut next_second = simulation.view().seconds.ceil();
        loop {
            if simulation.view().seconds >= next_second {
                trace.as_mut().map_or(Ok(()), |trace| trace.write(&TraceLine::of(&simulation.world)))?;
                if let Some(reasons) = &mut reasons {
                    reason_lines(&simulation.world).try_for_each(|line| reasons.write(&line))?;
                }
                next_second += 1.0;
            }
            if simulation.view().outcome.is_some() || self.until.is_some_and(|until| simulation.view().seconds >= until)
            {
                break;
            }
            simulation.step();
            if let Some(events) = &mut events {
                simulation.events().try_for_each(|event| events.write(&EventLine::of(&simulation.world, event)))?;
            }
            if let Some(narration) = &mut narration {
                let battle = simulation.world.resource::<Battle>();
                narrator.hear(battle, simulation.view(), simulation.events(), battle.tick, |_| true);
                narrator.latest(&simulation.world).iter().try_for_each(|line| narration.write(line))?;
            }
            if let Some(workings) = &mut workings {
                damage_lines(&mut simulation.world).try_for_each(|line| workings.write(&line))?;
            }
        }
        [events, trace, narration, workings, reasons].into_iter().flatten().try_for_each(JsonLines::finish)?;
        let recorded = self.record.map_or(Ok(()), |path| {
            let (recording, summary) = Replay::so_far(&mut simulation.world);
            recording
                .encode(&summary)
                .and_then(|bytes| write_atomically(&path, &bytes))
                .map_err(|error| Failure::Write(path, error))
        });
        let report = Report::of(&simulation.world);
        recorded.and(if self.json { print_json(&report) } else { print_report(&report) })
    }
}
