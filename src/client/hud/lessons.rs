//! A scenario's lessons: each is shown until the player has done what it asks.

use bevy::prelude::*;

use super::{BuildHud, HudSlots, side_tray};
use crate::{
    battle::{Battle, BattleEvent, BattleView},
    client::{
        settings::{Bindings, Control, expand, with_command_key},
        state::LessonProgress,
        widgets::{ACCENT, INK, Look, OnPress, column, rewrite, setting, show, small_button, text},
    },
    defs::{Feat, StateTag},
    record::{Replay, ReplayMode},
};

#[derive(Component)]
struct LessonPanel {
    title: Entity,
    body: Entity,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_lesson_panel);
    app.add_systems(FixedPostUpdate, watch_the_battle).add_systems(Update, teach.run_if(resource_exists::<Replay>));
}

fn spawn_lesson_panel(slots: Res<HudSlots>, mut commands: Commands) {
    let [title, body] = [(18.0, ACCENT), (15.0, INK)].map(|(size, colour)| commands.spawn(text("", size, colour)).id());
    let skip = small_button("Skip", Look::Plain, OnPress::edit(|progress: &mut LessonProgress| progress.lesson += 1));
    let foot = commands.spawn(setting("", skip)).id();
    let paper = side_tray(Node { border: px(2).all(), display: Display::None, ..column(5.0) });
    commands
        .spawn((LessonPanel { title, body }, paper, BorderColor::all(ACCENT), ChildOf(slots.briefing)))
        .add_children(&[title, body, foot]);
}

fn watch_the_battle(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut progress: ResMut<LessonProgress>,
) {
    progress.note(Feat::Begin);
    for event in events.read() {
        match *event {
            BattleEvent::Attack { from, to, attack, how, .. } if battle.is_players_flag(view.flag(from)) => {
                let is_melee = battle.attack(attack).is_melee();
                progress.note(if is_melee { Feat::Fight } else { Feat::Shoot });
                if is_melee
                    && (how.has(StateTag::Flank) || how.has(StateTag::Rear))
                    && !view.flag(to).is(StateTag::Routing)
                {
                    progress.note(Feat::Flank);
                }
            }
            _ => {}
        }
    }
}

fn teach(
    battle: Res<Battle>,
    view: Res<BattleView>,
    (bindings, replay): (Bindings, Res<Replay>),
    mut progress: ResMut<LessonProgress>,
    board: Single<(&LessonPanel, &mut Node)>,
    mut texts: Query<&mut Text>,
) {
    let (lessons, (board, mut node)) = (&battle.scenario().lessons, board.into_inner());
    while lessons.get(progress.lesson).is_some_and(|lesson| progress.done.contains(&lesson.until)) {
        progress.lesson += 1;
    }
    let is_playing = view.outcome.is_none() && replay.mode == ReplayMode::Recording;
    let lesson = if is_playing { lessons.get(progress.lesson) } else { None };
    show(&mut node, lesson.is_some());
    if let (Some(lesson), Ok([mut title, mut body])) = (lesson, texts.get_many_mut([board.title, board.body])) {
        let key =
            |word: &str| Some(bindings.key_name(*Control::ALL.iter().find(|control| format!("{control:?}") == word)?));
        rewrite(&mut title, &format!("Lesson {} of {}", progress.lesson + 1, lessons.len()));
        rewrite(&mut body, &expand(&with_command_key(&lesson.text), key));
    }
}
