//! Supplies are used in the tick of the damage, before anyone is counted among the fallen.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Cause, Effect, apply};
use crate::{
    battle::{Battle, FlagBundle, FlagComponent, FlagMut, Reload, StepContext},
    defs::Unit,
    files::Id,
};

/// One for each of the unit's supplies.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Supplies(pub Vec<SupplyStock>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SupplyStock {
    pub uses: u32,
    /// The tick on which its cooldown ends.
    cooled: u64,
}

impl FlagComponent for Supplies {
    fn spawn(battle: &Battle, unit: Id<Unit>) -> Self {
        Self(
            battle.catalog.units[unit]
                .supplies
                .iter()
                .map(|supply| SupplyStock { uses: supply.uses, cooled: 0 })
                .collect(),
        )
    }

    /// What has been used stays used.
    fn reload(FlagMut { flag, supplies, .. }: &mut FlagMut, reload: &Reload) {
        let (old, new) = reload.units(flag);
        let mut before: Vec<_> = supplies.0.drain(..).zip(&old.supplies).collect();
        supplies.0.extend(new.supplies.iter().map(|supply| {
            let same = before.iter().position(|(_, was)| was.name == supply.name).map(|index| before.remove(index));
            let (used, cooled) =
                same.map_or((0, 0), |(stock, was)| (was.uses.saturating_sub(stock.uses), stock.cooled));
            SupplyStock { uses: supply.uses.saturating_sub(used), cooled }
        }));
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn fits(FlagBundle { flag, supplies, .. }: &FlagBundle, battle: &Battle, _: u64) -> bool {
        supplies.0.len() == battle.catalog.units[flag.unit].supplies.len()
    }
}

pub(in crate::battle) fn use_supplies(mut context: StepContext) {
    let battle = context.battle;
    let now = context.clock.tick;
    for id in context.flags.ids() {
        let own = &context.flag_index[id];
        let carried = &battle.catalog.units[own.unit].supplies;
        if carried.is_empty() || !own.is_alive() || !own.tags.can_act() {
            continue;
        }
        for (index, supply) in carried.iter().enumerate() {
            let FlagMut { hurt, supplies, health, .. } = context.flags.get(id);
            let stock = &mut supplies.0[index];
            let is_needed = hurt.damage > 0.0 && health.pool < supply.below * health.full();
            if is_needed && stock.uses > 0 && stock.cooled <= now {
                *stock = SupplyStock { uses: stock.uses - 1, cooled: now + battle.ticks_in(supply.cooldown) };
                let heal = Effect::Heal(supply.heal * f64::from(health.full_strength));
                for effect in [heal].into_iter().chain(supply.status.map(Effect::Status)) {
                    apply(&mut context, Cause::Supply(index), id, effect);
                }
            }
        }
    }
}
