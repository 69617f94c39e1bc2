//! The benchmark's battle, and timing it.

use std::{fmt::Write, sync::Arc, time::Instant};

use bevy::math::Vec2;
use indicatif::ProgressBar;
use serde::Serialize;

use super::{Simulation, Terms};
use crate::{
    battle::{Activity, Battle, Command, CommandQueue, FlagView, Order},
    crowd::CrowdThreads,
    data::{Catalog, March},
};

pub(crate) const BENCH_SCENARIO: &str = "benchmark";

const TICKS: usize = 400;
/// In a second battle, every Flag is ordered away after so many ticks, and so many more are timed.
const MARCH: (usize, usize) = (90, 70);
const FLAG_STRENGTH: u32 = 100;
/// Metres along x and z given to each pair of Flags.
const PLOT: (f32, f32) = (56.0, 22.0);

/// Rows of Flags ordered against each other: foot on foot, with archers in every fifth pair,
/// on a field with a hill and a wood.
pub(crate) fn bench_files(soldiers: u32) -> [(&'static str, String); 2] {
    let flags = soldiers.div_ceil(FLAG_STRENGTH).max(2);
    let pairs = flags.div_ceil(2);
    let columns = (pairs as f32 * PLOT.1 / PLOT.0).sqrt().ceil() as u32;
    let rows = pairs.div_ceil(columns);
    let mut armies = [String::new(), String::new()];
    for flag in 0..flags {
        let (pair, side) = (flag / 2, flag % 2);
        let x = ((pair / rows) as f32 - (columns - 1) as f32 / 2.0) * PLOT.0 + if side == 0 { -12.0 } else { 12.0 };
        let z = ((pair % rows) as f32 - (rows - 1) as f32 / 2.0) * PLOT.1;
        let unit =
            if side == 1 && pair % 5 == 4 { "archers" } else { ["spearmen", "swordsmen"][(pair + side) as usize % 2] };
        let strength = soldiers / flags + u32::from(flag < soldiers % flags);
        let enemy = if flag ^ 1 < flags { flag ^ 1 } else { 1 };
        let _ = writeln!(
            armies[side as usize],
            r#"(id: "{flag}", unit: "{unit}", at: ({x}, {z}), facing: {}, soldiers: {strength}, orders: [Attack(target: "{enemy}")]),"#,
            side * 180
        );
    }
    let [red, blue] = armies;
    let (width, depth) = (columns as f32 * PLOT.0 + 40.0, rows as f32 * PLOT.1 + 40.0);
    let (east, spread) = (width / 4.0, depth / 4.0);
    let battlefield = format!(
        r#"(name: "Benchmark", size: ({width}, {depth}), ground: "grass",
            hills: [(at: ({east}, 0), radius: {spread}, height: {})],
            zones: [(terrain: "forest", shape: Circle(at: (-{east}, {spread}), radius: {}))])"#,
        spread / 10.0,
        spread / 2.0
    );
    let scenario = format!(
        r#"(name: "Benchmark", battlefield: "benchmark", rules: "standard", armies: [
            (name: "Red", commander: Scripted, flags: [{red}]),
            (name: "Blue", commander: Scripted, flags: [{blue}])])"#
    );
    [("assets/battlefields/benchmark.ron", battlefield), ("assets/scenarios/benchmark.ron", scenario)]
}

#[derive(Serialize)]
pub(crate) struct Timing {
    pub soldiers: u32,
    pub threads: usize,
    pub ticks: usize,
    pub ns_per_soldier_tick: f64,
    pub tick_ms_median: f64,
    pub tick_ms_max: f64,
    /// The share of ticks in which at least half of the living Flags were fighting.
    pub fighting_share: f64,
    /// The slowest tick after every Flag is ordered to move at once.
    pub march_tick_ms_max: f64,
    pub peak_megabytes: Option<f64>,
}

