//! The corners at the bottom: what is selected, and what is under the cursor.

use bevy::prelude::*;

use super::{
    Panel,
    describe::{Words, describe_flag, describe_gate, describe_ground},
    theme::{ACCENT, INK, layer, panel, rewrite, show, text},
};
use crate::{
    battle::{Battle, BattleView},
    client::{
        deeds::{Aiming, Deed, Troop},
        inspector::Inspector,
        session::{FrameStep, Hover, Selection},
    },
};

#[derive(Component, Clone, Copy)]
enum Card {
    Selected,
    Hovered,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_cards).add_systems(Update, fill_cards.in_set(FrameStep::Draw));
}

fn spawn_cards(mut commands: Commands) {
    for (card, side) in [(Card::Selected, JustifyContent::Start), (Card::Hovered, JustifyContent::End)] {
        let root = commands.spawn(layer(side, AlignItems::End, px(10).all().with_bottom(px(56)))).id();
        let paper = panel(Node { width: px(320), row_gap: px(3), display: Display::None, ..default() });
        let mut entity =
            commands.spawn((card, paper, ChildOf(root), children![text("", 18.0, INK), text("", 14.0, INK)]));
        if matches!(card, Card::Hovered) {
            // It would flicker if it could hide the ground that it describes.
            entity.remove::<Panel>();
        }
    }
}

fn fill_cards(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    hover: Res<Hover>,
    aiming: Res<Aiming>,
    inspector: Res<Inspector>,
    buttons: Query<(&Interaction, &Deed)>,
    mut cards: Query<(&Card, &mut Node, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    let pointed = buttons.iter().find(|(state, _)| **state != Interaction::None);
    let offer = pointed.and_then(|(_, deed)| Troop::selected(&battle, &view, &selection).offer(*deed, &aiming));
    let mut help = offer.map(|offer| Words { title: offer.caption, colour: ACCENT, body: offer.help });
    for (card, mut node, children) in &mut cards {
        let words = match (card, selection.0.as_slice(), hover.flag) {
            _ if view.outcome.is_some() => None,
            (Card::Hovered, ..) if inspector.open => None,
            (Card::Selected, [], _) => None,
            (Card::Selected, [id], _) => Some(describe_flag(&battle, &view, view.flag(*id))),
            (Card::Selected, ids, _) => {
                let soldiers: u32 = ids.iter().map(|id| view.flag(*id).living()).sum();
                Some(Words {
                    title: format!("{} Flags", ids.len()),
                    colour: ACCENT,
                    body: format!("{soldiers} soldiers"),
                })
            }
            (Card::Hovered, selected, Some(id)) if selected != [id] => {
                Some(describe_flag(&battle, &view, view.flag(id)))
            }
            (Card::Hovered, ..) => (help.take())
                .or_else(|| hover.gate.map(|gate| describe_gate(&battle, &view, gate)))
                .or_else(|| describe_ground(&battle, hover.ground?)),
        };
        show(&mut node, words.is_some());
        if let (Some(words), Ok([(mut title, mut colour), (mut body, _)])) =
            (words, texts.get_many_mut([children[0], children[1]]))
        {
            rewrite(&mut title, &words.title);
            rewrite(&mut body, &words.body);
            colour.set_if_neq(TextColor(words.colour));
        }
    }
}
