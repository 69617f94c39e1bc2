//! Soldiers who join a Flag during the battle.

use bevy::prelude::*;
use serde::Serialize;

use super::{Battle, BattleEvent, FlagId, Health, Roster, tick::Clock};
use crate::data::MAX_SOLDIERS_IN_FLAG;

#[derive(Serialize)]
pub(super) struct Arrival {
    pub tick: u64,
    pub flag: FlagId,
    pub soldiers: u32,
}

/// Those still to come, the last to arrive first.
#[derive(Resource, Default, Serialize)]
pub(super) struct Arrivals(Vec<Arrival>);

impl Arrivals {
    pub fn of(battle: &Battle) -> Self {
        let mut arrivals = Vec::new();
        for ((_, setup), id) in battle.scenario().flags().zip(0..) {
            let recruits = setup.recruits.iter();
            arrivals.extend(recruits.map(|more| Arrival {
                tick: battle.ticks_in(more.time),
                flag: FlagId(id),
                soldiers: more.soldiers,
            }));
        }
        arrivals.sort_by_key(|arrival| std::cmp::Reverse((arrival.tick, arrival.flag)));
        Self(arrivals)
    }
}

pub(super) fn admit_recruits(
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut arrivals: ResMut<Arrivals>,
    mut flags: Query<&mut Health>,
    mut events: MessageWriter<BattleEvent>,
) {
    // They arrive at the end of a tick, and so are there when the next begins.
    while let Some(Arrival { flag, soldiers, .. }) = arrivals.0.pop_if(|arrival| arrival.tick <= clock.tick + 1) {
        let Ok(mut health) = flags.get_mut(roster.0[flag.index()]) else { continue };
        let living = health.living();
        if living > 0 {
            let soldiers = soldiers.min(MAX_SOLDIERS_IN_FLAG - living);
            health.set_living(living + soldiers);
            events.write(BattleEvent::Recruited { flag, soldiers });
        }
    }
}
