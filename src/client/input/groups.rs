//! Control groups, and the Flags that are locked together.

use bevy::prelude::*;

use super::{Pointer, steering::Steer};
use crate::{
    battle::{Battle, BattleView, FlagId, FlagView},
    client::{hud::Feats, session::Selection},
    data::Feat,
};

const SECONDS_IN_A_DOUBLE_PRESS: f64 = 0.6;

#[derive(Event)]
pub(super) struct GroupKey(pub usize);

#[derive(Resource, Default)]
pub(in crate::client) struct Groups {
    numbered: [Vec<FlagId>; 10],
    locked: Vec<FlagId>,
    /// How many marches have been given to locked Flags.
    marches: u32,
    last_recall: Option<(usize, f64)>,
}

impl Groups {
    pub fn numbers_of(&self, flag: FlagId) -> impl Iterator<Item = usize> {
        (1..10).chain([0]).filter(move |number| self.numbered[*number].contains(&flag))
    }

    pub fn are_locked(&self, flags: &[&FlagView]) -> bool {
        flags.len() > 1 && flags.iter().all(|flag| self.locked.contains(&flag.id))
    }

    pub fn lock(&mut self, flags: &[&FlagView], is_locked: bool) {
        self.locked.retain(|id| flags.iter().all(|flag| flag.id != *id));
        self.locked.extend(flags.iter().map(|flag| flag.id).filter(|_| is_locked));
    }

    /// A number that no other march has, a scenario's included.
    pub(super) fn new_march(&mut self) -> u32 {
        self.marches += 1;
        u32::MAX - self.marches
    }
}

pub(super) fn use_group(
    key: On<GroupKey>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    pointer: Res<Pointer>,
    time: Res<Time<Real>>,
    mut groups: ResMut<Groups>,
    mut selection: ResMut<Selection>,
    mut feats: ResMut<Feats>,
    mut commands: Commands,
) {
    let (number, now) = (key.0, time.elapsed_secs_f64());
    // After a rewind, a group may hold a Flag that has yet to be summoned.
    let is_own =
        |id: &FlagId| view.flags.get(id.index()).is_some_and(|flag| battle.is_players(flag.army) && flag.is_alive());
    if pointer.control {
        groups.numbered[number] = selection.0.iter().copied().filter(is_own).collect();
        return feats.note(Feat::Group);
    }
    let members: Vec<_> = groups.numbered[number].iter().copied().filter(is_own).collect();
    if members.is_empty() {
        return;
    }
    let last = groups.last_recall.replace((number, now));
    if last.is_some_and(|(other, then)| other == number && now - then < SECONDS_IN_A_DOUBLE_PRESS) {
        commands
            .trigger(Steer::LookAt(members.iter().map(|id| view.flag(*id).at()).sum::<Vec2>() / members.len() as f32));
    }
    selection.0.retain(|id| pointer.shift && is_own(id) && !members.contains(id));
    selection.0.extend(members);
}
