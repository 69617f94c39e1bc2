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
    narration::LogEntry,
    record::Replay,
};

/// In the player's time.
const SECONDS_SHOWN: f64 = 6.0;
/// What a scenario says stays for as long as it takes to read.
const LETTERS_A_SECOND: f64 = 10.0;
const LONGEST_SHOWN: f64 = 50.0;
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
    let age = |entry: &LogEntry| (view.seconds - entry.seconds) / time.relative_speed_f64();
    let lasts = |entry: &LogEntry| SECONDS_SHOWN.max(entry.words.chars().count() as f64 / LETTERS_A_SECOND);
    let recent = replay.log.until(view.seconds).iter().rev().take_while(|entry| age(entry) < LONGEST_SHOWN);
    let recent = recent.filter(|entry| age(entry) < lasts(entry));
    let mut headlines: Vec<_> = recent.filter(|entry| !entry.is_secret || view.shows_all(&battle)).collect();
    // What the scenario says comes before what the game has to say of the same moment.
    headlines.sort_by_key(|entry| !entry.subject.is_empty());
    let mut headlines: Vec<_> = headlines.into_iter().filter_map(|entry| entry.headline.as_deref()).collect();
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
