//! `flagfall bench`.

use std::sync::Arc;

use clap::{Args, value_parser};

use super::{
    DataArgs, Failure,
    inputs::BattleArgs,
    output::{print, print_json},
    values::number_in,
};
use crate::{
    battle::Battle,
    defs::Catalog,
    lab::{BENCH_SCENARIO, Timing, lay_bench_files, time_battle, time_duels, time_scenario, time_seeking},
};

#[derive(Args)]
pub(super) struct BenchArgs {
    /// Soldiers on the field, in Flags of 100
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(2..=2_000_000))]
    soldiers: u32,
    /// Threads that share the work
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Time this scenario instead, with its AI, SubUnits and recording: an id, or the path of its file
    #[arg(long, value_name = "SCENARIO", conflicts_with_all = ["soldiers", "render", "duels", "recording"])]
    scenario: Option<String>,
    /// Stop that scenario at this time, if it has not ended
    #[arg(long, value_name = "SECONDS", value_parser = number_in(0.0, 86_400.0), requires = "scenario")]
    until: Option<f64>,
    /// Time drawing the battle instead, with no window
    #[arg(long)]
    render: bool,
    /// Time duels of swordsmen against spearmen instead, on one thread
    #[arg(long, conflicts_with_all = ["render", "soldiers", "threads"])]
    duels: bool,
    /// Record ten minutes of 40 Flags instead, and time seeking in that
    #[arg(long, conflicts_with_all = ["render", "soldiers", "threads", "duels"])]
    recording: bool,
    /// Time the language server's answers instead, against a full check of 200 units
    #[arg(long, conflicts_with_all = ["render", "soldiers", "threads", "duels", "recording", "scenario"])]
    lsp: bool,
    /// Time the editor's strokes on a field of 4 km instead, against making all of it again
    #[cfg(feature = "client")]
    #[arg(long, conflicts_with_all = ["render", "soldiers", "threads", "duels", "recording", "scenario", "lsp"])]
    editor: bool,
    /// The size of the picture drawn
    #[cfg(feature = "client")]
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = super::values::picture_size, requires = "render")]
    size: bevy::math::UVec2,
    /// How finely to draw
    #[cfg(feature = "client")]
    #[arg(long, default_value = "high", requires = "render")]
    quality: crate::client::Quality,
    /// Also time drawing the soldiers with one Bevy AnimationPlayer for each
    #[cfg(feature = "client")]
    #[arg(long, requires = "render")]
    against_players: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl BenchArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        if self.duels {
            return self.time_duels(data);
        }
        if self.lsp {
            return self.time_answers();
        }
        #[cfg(feature = "client")]
        if self.editor {
            return self.time_edits(data);
        }
        if self.recording {
            return self.time_seeking(data);
        }
        if let Some(scenario) = self.scenario.clone() {
            let battle = BattleArgs { scenario, seed: 0, difficulty: None }.load(data)?;
            return self.print_ticks(time_scenario(battle, self.threads.into(), self.until));
        }
        let mut files = data.files();
        lay_bench_files(&mut files, self.soldiers);
        let battle = Battle::new(Arc::new(Catalog::load(&files)?), BENCH_SCENARIO, 0)?;
        if self.render { self.time_frames(battle) } else { self.print_ticks(time_battle(battle, self.threads.into())) }
    }

    fn time_duels(&self, data: &DataArgs) -> Result<(), Failure> {
        let timing = time_duels(&data.catalog()?)?;
        if self.json {
            return print_json(&timing);
        }
        print(&format!(
            "{:.0} duels a second, with {:.2} µs for a tick",
            timing.duels_per_second, timing.tick_microseconds
        ))
    }

    fn time_answers(&self) -> Result<(), Failure> {
        let timing = crate::lsp::time_answers(super::check::check_models)
            .map_err(|error| format!("cannot write the units to time: {error}"))?;
        if self.json {
            return print_json(&timing);
        }
        let answers = timing
            .answers_ms
            .iter()
            .map(|(method, ms)| format!("\n{ms:.1} ms for {method}, which is {:.3} of that", ms / timing.check_ms));
        print(&format!("{:.0} ms to check {} units{}", timing.check_ms, timing.units, answers.collect::<String>()))
    }

    #[cfg(feature = "client")]
    fn time_edits(&self, data: &DataArgs) -> Result<(), Failure> {
        let timing = crate::client::time_edits(data.catalog()?.files.clone())?;
        if self.json {
            return print_json(&timing);
        }
        let edits = [("a frame of sculpting", timing.sculpt_ms), ("painting a wood", timing.paint_ms)];
        let lines =
            edits.map(|(what, ms)| format!("\n{ms:.1} ms for {what}, which is {:.3} of that", ms / timing.whole_ms));
        print(&format!("{:.0} ms to make the whole field{}", timing.whole_ms, lines.concat()))
    }

    fn time_seeking(&self, data: &DataArgs) -> Result<(), Failure> {
        let timing = time_seeking(&*data.catalog()?)?;
        if self.json {
            return print_json(&timing);
        }
        let size =
            format!("{} Flags for {:.0} s make a file of {} kB", timing.flags, timing.seconds, timing.bytes / 1000);
        print(&format!(
            "{size}\n{:.2} s to open it, and {:.3} s for the slowest seek",
            timing.open_seconds, timing.seek_seconds_max
        ))
    }

    fn print_ticks(&self, timing: Result<Timing, rayon::ThreadPoolBuildError>) -> Result<(), Failure> {
        let timing = timing.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
        if self.json {
            return print_json(&timing);
        }
        let lines = [
            format!("{} soldiers, {} ticks, {} thread(s)", timing.soldiers, timing.ticks, timing.threads),
            format!("{:.1} ns for one soldier's tick", timing.ns_per_soldier_tick),
            format!(
                "{:.2} ms for the median tick, {:.2} ms for the slowest",
                timing.tick_ms_median, timing.tick_ms_max
            ),
            format!("{:.2} ms for the slowest after every Flag is ordered to move", timing.march_tick_ms_max),
            format!("{:.1} seconds of battle in a second", timing.realtime),
            format!("{:.0}% of the ticks had half of the Flags fighting", timing.fighting_share * 100.0),
        ];
        let breach =
            timing.breach_tick_ms_max.map(|slowest| format!("{slowest:.2} ms for the slowest in which a wall fell"));
        let memory = timing.peak_megabytes.map(|megabytes| format!("{megabytes:.0} MB of memory at most"));
        print(&lines.into_iter().chain(breach).chain(memory).collect::<Vec<_>>().join("\n"))
    }

    #[cfg(feature = "client")]
    fn time_frames(&self, battle: Battle) -> Result<(), Failure> {
        let Self { size, quality, against_players, .. } = *self;
        let options = crate::client::FrameBenchOptions { threads: self.threads.into(), size, quality, against_players };
        let timing = crate::client::time_frames(battle, &options)?;
        if self.json {
            return print_json(&timing);
        }
        let lines = [
            format!("{} soldiers, {} frames on {}", timing.soldiers, timing.frames, timing.adapter),
            format!("{:.2} ms for the mean frame, {:.2} ms for the slowest", timing.frame_ms_mean, timing.frame_ms_max),
            format!(
                "{:.2} ms of the mean is the processor's, with {} draw calls",
                timing.processor_ms_mean, timing.draw_calls
            ),
            format!("{:.2} ms for a frame of only ground and sky", timing.empty_frame_ms_mean),
        ];
        let players =
            timing.players_processor_ms_mean.map(|ms| format!("{ms:.2} ms of the processor's with AnimationPlayers"));
        print(&lines.into_iter().chain(players).collect::<Vec<_>>().join("\n"))
    }

    #[cfg(not(feature = "client"))]
    fn time_frames(&self, _: Battle) -> Result<(), Failure> {
        Err(Failure::no_client())
    }
}
