//! Says in large letters what has just changed the battle.

use bevy::prelude::*;

use super::{BuildHud, HudSlots};
use crate::{
    battle::{Battle, BattleView},
    client::{
        audio::Sound,
        state::FrameStep,
        widgets::{ACCENT, PAPER, rewrite, show, text},
    },
    record::Replay,
};

/// In the player's time.
const SECONDS_SHOWN: f64 = 6.0;
const MOST_SHOWN: usize = 2;

#[derive(Component)]
struct Announcement;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn);
    app.add_systems(Update, announce.run_if(resource_exists::<Replay>).in_set(FrameStep::Draw));
}

fn spawn(slots: Res<HudSlots>, mut commands: Commands) {
    let node = Node {
        display: Display::None,
        max_width: px(420),
        padding: UiRect::axes(px(22), px(4)),
        border: px(1).vertical(),
        ..default()
    };
    let words = children![(text("", 20.0, ACCENT), TextLayout::justify(Justify::Center))];
    let paper = (BackgroundColor(PAPER.with_alpha(0.8)), BorderColor::all(ACCENT));
    commands.spawn((Announcement, node, paper, ChildOf(slots.announcement), words));
}

fn announce(
    (battle, view, replay, time): (Res<Battle>, Res<BattleView>, Res<Replay>, Res<Time<Virtual>>),
    announcement: Single<(&mut Node, &Children), With<Announcement>>,
    mut texts: Query<&mut Text>,
    mut commands: Commands,
) {
    let since = view.seconds - SECONDS_SHOWN * time.relative_speed_f64();
    let recent = replay.log.until(view.seconds).iter().rev().take_while(|entry| entry.seconds > since);
    let mut headlines: Vec<_> = recent
        .filter(|entry| !entry.is_secret || view.shows_all(&battle))
        .filter_map(|entry| entry.headline.as_deref())
        .collect();
    headlines.dedup();
    headlines.truncate(MOST_SHOWN);
    let (mut node, children) = announcement.into_inner();
    show(&mut node, !headlines.is_empty());
    if let Ok(mut words) = texts.get_mut(children[0]) {
        if !time.is_paused() && headlines.first().is_some_and(|latest| !words.contains(latest)) {
            commands.trigger(Sound::Horn);
        }
        rewrite(&mut words, &headlines.join("\n"));
    }
}
