//! A rest deepens with time, and the deeper it is, the longer the Flag takes to stand to.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{Order, Orders, Own, Tick, What},
    data::{Cue, Stat},
};

#[derive(Component, Clone, Copy, Debug, Default, Serialize)]
pub(in crate::battle) struct Repose {
    /// Counts from sitting to sleeping.
    pub depth: Option<usize>,
    /// The ticks on which it will be on its feet, and on which it will be out of combat.
    roused: u64,
    calm: u64,
}

pub(in crate::battle) fn rest(Tick { battle, clock, lineup, mut flags, events, .. }: Tick) {
    let Some(rules) = &battle.rules().regeneration else { return };
    for own in lineup.living() {
        let Own { hurt, targets, repose, orders, situation, health, .. } = flags.get(own.id);
        let is_disturbed = hurt.damage > 0.0 || targets.engaged;
        if is_disturbed || own.is(Cue::Casting) || targets.aims.iter().any(Option::is_some) {
            repose.calm = clock.tick + battle.ticks_in(rules.delay);
        }
        let is_resting = |orders: &Orders| matches!(orders.current(), Some(Order::Rest { .. }));
        let is_alarmed =
            || lineup.within(own, rules.alarm).any(|other| other.side != own.side && !other.is(Cue::Hidden));
        if is_resting(orders) && (is_disturbed || is_alarmed()) {
            orders.finish();
        }

        let reached = rules.depths.iter().rposition(|depth| orders.elapsed >= battle.ticks_in(depth.after));
        let depth = reached.filter(|_| !situation.stunned).max(repose.depth).filter(|_| is_resting(orders));
        match (repose.depth, depth) {
            (Some(old), None) => {
                let seconds = rules.depths[old].stand_to;
                repose.roused = clock.tick + battle.ticks_in(seconds);
                events.write(What::Roused { seconds }.of(own.id));
            }
            (old, Some(depth)) if old != Some(depth) => drop(events.write(What::Rest { depth }.of(own.id))),
            _ => {}
        }
        repose.depth = depth;
        for (index, cue) in Cue::REST.into_iter().enumerate() {
            situation.set(cue, depth == Some(index));
        }
        situation.set(Cue::Rousing, clock.tick < repose.roused);

        // Rest mends the living. Only healing brings back the wounded.
        let whole = f64::from(own.footprint.soldiers) * health.per_soldier;
        if health.pool < whole && clock.tick >= repose.calm && own.velocity == Vec2::ZERO {
            let rate = rules.health * health.per_soldier * own.fighter(battle).stat(Stat::Recovery);
            health.pool = (health.pool + rate * battle.tick).min(whole);
        }
    }
}
