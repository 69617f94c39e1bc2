//! Friends take a bridge, a gate or any other narrow passage in turn.
//!
//! Whoever would get there first goes first, and waits for nobody, so there can be no deadlock. One who has long given
//! way to those who come the other way goes next, so that a stream of them cannot keep him out.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::detours::consider_detour;
use crate::{
    battle::{BatchContext, FlagId, FlagSnapshot, Footprint, StepContext, flag_index::FlagIndex},
    defs::StateTag,
    field::Passage,
};

const SECONDS_BETWEEN_SURVEYS: f64 = 0.5;
const SECONDS_BETWEEN_DETOURS: f64 = 4.0;
/// A Flag joins the queue for a passage this far ahead.
const FORESIGHT: f32 = 90.0;
/// Metres between one Flag and the next.
const INTERVAL: f32 = 1.5;
/// Metres short of the mouth at which a Flag waits for one that goes its way, and for one that comes the other.
const STANDS_OFF: (f32, f32) = (3.0, 8.0);
const SECONDS_TO_GIVE_WAY: f64 = 15.0;

/// A Flag's way through the next passage on its route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::battle) struct Transit {
    passage: Passage,
    has_entered: bool,
    /// Ticks for which it has waited for those who come the other way.
    gave_way: u64,
}

pub(in crate::battle) struct Queuer {
    id: FlagId,
    transit: Transit,
    /// Metres past the mouth.
    front: f32,
    tail: f32,
    /// Ticks until it is too near to the mouth to be passed.
    ticks_away: f32,
}

pub(in crate::battle) fn join_queues(BatchContext { battle, clock, gates, mut flags, notes, .. }: BatchContext) {
    for own in flags.living() {
        let route = flags.get(own.id).route;
        let has_entered = route.transit.is_some_and(|transit| transit.has_entered);
        let has_waited = std::mem::take(&mut route.is_waiting);
        if route.goal.is_none() || own.is(StateTag::Routing) || (own.is(StateTag::Engaged) && !has_entered) {
            route.transit = None;
        } else if !has_entered
            && (route.is_fresh || (!has_waited && clock.is_turn_of(own, battle, SECONDS_BETWEEN_SURVEYS)))
        {
            let found = gates.grid_of(own).passage(own.footprint.centre, route.ahead.iter().copied(), FORESIGHT);
            let gave_way =
                |passage| route.transit.filter(|old| old.passage.meets(passage)).map_or(0, |old| old.gave_way);
            route.transit = found.map(|passage| Transit { passage, has_entered: false, gave_way: gave_way(passage) });
        }
        route.is_fresh = false;
        notes.movement.queuers.extend(route.transit.map(|_| own.id));
    }
}

