//! Supplies are used in the tick of the damage, before anyone is counted among the fallen.

use bevy::prelude::*;
use serde::Serialize;

use super::statuses::give;
use crate::{
    battle::{Own, Tick, What},
    data::Unit,
};

/// One for each of the unit's supplies.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub(crate) struct Supplies(pub Vec<Stock>);

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Stock {
    pub uses: u32,
    /// The tick on which its cooldown ends.
    cooled: u64,
}

impl Supplies {
    pub(in crate::battle) fn of(unit: &Unit) -> Self {
        Self(unit.supplies.iter().map(|supply| Stock { uses: supply.uses, cooled: 0 }).collect())
    }

    /// After a reload. What has been used stays used.
    pub(in crate::battle) fn refit(&mut self, old: &Unit, new: &Unit) {
        let mut before: Vec<_> = self.0.drain(..).zip(&old.supplies).collect();
        self.0.extend(new.supplies.iter().map(|supply| {
            let namesake = before.iter().position(|(_, was)| was.name == supply.name).map(|index| before.remove(index));
            let (used, cooled) =
                namesake.map_or((0, 0), |(stock, was)| (was.uses.saturating_sub(stock.uses), stock.cooled));
            Stock { uses: supply.uses.saturating_sub(used), cooled }
        }));
    }
}

pub(in crate::battle) fn use_supplies(Tick { battle, clock, lineup, mut flags, events, .. }: Tick) {
    for own in lineup.living() {
        let carried = &battle.catalog.units[own.unit].supplies;
        if carried.is_empty() || !own.situation.can_act() {
            continue;
        }
        let Own { hurt, supplies, health, situation, .. } = flags.get(own.id);
        for (index, (stock, supply)) in supplies.0.iter_mut().zip(carried).enumerate() {
            let is_needed = hurt.damage > 0.0 && health.pool < supply.below * health.full();
            if is_needed && stock.uses > 0 && stock.cooled <= clock.tick {
                *stock = Stock { uses: stock.uses - 1, cooled: clock.tick + battle.ticks_in(supply.cooldown) };
                let amount = supply.heal * f64::from(health.full_strength);
                let health = health.mend(amount, own.footprint.soldiers);
                events.write(What::Supplied { supply: index, health }.of(own.id));
                if let Some(status) = supply.status {
                    give(battle, clock.tick, (status, own.id), own, situation, events);
                }
            }
        }
    }
}
