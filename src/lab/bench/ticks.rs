//! A battle's ticks against the clock.

use std::time::Instant;

use bevy::math::Vec2;
use serde::Serialize;

use super::megabytes;
use crate::{
    battle::{Activity, Battle, BattleEvent, Command, CommandQueue, EventKind, FlagView, Incident, Order, Threads},
    defs::March,
    lab::Simulation,
    record::Replay,
};

const TICKS: usize = 400;
/// In a second battle, every Flag is ordered away after so many ticks, and so many more are timed.
const MARCH: (usize, usize) = (90, 70);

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
    /// The slowest tick in which a wall fell, if any did.
    pub breach_tick_ms_max: Option<f64>,
    pub peak_megabytes: Option<f64>,
    /// Seconds of battle for each second taken.
    pub realtime: f64,
}

fn begin(battle: Battle, threads: usize) -> Result<Simulation, rayon::ThreadPoolBuildError> {
    let mut simulation = Simulation::with_crowd(battle);
    simulation.world.insert_resource(Threads::new(threads)?);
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

/// Times the Flags' battle and the SubUnits together, for each living soldier.
pub(crate) fn time_battle(battle: Battle, threads: usize) -> Result<Timing, rayon::ThreadPoolBuildError> {
    let march_tick_ms_max = time_march(begin(battle.clone(), threads)?);
    Ok(time_ticks(begin(battle, threads)?, threads, TICKS, march_tick_ms_max))
}

/// The same for a scenario, with its AI and its recording, until it ends or has lasted so many seconds.
pub(crate) fn time_scenario(
    battle: Battle,
    threads: usize,
    until: Option<f64>,
) -> Result<Timing, rayon::ThreadPoolBuildError> {
    let march_tick_ms_max = time_march(begin(battle.clone(), threads)?);
    let ticks = until.map_or(usize::MAX, |seconds| battle.ticks_in(seconds).max(1) as usize);
    let mut simulation = Simulation::begin(true, |world| Replay::record(world, battle));
    simulation.world.insert_resource(Threads::new(threads)?);
    Ok(time_ticks(simulation, threads, ticks, march_tick_ms_max))
}

fn time_ticks(mut simulation: Simulation, threads: usize, most_ticks: usize, march_tick_ms_max: f64) -> Timing {
    let living = |simulation: &Simulation| simulation.view().living_flags().map(|flag| flag.living()).sum::<u32>();
    let soldiers = living(&simulation);
    let (mut milliseconds, mut soldier_ticks, mut busy_ticks) = (Vec::new(), 0.0, 0.0);
    let mut breach_tick_ms_max = None;
    while milliseconds.len() < most_ticks && simulation.view().outcome.is_none() {
        soldier_ticks += f64::from(living(&simulation));
        let taken = time_tick(&mut simulation);
        milliseconds.push(taken);
        if simulation
            .events()
            .any(|event| matches!(event, BattleEvent::Incident(Incident { kind: EventKind::Breach { .. }, .. })))
        {
            breach_tick_ms_max = Some(taken.max(breach_tick_ms_max.unwrap_or(0.0)));
        }
        let flags = simulation.view().living_flags();
        let fighting =
            flags.clone().filter(|flag| matches!(flag.activity, Activity::Fighting { .. } | Activity::Shooting { .. }));
        busy_ticks += f64::from(u8::from(2 * fighting.count() >= flags.count()));
    }
    milliseconds.sort_by(f64::total_cmp);
    let ticks = milliseconds.len();
    Timing {
        soldiers,
        threads,
        ticks,
        ns_per_soldier_tick: milliseconds.iter().sum::<f64>() * 1e6 / f64::max(soldier_ticks, 1.0),
        tick_ms_median: milliseconds[ticks / 2],
        tick_ms_max: milliseconds[ticks - 1],
        fighting_share: busy_ticks / ticks as f64,
        march_tick_ms_max,
        breach_tick_ms_max,
        peak_megabytes: megabytes("VmHWM:"),
        realtime: simulation.view().seconds * 1e3 / milliseconds.iter().sum::<f64>(),
    }
}
