//! A scenario's lessons: each is shown until the player has done what it asks.

use bevy::prelude::*;

use super::{BuildHud, Hud};
use crate::{
    battle::{Battle, BattleEvent, BattleView},
    client::{
        launch::Begun,
        settings::{Bindings, Control, expand, with_command_key},
        theme::{ACCENT, INK, layer, panel, rewrite, show, text},
        widgets::{Look, OnPress, setting, small_button},
    },
    data::{Cue, Feat},
    record::{Mode, Tape},
};

/// What the player has done in this battle.
#[derive(Resource, Default)]
pub(in crate::client) struct Feats {
    done: Vec<Feat>,
    lesson: usize,
}

impl Feats {
    pub fn note(&mut self, feat: Feat) {
        if !self.done.contains(&feat) {
            self.done.push(feat);
        }
    }

    pub fn note_selection(&mut self, flags: usize) {
        [Feat::Select, Feat::SelectSeveral].into_iter().take(flags).for_each(|feat| self.note(feat));
    }
}

#[derive(Component)]
struct Blackboard {
    title: Entity,
    body: Entity,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Feats>().add_systems(BuildHud, spawn_blackboard);
    app.add_systems(Begun, |mut feats: ResMut<Feats>| *feats = default());
    app.add_systems(FixedPostUpdate, watch_the_battle).add_systems(Update, teach.run_if(resource_exists::<Tape>));
}

fn spawn_blackboard(mut commands: Commands) {
    let [title, body] = [(18.0, ACCENT), (16.0, INK)].map(|(size, colour)| commands.spawn(text("", size, colour)).id());
    let skip = small_button("Skip", Look::Plain, OnPress::edit(|feats: &mut Feats| feats.lesson += 1));
    let foot = commands.spawn(setting("", skip)).id();
    let root = commands.spawn((Hud, layer(JustifyContent::Start, AlignItems::Start, px(8).all()))).id();
    let paper =
        panel(Node { width: px(310), row_gap: px(6), border: px(2).all(), display: Display::None, ..default() });
    commands
        .spawn((Blackboard { title, body }, paper, BorderColor::all(ACCENT), ChildOf(root)))
        .add_children(&[title, body, foot]);
}

fn watch_the_battle(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut feats: ResMut<Feats>,
) {
    feats.note(Feat::Begin);
    for event in events.read() {
        match *event {
            BattleEvent::Attack { from, to, attack, how, .. } if battle.is_players(view.flag(from).army) => {
                let is_melee = battle.attack(attack).is_melee();
                feats.note(if is_melee { Feat::Fight } else { Feat::Shoot });
                if is_melee && (how.has(Cue::Flank) || how.has(Cue::Rear)) && !view.flag(to).is(Cue::Routing) {
                    feats.note(Feat::Flank);
                }
            }
            _ => {}
        }
    }
}

fn teach(
    battle: Res<Battle>,
    view: Res<BattleView>,
    (bindings, tape): (Bindings, Res<Tape>),
    mut feats: ResMut<Feats>,
    board: Single<(&Blackboard, &mut Node)>,
    mut texts: Query<&mut Text>,
) {
    let (lessons, (board, mut node)) = (&battle.scenario().lessons, board.into_inner());
    while lessons.get(feats.lesson).is_some_and(|lesson| feats.done.contains(&lesson.until)) {
        feats.lesson += 1;
    }
    let lesson = lessons.get(feats.lesson).filter(|_| view.outcome.is_none() && tape.mode == Mode::Recording);
    show(&mut node, lesson.is_some());
    if let (Some(lesson), Ok([mut title, mut body])) = (lesson, texts.get_many_mut([board.title, board.body])) {
        let key =
            |word: &str| Some(bindings.key_name(*Control::ALL.iter().find(|control| format!("{control:?}") == word)?));
        rewrite(&mut title, &format!("Lesson {} of {}", feats.lesson + 1, lessons.len()));
        rewrite(&mut body, &expand(&with_command_key(&lesson.text), key));
    }
}
