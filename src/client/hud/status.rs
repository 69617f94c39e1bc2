//! The bar at the top: the balance of power, the clock, the speeds, and how near each goal is.

use bevy::prelude::*;

use super::{BuildHud, Hud};
use crate::{
    battle::{ArmyId, Battle, BattleView},
    client::{
        state::{OpenBattleMenu, SPEEDS},
        widgets::{
            ACCENT, FAINT, Look, OnPress, TROUGH, layer, legible, minutes_and_seconds, panel, rewrite, small_button,
            spread, text,
        },
    },
    defs::Goal,
};

#[derive(Component)]
pub(in crate::client) struct StatusBar;

/// With no speed, it pauses.
#[derive(Component)]
struct SpeedButton(Option<f32>);

#[derive(Component)]
struct Strength(ArmyId);

#[derive(Component)]
struct ClockLabel;

/// Counts through the view's goals.
#[derive(Component)]
struct GoalLine(usize);

/// More would crowd the screen.
const MOST_GOALS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_status).add_systems(Update, (show_strengths, show_clock, show_speed, show_goals));
}

pub(super) fn spawn_status(battle: Res<Battle>, view: Res<BattleView>, mut commands: Commands) {
    let armies = || battle.armies();
    let line = |index: usize| (GoalLine(index), text("", 14.0, legible(battle.colour_of(view.goals[index].army))));
    let goals: Vec<_> = (0..view.goals.len().min(MOST_GOALS)).map(line).collect();
    let [names, foes] = [false, true].map(|is_foe| {
        let armies = armies().filter(|army| battle.is_foe(*army) == is_foe);
        armies.map(|army| (Strength(army), text("", 16.0, legible(battle.colour_of(army))))).collect::<Vec<_>>()
    });
    let mut by_side: Vec<_> = armies().collect();
    by_side.sort_by_key(|army| battle.is_foe(*army));
    let shares: Vec<_> = by_side
        .into_iter()
        .map(|army| (Strength(army), Node::default(), BackgroundColor(battle.colour_of(army))))
        .collect();
    let names_row = Node { flex_wrap: FlexWrap::Wrap, ..spread(16.0) };
    commands.spawn((
        Hud,
        layer(JustifyContent::Center, AlignItems::Start, px(8).all()),
        children![(
            (StatusBar, Name::new("Status bar")),
            panel(Node { width: px(380), row_gap: px(3), ..default() }),
            children![
                (
                    names_row,
                    Children::spawn((
                        SpawnIter(names.into_iter()),
                        Spawn((ClockLabel, text("", 14.0, FAINT))),
                        SpawnIter(foes.into_iter())
                    ))
                ),
                (
                    Node { height: px(7), column_gap: px(2), ..default() },
                    BackgroundColor(TROUGH),
                    Children::spawn(SpawnIter(shares.into_iter()))
                ),
                (
                    Node { flex_direction: FlexDirection::Column, align_items: AlignItems::Center, ..default() },
                    Children::spawn(SpawnIter(goals.into_iter()))
                ),
            ],
        )],
    ));
}

pub(in crate::client) fn spawn_speeds(bar: Single<Entity, With<StatusBar>>, mut commands: Commands) {
    commands.spawn((spread(2.0), ChildOf(*bar))).with_children(|row| {
        row.spawn((SpeedButton(None), small_button("Pause", Look::Plain, OnPress::edit(Time::<Virtual>::toggle))));
        for (speed, words) in SPEEDS {
            let press = OnPress::edit(move |time: &mut Time<Virtual>| time.set_relative_speed(speed));
            row.spawn((SpeedButton(Some(speed)), small_button(words, Look::Plain, press)));
        }
        row.spawn(small_button("Menu", Look::Plain, OnPress::new(|world| world.trigger(OpenBattleMenu))));
    });
}

fn show_speed(time: Res<Time<Virtual>>, mut buttons: Query<(&SpeedButton, &mut Look)>) {
    for (button, mut look) in &mut buttons {
        look.set_if_neq(Look::chosen_if(button.0.map_or(time.is_paused(), |speed| speed == time.relative_speed())));
    }
}

fn show_strengths(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut names: Query<(&Strength, &mut Text)>,
    mut shares: Query<(&Strength, &mut Node), Without<Text>>,
) {
    // Routers are no part of the balance.
    let standing = || view.living_flags().filter(|flag| flag.stands());
    let flags = |army| standing().filter(move |flag| flag.army == army);
    for (&Strength(army), mut name) in &mut names {
        rewrite(
            &mut name,
            &format!("{}  {}", battle.army(army).name, flags(army).map(|flag| flag.living()).sum::<u32>()),
        );
    }
    let all: f64 = standing().map(|flag| flag.health.pool).sum();
    for (&Strength(army), mut node) in &mut shares {
        let own: f64 = flags(army).map(|flag| flag.health.pool).sum();
        let width = percent((own / all.max(1e-9) * 200.0).round() / 2.0);
        node.reborrow().map_unchanged(|node| &mut node.width).set_if_neq(width);
    }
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
        &format!("{} of {}", minutes_and_seconds(view.seconds), minutes_and_seconds(battle.scenario().time_limit)),
    );
    colour.set_if_neq(TextColor(if time.is_paused() { ACCENT } else { FAINT }));
}

fn show_goals(battle: Res<Battle>, view: Res<BattleView>, mut lines: Query<(&GoalLine, &mut Text)>) {
    for (line, mut words) in &mut lines {
        let progress = &view.goals[line.0];
        let left = |seconds: f64| minutes_and_seconds((seconds * (1.0 - progress.share)).ceil());
        let goal = match progress.goal {
            Goal::Hold { seconds, .. } if progress.held => format!("holds the point: {} to go", left(seconds)),
            Goal::Hold { seconds, .. } => format!("must hold the point for {}", left(seconds)),
            Goal::Survive { seconds } if view.seconds >= seconds && view.outcome.is_none() => {
                "must bring a Flag to where its army began".into()
            }
            Goal::Survive { seconds } => format!("must hold out for {}", left(seconds)),
            Goal::Rout { share } => format!(
                "has broken {:.0}% of the enemy, and needs {:.0}%",
                progress.share * share * 100.0,
                share * 100.0
            ),
        };
        rewrite(&mut words, &format!("{} {goal}", battle.army(progress.army).name));
    }
}
