//! Where Flags go when they have nobody to fight: to their goal, or to look for the enemy.

use bevy::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    ArmyAi, Role,
    army::{AiFlag, centre_of},
    search_map::SearchMap,
};
use crate::{
    battle::Order,
    defs::{Directive, Goal, March},
};

/// An army that searches as one keeps within this many metres of its leading Flag.
const SPREAD: f32 = 60.0;
/// It breaks up to search after so many seconds with no sign of the enemy.
const SECONDS_TOGETHER: f64 = 40.0;
/// Flags that search alone make for places this far apart, if there are such.
const APART: f32 = 30.0;
/// A place behind a gate counts as this much farther off.
const GATED: f32 = 300.0;
/// A share of the time for which the enemy must hold out.
const LATEST_ARRIVAL: f64 = 0.7;

impl<'a> ArmyAi<'a> {
    fn goals_of_enemies(&self) -> impl Iterator<Item = Goal> {
        let theirs = self.view.goals().iter().filter(|progress| self.battle.side_of(progress.army) != self.view.side);
        theirs.map(|progress| progress.goal)
    }

    /// The enemy wins if it waits.
    pub(super) fn is_pressed_for_time(&self) -> bool {
        self.goals_of_enemies().any(|goal| !matches!(goal, Goal::Rout { .. } | Goal::Slay { .. }))
    }

    /// The enemy wins by holding out, and at its line's pace it would reach him with too little time left to beat him.
    pub(super) fn is_late(&self, distance: f32) -> bool {
        self.goals_of_enemies().any(|goal| {
            let Goal::Survive { seconds } = goal else { return false };
            let line = self.own.iter().filter(|squad| squad.role == Role::Line);
            let pace = line.map(|squad| self.speed(squad)).filter(|speed| *speed > 0.0).fold(f32::MAX, f32::min);
            self.view.seconds() + f64::from(distance / pace) > LATEST_ARRIVAL * seconds
        })
    }

    /// From 0 to 1, and the same all through one army's battle.
    pub(super) fn jitter(&self) -> f64 {
        f64::from(xxh3_64_with_seed(self.battle.army(self.army).name.as_bytes(), self.battle.seed) as u8) / 255.0
    }

    pub(super) fn search(&self, idle: &[AiFlag<'a>], map: &SearchMap) -> Vec<(AiFlag<'a>, Order)> {
        let searchers: Vec<_> = idle.iter().copied().filter(|squad| self.speed(squad) > 0.0).collect();
        let Some(middle) = centre_of(searchers.iter().copied()) else { return Vec::new() };
        let nearest =
            |at: Vec2| searchers.iter().copied().min_by(|a, b| a.at().distance(at).total_cmp(&b.at().distance(at)));
        let aim = match self.goal() {
            Some(Goal::Survive { .. }) => None,
            Some(Goal::Hold { at, radius, .. }) => {
                let away = searchers.iter().filter(|squad| squad.orders.is_empty() && squad.at().distance(at) > radius);
                let place = |squad: &AiFlag| at + (squad.at() - middle).clamp_length_max(radius);
                return away.map(|squad| (*squad, self.make_for(*squad, at, March::to(place(squad))))).collect();
            }
            _ if let Some(aim) = self.held_point().or(nearest_lead(map, middle)) => Some(aim),
            _ if self.view.seconds() - map.warm > SECONDS_TOGETHER => return self.fan_out(&searchers, map),
            _ => nearest(middle).and_then(|squad| self.next_place(squad, map.places.iter().copied())),
        };
        let Some((aim, leader)) = aim.and_then(|aim| Some((aim, nearest(aim)?))) else { return Vec::new() };
        let group = self.skill.keeps_ranks.then_some(0);
        let order = |squad: AiFlag<'a>| {
            let to = aim + (squad.at() - leader.at()).clamp_length_max(SPREAD);
            // Or each step of the leader's would give the others a new order.
            let is_on_its_way = |old: &March| squad.id != leader.id && old.to.distance(to) < SPREAD / 2.0;
            let kept = squad.orders.first().and_then(|order| order.march()).filter(is_on_its_way);
            (squad, self.make_for(squad, aim, kept.unwrap_or(March { group, ..March::to(to) })))
        };
        searchers.iter().copied().map(order).collect()
    }

    /// What the army's goal asks of a Flag that has nobody to fight: to get through the gates before a point, or as a relief to
    /// make for where its side began.
    pub(super) fn goal_order(&self, squad: AiFlag) -> Option<Order> {
        match self.goal()? {
            _ if self.directive == Directive::Wait => None,
            _ if let Some(order) = self.return_to_post(squad) => Some(order),
            Goal::Hold { at, .. } => self.breach(squad, self.battle.field.open.nearest_open(at), !self.has_brawlers()),
            Goal::Survive { .. } if !self.battle.holds_out(self.view.gates(), &squad) => self.relieve(squad),
            _ => None,
        }
    }

    fn relieve(&self, squad: AiFlag) -> Option<Order> {
        let fronts = self.battle.garrison(self.view.side).map(|(_, front_line)| front_line);
        let front_line = fronts.min_by(|a, b| a.distance(squad.at()).total_cmp(&b.distance(squad.at())))?;
        Some(self.breach(squad, front_line, true).unwrap_or(Order::AttackMove(March::to(front_line))))
    }

    /// The march, unless a gate keeps the Flag from its aim.
    fn make_for(&self, squad: AiFlag, aim: Vec2, march: March) -> Order {
        self.breach(squad, aim, true).unwrap_or(Order::Move(march))
    }

    fn fan_out(&self, searchers: &[AiFlag<'a>], map: &SearchMap) -> Vec<(AiFlag<'a>, Order)> {
        let mut free = map.places.clone();
        let bound_for = |squad: &AiFlag| Some(squad.orders.first()?.march()?.to).filter(|to| map.places.contains(to));
        let mut searchers: Vec<_> = searchers.iter().map(|squad| (*squad, bound_for(squad))).collect();
        // Those who are on their way keep their places.
        searchers.sort_by_key(|(_, place)| place.is_none());
        let order = |(squad, kept): (AiFlag<'a>, Option<Vec2>)| {
            let next_of = |places: &[Vec2]| self.next_place(squad, places.iter().copied());
            let place = kept.or_else(|| next_of(&free)).or_else(|| next_of(&map.places))?;
            free.retain(|other| other.distance(place) > APART);
            Some((squad, self.make_for(squad, place, March::to(place))))
        };
        searchers.into_iter().filter_map(order).collect()
    }

    fn next_place(&self, squad: AiFlag, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
        let nav_grid = self.view.gates().nav_grid(self.army);
        let distance = |at: Vec2| at.distance(squad.at()) + if nav_grid.connects(squad.at(), at) { 0.0 } else { GATED };
        places.map(|at| (distance(at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }

    /// Someone stands on a point that is being held.
    fn held_point(&self) -> Option<Vec2> {
        self.view.goals().iter().filter(|progress| progress.held).find_map(|progress| match progress.goal {
            Goal::Hold { at, .. } => Some(at),
            _ => None,
        })
    }

    /// Before it has seen him: where the enemy drew up, or else across the field.
    pub(super) fn likely_place(&self) -> Vec2 {
        let leads = self.first_leads();
        let camp = (!leads.is_empty()).then(|| leads.values().sum::<Vec2>() / leads.len() as f32);
        camp.unwrap_or(-centre_of(self.own.iter().copied()).unwrap_or_default())
    }
}

fn nearest_lead(map: &SearchMap, from: Vec2) -> Option<Vec2> {
    map.leads.values().copied().min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
}
