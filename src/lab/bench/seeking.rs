//! The size of a long recording, and the time that it takes to seek in it.

use std::time::Instant;

use indicatif::ProgressBar;
use serde::Serialize;

use crate::{
    crowd::run_crowd,
    defs::{Catalog, Commander, Difficulty, Unit},
    files::Patch,
    lab::Simulation,
    record::{Recording, Replay, seek},
    setup::{CustomArmy, CustomBattle, random_roster},
};

const SECONDS: f64 = 600.0;
/// Soldiers are made this many times hardier, so that all go on fighting to the end.
const HARDINESS: f64 = 60.0;
const FLAGS_IN_AN_ARMY: usize = 20;
const SEEKS: u64 = 60;

#[derive(Serialize)]
pub(crate) struct SeekTiming {
    pub flags: usize,
    pub seconds: f64,
    pub bytes: usize,
    pub open_seconds: f64,
    pub seek_seconds_max: f64,
    /// The time of fighting the whole battle once, to measure the others against.
    pub fight_seconds: f64,
}

pub(crate) fn time_seeking(catalog: &Catalog) -> Result<SeekTiming, String> {
    let mut files = catalog.files.clone();
    for (id, unit) in catalog.units.iter() {
        let id = catalog.units.text_id(id);
        files.lay_patch::<Unit>(id, Patch::extending(id).with("health", (unit.health * HARDINESS).min(1e9)));
    }
    let catalog = Catalog::load(&files).map_err(|error| error.to_string())?;
    let rules = catalog.rules.named("standard")?;
    let all = random_roster(&catalog, rules, None, 10_000, 1);
    let roster: Vec<_> =
        (0..FLAGS_IN_AN_ARMY).filter_map(|index| all.get(index * all.len() / FLAGS_IN_AN_ARMY).copied()).collect();
    let army = |side| CustomArmy {
        faction: None,
        side,
        commander: Commander::Ai,
        difficulty: Difficulty::Normal,
        roster: roster.clone(),
    };
    let battle = CustomBattle::of(1, rules, [0, 1].map(army)).battle(&catalog).map_err(|error| error.to_string())?;

    let (mut simulation, start) = (Simulation::begin(false, |world| Replay::record(world, battle)), Instant::now());
    let flags = simulation.view().flags.len();
    while simulation.view().seconds < SECONDS && simulation.view().outcome.is_none() {
        simulation.step();
    }
    let (fight_seconds, (recording, summary)) = (start.elapsed().as_secs_f64(), Replay::so_far(&mut simulation.world));
    let (ticks, bytes) = (recording.last_tick(), recording.encode(&summary).map_err(|error| error.to_string())?);

    let start = Instant::now();
    let replay = Replay::open(Recording::decode(&bytes)?, &files, &ProgressBar::hidden())?;
    let open_seconds = start.elapsed().as_secs_f64();
    let mut simulation = Simulation::begin(true, |world| {
        replay.insert(world);
        seek(world, 0);
    });
    // Each is the tick before a keyframe, which is the farthest from the last.
    let seeks = (1..=SEEKS).map(|stop| {
        let start = Instant::now();
        seek(&mut simulation.world, (stop * 37 % SEEKS + 1) * ticks / SEEKS - 1);
        run_crowd(&mut simulation.world);
        start.elapsed().as_secs_f64()
    });
    let seek_seconds_max = seeks.fold(0.0, f64::max);
    Ok(SeekTiming {
        flags,
        seconds: summary.seconds,
        bytes: bytes.len(),
        open_seconds,
        seek_seconds_max,
        fight_seconds,
    })
}