fn begin(battle: Battle, threads: usize) -> Result<Simulation, rayon::ThreadPoolBuildError> {
    let mut simulation = Simulation::with_crowd(battle);
    simulation.world.insert_resource(CrowdThreads::new(threads)?);
    Ok(simulation)
}

/// In milliseconds.
fn time_tick(simulation: &mut Simulation) -> f64 {
    let start = Instant::now();
    simulation.step();
    start.elapsed().as_secs_f64() * 1e3
}

fn time_march(mut simulation: Simulation) -> f64 {
    (0..MARCH.0).for_each(|_| simulation.step());
    let away = |flag: &FlagView| {
        let to = flag.at() + flag.footprint.facing.rotate(Vec2::new(-14.0, 18.0));
        Command::Order { flag: flag.id, order: Order::Move(March::to(to)) }
    };
    for command in simulation.view().living_flags().map(away).collect::<Vec<_>>() {
        simulation.world.resource_mut::<CommandQueue>().send(command);
    }
    (0..MARCH.1).map(|_| time_tick(&mut simulation)).fold(0.0, f64::max)
}

/// One of Linux's figures for this process: `VmRSS:` is what it holds, and `VmHWM:` the most that it has held.
pub(crate) fn megabytes(key: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Times the Flags' battle and the SubUnits together, for each living soldier.
pub(crate) fn time_battle(battle: Battle, threads: usize) -> Result<Timing, rayon::ThreadPoolBuildError> {
    let march_tick_ms_max = time_march(begin(battle.clone(), threads)?);
    let mut simulation = begin(battle, threads)?;
    let living = |simulation: &Simulation| simulation.view().living_flags().map(|flag| flag.living()).sum::<u32>();
    let soldiers = living(&simulation);
    let (mut milliseconds, mut soldier_ticks, mut busy_ticks) = (Vec::new(), 0.0, 0.0);
    while milliseconds.len() < TICKS && simulation.view().outcome.is_none() {
        soldier_ticks += f64::from(living(&simulation));
        milliseconds.push(time_tick(&mut simulation));
        let flags = simulation.view().living_flags();
        let fighting =
            flags.clone().filter(|flag| matches!(flag.activity, Activity::Fighting { .. } | Activity::Shooting { .. }));
        busy_ticks += f64::from(u8::from(2 * fighting.count() >= flags.count()));
    }
    milliseconds.sort_by(f64::total_cmp);
    let ticks = milliseconds.len();
    Ok(Timing {
        soldiers,
        threads,
        ticks,
        ns_per_soldier_tick: milliseconds.iter().sum::<f64>() * 1e6 / soldier_ticks,
        tick_ms_median: milliseconds[ticks / 2],
        tick_ms_max: milliseconds[ticks - 1],
        fighting_share: busy_ticks / ticks as f64,
        march_tick_ms_max,
        peak_megabytes: megabytes("VmHWM:"),
    })
}

#[derive(Serialize)]
pub(crate) struct DuelTiming {
    pub duels_per_second: f64,
    pub tick_microseconds: f64,
}

/// Just as `duel swordsmen spearmen` fights them, but on one thread.
pub(crate) fn time_duels(catalog: &Arc<Catalog>) -> Result<DuelTiming, String> {
    let (terms, units) = (Terms { equal_cost: false, ..Terms::usual(400) }, &catalog.units);
    let (arena, pair) = (terms.arena(catalog)?, [units.named("swordsmen")?, units.named("spearmen")?]);
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(|error| error.to_string())?;
    let start = Instant::now();
    let score = thread.install(|| terms.duel(&arena, pair, &ProgressBar::hidden()));
    let each = start.elapsed().as_secs_f64() / f64::from(terms.runs);
    let ticks = score.mean_seconds / catalog.rules[arena.rules].tick;
    Ok(DuelTiming { duels_per_second: 1.0 / each, tick_microseconds: each * 1e6 / ticks })
}
