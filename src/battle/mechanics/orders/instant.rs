//! Carries out the orders that take no time.

use bevy::prelude::*;

use super::Orders;
use crate::battle::{
    ActiveTags, Battle, BattleEvent, EventKind, Flag, Footprint, FormationShape, Gates, Order, flag_index::FlagIndex,
};

pub(super) struct AtOnce<'a> {
    pub battle: &'a Battle,
    pub flag_index: &'a FlagIndex,
    pub gates: &'a mut Gates,
    pub events: &'a mut Messages<BattleEvent>,
}

impl AtOnce<'_> {
    pub fn fail(&mut self, own: &Flag, reason: &'static str) {
        self.events.write(EventKind::Failed(reason).of(own.id));
    }

    /// Returns whether the order was such a one.
    pub fn obey(&mut self, order: Order, own: (&Flag, &Footprint), orders: &mut Orders, tags: &mut ActiveTags) -> bool {
        match order {
            Order::Stance { .. } | Order::Formation { .. } | Order::Gate { .. } if !tags.can_act() => {
                orders.deferred.retain(|earlier| *earlier != order);
                orders.deferred.push_back(order);
            }
            Order::Run | Order::Walk => orders.running = order == Order::Run,
            Order::Stance { stance } => {
                let stance = self.battle.catalog.stances.id_at(stance.0 as usize);
                if let Some(stance) = stance.filter(|stance| tags.stance != Some(*stance)) {
                    tags.stance = Some(stance);
                    self.events.write(EventKind::Stance(stance).of(own.0.id));
                }
            }
            Order::Formation { formation } => {
                let catalog = &self.battle.catalog;
                let Some(id) = catalog.formations.id_at(formation.0 as usize) else { return true };
                let unit = &catalog.units[own.0.unit];
                let formation = &catalog.formations[id];
                if !formation.suits(unit) {
                    self.fail(own.0, "its unit cannot take that formation");
                    return true;
                }
                tags.formation = Some(id);
                orders.wanted_shape = FormationShape::of(unit, Some(formation)).scaled(own.0.width_scale);
                self.events.write(EventKind::Formation(id).of(own.0.id));
            }
            Order::Habit { habit, on } => orders.habits.0[habit as usize] = on,
            Order::Gate { gate, state } => {
                self.gates.all[gate.index()].find_who_is_at_hand(self.flag_index);
                if self.gates.all[gate.index()].is_contested(own.0.side) {
                    self.fail(own.0, "an enemy is at the gate too");
                } else if !self.gates.ask(self.battle, gate, state, own) {
                    self.fail(own.0, "the gate is broken, out of reach or the enemy's");
                }
            }
            _ => return false,
        }
        true
    }
}
