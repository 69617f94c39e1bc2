//! The briefing, shown until the battle starts.

use bevy::prelude::*;

use super::{BuildHud, HudSlots, side_tray};
use crate::{
    battle::{Battle, BattleView},
    client::{
        audio::Sound,
        settings::{Bindings, Control},
        widgets::{ACCENT, FAINT, INK, Look, OnPress, button, column, row, text},
    },
    narration::in_a_sentence,
    net::Session,
    record::{Replay, ReplayMode},
};

#[derive(Component)]
struct Briefing;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_briefing).add_systems(Update, close_when_started);
}

fn spawn_briefing(
    battle: Res<Battle>,
    view: Res<BattleView>,
    bindings: Bindings,
    (replay, session): (Res<Replay>, Option<Res<Session>>),
    slots: Res<HudSlots>,
    mut commands: Commands,
) {
    if view.tick > 0 {
        return;
    }
    let (scenario, home) = (battle.scenario(), battle.home_army());
    let root = commands.spawn((Briefing, column(0.0), ChildOf(slots.briefing))).id();
    if !scenario.lessons.is_empty() && replay.mode == ReplayMode::Recording {
        return;
    }
    let (name, is_replay) = (in_a_sentence(&battle.army(home).name), replay.mode != ReplayMode::Recording);
    let role = match view.deployment(&battle, home) {
        _ if is_replay => "This is a recording. Give an order at any moment to take it another way.".to_owned(),
        Some(_) => format!(
            "You command {name}. To deploy, select Flags, then right-click or right-drag inside the marked zone. With Shift, you give an order for when the battle begins."
        ),
        None if battle.is_players(home) => format!("You command {name}. You can give orders before you begin."),
        None => "You command no army in this battle.".to_owned(),
    };
    let weather = || scenario.weather.iter().map(|id| &battle.catalog.weather[*id]);
    let setting = [battle.battlefield().name.clone(), format!("{} rules", battle.rules().name)];
    let setting: Vec<_> = setting.into_iter().chain(weather().map(|weather| weather.name.clone())).collect();
    let notes: Vec<_> =
        weather().map(|weather| &*weather.description).chain([&*role]).filter(|note| !note.is_empty()).collect();
    let begin =
        button(if is_replay { "Watch" } else { "Begin" }, Look::Primary, OnPress::edit(Time::<Virtual>::unpause));
    let mut tray = commands.spawn((
        ChildOf(root),
        side_tray(column(5.0)),
        children![
            text(&scenario.name, 20.0, ACCENT),
            text(setting.join("  ·  "), 13.0, FAINT),
            text(&scenario.briefing, 13.0, INK),
            text(notes.join(" "), 13.0, FAINT),
        ],
    ));
    // With others, the list of players has the button.
    if !session.is_some_and(|session| session.is_in_lockstep()) {
        let key = text(format!("or press {}", bindings.key_name(Control::Pause)), 14.0, FAINT);
        tray.with_child((row(12.0), children![begin, key]));
    }
}

fn close_when_started(view: Res<BattleView>, briefing: Single<Entity, With<Briefing>>, mut commands: Commands) {
    if view.tick > 0 {
        commands.entity(*briefing).despawn();
        commands.trigger(Sound::Horn);
    }
}
