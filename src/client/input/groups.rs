//! The number keys, which set and recall control groups.

use bevy::prelude::*;

use super::{InputState, camera::MoveCamera};
use crate::{
    battle::{Battle, BattleView, FlagId},
    client::{
        actions::ControlGroups,
        state::{LessonProgress, Selection},
    },
    defs::Feat,
};

const SECONDS_IN_A_DOUBLE_PRESS: f64 = 0.6;

#[derive(Event)]
pub(super) struct GroupKey(pub usize);

pub(super) fn use_group(
    key: On<GroupKey>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    pointer: Res<InputState>,
    time: Res<Time<Real>>,
    mut groups: ResMut<ControlGroups>,
    mut selection: ResMut<Selection>,
    mut progress: ResMut<LessonProgress>,
    mut last_recall: Local<Option<(usize, f64)>>,
    mut commands: Commands,
) {
    let (number, now) = (key.0, time.elapsed_secs_f64());
    // After a rewind, a group may hold a Flag that has yet to be summoned.
    let is_own =
        |id: &FlagId| view.flags.get(id.index()).is_some_and(|flag| battle.is_players_flag(flag) && flag.is_alive());
    if pointer.control {
        groups.numbered[number] = selection.0.iter().copied().filter(is_own).collect();
        return progress.note(Feat::Group);
    }
    let members: Vec<_> = groups.numbered[number].iter().copied().filter(is_own).collect();
    if members.is_empty() {
        return;
    }
    let last = last_recall.replace((number, now));
    if last.is_some_and(|(other, then)| other == number && now - then < SECONDS_IN_A_DOUBLE_PRESS) {
        commands.trigger(MoveCamera::LookAt(
            members.iter().map(|id| view.flag(*id).at()).sum::<Vec2>() / members.len() as f32,
        ));
    }
    selection.0.retain(|id| pointer.shift && is_own(id) && !members.contains(id));
    selection.0.extend(members);
}
