//! A rest deepens with time, and the deeper it is, the longer the Flag takes to stand to.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{BatchContext, Battle, EventKind, FlagBundle, FlagComponent, FlagMut, Order, Orders, Reload},
    defs::{Stat, StateTag},
};

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Rest {
    /// Counts from sitting to sleeping.
    pub depth: Option<usize>,
    /// The ticks on which it will be on its feet, and on which it will be out of combat.
    roused: u64,
    calm: u64,
}

impl FlagComponent for Rest {
    fn reload(FlagMut { rest, .. }: &mut FlagMut, reload: &Reload) {
        if reload.new.rules().regeneration.is_none() {
            **rest = default();
        }
    }

    fn fits(FlagBundle { rest, .. }: &FlagBundle, battle: &Battle, _: u64) -> bool {
        rest.depth
            .is_none_or(|depth| battle.rules().regeneration.as_ref().is_some_and(|rules| depth < rules.depths.len()))
    }
}

impl FlagBundle {
    /// For a Flag that begins in the deepest rest.
    pub fn fall_asleep(&mut self, battle: &Battle) {
        let Some(rules) = &battle.rules().regeneration else { return };
        self.orders.interject(Order::Rest { seconds: None });
        self.orders.elapsed = battle.ticks_in(rules.depths[2].after);
        self.rest.depth = Some(2);
        self.tags.set(StateTag::Sleeping, true);
    }
}

pub(in crate::battle) fn update_rest(BatchContext { battle, clock, flag_index, mut flags, events, .. }: BatchContext) {
    let Some(rules) = &battle.rules().regeneration else { return };
    for own in flags.living() {
        let FlagMut { hurt, targets, rest, orders, tags, health, .. } = flags.get(own.id);
        let is_disturbed = hurt.damage > 0.0 || targets.engaged;
        if is_disturbed || own.is(StateTag::Casting) || targets.aims.iter().any(Option::is_some) {
            rest.calm = clock.tick + battle.ticks_in(rules.delay);
        }
        let is_resting = |orders: &Orders| matches!(orders.current(), Some(Order::Rest { .. }));
        let is_alarmed =
            || flag_index.within(own, rules.alarm).any(|other| other.side != own.side && !other.is(StateTag::Hidden));
        if is_resting(orders) && (is_disturbed || is_alarmed()) {
            orders.finish();
        }

        let reached = rules.depths.iter().rposition(|depth| orders.elapsed >= battle.ticks_in(depth.after));
        let depth = if !is_resting(orders) {
            None
        } else if tags.stunned {
            rest.depth
        } else {
            reached.max(rest.depth)
        };
        match (rest.depth, depth) {
            (Some(old), None) => {
                let seconds = rules.depths[old].stand_to;
                rest.roused = clock.tick + battle.ticks_in(seconds);
                events.push(EventKind::Roused { seconds }.of(own.id));
            }
            (old, Some(depth)) if old != Some(depth) => events.push(EventKind::Rest { depth }.of(own.id)),
            _ => {}
        }
        rest.depth = depth;
        for (index, tag) in StateTag::REST.into_iter().enumerate() {
            tags.set(tag, depth == Some(index));
        }
        tags.set(StateTag::Rousing, clock.tick < rest.roused);

        // Rest mends the living. Only healing brings back the wounded.
        let whole = health.pool_of(own.footprint.soldiers.into());
        if health.pool < whole && clock.tick >= rest.calm && own.velocity == Vec2::ZERO {
            let rate = rules.health * health.per_soldier * own.stats(battle).stat(Stat::Recovery);
            health.pool = (health.pool + rate * battle.tick).min(whole);
        }
    }
}
