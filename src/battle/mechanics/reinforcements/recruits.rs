//! Soldiers who join a Flag during the battle.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, BattleEvent, FlagId, FlagMut, Presence, StepContext},
    defs::MAX_SOLDIERS_IN_FLAG,
};

#[derive(Clone, Serialize, Deserialize)]
struct RecruitArrival {
    pub tick: u64,
    pub flag: FlagId,
    pub soldiers: u32,
}

/// Those still to come, the last to arrive first.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(in crate::battle) struct PendingRecruits(Vec<RecruitArrival>);

impl PendingRecruits {
    pub fn skip_to(&mut self, tick: u64) {
        self.0.retain(|arrival| arrival.tick > tick);
    }

    pub fn of(battle: &Battle) -> Self {
        let mut arrivals = Vec::new();
        for ((_, setup), id) in battle.scenario().flags().zip(0..) {
            let recruits = setup.recruits.iter();
            arrivals.extend(recruits.map(|more| RecruitArrival {
                tick: battle.ticks_in(more.time),
                flag: FlagId(id),
                soldiers: more.soldiers,
            }));
        }
        arrivals.sort_by_key(|arrival| std::cmp::Reverse((arrival.tick, arrival.flag)));
        Self(arrivals)
    }
}

pub(in crate::battle) fn add_recruits(StepContext { clock, recruits, mut flags, events, .. }: StepContext) {
    // They arrive at the end of a tick, and so are there when the next begins.
    while let Some(RecruitArrival { flag, soldiers, .. }) = recruits.0.pop_if(|arrival| arrival.tick <= clock.tick + 1)
    {
        let FlagMut { presence, health, combat_stats, .. } = flags.get(flag);
        let living = health.living();
        if living > 0 && *presence == Presence::Present {
            let soldiers = soldiers.min(MAX_SOLDIERS_IN_FLAG.saturating_sub(living + health.wounded));
            health.set_living(living + soldiers);
            combat_stats.had = combat_stats.had.saturating_add(soldiers);
            events.write(BattleEvent::Recruited { flag, soldiers });
        }
    }
}
