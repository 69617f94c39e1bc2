//! The chart of the armies' strength over a battle.

use bevy::prelude::*;

use crate::{
    battle::{ArmyId, Battle, MoraleState},
    client::widgets::{FAINT, RAISED, TROUGH, legible, minutes_and_seconds, row, stroke, text},
    record::Track,
};

const SIZE: Vec2 = Vec2::new(290.0, 190.0);
const MOST_POINTS: usize = 60;

/// An enemy's line is dotted.
pub(super) fn chart(battle: &Battle, track: &Track, parent: &mut ChildSpawnerCommands) {
    let strengths = (0..=MOST_POINTS).map(|point| {
        let saved = &track.frames[point * (track.frames.len() - 1) / MOST_POINTS].saved;
        let standing = |army| {
            saved.flags.iter().filter(move |flag| flag.army == army && flag.morale_state != MoraleState::Routing)
        };
        let armies = battle.armies().map(|army| standing(army).map(|flag| flag.living()).sum::<u32>());
        (battle.seconds_at(saved.tick), armies.collect::<Vec<_>>())
    });
    let strengths: Vec<_> = strengths.collect();
    let (start, end) = (strengths[0].0, strengths[MOST_POINTS].0);
    let most = strengths.iter().flat_map(|(_, armies)| armies).copied().max().unwrap_or(0).max(1);
    parent.spawn(text(format!("Soldiers standing, from 0 to {most}"), 14.0, FAINT));
    let board = Node { width: px(SIZE.x), height: px(SIZE.y), ..default() };
    parent.spawn((board, BackgroundColor(TROUGH.darker(0.02)))).with_children(|board| {
        for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
            board.spawn((stroke(Vec2::Y * SIZE.y * level, SIZE * Vec2::new(1.0, level), 1.0), BackgroundColor(RAISED)));
        }
        for army in battle.armies() {
            let point = |index: usize| {
                let (time, armies) = &strengths[index];
                SIZE * Vec2::new(
                    ((time - start) / (end - start).max(1e-6)) as f32,
                    1.0 - armies[army.index()] as f32 / most as f32,
                )
            };
            (0..MOST_POINTS).for_each(|index| line(board, battle, army, point(index), point(index + 1)));
        }
    });
    let times = children![text(minutes_and_seconds(start), 13.0, FAINT), text(minutes_and_seconds(end), 13.0, FAINT)];
    parent.spawn((Node { justify_content: JustifyContent::SpaceBetween, ..default() }, times));
    parent
        .spawn(Node { flex_wrap: FlexWrap::Wrap, justify_content: JustifyContent::Center, ..row(8.0) })
        .with_children(|legend| {
            for army in battle.armies().take(8) {
                legend
                    .spawn(Node { width: px(26), height: px(2), ..default() })
                    .with_children(|key| line(key, battle, army, Vec2::Y, Vec2::new(26.0, 1.0)));
                legend.spawn(text(battle.army(army).name.clone(), 14.0, legible(battle.colour_of(army))));
            }
        });
}

fn line(board: &mut ChildSpawnerCommands, battle: &Battle, army: ArmyId, from: Vec2, to: Vec2) {
    let colour = BackgroundColor(legible(battle.colour_of(army)));
    if !battle.is_foe(army) {
        board.spawn((stroke(from, to, 2.0), colour));
        return;
    }
    let dots = (from.distance(to) / 5.0).round().max(1.0);
    for at in (0..dots as u32).map(|dot| from.lerp(to, (dot as f32 + 0.5) / dots)) {
        board.spawn((stroke(at - Vec2::X * 0.75, at + Vec2::X * 0.75, 3.0), colour));
    }
}
