//! Settles each health pool, and sorts the fallen into the wounded and the dead.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::{
    BatchContext, Battle, EventKind, FlagBundle, FlagComponent, FlagMut, Health, Presence,
    random::{Rng, RngPurpose},
};
use crate::defs::MAX_SOLDIERS_IN_FLAG;

/// For each of a Flag's wounded, the tick on which he dies: the soonest first.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Bleeding(pub VecDeque<u64>);

impl FlagComponent for Bleeding {
    fn fits(FlagBundle { health, bleeding, .. }: &FlagBundle, _: &Battle, _: u64) -> bool {
        health.wounded as usize <= bleeding.0.len()
            && bleeding.0.len() <= 2 * MAX_SOLDIERS_IN_FLAG as usize
            && bleeding.0.iter().all(|dies| *dies < u64::MAX / 2)
    }
}

impl Bleeding {
    /// After a change from outside, no more are wounded than are missing.
    pub fn fit(&mut self, health: &mut Health) {
        self.0.truncate(if health.living() == 0 {
            0
        } else {
            health.full_strength.saturating_sub(health.living()) as usize
        });
        health.wounded = self.0.len() as u32;
    }
}

pub(in crate::battle) fn sort_casualties(BatchContext { battle, clock, mut flags, events, .. }: BatchContext) {
    for own in flags.all() {
        let FlagMut { footprint, presence, hurt, targets, health, bleeding, .. } = flags.get(own.id);
        if *presence != Presence::Present {
            continue;
        }
        let standing = footprint.soldiers;
        let unbounded = health.living();
        // The dead stay dead.
        let bounded = if unbounded == 0 { 0.0 } else { health.pool.min(health.ceiling(standing)) };
        let living = if std::mem::replace(&mut health.pool, bounded) == bounded { unbounded } else { health.living() };
        if living == 0 {
            bleeding.0.clear();
        } else if living > standing {
            let soldiers = (living - standing).min(health.wounded);
            bleeding.0.drain(..soldiers as usize);
            events.push(EventKind::Rejoined { soldiers }.of(own.id));
        } else if living < standing
            && let Some(rules) = &battle.rules().wounds
        {
            let survivable = 1.0 - hurt.mortal / hurt.damage.max(f64::MIN_POSITIVE);
            let mut rng = Rng::new(battle.seed, own.key, clock.tick, RngPurpose::Wounds);
            let soldiers = rng.count(standing - living, rules.chance * survivable);
            bleeding.0.extend((0..soldiers).map(|_| clock.tick + battle.ticks_in(rules.bleeds_out)));
            events.extend((soldiers > 0).then(|| EventKind::Wounded { soldiers }.of(own.id)));
        }

        // Time stands still for the wounded on as many of the ticks as the share of the Flag on healing ground.
        let spared = |ticks: u64| {
            (ticks as f64 * own.ground.mean(&battle.catalog, |terrain| (terrain.healing > 0.0).into())) as u64
        };
        if !bleeding.0.is_empty() && !targets.engaged && spared(clock.tick + 1) > spared(clock.tick) {
            bleeding.0.iter_mut().for_each(|dies| *dies += 1);
        }
        let soldiers = bleeding.0.iter().take_while(|dies| **dies <= clock.tick).count();
        if soldiers > 0 {
            bleeding.0.drain(..soldiers);
            events.push(EventKind::BledOut { soldiers: soldiers as u32 }.of(own.id));
        }
        health.wounded = bleeding.0.len() as u32;
    }
}
