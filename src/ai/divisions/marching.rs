//! Turns a division's order into a place for each of its Flags, until it meets the enemy.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DivisionPlans, MappedArmy, Members, centre_of};
use crate::{
    battle::{DivisionOrder, FlagView, Footprint, Frontline, Order},
    defs::{March, Role, StateTag},
};

/// It marches this many metres at a time, so that its rows do not bend round every wood.
const BOUND: f32 = 70.0;
/// The next bound is given when this share of its Flags are within so many metres of their places, or after so long.
const ARRIVED: (f32, f32, f64) = (0.7, 18.0, 60.0);
/// An advance looks again for its enemy this often.
const SECONDS_BETWEEN_AIMS: f64 = 12.0;
/// It breaks ranks to fight once this share of its front has an enemy within so many metres.
const CONTACT: (f32, f32) = (0.2, 35.0);
/// Metres that it leaves between itself and the end of a line that it goes round.
const FLANK_BERTH: f32 = 30.0;
/// Added to a division's number to make its `group`, which is then none that a scenario or a player gives.
const FIRST_GROUP: u32 = 1 << 30;

/// What its Flags do about enemies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Duty {
    /// It has no order.
    #[default]
    Free,
    /// They keep their places, and fight only those who come near.
    KeepRanks,
    Fight,
    BreakOff,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct DivisionPlan {
    pub duty: Duty,
    /// Its Flags have reached the places at the end of its order.
    pub has_arrived: bool,
    /// Of the order that this is the plan for.
    serial: Option<u32>,
    facing: Option<Vec2>,
    /// The places that it goes by on its way round a flank, the next last.
    waypoints: Vec<Vec2>,
    /// Where it was last sent, and when.
    bound: Option<(Vec2, f64)>,
}

impl<'a> MappedArmy<'a> {
    pub(super) fn lead_division(&self, members: &Members<'a>, plans: &mut DivisionPlans) {
        let state = self.view.division(members.id);
        let mut plan = plans.by_division.remove(&members.id).unwrap_or_default();
        let facing = *plan.facing.get_or_insert_with(|| Frontline::facing_of(&members.flags));
        let front = Frontline::of(&members.flags, facing, state.width);
        if plan.serial != Some(state.serial) {
            let waypoints = match state.order {
                Some(DivisionOrder::Flank { at }) => self.way_round_flank(front, at),
                _ => Vec::new(),
            };
            plan = DivisionPlan {
                serial: Some(state.serial),
                facing: plan.facing,
                duty: plan.duty,
                waypoints,
                ..default()
            };
        }
        plan.duty = match state.order {
            None => Duty::Free,
            Some(DivisionOrder::Withdraw { .. }) if !plan.has_arrived => Duty::BreakOff,
            Some(DivisionOrder::Hold { .. } | DivisionOrder::Withdraw { .. }) => Duty::KeepRanks,
            Some(order) if plan.waypoints.is_empty() && self.is_in_contact(members, order, front, plan.duty) => {
                Duty::Fight
            }
            Some(_) => Duty::KeepRanks,
        };
        match state.order {
            Some(order) if plan.duty != Duty::Fight => self.march(members, order, front, &mut plan, plans),
            _ => plan.bound = None,
        }
        plans.by_division.insert(members.id, plan);
    }

    fn is_in_contact(&self, members: &Members<'a>, order: DivisionOrder, front: Frontline, duty: Duty) -> bool {
        let Some(nearest) = self.map.nearest_foe(front.at) else { return false };
        let first = members.flags[0];
        // Each Flag then sees to the gates by itself.
        let is_cut_off = || !self.view.gates().nav_grid(self.army).connects(first.at(), nearest.at());
        if order == DivisionOrder::Advance && (!self.skill.keeps_ranks || is_cut_off()) {
            return true;
        }
        let brawlers = members.flags.iter().filter(|flag| self.battle.role_of(flag).rank() == 0).count();
        let has_enemy_near = |flag: &&&FlagView| {
            let range =
                if 2 * brawlers < members.flags.len() { flag.cooldowns.longest_range(self.battle, flag) } else { 0.0 };
            let reach = CONTACT.1.max(range) + flag.radius;
            flag.is(StateTag::Engaged)
                || self
                    .map
                    .foes_within(flag.at(), if duty == Duty::Fight { 1.5 * reach } else { reach })
                    .next()
                    .is_some()
        };
        let abreast = (front.width / (2.0 * first.half_size().y + 2.0)).clamp(1.0, members.flags.len() as f32);
        let needed = if duty == Duty::Fight { 1 } else { (abreast * CONTACT.0).ceil() as usize };
        members.flags.iter().filter(has_enemy_near).take(needed).count() == needed
    }

