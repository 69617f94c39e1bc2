//! A card for each of the player's Flags that is in no division.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{Dock, tags::tags};
use crate::{
    battle::{Battle, BattleView, FlagId, FlagView},
    client::{
        actions::{ControlGroups, SelectedFlags},
        describe::describe_flag,
        input::FlagClicked,
        render::Portraits,
        widgets::{
            ACCENT, BAD, GOOD, INK, Look, OnPress, PAPER, Panel, TROUGH, Tooltip, caption, column, fill, frame,
            nameplate, rewrite, row, show,
        },
    },
};

/// More would be too narrow to read. A larger army shows the cards round its first selected Flag.
const MOST_CARDS: usize = 24;
const STEEL: Color = Color::srgb(0.55, 0.72, 1.0);
/// What each bar shows, and its height.
const BARS: [(&str, f32); 5] =
    [("health", 5.0), ("morale", 3.0), ("stamina", 3.0), ("ammunition", 3.0), ("cooldown", 3.0)];

#[derive(Component)]
pub(super) struct Card {
    slot: usize,
    flag: Option<FlagId>,
    portrait: Entity,
    /// Its name, soldiers, control groups and state.
    words: [Entity; 4],
    bars: [Entity; BARS.len()],
}

/// The panel that holds the cards.
#[derive(Component)]
pub(super) struct CardRow;

pub(super) fn spawn(battle: Res<Battle>, dock: Single<Entity, With<Dock>>, mut commands: Commands) {
    if !battle.is_players(battle.home_army()) {
        return;
    }
    let node =
        Node { max_width: percent(100), padding: px(4).all(), border_radius: BorderRadius::all(px(6)), ..row(3.0) };
    let card_row = commands.spawn((CardRow, Panel, node, BackgroundColor(PAPER), ChildOf(*dock))).id();
    for slot in 0..MOST_CARDS {
        let pinned = |edit: fn(&mut Node)| {
            let mut node = Node { position_type: PositionType::Absolute, ..default() };
            edit(&mut node);
            node
        };
        let portrait = commands
            .spawn((ImageNode::default(), Node { height: px(50), width: px(62), flex_shrink: 0.0, ..default() }))
            .id();
        let words = [
            (11.0, Node::default()),
            (14.0, pinned(|node| (node.right, node.top) = (px(3), px(46)))),
            (13.0, pinned(|node| (node.left, node.top) = (px(3), px(14)))),
            (11.0, pinned(|node| node.top = px(31))),
        ]
        .map(|(size, node)| commands.spawn((caption("", size, INK), node)).id());
        commands.entity(words[3]).insert(BackgroundColor(PAPER));
        let bars = BARS.map(|_| commands.spawn((Node::default(), BackgroundColor(INK))).id());
        let card = commands.spawn(ChildOf(card_row)).id();
        let press = OnPress::new(move |world| {
            let flag = world.get::<Card>(card).and_then(|card| card.flag);
            world.trigger(FlagClicked { flag, is_by_card: true });
        });
        let node = Node {
            width: px(76),
            min_width: px(0),
            align_items: AlignItems::Center,
            overflow: Overflow::clip(),
            display: Display::None,
            ..column(1.0)
        };
        commands.entity(card).insert((
            Card { slot, flag: None, portrait, words, bars },
            Name::new(format!("Card {}", slot + 1)),
            Tooltip::default(),
            frame(node, Look::Plain, press),
        ));
        let name = commands.spawn(nameplate()).add_child(words[0]).id();
        commands.entity(card).add_children(&[name, portrait]).add_children(&words[1..]);
        for (bar, (_, height)) in bars.into_iter().zip(BARS) {
            let trough = Node { width: percent(100), height: px(height), ..default() };
            commands.spawn((trough, BackgroundColor(TROUGH.darker(0.02)), ChildOf(card))).add_child(bar);
        }
    }
}

