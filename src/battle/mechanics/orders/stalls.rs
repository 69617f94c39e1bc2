//! An order that gets nowhere fails, so that the next can begin.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        BatchContext, EventKind, FlagId, FlagMut, FlagSnapshot, Order, ScalingStage, Target, flag_index::FlagIndex,
    },
    defs::{Stat, StateTag},
    field::NavGrid,
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// Seconds without headway after which an order fails: as a rule, and in the queue for a passage.
const PATIENCE: (f64, f64) = (15.0, 120.0);
/// Headway is this many metres walked, or gained on its target.
const METRES: f32 = 1.0;
/// For a march, it is also this share of the health of an enemy who bars the way.
const HEALTH: f64 = 0.005;
/// This near to the last ground short of its target, it has come as far as it can.
const BANK: f32 = 10.0;
/// A chase of one who moves must gain so many metres in so many seconds.
const CHASE: (f32, f64) = (5.0, 45.0);

/// What a Flag remembers of how its current order is going.
#[derive(Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Headway {
    /// When it last made any.
    last: Option<HeadwaySample>,
    /// When the present stretch of a chase began.
    chase: Option<HeadwaySample>,
    /// When it last came to a stand in a queue.
    queue: Option<HeadwaySample>,
    /// It has come as near as the ground allows to a target whom it cannot walk to.
    is_cut_off: bool,
}

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
struct HeadwaySample {
    tick: u64,
    at: Vec2,
    /// The Flag that it is after, or is barred by.
    other: Option<TargetSample>,
}

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
struct TargetSample {
    id: FlagId,
    at: Vec2,
    gap: f32,
    /// Metres to him by its route.
    way: f32,
    /// The share that he has left.
    health: f64,
}

impl Headway {
    pub(super) fn is_no_later_than(&self, tick: u64) -> bool {
        [self.last, self.chase, self.queue].into_iter().flatten().all(|sample| sample.tick <= tick)
    }
}

pub(in crate::battle) fn fail_stalled_orders(
    BatchContext { battle, clock, flag_index, gates, mut flags, events, .. }: BatchContext,
) {
    for own in flags.living().filter(|own| clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS)) {
        let flag = flags.get(own.id);
        let Some(order) = flag.orders.current().filter(|order| order.can_stall()) else { continue };
        let target = order.other_flag();
        let now = HeadwaySample::of(own, &flag, target.or(flag.targets.foe).map(|id| &flag_index[id]), clock.tick);
        let speed = own.stats(battle).stat(Stat::Speed) as f32;
        // A status that holds it fast will wear off.
        let is_held = !own.tags.can_act() || (speed == 0.0 && !own.tags.statuses.is_empty());
        if is_held || is_busy(flag_index, &flag) {
            flag.orders.headway = Headway { last: Some(now), ..default() };
            continue;
        }
        let has_passed = |then: HeadwaySample, seconds: f64| clock.tick >= then.tick + battle.ticks_in(seconds);
        let is_queuing = flag.route.is_waiting;
        let is_chasing = target.is_some() && !flag.route.ahead.is_empty() && !is_queuing;

        let headway = &mut flag.orders.headway;
        let is_stalled = if is_queuing {
            headway.last = Some(now);
            has_passed(*headway.queue.get_or_insert(now), PATIENCE.1)
        } else {
            headway.queue = None;
            has_passed(headway.note(own, gates.nav_grid_of(own), now, speed), PATIENCE.0)
        };
        let stretch = headway.chase.take_if(|then| has_passed(*then, CHASE.1));
        headway.chase = headway.chase.or(is_chasing.then_some(now));
        let failure = match stretch {
            Some(then) if is_outrun(then, now) => "it cannot catch its target",
            _ if is_stalled => reason(&flag, speed),
            _ => continue,
        };
        if flag.orders.returning {
            flag.targets.post = None;
        } else {
            events.push(EventKind::Failed(failure).of(own.id));
        }
        flag.orders.finish();
        flag.route.abandon();
    }
}

