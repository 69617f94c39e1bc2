//! Looks for faults by chance, in generated battles.

#[cfg(test)]
mod forgeries;
mod invariants;
mod random_commands;
mod random_setup;
mod random_story;
mod random_traits;
mod random_walls;

use std::panic::{AssertUnwindSafe, catch_unwind};

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Simulation;
use crate::{
    battle::{Battle, BattleState, CommandQueue, Rng},
    defs::Catalog,
    files::DataError,
    record::Snapshot,
};
use invariants::Invariants;
pub(crate) use random_commands::command as random_command;
use random_setup::RandomSetup;

/// So many battles in a row share a field and rules, since baking a field takes longer than a battle does.
const RUNS_PER_SETUP: u64 = 10;
/// One battle in so many is fought with its SubUnits.
const WITH_A_CROWD: u64 = 7;

#[derive(Default, Serialize)]
pub(crate) struct SoakReport {
    pub battles: u64,
    pub with_soldiers: u64,
    pub ticks: u64,
    pub commands: u64,
    pub faults: Vec<SoakFailure>,
}

#[derive(Serialize)]
pub(crate) struct SoakFailure {
    pub seed: u64,
    pub fault: String,
}

/// A battle follows from its seed alone, so one that fails can be fought again by itself.
pub(crate) fn soak(
    catalog: &Catalog,
    first: u64,
    battles: u64,
    progress: &ProgressBar,
) -> Result<SoakReport, DataError> {
    let seeds: Vec<_> = (0..battles).map(|battle| first.wrapping_add(battle)).collect();
    let batches: Vec<_> = seeds.chunk_by(|a, b| a / RUNS_PER_SETUP == b / RUNS_PER_SETUP).collect();
    let fight_batch = |seeds: &[u64]| {
        let (setup, mut soaked) = (RandomSetup::new(catalog, seeds[0] / RUNS_PER_SETUP)?, SoakReport::default());
        for &seed in seeds {
            let fault = surviving(|| try_battle(&setup.battle(seed), &mut soaked)).and_then(|result| result).err();
            soaked.faults.extend(fault.map(|fault| SoakFailure { seed, fault }));
            soaked.battles += 1;
            progress.inc(1);
        }
        Ok(soaked)
    };
    batches.into_par_iter().map(fight_batch).try_reduce(SoakReport::default, |mut all, more| {
        all.battles += more.battles;
        all.with_soldiers += more.with_soldiers;
        all.ticks += more.ticks;
        all.commands += more.commands;
        all.faults.extend(more.faults);
        Ok(all)
    })
}

/// A panic becomes an error.
fn surviving<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("it panicked: {}", words.unwrap_or_default())
    })
}

/// It is fought twice. The second time it has no SubUnits, its Commands go through JSON, and part way it moves to
/// another world as bytes.
fn try_battle(battle: &Battle, soaked: &mut SoakReport) -> Result<(), String> {
    let (has_crowd, mut dice) = (battle.seed.is_multiple_of(WITH_A_CROWD), Rng::of_seed(battle.seed, 12));
    let mut first = Simulation::begin(has_crowd, |world| battle.clone().begin(world));
    let (mut invariants, mut given) = (Invariants::default(), Vec::new());
    soaked.with_soldiers += u64::from(has_crowd);
    while first.view().outcome.is_none() {
        if let Some(command) = random_commands::command(battle, first.view(), &mut dice) {
            given.push((first.view().tick, serde_json::to_string(&command).map_err(|error| error.to_string())?));
            first.world.resource_mut::<CommandQueue>().send(command);
        }
        first.step();
        invariants.look(&first).map_err(|fault| format!("at {} s, {fault}", first.view().seconds))?;
    }
    let ticks = first.view().tick;
    soaked.ticks += ticks;
    soaked.commands += given.len() as u64;

    let (mut second, moves_at, mut given) =
        (Simulation::new(battle.clone()), dice.bits() % ticks, given.iter().peekable());
    for tick in 0..ticks {
        if tick == moves_at {
            let moment = Snapshot::from_bytes(&Snapshot::of(&second.world).to_bytes(), battle);
            let moment = moment.ok_or(format!("a guest would refuse its snapshot of tick {tick}"))?;
            second = Simulation::begin(false, |world| moment.restore(world));
        }
        if let Some((_, json)) = given.next_if(|(at, _)| *at == tick) {
            second
                .world
                .resource_mut::<CommandQueue>()
                .send(serde_json::from_str(json).map_err(|error| error.to_string())?);
        }
        second.step();
    }
    let is_same = BattleState::of(&first.world).hash() == BattleState::of(&second.world).hash();
    is_same
        .then_some(())
        .ok_or(format!("it ends with another hash when it is fought again, and moved at tick {moves_at}"))
}
