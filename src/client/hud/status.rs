//! The bar at the top: each army's strength, the clock, and how near each goal is.

use bevy::prelude::*;

use super::theme::{ACCENT, FAINT, TROUGH, layer, legible, minutes_and_seconds, panel, rewrite, row, text};
use crate::{
    battle::{ArmyId, Battle, BattleView},
    data::Goal,
};

#[derive(Component)]
struct Strength(ArmyId);

#[derive(Component)]
struct Clock;

/// Counts through the view's goals.
#[derive(Component)]
struct GoalLine(usize);

/// More would crowd the screen.
const MOST_GOALS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_status).add_systems(Update, (show_strengths, show_clock, show_goals));
}

fn spawn_status(battle: Res<Battle>, view: Res<BattleView>, mut commands: Commands) {
    let armies = || battle.armies();
    let line = |index: usize| (GoalLine(index), text("", 14.0, legible(battle.colour_of(view.goals[index].army))));
    let goals: Vec<_> = (0..view.goals.len().min(MOST_GOALS)).map(line).collect();
    let names: Vec<_> =
        armies().map(|army| (Strength(army), text("", 16.0, legible(battle.colour_of(army))))).collect();
    let shares: Vec<_> =
        armies().map(|army| (Strength(army), Node::default(), BackgroundColor(battle.colour_of(army)))).collect();
    let names_row = Node { justify_content: JustifyContent::SpaceBetween, flex_wrap: FlexWrap::Wrap, ..row(16.0) };
    commands.spawn((
        layer(JustifyContent::Center, AlignItems::Start, px(10).all()),
        children![(
            panel(Node { width: px(340), row_gap: px(4), ..default() }),
            children![
                (names_row, Children::spawn(SpawnIter(names.into_iter()))),
                (
                    Node { height: px(7), column_gap: px(2), ..default() },
                    BackgroundColor(TROUGH),
                    Children::spawn(SpawnIter(shares.into_iter()))
                ),
                (Clock, text("", 14.0, FAINT), TextLayout { justify: Justify::Center, ..default() }),
                (
                    Node { flex_direction: FlexDirection::Column, align_items: AlignItems::Center, ..default() },
                    Children::spawn(SpawnIter(goals.into_iter()))
                ),
            ],
        )],
    ));
}

fn show_strengths(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut names: Query<(&Strength, &mut Text)>,
    mut shares: Query<(&Strength, &mut Node), Without<Text>>,
) {
    let flags = |army| view.living_flags().filter(move |flag| flag.army == army);
    for (&Strength(army), mut name) in &mut names {
        rewrite(
            &mut name,
            &format!("{}  {}", battle.army(army).name, flags(army).map(|flag| flag.living()).sum::<u32>()),
        );
    }
    let all: f64 = view.living_flags().map(|flag| flag.health.pool).sum();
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
    clock: Single<(&mut Text, &mut TextColor), With<Clock>>,
) {
    let pace = match time.relative_speed() {
        _ if time.is_paused() => "  ·  Paused".to_owned(),
        1.0 => String::new(),
        speed => format!("  ·  {speed}× speed"),
    };
    let (mut words, mut colour) = clock.into_inner();
    rewrite(
        &mut words,
        &format!(
            "{} of {}{pace}",
            minutes_and_seconds(view.seconds),
            minutes_and_seconds(battle.scenario().time_limit)
        ),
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
