//! An order that gets nowhere fails, so that the next can begin.

use bevy::prelude::*;
use serde::Serialize;

use super::{FlagId, Order, Own, Standing, Target, Tick, What, lineup::Lineup};
use crate::data::{Cue, Stat};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// Seconds without headway after which an order fails.
const PATIENCE: f64 = 15.0;
/// Headway is this many metres walked, or gained on its target.
const METRES: f32 = 1.0;
/// This near to the last ground short of its target, it has come as far as it can.
const BANK: f32 = 10.0;
/// For a march, it is also this share of the health of an enemy who bars the way.
const HEALTH: f64 = 0.005;

/// How things stood when the current order last made headway.
#[derive(Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Headway {
    tick: u64,
    at: Vec2,
    /// The Flag that it is after or is barred by, its gap to that, and the share of health that that has left.
    other: Option<(FlagId, f32, f64)>,
    /// It has come as near as the ground allows to a target whom it cannot walk to.
    is_cut_off: bool,
}

pub(super) fn fail_stalled_orders(Tick { battle, clock, lineup, gates, mut flags, events, .. }: Tick) {
    for own in lineup.living().filter(|own| clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS)) {
        let flag = flags.get(own.id);
        let other = match flag.orders.current() {
            Some(Order::Attack { target } | Order::Cast { target, .. } | Order::Merge { into: target }) => Some(target),
            Some(Order::Move(_) | Order::Withdraw { .. } | Order::AttackMove(_) | Order::Breach { .. }) => {
                flag.targets.foe
            }
            _ => continue,
        };
        let measure = |other: &Standing| (other.id, own.gap_to(other), other.health.pool / other.health.full());
        let ways = gates.ways(own.army);
        let was_cut_off = flag.orders.headway.is_some_and(|then| then.is_cut_off);
        let is_cut_off = other.map(|id| lineup[id].footprint.centre).is_some_and(|target| {
            let is_at_the_bank =
                || own.footprint.distance_to(ways.nearest_reachable(own.footprint.centre, target)) < BANK;
            !ways.connects(own.footprint.centre, target) && (was_cut_off || is_at_the_bank())
        });
        let now = Headway {
            tick: clock.tick,
            at: own.footprint.centre,
            other: other.map(|id| measure(&lineup[id])),
            is_cut_off,
        };
        let then = *flag.orders.headway.get_or_insert(now);
        let speed = own.fighter(battle).stat(Stat::Speed) as f32;
        // A status that holds it fast will wear off.
        let is_held = !own.situation.can_act() || (speed == 0.0 && !own.situation.statuses.is_empty());
        // To keep pace with him along the bank gains nothing.
        let has_gained = is_cut_off != was_cut_off || (!is_cut_off && has_gained(then, now, speed));
        if is_held || has_gained || is_busy(lineup, &flag) {
            flag.orders.headway = Some(now);
        } else if clock.tick >= then.tick + battle.ticks_in(PATIENCE) {
            if flag.orders.returning {
                flag.targets.post = None;
            } else {
                events.write(What::Failed(reason(&flag, speed)).of(own.id));
            }
            flag.orders.finish();
            flag.route.abandon();
        }
    }
}

fn has_gained(then: Headway, now: Headway, speed: f32) -> bool {
    let has_walked = now.at.distance(then.at) > METRES.min(speed);
    has_walked
        || match (then.other, now.other) {
            (Some(then), Some(now)) if then.0 == now.0 => {
                now.1 < then.1 - METRES || now.2 < then.2 - HEALTH && now.1 <= METRES
            }
            _ => false,
        }
}

/// It is doing what it was told to, or waits for something that will come.
fn is_busy(lineup: &Lineup, flag: &Own) -> bool {
    let Own { orders, targets, route, powers, .. } = flag;
    let is_futile = |aim: &Target| targets.is_futile && aim.flag() == orders.target();
    let is_fighting = !orders.is_marching() && targets.aims.iter().flatten().any(|aim| !is_futile(aim));
    let waits = match orders.current() {
        Some(Order::Attack { target }) => lineup[target].is_awaited(),
        Some(Order::Cast { .. }) => !powers.is_out_of_range && !powers.waits_for_room,
        Some(Order::Merge { into }) => lineup[into].is(Cue::Engaged) || !lineup[into].situation.can_act(),
        _ => false,
    };
    is_fighting || waits || route.is_waiting || route.waiting_since.is_some()
}

fn reason(Own { orders, targets, powers, .. }: &Own, speed: f32) -> &'static str {
    let reasons = [
        (targets.is_futile, "it has nothing that can hurt its target"),
        (targets.is_too_near, "its target is inside its least range"),
        (powers.waits_for_room, "it can summon no more"),
        (speed == 0.0, "it cannot move"),
        (targets.engaged, "an enemy bars the way"),
        (orders.is_marching() || orders.is_attack_moving(), "it can get no farther"),
    ];
    reasons.into_iter().find(|(holds, _)| *holds).map_or("there is no way to its target", |(_, reason)| reason)
}
