//! The strip at the top: the speeds, the balance of power and the clock.

use bevy::prelude::*;

use super::{BuildHud, HudSlots, strip_tray};
use crate::{
    battle::{ArmyId, Battle, BattleView},
    client::{
        describe::DOT,
        render::{Badge, Badges, Glyph},
        state::{FrameStep, OpenBattleMenu, SPEEDS, play_at},
        widgets::{
            ACCENT, FAINT, INK, Look, OnPress, TROUGH, caption, column, legible, minutes_and_seconds, rewrite, row,
            show, small_button,
        },
    },
};

const BADGE: f32 = 16.0;
const LONGEST_NAME: usize = 12;
/// A side leads once it has this share of all the health on the field.
const LEADING: f64 = 0.54;

/// With no speed, it pauses.
#[derive(Component)]
struct SpeedButton(Option<f32>);

/// An army's badge, its number of soldiers, or its part of the bar.
#[derive(Component)]
struct Strength(ArmyId);

#[derive(Component)]
struct ClockLabel;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_balance);
    app.add_systems(Update, (show_strengths, show_clock, show_speed).in_set(FrameStep::Draw));
}

fn spawn_balance(battle: Res<Battle>, slots: Res<HudSlots>, mut commands: Commands) {
    let mut armies: Vec<_> = battle.armies().collect();
    armies.sort_by_key(|army| battle.is_foe(*army));
    let side = |strip: &mut ChildSpawnerCommands, is_foe: bool| {
        let flex_direction = if is_foe { FlexDirection::RowReverse } else { FlexDirection::Row };
        let node = Node { min_width: px(104), padding: px(3).horizontal(), flex_direction, ..row(4.0) };
        strip.spawn(node).with_children(|side| {
            for &army in armies.iter().filter(|army| battle.is_foe(**army) == is_foe) {
                side.spawn((
                    Strength(army),
                    ImageNode::default(),
                    Node { width: px(BADGE), height: px(BADGE), ..default() },
                ));
                let size = if armies.len() > 4 { 11.0 } else { 14.0 };
                side.spawn((Strength(army), caption("", size, legible(battle.colour_of(army)))));
            }
        });
    };
    commands.spawn((Name::new("Status bar"), strip_tray(4.0), ChildOf(slots.balance))).with_children(|strip| {
        side(strip, false);
        let width = px(if armies.len() > 4 { 160 } else { 200 });
        strip.spawn(Node { width, align_items: AlignItems::Center, ..column(0.0) }).with_children(|middle| {
            middle.spawn((ClockLabel, caption("", 12.0, FAINT)));
            let trough = Node { width: percent(100), height: px(8), ..default() };
            middle.spawn((trough, BackgroundColor(TROUGH))).with_children(|bar| {
                for &army in &armies {
                    bar.spawn((Strength(army), Node::default(), BackgroundColor(battle.colour_of(army))));
                }
                let even = Node {
                    position_type: PositionType::Absolute,
                    left: percent(50),
                    width: px(1),
                    height: px(8),
                    ..default()
                };
                bar.spawn((even, BackgroundColor(INK)));
            });
        });
        side(strip, true);
    });
}

pub(super) fn spawn_buttons(slots: Res<HudSlots>, mut commands: Commands) {
    commands.spawn((strip_tray(2.0), ChildOf(slots.speeds))).with_children(|row| {
        row.spawn((SpeedButton(None), small_button("Pause", Look::Plain, OnPress::edit(Time::<Virtual>::toggle))));
        for (speed, words) in SPEEDS {
            let press = OnPress::edit(move |time: &mut Time<Virtual>| play_at(time, speed));
            row.spawn((SpeedButton(Some(speed)), small_button(words, Look::Plain, press)));
        }
    });
    let menu = small_button("Menu", Look::Plain, OnPress::new(|world| world.trigger(OpenBattleMenu)));
    commands.spawn((strip_tray(0.0), ChildOf(slots.menu), children![menu]));
}

fn show_speed(time: Res<Time<Virtual>>, mut buttons: Query<(&SpeedButton, &mut Look)>) {
    for (button, mut look) in &mut buttons {
        look.set_if_neq(Look::chosen_if(button.0.map_or(time.is_paused(), |speed| speed == time.relative_speed())));
    }
}

fn show_strengths(
    (battle, view): (Res<Battle>, Res<BattleView>),
    mut badges: Badges,
    mut parts: Query<(&Strength, &mut Node, Option<&mut Text>, Option<&mut ImageNode>)>,
) {
    if parts.is_empty() {
        return;
    }
    let mut totals = vec![(0, 0.0); battle.armies().count()];
    // Routers are no part of the balance.
    for flag in view.living_flags().filter(|flag| flag.stands()) {
        totals[flag.army.index()].0 += flag.living();
        totals[flag.army.index()].1 += flag.health.pool;
    }
    let all: f64 = totals.iter().map(|(_, health)| health).sum();
    let is_known: Vec<_> = battle.armies().map(|army| view.knows_of(&battle, army)).collect();
    let known = is_known.iter().filter(|is_known| **is_known).count();
    for (&Strength(army), mut node, words, picture) in &mut parts {
        show(&mut node, is_known[army.index()]);
        let (soldiers, health) = totals[army.index()];
        if let Some(mut words) = words {
            let name = if known > 2 { String::new() } else { short_name(&battle, army) };
            rewrite(&mut words, format!("{name}  {soldiers}").trim());
        } else if let Some(picture) = picture {
            badges.show(picture, Badge::of_army(&battle, army, Glyph::Blank), BADGE);
        } else {
            node.map_unchanged(|node| &mut node.width)
                .set_if_neq(percent((health / all.max(1e-9) * 200.0).round() / 2.0));
        }
    }
}

fn short_name(battle: &Battle, army: ArmyId) -> String {
    shortened(&battle.army(army).name)
}

fn shortened(name: &str) -> String {
    let mut name = name.trim_start_matches("The ");
    while name.chars().count() > LONGEST_NAME
        && let Some((start, _)) = name.rsplit_once(' ')
    {
        name = start.trim_end_matches(" the");
    }
    name.chars().take(LONGEST_NAME).collect()
}

/// What the bar shows, since the numbers of soldiers beside it may say otherwise.
fn leader(battle: &Battle, view: &BattleView) -> String {
    let mut healths = vec![0.0; battle.armies().count()];
    view.living_flags().filter(|flag| flag.stands()).for_each(|flag| healths[flag.side.0.index()] += flag.health.pool);
    let all: f64 = healths.iter().sum();
    let ahead = battle.armies().find(|army| healths[army.index()] > LEADING * all);
    ahead.map_or("even".into(), |army| format!("{} stronger", shortened(battle.side_name(army))))
}

fn show_clock(
    battle: Res<Battle>,
    view: Res<BattleView>,
    time: Res<Time<Virtual>>,
    clock: Single<(&mut Text, &mut TextColor), With<ClockLabel>>,
) {
    let (mut words, mut colour) = clock.into_inner();
    rewrite(
        &mut words,
        &format!(
            "{} of {}{DOT}{}",
            minutes_and_seconds(view.seconds),
            minutes_and_seconds(battle.scenario().time_limit),
            leader(&battle, &view)
        ),
    );
    colour.set_if_neq(TextColor(if time.is_paused() { ACCENT } else { FAINT }));
}
