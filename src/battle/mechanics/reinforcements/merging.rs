//! One depleted Flag fills the ranks of another.

use bevy::prelude::*;

use crate::{
    battle::{EventKind, FlagMut, Order, Presence, StepContext},
    defs::StateTag,
};

const NEAR_ENOUGH: f32 = 1.5;

pub(in crate::battle) fn merge_flags(StepContext { battle, gates, flag_index, mut flags, events, .. }: StepContext) {
    for own in flag_index.living() {
        let Some(Order::Merge { into }) = flags.get(own.id).orders.current() else { continue };
        let is_free = [own, &flag_index[into]].iter().all(|flag| !flag.is(StateTag::Engaged) && flag.tags.can_act());
        if !is_free || own.gap_to(&flag_index[into]) > NEAR_ENOUGH || gates.part(battle, own, &flag_index[into]) {
            continue;
        }
        flags.get(own.id).orders.finish();
        let FlagMut { health: host, presence: host_presence, .. } = flags.get(into);
        let room = if *host_presence == Presence::Present && host.living() > 0 {
            host.room(&battle.catalog.units[own.unit])
        } else {
            0
        };
        let FlagMut { health, presence, cooldowns, bleeding, .. } = flags.get(own.id);
        let living = health.living();
        // Its officers go with its last soldier, and serve in the ranks.
        let soldiers = living.min(room);
        if soldiers == 0 {
            events.write(EventKind::Failed("the other Flag has no room").of(own.id));
            continue;
        }
        let before = health.strength();
        health.set_living(living - soldiers);
        let brought = (before - health.strength()) * health.per_soldier;
        // Those who leave are not its dead, to be raised.
        health.full_strength = (health.full_strength - soldiers).max(1);
        let mut wounded = Vec::new();
        if soldiers == living {
            wounded.extend(bleeding.0.drain(..).rev().take((room - soldiers) as usize));
            health.wounded = 0;
            *presence = Presence::Merged;
        }
        let ammo: Vec<_> = cooldowns.0.iter().map(|timer| timer.ammo).collect();

        let FlagMut { health: host, cooldowns, bleeding, .. } = flags.get(into);
        let hosts = host.living();
        // Each soldier brings his own arrows.
        let pool = |(ours, theirs): (u32, u32)| {
            (u64::from(ours) * u64::from(hosts) + u64::from(theirs) * u64::from(soldiers)) / u64::from(hosts + soldiers)
        };
        for (timer, brought) in cooldowns.0.iter_mut().zip(ammo) {
            timer.ammo = timer.ammo.zip(brought).map(|volleys| pool(volleys) as u32);
        }
        bleeding.0.extend(wounded);
        bleeding.0.make_contiguous().sort_unstable();
        host.wounded = bleeding.0.len() as u32;
        host.pool += brought;
        host.full_strength = host.full_strength.max(host.living() + host.wounded);
        for (id, gain) in [(own.id, -1), (into, 1)] {
            let merged = &mut flags.get(id).combat_stats.merged;
            *merged = merged.saturating_add(gain * soldiers as i32);
        }
        events.write(EventKind::Merged { into, soldiers }.of(own.id));
    }
}