impl HeadwaySample {
    fn of(own: &FlagSnapshot, FlagMut { route, .. }: &FlagMut, other: Option<&FlagSnapshot>, tick: u64) -> Self {
        let at = own.footprint.centre;
        let measure = |other: &FlagSnapshot| TargetSample {
            id: other.id,
            at: other.footprint.centre,
            gap: own.gap_to(other),
            way: route.length(at) + route.ahead.back().unwrap_or(&at).distance(other.footprint.centre),
            health: other.health.pool / other.health.full(),
        };
        Self { tick, at, other: other.map(measure) }
    }
}

impl Headway {
    /// Returns the reading at which it last made headway, which may be this one.
    fn note(&mut self, own: &FlagSnapshot, nav_grid: &NavGrid, now: HeadwaySample, speed: f32) -> HeadwaySample {
        let then = self.last.unwrap_or(now);
        let was_cut_off = self.is_cut_off;
        self.is_cut_off = now.other.is_some_and(|other| {
            let is_at_the_bank = || own.footprint.distance_to(nav_grid.nearest_reachable(now.at, other.at)) < BANK;
            !nav_grid.connects(now.at, other.at) && (was_cut_off || is_at_the_bank())
        });
        let has_walked = now.at.distance(then.at) > METRES.min(speed);
        let has_gained = then.other.zip(now.other).is_some_and(|(then, now)| {
            then.id == now.id
                && (now.gap < then.gap - METRES || (now.gap <= METRES && now.health < then.health - HEALTH))
        });
        // To keep pace with him along the bank gains nothing.
        let is_headway = self.is_cut_off != was_cut_off || (!self.is_cut_off && (has_walked || has_gained));
        *self.last.insert(if is_headway { now } else { then })
    }
}

fn is_outrun(then: HeadwaySample, now: HeadwaySample) -> bool {
    then.other
        .zip(now.other)
        .is_some_and(|(then, now)| now.at.distance(then.at) > CHASE.0 && now.way > then.way - CHASE.0)
}

/// It is doing what it was told to, or waits for something that will come.
fn is_busy(flag_index: &FlagIndex, flag: &FlagMut) -> bool {
    let FlagMut { orders, targets, route, abilities, .. } = flag;
    let is_futile = |aim: &Target| targets.is_futile && aim.flag() == orders.target();
    let is_fighting = !orders.is_marching() && targets.aims.iter().flatten().any(|aim| !is_futile(aim));
    let waits = match orders.current() {
        Some(Order::Attack { target }) => flag_index[target].is_awaited() || flag.crowding.waits_behind > 0,
        Some(Order::Cast { .. } | Order::CastAt { .. }) => {
            !abilities.is_out_of_range && abilities.waits_in_vain.is_none()
        }
        Some(Order::Merge { into }) => flag_index[into].is(StateTag::Engaged) || !flag_index[into].tags.can_act(),
        Some(Order::Climb { .. }) => !flag.climb.is(ScalingStage::Approaching),
        _ => false,
    };
    is_fighting || flag.climb.scaling().is_some() || waits || route.waiting_since.is_some()
}

fn reason(FlagMut { orders, targets, route, abilities, .. }: &FlagMut, speed: f32) -> &'static str {
    let reasons = [
        (targets.is_futile, "it has nothing that can hurt its target"),
        (targets.is_too_near, "its target is inside its least range"),
        (speed == 0.0, "it cannot move"),
        (route.is_waiting, "friends block the way"),
        (targets.engaged, "an enemy bars the way"),
        (!orders.current().is_some_and(Order::has_a_target), "it can get no farther"),
    ];
    let reason = reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason);
    abilities.waits_in_vain.map(|obstacle| obstacle.words()).or(reason).unwrap_or("there is no way to its target")
}
