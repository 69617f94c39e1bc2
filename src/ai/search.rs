//! Where Flags go when they have nobody to fight: to their goal, through a gate, or to look for the enemy.

use bevy::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{General, general::Piece};
use crate::{
    battle::{FlagView, Order, Strike},
    data::{GateState, Goal, March},
};

/// A search turns to a new place this often, if it has found nobody.
const SECONDS_IN_A_SWEEP: f64 = 20.0;

impl<'a> General<'a> {
    /// The goal that decides how it fights, if it has one.
    pub(super) fn goal(&self) -> Option<Goal> {
        let own = self.view.goals().iter().filter(|progress| self.battle.side_of(progress.army) == self.view.side);
        own.map(|progress| progress.goal).find(|goal| !matches!(goal, Goal::Rout { .. }) && self.skill.keeps_ranks)
    }

    /// The enemy wins if it waits.
    pub(super) fn is_pressed_for_time(&self) -> bool {
        let theirs = self.view.goals().iter().filter(|progress| self.battle.side_of(progress.army) != self.view.side);
        theirs.map(|progress| progress.goal).any(|goal| !matches!(goal, Goal::Rout { .. }))
    }

    /// From 0 to 1, and the same all through one army's battle.
    pub(super) fn whim(&self) -> f64 {
        f64::from(xxh3_64_with_seed(self.battle.army(self.army).name.as_bytes(), self.battle.seed) as u8) / 255.0
    }

    pub(super) fn search(&self, idle: &[Piece<'a>]) -> Vec<(Piece<'a>, Order)> {
        let (aim, spread) = match self.goal() {
            _ if idle.is_empty() => return Vec::new(),
            Some(Goal::Survive { .. }) => return Vec::new(),
            Some(Goal::Hold { at, radius, .. }) => (at, radius),
            _ => (self.likely_place(), 60.0),
        };
        let middle = idle.iter().map(|flag| flag.at()).sum::<Vec2>() / idle.len() as f32;
        let group = (self.skill.keeps_ranks && self.goal().is_none()).then_some(0);
        let order = |flag: Piece<'a>| {
            let to = aim + (flag.at() - middle).clamp_length_max(spread);
            let is_content = flag.at().distance(aim) <= spread && self.goal().is_some();
            let order = self.breach(&flag, aim).unwrap_or(Order::Move(March { group, ..March::to(to) }));
            (flag.orders.is_empty() && !is_content).then_some((flag, order))
        };
        idle.iter().copied().filter_map(order).collect()
    }

    /// Where the enemy is: at a point that he must hold, or where he drew up, or else anywhere.
    pub(super) fn likely_place(&self) -> Vec2 {
        let points =
            self.view.goals().iter().filter(|progress| progress.held).find_map(|progress| match progress.goal {
                Goal::Hold { at, .. } => Some(at),
                _ => None,
            });
        let sweep = (self.view.seconds() / SECONDS_IN_A_SWEEP) as u64;
        let [x, z, ..] = xxh3_64(&sweep.to_le_bytes()).to_le_bytes();
        let anywhere = (Vec2::new(x.into(), z.into()) / 255.0 - 0.5) * self.battle.battlefield().size * 0.9;
        let theirs = self.battle.armies().filter(|army| self.battle.side_of(*army) != self.view.side);
        // An ambusher's place is his secret, and so is that of anyone still to come.
        let drawn_up = theirs.flat_map(|army| &self.battle.army(army).flags).filter(|flag| !flag.starts_unseen());
        let (sum, count) = drawn_up.fold((Vec2::ZERO, 0.0), |(sum, count), flag| (sum + flag.at, count + 1.0));
        let camp = (count > 0.0).then(|| sum / count);
        let has_been_there = |camp: &Vec2| self.own.iter().any(|flag| flag.at().distance(*camp) < 40.0);
        points.or(camp.filter(|camp| sweep.is_multiple_of(3) && !has_been_there(camp))).unwrap_or(anywhere)
    }

    /// An order to unbar or break the nearest gate, if gates keep the Flag from this place.
    pub(super) fn breach(&self, flag: &FlagView, place: Vec2) -> Option<Order> {
        let gates = self.view.gates();
        if gates.ways(flag.army).connects(flag.at(), place) || !self.battle.field.open.connects(flag.at(), place) {
            return None;
        }
        let barring = gates.all.iter().filter(|gate| !gates.lets_through(gate.id, flag.army));
        let gate = barring.min_by_key(|gate| gate.footprint.centre.distance(flag.at()) as u32)?;
        if gate.answers_to(self.battle, flag.side, &flag.footprint) && gate.holder.is_some() {
            return Some(Order::Gate { gate: gate.id, state: GateState::Locked });
        }
        let gate = gate.id;
        let shoots = self.range(flag) > 0.0;
        let mut attacks = flag.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() != shoots);
        attacks
            .any(|(_, attack)| Strike::on_gate(self.battle, flag, attack, gate).expected() > 0.0)
            .then_some(Order::Breach { gate })
    }
}
