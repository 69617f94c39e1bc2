//! Flags that come late, come again, or serve only for a time.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        EventKind, FlagComponent, FlagMut, Presence, StepContext, mechanics::story::give_orders, spawn::FlagSpawn,
    },
    defs::FlagSetup,
};

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Lifetime {
    /// How many more times it will come back.
    pub respawns: u32,
    /// The tick on which a summoned Flag crumbles.
    pub until: Option<u64>,
}

impl FlagComponent for Lifetime {}

impl Lifetime {
    pub fn is_first_life(&self, setup: &FlagSetup) -> bool {
        setup.respawn.as_ref().is_none_or(|respawn| respawn.times == self.respawns)
    }
}

pub(in crate::battle) fn spawn_due_flags(
    StepContext { battle, clock, flag_index, gates, movement, story, mut flags, events, .. }: StepContext,
) {
    movement.newcomers.clear();
    // They arrive at the end of a tick, and so are there when the next begins.
    let next = clock.tick + 1;
    for id in flags.ids() {
        let FlagMut { flag, abilities, combat_stats, presence, lifetime, health, .. } = flags.get(id);
        if lifetime.until.is_some_and(|until| until <= next) && *presence == Presence::Present {
            health.pool = 0.0;
            health.wounded = 0;
        }
        let is_lost = *presence == Presence::Fled || (*presence == Presence::Present && health.living() == 0);
        let is_due = matches!(*presence, Presence::Coming { tick } if tick <= next);
        if !(is_due || (is_lost && lifetime.respawns > 0)) {
            continue;
        }
        let Some((_, setup)) = battle.scenario().flags().nth(id.index()) else { continue };
        if is_due {
            let spawn = FlagSpawn { arrives: 0, lifetime: *lifetime, ..FlagSpawn::of(battle, id, flag.army, setup) };
            let mut fresh = spawn.bundle(battle, gates);
            fresh.take_free_ground(flag_index, gates, &mut movement.newcomers);
            // Those whom it summoned may have outlived it.
            fresh.abilities.summoned = abilities.summoned.clone();
            fresh.combat_stats = *combat_stats;
            let is_first_time = lifetime.is_first_life(setup);
            fresh.combat_stats.had = combat_stats.had.saturating_add(if is_first_time { 0 } else { setup.soldiers });
            flags.get(id).replace(fresh);
            if is_first_time && let Some(orders) = story.orders_for(battle, id) {
                give_orders(battle, flags.get(id), orders);
            }
            events.write(if is_first_time { EventKind::Arrived } else { EventKind::Respawned }.of(id));
        } else if let Some(respawn) = &setup.respawn {
            lifetime.respawns -= 1;
            *presence = Presence::Coming { tick: next + battle.ticks_in(respawn.after) };
        }
    }
}
