//! Flags that come late, come again, or serve only for a time.

use bevy::prelude::*;
use serde::Serialize;

use crate::battle::{Own, Presence, Tick, What, spawn::Muster};

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
pub(in crate::battle) struct Service {
    /// How many more times it will come back.
    pub respawns: u32,
    /// The tick on which a summoned Flag crumbles.
    pub until: Option<u64>,
}

pub(in crate::battle) fn bring_on_flags(Tick { battle, clock, lineup, gates, steps, mut flags, events, .. }: Tick) {
    steps.newcomers.clear();
    // They arrive at the end of a tick, and so are there when the next begins.
    let next = clock.tick + 1;
    for id in flags.ids() {
        let Own { flag, powers, tally, presence, service, health, .. } = flags.get(id);
        if service.until.is_some_and(|until| until <= next) && *presence == Presence::Present {
            (health.pool, health.wounded) = (0.0, 0);
        }
        let is_lost = *presence == Presence::Fled || (*presence == Presence::Present && health.living() == 0);
        let is_due = matches!(*presence, Presence::Coming { tick } if tick <= next);
        if !(is_due || (is_lost && service.respawns > 0)) {
            continue;
        }
        let Some((_, setup)) = battle.scenario().flags().nth(id.index()) else { continue };
        if is_due {
            let muster = Muster { arrives: 0, service: *service, ..Muster::of(battle, id, flag.army, setup) };
            let mut fresh = muster.parts(battle, gates);
            fresh.take_free_ground(lineup, gates, &mut steps.newcomers);
            // Those whom it summoned may have outlived it.
            (fresh.powers.summoned, fresh.tally) = (powers.summoned.clone(), *tally);
            let is_first_time = setup.respawn.as_ref().is_none_or(|respawn| respawn.times == service.respawns);
            fresh.tally.had = tally.had.saturating_add(if is_first_time { 0 } else { setup.soldiers });
            flags.get(id).renew(fresh);
            events.write(if is_first_time { What::Arrived } else { What::Respawned }.of(id));
        } else if let Some(respawn) = &setup.respawn {
            service.respawns -= 1;
            *presence = Presence::Coming { tick: next + battle.ticks_in(respawn.after) };
        }
    }
}
