//! A card for each of the player's Flags that is in no division.

use bevy::{picking::hover::Hovered, prelude::*};

use super::{
    HudSlots,
    card_order::{CardOrder, click_card, is_lost},
    layout::tray,
    tags::tags,
};
use crate::{
    battle::{Activity, Battle, BattleView, FlagView, NEVER, Presence, ScalingStage},
    client::{
        actions::{ControlGroups, SelectedFlags},
        describe::{describe_flag, fate_of},
        render::{Badge, Badges, Glyph, Portraits},
        widgets::{
            ACCENT, BAD, CardName, DIM, FAINT, GOOD, INK, Look, OnPress, PAPER, TROUGH, Tooltip, bound, bound_caption,
            caption, column, fill, frame, minutes_and_seconds, nameplate, rewrite, row, show,
        },
    },
    defs::StateTag,
    narration::flag_title,
};

const WIDEST: f32 = 84.0;
const GAP: f32 = 2.0;
const GLYPH: f32 = 14.0;
const STEEL: Color = Color::srgb(0.55, 0.72, 1.0);
/// What each bar shows, and its height.
const BARS: [(&str, f32); 5] =
    [("health", 4.0), ("morale", 2.0), ("stamina", 2.0), ("ammunition", 2.0), ("cooldown", 2.0)];

#[derive(Component)]
pub(super) struct Card {
    slot: usize,
    portrait: Entity,
    glyph: Entity,
    /// Its name, soldiers, control groups, state and what it is doing.
    words: [Entity; 5],
    bars: [Entity; BARS.len()],
}

pub(super) fn spawn(
    (battle, view, slots, scale): (Res<Battle>, Res<BattleView>, Res<HudSlots>, Res<UiScale>),
    window: Single<&Window>,
    mut commands: Commands,
) {
    let order = CardOrder::new(&battle, &view);
    let first_shown = order.at_start.min(order.on_a_page);
    let cards = order.on_a_page;
    commands.insert_resource(order);
    // The first cards are in the middle, as far as that leaves room for later ones. Widths are shares of the window's.
    let room = window.width() / scale.0;
    let share = ((WIDEST + GAP) / room).min(0.96 / cards as f32);
    let left = ((1.0 - share * first_shown as f32) / 2.0).min(0.96 - share * cards as f32);
    let node = Node {
        align_self: AlignSelf::Start,
        margin: percent(left * 100.0).left(),
        align_items: AlignItems::Stretch,
        ..row(0.0)
    };
    let card_row = commands.spawn((tray(node), ChildOf(slots.dock))).id();
    for slot in 0..cards {
        let card = spawn_card(&mut commands, slot, share);
        commands.entity(card_row).add_child(card);
    }

    let turn = OnPress::edit(|order: &mut CardOrder| order.page = (order.page + 1) % order.pages());
    let pages = bound_caption(13.0, |world| {
        let order = world.resource::<CardOrder>();
        (format!("{}\nof\n{}", order.page + 1, order.pages()), INK)
    });
    let if_needed = bound(|world| Node {
        display: if world.resource::<CardOrder>().pages() > 1 { Display::Flex } else { Display::None },
        ..default()
    });
    let button = frame(Node { padding: px(6).all(), margin: px(GAP).all(), ..row(0.0) }, Look::Plain, turn);
    commands.spawn((
        Node::default(),
        if_needed,
        ChildOf(card_row),
        children![(Name::new("More cards"), button, children![pages])],
    ));
}

/// `share` is of the window's width.
fn spawn_card(commands: &mut Commands, slot: usize, share: f32) -> Entity {
    let pinned = |edit: fn(&mut Node)| {
        let mut node = Node { position_type: PositionType::Absolute, ..default() };
        edit(&mut node);
        node
    };
    let mut picture = |size: Vec2| {
        commands
            .spawn((
                ImageNode::default(),
                Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() },
            ))
            .id()
    };
    let [portrait, glyph] = [Vec2::new(52.0, 42.0), Vec2::splat(GLYPH)].map(&mut picture);
    let words = [
        (11.0, Node::default()),
        (14.0, pinned(|node| (node.right, node.top) = (px(2), px(39)))),
        (13.0, pinned(|node| (node.left, node.top) = (px(3), px(14)))),
        (11.0, pinned(|node| node.top = px(26))),
        (11.0, Node::default()),
    ]
    .map(|(size, node)| commands.spawn((caption("", size, INK), node)).id());
    commands.entity(words[0]).insert(CardName::default());
    commands.entity(words[1]).insert(TextShadow { offset: Vec2::ONE, color: PAPER });
    commands.entity(words[3]).insert(BackgroundColor(PAPER));
    let bars = BARS.map(|_| commands.spawn((Node::default(), BackgroundColor(INK))).id());
    let name = commands.spawn(nameplate()).add_child(words[0]).id();
    let doing = Node { height: px(GLYPH), align_items: AlignItems::Center, column_gap: px(2), ..nameplate() };
    let doing = commands.spawn(doing).add_children(&[glyph, words[4]]).id();

    let press = OnPress::new(move |world| _ = world.run_system_cached_with(click_card, slot));
    let node = Node {
        width: vw(share * 100.0 - 0.15),
        margin: UiRect::axes(vw(0.075), px(GAP)),
        align_items: AlignItems::Center,
        overflow: Overflow::clip(),
        display: Display::None,
        ..column(0.0)
    };
    let mut card = commands.spawn((
        Card { slot, portrait, glyph, words, bars },
        Name::new(format!("Card {}", slot + 1)),
        Tooltip::default(),
        frame(node, Look::Plain, press),
    ));
    card.add_children(&[name, portrait]).add_children(&words[1..4]).add_child(doing).with_children(|card| {
        for (bar, (_, height)) in bars.into_iter().zip(BARS) {
            let trough = Node { width: percent(100), height: px(height), margin: px(1).top(), ..default() };
            card.spawn((trough, BackgroundColor(TROUGH.darker(0.02)))).add_child(bar);
        }
    });
    card.id()
}

