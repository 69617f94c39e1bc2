//! Each side's odds from this moment, with those of the moments asked about before.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Button, Ui};

use super::table::show_job;
use crate::{
    battle::BattleView,
    client::{job::Job, state::OnBattleStart},
    lab::Odds,
    record::Snapshot,
};

const RUNS: u32 = 100;
const MAX_REMEMBERED: usize = 3;

#[derive(Resource, Default)]
struct OddsHistory {
    job: Option<Job<Odds>>,
    /// The latest first.
    earlier: Vec<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OddsHistory>()
        .add_systems(OnBattleStart, |mut history: ResMut<OddsHistory>| *history = default());
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    let button = ui.add_enabled(
        world.resource::<BattleView>().outcome.is_none(),
        Button::new(format!("Fight the rest {RUNS} times")),
    );
    let moment = button
        .on_hover_text("From this moment, with other dice, and the AI commanding your army too.")
        .clicked()
        .then(|| Snapshot::of(world));
    let OddsHistory { job, earlier } = world.resource_mut::<OddsHistory>().into_inner();
    if let Some(moment) = moment {
        let last = job.replace(Job::start(0, move |progress| Ok(Odds::from(&moment, RUNS, progress))));
        earlier.splice(..0, last.and_then(|mut last| Some(last.result()?.as_ref().ok()?.words())));
        earlier.truncate(MAX_REMEMBERED);
    }
    show_job(ui, job, |ui, odds| drop(ui.strong(odds.words())));
    earlier.iter().for_each(|words| drop(ui.label(words)));
}
