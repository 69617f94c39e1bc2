//! Duels against the clock.

use std::{sync::Arc, time::Instant};

use indicatif::ProgressBar;
use serde::Serialize;

use crate::{defs::Catalog, lab::DuelSettings};

#[derive(Serialize)]
pub(crate) struct DuelTiming {
    pub duels_per_second: f64,
    pub tick_microseconds: f64,
}

/// Just as `duel swordsmen spearmen` fights them, but on one thread.
pub(crate) fn time_duels(catalog: &Arc<Catalog>) -> Result<DuelTiming, String> {
    let (terms, units) = (DuelSettings { equal_cost: false, ..DuelSettings::usual(400) }, &catalog.units);
    let (arena, pair) = (terms.arena(catalog)?, [units.named("swordsmen")?, units.named("spearmen")?]);
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(|error| error.to_string())?;
    let start = Instant::now();
    let score = thread.install(|| terms.duel(&arena, pair, &ProgressBar::hidden()));
    let each = start.elapsed().as_secs_f64() / f64::from(terms.runs);
    let ticks = score.mean_seconds / catalog.rules[arena.rules].tick;
    Ok(DuelTiming { duels_per_second: 1.0 / each, tick_microseconds: each * 1e6 / ticks })
}
