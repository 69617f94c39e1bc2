//! The briefing, shown until the battle starts.

use bevy::prelude::*;

use super::{
    Action,
    theme::{ACCENT, FAINT, INK, button, layer, panel, row, show, text},
};
use crate::battle::{Battle, BattleView};

#[derive(Component)]
struct Briefing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_briefing).add_systems(Update, show_until_started);
}

fn spawn_briefing(battle: Res<Battle>, mut commands: Commands) {
    let (scenario, home) = (battle.scenario(), battle.home_army());
    let role = match battle.is_players(home) {
        true => format!("You command {}. You can give orders before you begin.", battle.army(home).name),
        false => "You command no army in this battle.".to_owned(),
    };
    let weather = || scenario.weather.iter().map(|id| &battle.catalog.weather[*id]);
    let setting = [battle.battlefield().name.clone(), format!("{} rules", battle.rules().name)];
    let setting: Vec<_> = setting.into_iter().chain(weather().map(|weather| weather.name.clone())).collect();
    let notes: Vec<_> =
        weather().map(|weather| &*weather.description).chain([&*role]).filter(|note| !note.is_empty()).collect();
    commands.spawn((
        layer(JustifyContent::Start, AlignItems::Start, px(10).all()),
        children![(
            Briefing,
            panel(Node { width: px(330), row_gap: px(8), ..default() }),
            children![
                text(&scenario.name, 24.0, ACCENT),
                text(setting.join("  ·  "), 13.0, FAINT),
                text(&scenario.briefing, 15.0, INK),
                text(notes.join(" "), 15.0, FAINT),
                (row(12.0), children![button("Begin", Action::TogglePause), text("or press Space", 14.0, FAINT)]),
            ],
        )],
    ));
}

fn show_until_started(view: Res<BattleView>, mut briefing: Single<&mut Node, With<Briefing>>) {
    show(&mut briefing, view.tick == 0);
}
