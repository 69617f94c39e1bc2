//! The corners at the bottom: what is selected, what is under the cursor, and the controls.

use bevy::prelude::*;

use super::{
    Panel,
    theme::{ACCENT, FAINT, INK, layer, legible, panel, rewrite, show, text},
};
use crate::{
    battle::{Activity, Battle, BattleView, FlagView, Order},
    client::session::{FrameStep, Hover, Selection},
};

const CONTROLS: &str = "Left click or drag: select   ·   Right click: move or attack   ·   WASD, Q, E, wheel: camera   ·   Space: pause   ·   + −: speed   ·   F1: inspector";

#[derive(Component, Clone, Copy)]
enum Card {
    Selected,
    Hovered,
}

struct Words {
    title: String,
    colour: Color,
    body: String,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_cards).add_systems(Update, fill_cards.in_set(FrameStep::Draw));
}

fn spawn_cards(mut commands: Commands) {
    for (card, side) in [(Card::Selected, JustifyContent::Start), (Card::Hovered, JustifyContent::End)] {
        let root = commands.spawn(layer(side, AlignItems::End, px(10).all().with_bottom(px(46)))).id();
        let paper = panel(Node { width: px(300), row_gap: px(3), display: Display::None, ..default() });
        let mut entity =
            commands.spawn((card, paper, ChildOf(root), children![text("", 18.0, INK), text("", 14.0, INK)]));
        if matches!(card, Card::Hovered) {
            // It would flicker if it could hide the ground that it describes.
            entity.remove::<Panel>();
        }
    }
    let controls = (panel(Node::default()), children![text(CONTROLS, 13.0, FAINT)]);
    commands.spawn((layer(JustifyContent::Center, AlignItems::End, px(6).all()), children![controls]));
}

fn fill_cards(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    hover: Res<Hover>,
    mut cards: Query<(&Card, &mut Node, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) {
    for (card, mut node, children) in &mut cards {
        let words = match (card, selection.0.as_slice(), hover.flag) {
            _ if view.outcome.is_some() => None,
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
            (Card::Hovered, ..) => hover.ground.and_then(|at| describe_ground(&battle, at)),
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

fn describe_flag(battle: &Battle, view: &BattleView, flag: &FlagView) -> Words {
    let unit = &battle.catalog.units[flag.unit];
    let name = |id| &battle.catalog.units[view.flag(id).unit].name;
    let doing = match (flag.activity, flag.orders.first().filter(|_| battle.is_players(flag.army))) {
        (Activity::Fighting { foe }, _) => format!("Fighting {}", name(foe)),
        (Activity::Shooting { target, .. }, _) => format!("Shooting at {}", name(target)),
        (_, Some(Order::Attack { target })) => format!("Attacking {}", name(*target)),
        (Activity::Marching, _) | (_, Some(_)) => "Marching".to_owned(),
        (Activity::Holding, None) => "Holding".to_owned(),
    };
    let ground = &battle.catalog.terrain[flag.ground].name;
    let body = format!(
        "{} of {} soldiers\n{doing}  ·  {ground}\n{}",
        flag.living(),
        flag.health.full_strength,
        unit.description
    );
    Words {
        title: format!("{}  ·  {}", unit.name, battle.army(flag.army).name),
        colour: legible(battle.colour_of(flag.army)),
        body: body.trim_end().to_owned(),
    }
}

/// Only ground that there is something to say about.
fn describe_ground(battle: &Battle, at: Vec2) -> Option<Words> {
    let terrain = &battle.catalog.terrain[battle.field.terrain_at(at)];
    let notable = battle.battlefield().contains(at) && !terrain.description.is_empty();
    notable.then(|| Words { title: terrain.name.clone(), colour: ACCENT, body: terrain.description.clone() })
}
