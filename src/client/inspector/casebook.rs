//! What the inspector remembers of the battle, whether it is open or not.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::Inspector;
use crate::{
    battle::{Battle, BattleEvent, BattleView, FlagId, Folded, Incident, Spirit, What, Working, Workings},
    client::launch::Jumped,
    data::Stat,
};

const ATTACKS_KEPT: usize = 8;
/// In a larger battle, only the attacks of the Flag that is being inspected are written down.
const MOST_FOLLOWED: usize = 200;

#[derive(Resource, Default)]
pub(super) struct Casebook(Vec<Case>);

#[derive(Default)]
pub(super) struct Case {
    /// Those that it made, and those that it bore. The latest first.
    pub attacks: [VecDeque<Working>; 2],
    /// When it last broke, and its morale's causes then.
    pub rout: Option<(f64, Folded)>,
}

impl Casebook {
    pub fn of(&self, flag: FlagId) -> Option<&Case> {
        self.0.get(flag.index())
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Casebook>().init_resource::<Workings>();
    app.add_systems(Jumped, forget).add_systems(FixedPostUpdate, take_notes);
}

fn forget(mut casebook: ResMut<Casebook>, mut workings: ResMut<Workings>) {
    (*casebook, *workings) = default();
}

fn take_notes(
    (battle, view, inspector): (Res<Battle>, Res<BattleView>, Res<Inspector>),
    mut events: MessageReader<BattleEvent>,
    mut workings: ResMut<Workings>,
    mut casebook: ResMut<Casebook>,
) {
    casebook.0.resize_with(view.flags.len(), Case::default);
    workings.only = (view.flags.len() > MOST_FOLLOWED).then(|| inspector.subject.unwrap_or_default());
    for working in workings.written.drain(..) {
        for (role, flag) in working.flags.into_iter().enumerate() {
            let attacks = &mut casebook.0[flag.index()].attacks[role];
            attacks.truncate(ATTACKS_KEPT - 1);
            attacks.push_front(working.clone());
        }
    }
    for event in events.read() {
        if let BattleEvent::Incident(Incident { flag: Some(flag), what: What::Spirit(Spirit::Routing) }) = *event {
            casebook.0[flag.index()].rout =
                Some((view.seconds, view.flag(flag).fighter(&battle).folded(Stat::Morale, None)));
        }
    }
}