fn activity_of(battle: &Battle, view: &BattleView, flag: &FlagView) -> (Option<Glyph>, String, Color) {
    let (glyph, words, colour) = match flag.activity {
        _ if matches!(flag.presence, Presence::Coming { tick: NEVER.. }) => return (None, "Held back".into(), ACCENT),
        _ if let Presence::Coming { tick } = flag.presence => {
            let seconds = (battle.seconds_at(tick) - view.seconds).max(0.0).ceil();
            return (None, format!("in {}", minutes_and_seconds(seconds)), ACCENT);
        }
        _ if is_lost(flag) => return (None, fate_of(flag).into(), DIM),
        _ if flag.is(StateTag::Routing) => (Glyph::Routing, "Fleeing", BAD),
        _ if flag.is(StateTag::Engaged) => (Glyph::Melee, "Melee", BAD),
        Activity::Fighting { .. } => (Glyph::Melee, "Melee", BAD),
        Activity::Breaching { .. } => (Glyph::Melee, "Battering", ACCENT),
        Activity::Climbing => (Glyph::Marching, "Climbing", ACCENT),
        Activity::Holding if flag.climb.is(ScalingStage::Docked) => (Glyph::Idle, "Docked", GOOD),
        Activity::Shooting { .. } => (Glyph::Shooting, "Shooting", ACCENT),
        Activity::Marching | Activity::Evading if flag.is(StateTag::Airborne) => (Glyph::Marching, "Flying", GOOD),
        Activity::Marching | Activity::Evading | Activity::Waiting => (Glyph::Marching, "Marching", GOOD),
        Activity::Holding => (Glyph::Idle, "Idle", FAINT),
    };
    (Some(glyph), words.into(), colour)
}

/// How full each bar is, where the Flag has such a thing, and its colour.
fn gauges(battle: &Battle, view: &BattleView, flag: &FlagView) -> [(Option<f64>, Color); BARS.len()] {
    let (unit, rules) = (&battle.catalog.units[flag.unit], battle.rules());
    let quiver = flag.cooldowns.0.iter().find_map(|timer| timer.ammo.zip(battle.attack(timer.attack).ammo));
    let abilities =
        unit.own_abilities().map(|(slot, id)| (&battle.catalog.abilities[id], &flag.abilities.readiness[slot]));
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
    mut painters: ParamSet<(Portraits, Badges)>,
    mut order: ResMut<CardOrder>,
    mut cards: Query<(&Card, &mut Node, &mut Look, &mut Tooltip, &Hovered)>,
    mut bars: Query<(&mut Node, &mut BackgroundColor), Without<Card>>,
    mut texts: Query<(&mut Text, &mut TextColor, Option<&mut CardName>)>,
    mut pictures: Query<&mut ImageNode>,
) {
    let SelectedFlags { battle, view, selection } = &selected;
    order.follow(battle, view);
    for (card, mut node, mut look, mut tip, hovered) in &mut cards {
        let flag = order.flag_on(card.slot).map(|id| view.flag(id));
        show(&mut node, flag.is_some());
        let Some(flag) = flag else { continue };
        let is_here = flag.is_alive();
        look.set_if_neq(Look::chosen_if(selection.0.contains(&flag.id)).only_if(is_here));
        if let Ok(mut picture) = pictures.get_mut(card.portrait) {
            let colour = if is_here { battle.colour_of(flag.army) } else { DIM };
            let portrait = painters.p0().of(&battle.catalog, &battle.catalog.units[flag.unit], colour);
            picture.reborrow().map_unchanged(|picture| &mut picture.image).set_if_neq(portrait);
            picture.map_unchanged(|picture| &mut picture.color).set_if_neq(Color::WHITE.with_alpha(if is_here {
                1.0
            } else {
                0.2
            }));
        }
        let (glyph, doing, tone) = activity_of(battle, view, flag);
        if let (Ok(picture), Ok((mut node, _))) = (pictures.get_mut(card.glyph), bars.get_mut(card.glyph)) {
            show(&mut node, glyph.is_some());
            let colour = tone.to_srgba().to_u8_array_no_alpha();
            painters.p1().show(
                picture,
                Badge { outline: 0, colour, is_foe: true, glyph: glyph.unwrap_or(Glyph::Blank) },
                GLYPH,
            );
        }
        let state = tags(battle, flag).find(|_| is_here && flag.stands()).unwrap_or(("", INK));
        let words = [
            (flag_title(battle, view, flag), if is_here { INK } else { DIM }),
            (if is_here { flag.living().to_string() } else { String::new() }, INK),
            (groups.numbers_of(flag.id).map(|number| number.to_string()).collect::<Vec<_>>().join(","), ACCENT),
            (state.0.into(), state.1),
            (doing, tone),
        ];
        for (entity, (words, colour)) in card.words.into_iter().zip(words) {
            if let Ok((mut text, mut ink, name)) = texts.get_mut(entity) {
                match name {
                    Some(mut name) => name.rename(&words),
                    None => rewrite(&mut text, &words),
                }
                ink.set_if_neq(TextColor(colour));
            }
        }
        let gauges = gauges(battle, view, flag);
        for (bar, (share, colour)) in card.bars.into_iter().zip(gauges) {
            if let Ok((bar, mut paint)) = bars.get_mut(bar) {
                fill(bar, if is_here { share.unwrap_or(0.0) } else { 0.0 });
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