/// How full each bar is, where the Flag has such a thing, and its colour.
fn gauges(battle: &Battle, view: &BattleView, flag: &FlagView) -> [(Option<f64>, Color); BARS.len()] {
    let (unit, rules) = (&battle.catalog.units[flag.unit], battle.rules());
    let quiver = flag.cooldowns.0.iter().find_map(|timer| timer.ammo.zip(battle.attack(timer.attack).ammo));
    let abilities = unit.abilities.iter().map(|id| &battle.catalog.abilities[*id]).zip(&flag.abilities.readiness);
    let ability = abilities
        .filter(|(ability, _)| !ability.aura)
        .map(|(ability, now)| (now.cooled - view.tick as f64) * rules.tick / ability.cooldown);
    let attack = flag.cooldowns.0.iter().map(|timer| timer.remaining / battle.attack(timer.attack).cooldown);
    [
        (Some(flag.health.pool / flag.health.full()), battle.colour_of(flag.army)),
        (
            rules.morale.as_ref().map(|_| flag.morale.value / unit.morale.max(1.0)),
            if flag.morale.state.is_steady() { INK } else { BAD },
        ),
        (rules.fatigue.as_ref().map(|_| flag.stamina), GOOD),
        (quiver.map(|(left, most)| f64::from(left) / f64::from(most.max(1))), ACCENT),
        (ability.reduce(f64::max).or(attack.reduce(f64::max)).map(|left| 1.0 - left), STEEL),
    ]
}

pub(super) fn fill_cards(
    selected: SelectedFlags,
    groups: Res<ControlGroups>,
    mut portraits: Portraits,
    mut card_row: Single<&mut Node, (With<CardRow>, Without<Card>)>,
    mut cards: Query<(&mut Card, &mut Node, &mut Look, &mut Tooltip, &Hovered)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), (Without<Card>, Without<CardRow>)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
    mut pictures: Query<&mut ImageNode>,
) {
    let SelectedFlags { battle, view, selection } = &selected;
    // A division's Flags have cards only while they are selected apart from it.
    let has_card = |flag: &&FlagView| battle.is_players(flag.army) && flag.division.is_none();
    let mut own: Vec<_> = view.living_flags().filter(has_card).collect();
    let own_flags = selected.own_flags();
    if own_flags.divisions().is_empty() {
        own.extend(own_flags.flags.iter().filter(|flag| flag.division.is_some()));
    }
    show(&mut card_row, !own.is_empty());
    let first_selected = own.iter().position(|flag| selection.0.contains(&flag.id)).unwrap_or(0);
    let own = &own[first_selected / MOST_CARDS * MOST_CARDS..];
    for (mut card, mut node, mut look, mut tip, hovered) in &mut cards {
        let flag = own.get(card.slot).copied();
        card.flag = flag.map(|flag| flag.id);
        show(&mut node, flag.is_some());
        let Some(flag) = flag else { continue };
        look.set_if_neq(Look::chosen_if(selection.0.contains(&flag.id)));
        if let Ok(picture) = pictures.get_mut(card.portrait) {
            picture.map_unchanged(|picture| &mut picture.image).set_if_neq(portraits.of(
                &battle.catalog,
                &battle.catalog.units[flag.unit],
                battle.colour_of(flag.army),
            ));
        }
        let state = tags(battle, flag).next().unwrap_or(("", INK));
        let words = [
            (battle.catalog.units[flag.unit].name.clone(), INK),
            (flag.living().to_string(), INK),
            (groups.numbers_of(flag.id).map(|number| number.to_string()).collect::<Vec<_>>().join(","), ACCENT),
            (state.0.into(), state.1),
        ];
        for (entity, (words, colour)) in card.words.into_iter().zip(words) {
            if let Ok((mut text, mut ink)) = texts.get_mut(entity) {
                rewrite(&mut text, &words);
                ink.set_if_neq(TextColor(colour));
            }
        }
        let gauges = gauges(battle, view, flag);
        for (bar, (share, colour)) in card.bars.into_iter().zip(gauges) {
            if let Ok((bar, mut paint)) = bars.get_mut(bar) {
                fill(bar, share.unwrap_or(0.0));
                paint.set_if_neq(BackgroundColor(colour));
            }
        }
        if hovered.get() {
            let shown = BARS.iter().zip(gauges).filter(|(_, (share, _))| share.is_some()).map(|((name, _), _)| *name);
            let (Tooltip { title, body }, unit) = (describe_flag(battle, view, flag), &battle.catalog.units[flag.unit]);
            *tip = Tooltip::new(
                title,
                format!("{body}\n{}\nBars: {}.", unit.description, shown.collect::<Vec<_>>().join(", ")),
            );
        }
    }
}