    fn march(
        &self,
        members: &Members<'a>,
        order: DivisionOrder,
        front: Frontline,
        plan: &mut DivisionPlan,
        plans: &mut DivisionPlans,
    ) {
        let now = self.view.seconds();
        let mut is_there = |flag: &&&FlagView| {
            let own = plans.of_flag(flag.id);
            let has_stopped = own.is_sent && !matches!(flag.orders.first(), Some(Order::Move(_)));
            has_stopped
                || flag.is(StateTag::Engaged)
                || own.place.is_some_and(|place| place.to.distance(flag.at()) < ARRIVED.1)
        };
        let share = members.flags.iter().filter(&mut is_there).count() as f32 / members.flags.len() as f32;
        let mut from = front.at;
        if let Some((bound, since)) = plan.bound {
            let is_stale = order == DivisionOrder::Advance && now - since > SECONDS_BETWEEN_AIMS;
            let is_reached = share >= ARRIVED.0 || now - since > ARRIVED.2;
            if !is_reached && !is_stale {
                return;
            }
            if is_reached {
                plan.waypoints.pop_if(|waypoint| *waypoint == bound);
                from = bound;
            }
        }
        let toward =
            |at: Vec2| if at.distance(front.at) > BOUND / 2.0 { (at - front.at).normalize() } else { front.facing };
        let (goal, facing) = match order {
            _ if let Some(waypoint) = plan.waypoints.last() => (*waypoint, front.facing),
            DivisionOrder::Hold { at, facing, .. } => (at, Footprint::direction_of(facing)),
            DivisionOrder::Withdraw { to } => (to, front.facing),
            DivisionOrder::Attack { at } | DivisionOrder::Flank { at } => (at, toward(at)),
            DivisionOrder::Advance => {
                let at = self.aim_of_advance(front).or(plans.general.last_seen).unwrap_or(front.at);
                (at, toward(at))
            }
        };
        plan.has_arrived = plan.bound.is_some_and(|(bound, _)| bound.distance(goal) < 1.0);
        if plan.has_arrived && members.flags.iter().all(|flag| plans.of_flag(flag.id).place.is_some()) {
            return;
        }
        // Beyond a river or a wall, each Flag finds its own way.
        let is_straight = self.view.gates().grid(self.army).is_clear(from, goal);
        let at = if is_straight && from.distance(goal) > 1.5 * BOUND { from.move_towards(goal, BOUND) } else { goal };
        plan.bound = Some((at, now));
        plan.facing = Some(facing);
        self.give_places(members, Frontline { at, facing, ..front }, plans);
    }

    fn give_places(&self, members: &Members<'a>, front: Frontline, plans: &mut DivisionPlans) {
        let places = front.places_of(self.battle, &members.flags);
        let seconds = |flag: &FlagView, place: &Footprint| {
            flag.at().distance(place.centre) / (self.battle.catalog.units[flag.unit].speed as f32).max(1e-3)
        };
        let mut times: Vec<_> = members.flags.iter().zip(&places).map(|(flag, place)| seconds(flag, place)).collect();
        times.sort_unstable_by(f32::total_cmp);
        // The rest do not wait for a straggler or an engine.
        let longest = times[times.len() / 2] * 1.3 + 3.0;
        let half = self.battle.battlefield().size / 2.0 - 2.0;
        for (flag, place) in members.flags.iter().zip(&places) {
            let group = (seconds(flag, place) <= longest).then_some(FIRST_GROUP + u32::from(members.id.0));
            let own = plans.of_flag(flag.id);
            own.place = Some(March { group, ..March::to_face(place.centre.clamp(-half, half), front.facing) });
            own.is_sent = false;
        }
    }

    /// Straight ahead if an enemy stands there, so that neighbouring divisions stay abreast. Otherwise, the nearest.
    fn aim_of_advance(&self, front: Frontline) -> Option<Vec2> {
        let local = |foe: &FlagView| Vec2::new(front.facing.x, -front.facing.y).rotate(foe.at() - front.at);
        let before = self.foes().map(local).filter(|at| at.x > 0.0 && at.y.abs() < front.width / 2.0);
        let nearest = self.map.nearest_foe(front.at)?.at();
        let ahead = before.map(|at| at.x).reduce(f32::min).filter(|ahead| *ahead < nearest.distance(front.at) + BOUND);
        Some(ahead.map_or(nearest, |ahead| front.at + front.facing * ahead))
    }

    /// Out to the side, and then forward until it is level with `at`.
    fn way_round_flank(&self, front: Frontline, at: Vec2) -> Vec<Vec2> {
        let foot: Vec<_> = self.foes().filter(|foe| self.battle.role_of(foe) == Role::Line).collect();
        let middle = if foot.is_empty() { at } else { centre_of(&foot) };
        let onward = if foot.is_empty() { front.facing } else { -Frontline::facing_of(&foot) };
        let outward = onward.perp() * (front.at - middle).dot(onward.perp()).signum();
        let end = foot.iter().map(|foe| foe.at().dot(outward) + foe.radius).fold(at.dot(outward), f32::max);
        let lane = end + front.width / 2.0 + FLANK_BERTH;
        let half = (self.battle.battlefield().size / 2.0 - front.width / 2.0).max(Vec2::ZERO);
        let in_lane = |ahead: f32| (outward * lane + onward * ahead).clamp(-half, half);
        let mut waypoints = vec![in_lane(at.dot(onward) + FLANK_BERTH)];
        if front.at.dot(outward) < lane - FLANK_BERTH {
            waypoints.push(in_lane(front.at.dot(onward)));
        }
        waypoints
    }
}
