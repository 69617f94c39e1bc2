//! What is remembered of a battle for its results, and the chart of its armies' strength.

use bevy::prelude::*;

use crate::{
    battle::{ArmyId, Battle, BattleEvent, BattleView, FlagView, Incident, What},
    client::{
        hud::BuildHud,
        theme::{FAINT, RAISED, TROUGH, legible, minutes_and_seconds, row, stroke, text},
    },
};

const SIZE: Vec2 = Vec2::new(290.0, 190.0);
const MOST_POINTS: usize = 60;

#[derive(Resource, Default)]
pub(super) struct Chronicle {
    /// At each second and at the end: the time, and each army's soldiers who still stand.
    strengths: Vec<(f64, Vec<u32>)>,
    /// By Flag.
    ledgers: Vec<Ledger>,
}

#[derive(Clone, Copy, Default)]
struct Ledger {
    /// Those whom it began with, and its recruits.
    had: u32,
    /// Those whom it took from other Flags, less those whom it gave.
    merged: i32,
    kills: u32,
}

pub(super) fn plugin(app: &mut App) {
    let begin = |view: Res<BattleView>, mut chronicle: ResMut<Chronicle>| {
        *chronicle = Chronicle::default();
        chronicle.enrol(&view);
    };
    app.init_resource::<Chronicle>().add_systems(BuildHud, begin).add_systems(FixedPostUpdate, record);
}

fn record(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut chronicle: ResMut<Chronicle>,
) {
    chronicle.enrol(&view);
    let ledgers = &mut chronicle.ledgers;
    for event in events.read() {
        match *event {
            BattleEvent::Attack { from, to, kills, .. } if view.flag(from).side != view.flag(to).side => {
                ledgers[from.index()].kills += kills
            }
            BattleEvent::Recruited { flag, soldiers } => ledgers[flag.index()].had += soldiers,
            BattleEvent::Incident(Incident { flag: Some(flag), what: What::Merged { into, soldiers } }) => {
                ledgers[flag.index()].merged -= soldiers as i32;
                ledgers[into.index()].merged += soldiers as i32;
            }
            _ => {}
        }
    }
    let wait = if view.outcome.is_some() { 1e-6 } else { 1.0 };
    if chronicle.strengths.last().is_none_or(|(then, _)| view.seconds - then >= wait) {
        let strength =
            |army| view.flags.iter().filter(|flag| flag.army == army && flag.stands()).map(|flag| flag.living()).sum();
        chronicle.strengths.push((view.seconds, battle.armies().map(strength).collect()));
    }
}

impl Chronicle {
    fn enrol(&mut self, view: &BattleView) {
        let newcomers = view.flags.iter().skip(self.ledgers.len());
        self.ledgers.extend(newcomers.map(|flag| Ledger { had: flag.health.full_strength, ..default() }));
    }

    /// The soldiers that it had, lost and felled.
    pub fn account(&self, flag: &FlagView) -> [u32; 3] {
        let Ledger { had, merged, kills } = self.ledgers.get(flag.id.index()).copied().unwrap_or_default();
        [had, had.saturating_add_signed(merged).saturating_sub(flag.health.living()), kills]
    }

    /// An enemy's line is dotted.
    pub fn chart(&self, battle: &Battle, parent: &mut ChildSpawnerCommands) {
        let Some((end, _)) = self.strengths.last() else { return };
        let most = self.strengths.iter().flat_map(|(_, armies)| armies).copied().max().unwrap_or(0).max(1);
        parent.spawn(text(format!("Soldiers standing, from 0 to {most}"), 14.0, FAINT));
        let board = Node { width: px(SIZE.x), height: px(SIZE.y), ..default() };
        parent.spawn((board, BackgroundColor(TROUGH.darker(0.02)))).with_children(|board| {
            for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
                board.spawn((
                    stroke(Vec2::Y * SIZE.y * level, SIZE * Vec2::new(1.0, level), 1.0),
                    BackgroundColor(RAISED),
                ));
            }
            for army in battle.armies() {
                let point = |index: usize| {
                    let (time, armies) = &self.strengths[index * (self.strengths.len() - 1) / MOST_POINTS];
                    SIZE * Vec2::new((time / end) as f32, 1.0 - armies[army.index()] as f32 / most as f32)
                };
                (0..MOST_POINTS).for_each(|index| line(board, battle, army, point(index), point(index + 1)));
            }
        });
        let times = children![text("0:00", 13.0, FAINT), text(minutes_and_seconds(*end), 13.0, FAINT)];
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
