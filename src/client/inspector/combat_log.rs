//! What the inspector has seen of the battle, whether it was open or not. It is kept by tick, so a jump loses none of it.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, DamageBreakdown, DamageLog, FlagId, MoraleState, StatBreakdown},
    client::state::{OnBattleJump, OnBattleStart},
    defs::Stat,
    record::{RecordedEvent, Replay, ReplayMode},
};

/// So many attacks are kept, and so many more for each Flag. The earliest make way.
const MAX_ATTACKS: (usize, usize) = (10_000, 4);

/// Each key starts with the ticks that had been run once it had happened.
#[derive(Resource, Default)]
pub(super) struct CombatLog {
    attacks: BTreeMap<(u64, usize), DamageBreakdown>,
    /// The causes of a Flag's morale as it broke.
    pub routs: BTreeMap<(u64, FlagId), StatBreakdown>,
}

impl CombatLog {
    /// The latest first.
    pub fn attacks_until(&self, tick: u64) -> impl Iterator<Item = &DamageBreakdown> {
        self.attacks.range(..(tick + 1, 0)).rev().map(|(_, working)| working)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CombatLog>().init_resource::<DamageLog>();
    app.add_systems(OnBattleStart, |mut combat_log: ResMut<CombatLog>| *combat_log = default());
    app.add_systems(OnBattleJump, record_events)
        .add_systems(FixedPostUpdate, (drop_future_entries, record_events).chain());
}

/// A battle that has gone another way will not come to what was seen after this moment.
fn drop_future_entries(view: Res<BattleView>, replay: Option<Res<Replay>>, mut combat_log: ResMut<CombatLog>) {
    if view.outcome.is_none() && replay.is_some_and(|replay| replay.mode == ReplayMode::Recording) {
        combat_log.attacks.split_off(&(view.tick, 0));
        combat_log.routs.split_off(&(view.tick, FlagId(0)));
    }
}

fn record_events(
    battle: Res<Battle>,
    view: Res<BattleView>,
    replay: Option<Res<Replay>>,
    mut workings: ResMut<DamageLog>,
    mut combat_log: ResMut<CombatLog>,
) {
    let Some(replay) = replay else { return workings.written.clear() };
    let mut key = (0, 0);
    for working in workings.written.drain(..) {
        key = if key.0 == working.tick + 1 { (key.0, key.1 + 1) } else { (working.tick + 1, 0) };
        combat_log.attacks.insert(key, working);
    }
    while combat_log.attacks.len() > MAX_ATTACKS.0 + MAX_ATTACKS.1 * view.flags.len() {
        combat_log.attacks.pop_first();
    }
    for recorded in replay.recording.track.events_between(view.tick.saturating_sub(1), view.tick) {
        if let RecordedEvent::MoraleState(id, MoraleState::Routing) = recorded
            && let Some(flag) = view.flags.get(id.index())
        {
            combat_log
                .routs
                .entry((view.tick, *id))
                .or_insert_with(|| flag.stats(&battle).breakdown(Stat::Morale, None));
        }
    }
}