pub(in crate::battle) fn wait_in_queues(
    StepContext { battle, clock, flag_index, gates, mut flags, movement, batches, .. }: StepContext,
) {
    let queue = &mut movement.queue;
    queue.clear();
    for id in batches.iter_mut().flat_map(|batch| batch.notes.movement.queuers.drain(..)) {
        let route = flags.get(id).route;
        let queuer = route.transit.map(|transit| transit.join(&flag_index[id], route.stride));
        let queuer = queuer.filter(|queuer| queuer.tail < queuer.transit.passage.length());
        route.transit = queuer.as_ref().map(|queuer| queuer.transit);
        queue.extend(queuer);
    }
    let patience = battle.ticks_in(SECONDS_TO_GIVE_WAY);
    let rank = |queuer: &Queuer| {
        let Transit { has_entered, gave_way, .. } = queuer.transit;
        (!has_entered, !has_entered && gave_way < patience)
    };
    queue.sort_unstable_by(|a, b| {
        let by_place = a.ticks_away.total_cmp(&b.ticks_away).then(b.front.total_cmp(&a.front));
        rank(a).cmp(&rank(b)).then(by_place).then(a.id.cmp(&b.id))
    });
    for (index, queuer) in queue.iter().enumerate() {
        let own = &flag_index[queuer.id];
        let route = flags.get(queuer.id).route;
        let heading = route.look_ahead(own.footprint.centre, 1.0).0 - own.footprint.centre;
        let stride = route.stride;
        let mut room = f32::MAX;
        // The one just before it is the likeliest to stop it, and then the rest need not be asked.
        for other in queue[..index].iter().rev().filter(|other| flag_index[other.id].side == own.side) {
            room = room.min(queuer.room_behind(other, flag_index, heading));
            if room < stride / 4.0
                && let Some(transit) = &mut route.transit
                && queuer.faces(other)
            {
                transit.gave_way += 1;
                break;
            }
            if room <= 0.0 {
                break;
            }
        }
        route.is_waiting = room < stride / 4.0 && !own.is(StateTag::Engaged);
        if battle.rules().lines.is_some()
            && !queuer.transit.has_entered
            && clock.is_turn_of(own, battle, SECONDS_BETWEEN_DETOURS)
        {
            let passage = queuer.transit.passage;
            let before = queue[..index]
                .iter()
                .filter(|other| flag_index[other.id].side == own.side && other.transit.passage.meets(passage));
            // Those before it go on through while it walks up to the mouth.
            let wait = before.map(|other| (other.front.min(0.0) - other.tail).max(0.0) + INTERVAL).sum::<f32>()
                + queuer.front.min(0.0);
            consider_detour((battle, gates.nav_grid_of(own), clock.tick), own, route, passage, (wait, stride));
        }
        route.stride = if route.is_waiting { 0.0 } else { stride.min(room.max(0.0)) };
    }
}

impl Transit {
    fn join(mut self, own: &FlagSnapshot, stride: f32) -> Queuer {
        let passage = self.passage;
        let footprint = own.footprint;
        let offset = footprint.centre - passage.mouth;
        self.has_entered |= offset.dot(passage.heading) >= 0.0 && offset.length() < passage.room + 3.0;
        let along = offset.length() * if self.has_entered { 1.0 } else { -1.0 };
        // It grows longer as it narrows, and shorter again once it is through.
        let column = Footprint { width: footprint.width.min((passage.room / footprint.spacing) as u32), ..footprint };
        let behind = if along > passage.length() { footprint } else { column }.half_size().x;
        let front = along + column.half_size().x;
        let ticks_away = (-front - STANDS_OFF.1).max(0.0) / stride.max(1e-6);
        Queuer { id: own.id, transit: self, front, tail: along - behind, ticks_away }
    }
}

impl Queuer {
    fn faces(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.transit.passage, other.transit.passage);
        ours.heading.dot(theirs.heading) < 0.0 && ours.meets(theirs)
    }

    /// Metres that it may go before it is in the way of one who comes before it.
    fn room_behind(&self, other: &Self, flag_index: &FlagIndex, heading: Vec2) -> f32 {
        let ours = self.transit.passage;
        let theirs = other.transit.passage;
        if self.faces(other) {
            return if self.transit.has_entered { f32::MAX } else { -STANDS_OFF.1 - self.front };
        }
        if !ours.meets(theirs) {
            return f32::MAX;
        }
        let own = &flag_index[self.id];
        let before = &flag_index[other.id];
        let is_on_its_heels = || {
            let gap = own.footprint.gap(&before.footprint);
            gap.metres < INTERVAL && gap.direction.dot(heading) > 0.0
        };
        let may_touch = own.footprint.centre.distance(before.footprint.centre) < own.radius + before.radius + INTERVAL;
        if !self.transit.has_entered && may_touch && is_on_its_heels() {
            return 0.0;
        }
        let tail = other.tail + (theirs.mouth - ours.mouth).dot(ours.heading);
        (tail - INTERVAL).max(-STANDS_OFF.0) - self.front
    }
}
