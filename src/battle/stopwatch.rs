//! The time that each stage of a tick takes. No outcome depends on it.

use std::time::Instant;

use bevy::prelude::*;

/// The share of each reading that is the latest tick's.
const FRESHNESS: f64 = 0.05;

/// While this is present, ticks are timed.
#[derive(Resource, Default)]
pub(crate) struct Stopwatch {
    lap_began: Option<Instant>,
    /// Each stage's name and seconds, in the order run.
    pub laps: Vec<(&'static str, f64)>,
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.lap_began = Some(Instant::now());
    }

    pub fn lap(&mut self, name: &'static str) {
        let seconds = self.lap_began.replace(Instant::now()).map_or(0.0, |began| began.elapsed().as_secs_f64());
        match self.laps.iter_mut().find(|(other, _)| *other == name) {
            Some((_, reading)) => *reading += (seconds - *reading) * FRESHNESS,
            None => self.laps.push((name, seconds)),
        }
    }
}
