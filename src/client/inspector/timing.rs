//! The time that each phase of a tick takes.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Grid, ProgressBar, Ui};

use super::table::heading;
use crate::{
    battle::{BattleTick, Stopwatch, TickPhase, run_tick},
    client::state::OnBattleStart,
    crowd::run_crowd,
};

pub(super) fn plugin(app: &mut App) {
    let start = |mut stopwatch: ResMut<Stopwatch>| stopwatch.start();
    let lap = |name| move |mut stopwatch: ResMut<Stopwatch>| stopwatch.lap(name);
    let laps = (
        start.before(TickPhase::Decide),
        lap("The AI").after(TickPhase::Decide).before(TickPhase::Commands),
        lap("Commands").after(TickPhase::Commands).before(TickPhase::Fight),
        lap("The view").after(TickPhase::Fight),
    );
    app.init_resource::<Stopwatch>().add_systems(BattleTick, laps);
    app.add_systems(OnBattleStart, |mut stopwatch: ResMut<Stopwatch>| stopwatch.laps.clear());
    app.add_systems(FixedUpdate, (start.after(run_tick).before(run_crowd), lap("SubUnits").after(run_crowd)));
}

pub(super) fn show(ui: &mut Ui, world: &World) {
    let laps = &world.resource::<Stopwatch>().laps;
    let all = laps.iter().map(|(_, seconds)| seconds).sum::<f64>();
    let frame = world.resource::<Time<Real>>().delta_secs_f64();
    let tick = if laps.is_empty() { "No tick has run yet".into() } else { format!("A tick takes {:.2} ms", all * 1e3) };
    heading(ui, format!("{tick}. A frame takes {:.0} ms", frame * 1e3));
    Grid::new("phases").min_row_height(13.0).spacing([8.0, 1.0]).show(ui, |ui| {
        for &(name, seconds) in laps {
            ui.label(name);
            ui.add(ProgressBar::new((seconds / all.max(1e-9)) as f32).desired_width(160.0).desired_height(7.0));
            ui.label(format!("{:.0} µs", seconds * 1e6));
            ui.end_row();
        }
    });
}
