//! Soldiers, damage and morale over time.

use bevy::prelude::*;
use bevy_inspector_egui::egui::{Color32, Ui};
use egui_plot::{Corner, GridInput, GridMark, Legend, Line, LineStyle, Plot};

use super::table::{CHANGED, RIGHT, SOURCE, WRONG, heading};
use crate::{
    battle::{Battle, BattleView, FlagId, SavedFlag},
    client::widgets::legible,
    record::{Replay, ReplayMode, Track},
};

type Series<'a> = (&'a str, Color32, Vec<FlagId>, fn(&SavedFlag) -> f64);

pub(super) fn show(ui: &mut Ui, world: &World, subject: Option<FlagId>) {
    let battle = world.resource::<Battle>();
    let view = world.resource::<BattleView>();
    if other_outcome(world).is_some() {
        ui.label("Dashed lines are what came of it the other time.");
    }
    if let Some(id) = subject {
        let alone = |colour, measure: fn(&SavedFlag) -> f64| [("", colour, vec![id], measure)];
        plot(ui, world, "Its soldiers", alone(SOURCE, |now| now.living().into()));
        let damage: [Series; 2] = [
            ("dealt", RIGHT, vec![id], |now| now.combat_stats.dealt),
            ("taken", WRONG, vec![id], |now| now.combat_stats.taken),
        ];
        plot(ui, world, "Its damage so far", damage);
        if battle.rules().morale.is_some() {
            plot(ui, world, "Its morale", alone(CHANGED, |now| now.morale));
        }
    }
    let armies = battle.armies().take(8).map(|army| -> Series {
        let [red, green, blue, _] = legible(battle.colour_of(army)).to_srgba().to_u8_array();
        let flags = view.flags.iter().filter(|flag| flag.army == army).map(|flag| flag.id).collect();
        (&battle.army(army).name, Color32::from_rgb(red, green, blue), flags, |now| now.living().into())
    });
    plot(ui, world, "Each army's soldiers", armies);
}

/// The rest of what is being replayed, or else what was given up for this.
fn other_outcome(world: &World) -> Option<&Track> {
    let replay = world.resource::<Replay>();
    if replay.mode == ReplayMode::Recording { replay.abandoned.as_ref() } else { Some(&replay.recording.track) }
}

fn plot<'a>(ui: &mut Ui, world: &World, title: &str, all: impl IntoIterator<Item = Series<'a>>) {
    heading(ui, title);
    let battle = world.resource::<Battle>();
    let plot = Plot::new(title).height(105.0).include_x(0.0).include_x(10.0).include_y(0.0).y_axis_min_width(36.0);
    let plot = plot.legend(Legend::default().position(Corner::LeftBottom).background_alpha(0.6));
    let plot = plot.x_axis_formatter(|mark, _| format!("{} s", mark.value));
    let plot = plot.x_grid_spacer(marks).y_grid_spacer(marks);
    plot.allow_scroll(false).allow_drag(false).allow_zoom(false).show(ui, |plot| {
        for (name, colour, flags, measure) in all {
            let line = |track: &Track, until: u64| {
                let points = track.series(&flags, measure).take_while(|(tick, _)| *tick <= until);
                Line::new(name, points.map(|(tick, value)| [battle.seconds_at(tick), value]).collect::<Vec<_>>())
                    .color(colour)
            };
            other_outcome(world)
                .into_iter()
                .for_each(|track| plot.line(line(track, u64::MAX).style(LineStyle::dashed_dense())));
            plot.line(
                line(&world.resource::<Replay>().recording.track, world.resource::<BattleView>().tick).width(1.8),
            );
        }
    });
}

/// About four, at round numbers. The usual powers of ten can leave so small a plot with only its zero.
fn marks(GridInput { bounds: (least, most), .. }: GridInput) -> Vec<GridMark> {
    let rough = ((most - least) / 4.0).max(1e-6);
    let power = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|step| *step >= rough).unwrap_or(10.0 * power);
    let counts = (least / step).ceil() as i64..=(most / step).floor() as i64;
    counts.map(|count| GridMark { value: count as f64 * step, step_size: 4.0 * step }).collect()
}
