//! How near each goal is, and how long until a relief comes.

use bevy::prelude::*;

use super::{BuildHud, HudSlots, side_tray};
use crate::{
    battle::{ArmyId, Battle, BattleView, FlagView, GoalProgress, NEVER, Presence},
    client::{
        state::FrameStep,
        widgets::{column, legible, minutes_and_seconds, rewrite, show, text},
    },
    defs::Goal,
    narration::{flag_title, in_a_sentence},
};

/// More would crowd the screen.
const MOST_GOALS: usize = 8;

#[derive(Component)]
struct GoalPanel;

#[derive(Component, Clone, Copy)]
enum GoalLine {
    /// Counts through the view's goals.
    Goal(usize),
    Relief(ArmyId),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildHud, spawn_goals).add_systems(Update, show_goals.in_set(FrameStep::Draw));
}

fn spawn_goals(battle: Res<Battle>, view: Res<BattleView>, slots: Res<HudSlots>, mut commands: Commands) {
    let mut goals: Vec<_> =
        view.goals.iter().enumerate().map(|(index, goal)| (GoalLine::Goal(index), goal.army)).collect();
    goals.sort_by_key(|(_, army)| battle.is_foe(*army));
    let goals = goals.into_iter().take(MOST_GOALS);
    commands.spawn((GoalPanel, side_tray(column(0.0)), ChildOf(slots.goals))).with_children(|panel| {
        for (line, army) in goals.chain(battle.armies().map(|army| (GoalLine::Relief(army), army))) {
            panel.spawn((line, text("", 13.0, legible(battle.colour_of(army)))));
        }
    });
}

fn describe_goal(battle: &Battle, view: &BattleView, index: usize) -> String {
    let progress = &view.goals[index];
    let left = |seconds: f64| minutes_and_seconds((seconds * (1.0 - progress.share)).ceil());
    let goal = match progress.goal {
        Goal::Hold { seconds, .. } if progress.held => format!("must keep the point: {} to go", left(seconds)),
        Goal::Hold { seconds, .. } => format!("must hold the point for {}", left(seconds)),
        Goal::Survive { seconds } if view.seconds >= seconds && view.outcome.is_none() => {
            "must bring a Flag to where the army began".into()
        }
        Goal::Survive { seconds } => format!("must hold out for {}", left(seconds)),
        Goal::Slay { flag } => describe_slaying(battle, view, progress, view.flag(flag)),
        Goal::Escort { flag, to, radius } => {
            let flag = view.flag(flag);
            let title = flag_title(battle, view, flag);
            match flag.presence {
                Presence::Present | Presence::Fled if !flag.is_alive() => format!("lost {title}"),
                Presence::Present if view.shows(battle, flag) => {
                    let metres = (flag.footprint.distance_to(to) - radius).max(0.0).ceil();
                    format!("must bring {title} to safety: {metres} m to go")
                }
                _ => format!("must bring {title} to safety"),
            }
        }
        Goal::Rout { share } => {
            format!("must break {:.0}% of the enemy: {:.0}% so far", share * 100.0, progress.share * share * 100.0)
        }
    };
    format!("{} {goal}", battle.army(progress.army).name)
}

fn describe_slaying(battle: &Battle, view: &BattleView, progress: &GoalProgress, flag: &FlagView) -> String {
    let title = flag_title(battle, view, flag);
    match flag.presence {
        _ if progress.share >= 1.0 => format!("slew {title}"),
        Presence::Fled => format!("let {title} get away"),
        Presence::Present if view.shows(battle, flag) => {
            format!("can win by slaying {title}: {} left to kill", flag.living())
        }
        _ => format!("can win by slaying {title}"),
    }
}

/// An enemy's is his secret.
fn describe_relief(battle: &Battle, view: &BattleView, army: ArmyId) -> Option<String> {
    if view.outcome.is_some() || !view.knows_of(battle, army) || (battle.is_foe(army) && !view.shows_all(battle)) {
        return None;
    }
    let due = view.flags.iter().filter_map(|flag| match flag.presence {
        Presence::Coming { tick } if flag.army == army && tick < NEVER => Some(tick),
        _ => None,
    });
    let seconds = (battle.seconds_at(due.min()?) - view.seconds).max(0.0).ceil();
    Some(format!("A relief comes for {} in {}", in_a_sentence(&battle.army(army).name), minutes_and_seconds(seconds)))
}

fn show_goals(
    (battle, view): (Res<Battle>, Res<BattleView>),
    mut panel: Single<&mut Node, With<GoalPanel>>,
    mut lines: Query<(&GoalLine, &mut Text, &mut Node), Without<GoalPanel>>,
) {
    let mut has_any = false;
    for (line, mut text, mut node) in &mut lines {
        let words = match *line {
            GoalLine::Goal(index) => {
                view.knows_of(&battle, view.goals[index].army).then(|| describe_goal(&battle, &view, index))
            }
            GoalLine::Relief(army) => describe_relief(&battle, &view, army),
        };
        has_any |= words.is_some();
        show(&mut node, words.is_some());
        rewrite(&mut text, &words.unwrap_or_default());
    }
    show(&mut panel, has_any);
}
