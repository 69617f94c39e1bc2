//! The bottom of the screen: a button for each deed, or the controls while nothing is selected.

use bevy::prelude::*;

use super::theme::{ACCENT, DIM, FAINT, INK, TROUGH, layer, panel, rewrite, row, show, text};
use crate::{
    battle::{Battle, BattleView},
    client::{
        deeds::{Aiming, DEEDS, Deed, Troop},
        session::{FrameStep, Selection},
    },
    data::Aim,
};

const CONTROLS: &str = "Left click or drag: select   ·   Right click: move or attack   ·   WASD, Q, E, wheel: camera   ·   Space: pause   ·   + −: speed   ·   F1: inspector";

#[derive(Component)]
struct Hint;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_bar);
    app.add_systems(Update, (press_buttons.in_set(FrameStep::Input), fill_bar.in_set(FrameStep::Draw)));
}

fn spawn_bar(mut commands: Commands) {
    let button = |(deed, _, key): (Deed, KeyCode, &'static str)| {
        let node = Node {
            padding: UiRect::axes(px(9), px(3)),
            border: px(1).all(),
            border_radius: BorderRadius::all(px(4)),
            ..row(7.0)
        };
        (Button, deed, node, BackgroundColor(TROUGH), children![text("", 14.0, INK), text(key, 12.0, ACCENT)])
    };
    let buttons = Children::spawn((SpawnIter(DEEDS.into_iter().map(button)), Spawn((Hint, text("", 13.0, FAINT)))));
    let bar = (panel(Node::default()), children![(row(6.0), buttons)]);
    commands.spawn((layer(JustifyContent::Center, AlignItems::End, px(6).all()), children![bar]));
}

fn press_buttons(buttons: Query<(&Interaction, &Deed), Changed<Interaction>>, mut deeds: MessageWriter<Deed>) {
    deeds.write_batch(buttons.iter().filter(|(state, _)| **state == Interaction::Pressed).map(|(_, deed)| *deed));
}

fn fill_bar(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    aiming: Res<Aiming>,
    mut buttons: Query<(&Deed, &mut Node, &mut BorderColor, &Children)>,
    mut captions: Query<(&mut Text, &mut TextColor), Without<Hint>>,
    hint: Single<(&mut Text, &mut Node), (With<Hint>, Without<Deed>)>,
) {
    let troop = Troop::selected(&battle, &view, &selection);
    for (deed, mut node, mut border, children) in &mut buttons {
        let offer = troop.offer(*deed, &aiming).filter(|_| view.outcome.is_none());
        show(&mut node, offer.is_some());
        if let (Some(offer), Ok((mut caption, mut colour))) = (offer, captions.get_mut(children[0])) {
            rewrite(&mut caption, &offer.caption);
            colour.set_if_neq(TextColor(if offer.is_on {
                ACCENT
            } else if offer.is_possible {
                INK
            } else {
                DIM
            }));
            border.set_if_neq(BorderColor::all(if offer.is_on { ACCENT } else { TROUGH }));
        }
    }
    let words = match aiming.0.map(|ability| battle.catalog.abilities[ability].target) {
        Some(Aim::Enemy) => "  Click an enemy",
        Some(_) => "  Click a friend",
        None if troop.flags.is_empty() || view.outcome.is_some() => CONTROLS,
        None => "",
    };
    let (mut hint, mut node) = hint.into_inner();
    rewrite(&mut hint, words);
    show(&mut node, !words.is_empty());
}
