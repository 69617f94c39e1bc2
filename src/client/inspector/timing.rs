//! The time that each phase of a tick takes.

use std::time::Instant;

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Grid, ProgressBar, Ui};

use super::table::heading;
use crate::{
    battle::{BattleTick, Phase, run_tick},
    crowd::run_crowd,
};

/// The share of each reading that is the latest tick's.
const FRESHNESS: f64 = 0.05;
const CROWD: usize = Phase::ALL.len();

#[derive(Resource)]
struct Stopwatch {
    lap_began: Instant,
    /// For each phase, and then for the SubUnits.
    seconds: [f64; CROWD + 1],
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Stopwatch { lap_began: Instant::now(), seconds: default() });
    let start = |mut stopwatch: ResMut<Stopwatch>| stopwatch.lap_began = Instant::now();
    let lap = |index: usize| {
        move |mut stopwatch: ResMut<Stopwatch>| {
            let seconds = std::mem::replace(&mut stopwatch.lap_began, Instant::now()).elapsed().as_secs_f64();
            stopwatch.seconds[index] += (seconds - stopwatch.seconds[index]) * FRESHNESS;
        }
    };
    app.add_systems(BattleTick, start.before(Phase::ALL[0]));
    for (index, phase) in Phase::ALL.into_iter().enumerate() {
        match Phase::ALL.get(index + 1) {
            Some(next) => app.add_systems(BattleTick, lap(index).after(phase).before(*next)),
            None => app.add_systems(BattleTick, lap(index).after(phase)),
        };
    }
    app.add_systems(FixedUpdate, (start.after(run_tick).before(run_crowd), lap(CROWD).after(run_crowd)));
}

pub(super) fn show(ui: &mut Ui, world: &World) {
    let seconds = world.resource::<Stopwatch>().seconds;
    let (all, frame) = (seconds.iter().sum::<f64>(), world.resource::<Time<Real>>().delta_secs_f64());
    heading(ui, format!("A tick takes {:.2} ms, and a frame {:.0} ms", all * 1e3, frame * 1e3));
    Grid::new("phases").min_row_height(13.0).spacing([8.0, 1.0]).show(ui, |ui| {
        for (name, seconds) in
            Phase::ALL.iter().map(|phase| format!("{phase:?}")).chain(["SubUnits".into()]).zip(seconds)
        {
            ui.label(name);
            ui.add(ProgressBar::new((seconds / all.max(1e-9)) as f32).desired_width(160.0).desired_height(7.0));
            ui.label(format!("{:.0} µs", seconds * 1e6));
            ui.end_row();
        }
    });
}
