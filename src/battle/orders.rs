//! What a Flag has been told to do, and when it is done with that.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::Serialize;

use super::{
    Battle, BattleEvent, Drill, Flag, FlagId, Footprint, Gates, Order, Own, Situation, Strike, Tick, What,
    lineup::Lineup, stalls::Headway,
};
use crate::data::{Cue, Habit};

#[derive(Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Habits(pub(super) [bool; 3]);

impl Default for Habits {
    fn default() -> Self {
        let mut habits = Self([false; 3]);
        habits.0[Habit::FireAtWill as usize] = true;
        habits
    }
}

impl Habits {
    pub fn has(self, habit: Habit) -> bool {
        self.0[habit as usize]
    }
}

#[derive(Component, Reflect, Clone, Debug, Default, Serialize)]
pub(crate) struct Orders {
    /// The current one first.
    pub queue: VecDeque<Order>,
    /// Ticks for which it has had the current one.
    pub elapsed: u64,
    pub drill: Drill,
    pub habits: Habits,
    pub running: bool,
    /// The current order was given in melee, so it outranks the fight.
    pub breaking_off: bool,
    /// It was ordered out of a melee, and does not go back in by itself.
    pub stays_out: bool,
    /// The current order is its own idea: to go back to its post.
    pub returning: bool,
    pub headway: Headway,
    /// Orders that take no time, given while it could do nothing.
    pub deferred: VecDeque<Order>,
}

impl Orders {
    pub fn current(&self) -> Option<Order> {
        self.queue.front().copied()
    }

    pub fn target(&self) -> Option<FlagId> {
        match self.current() {
            Some(Order::Attack { target }) => Some(target),
            _ => None,
        }
    }

    pub fn is_marching(&self) -> bool {
        matches!(self.current(), Some(Order::Move(_) | Order::Withdraw { .. }))
    }

    pub fn is_attack_moving(&self) -> bool {
        matches!(self.current(), Some(Order::AttackMove(_)))
    }

    pub(super) fn finish(&mut self) {
        self.queue.pop_front();
        self.begin();
    }

    fn begin(&mut self) {
        self.elapsed = 0;
        self.returning = false;
        self.headway = default();
    }

    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.finish();
    }

    /// For a Flag that routs or leaves the field.
    pub(super) fn drop_all(&mut self) {
        self.deferred.clear();
        self.clear();
    }

    /// Puts an order before the others.
    pub(super) fn interject(&mut self, order: Order) {
        self.queue.push_front(order);
        self.begin();
    }
}

/// Carries out the orders that take no time.
pub(super) struct AtOnce<'a> {
    pub battle: &'a Battle,
    pub lineup: &'a Lineup,
    pub gates: &'a mut Gates,
    pub events: &'a mut Messages<BattleEvent>,
}

impl AtOnce<'_> {
    fn fail(&mut self, own: &Flag, reason: &'static str) -> bool {
        self.events.write(What::Failed(reason).of(own.id));
        true
    }

    /// Returns whether the order was such a one.
    pub fn obey(
        &mut self,
        order: Order,
        own: (&Flag, &Footprint),
        orders: &mut Orders,
        situation: &mut Situation,
    ) -> bool {
        match order {
            Order::Stance { .. } | Order::Formation { .. } | Order::Gate { .. } if !situation.can_act() => {
                orders.deferred.retain(|earlier| *earlier != order);
                orders.deferred.push_back(order);
            }
            Order::Run | Order::Walk => orders.running = order == Order::Run,
            Order::Stance { stance } => {
                let stance = self.battle.catalog.stances.id_at(stance.0 as usize);
                if let Some(stance) = stance.filter(|stance| situation.stance != Some(*stance)) {
                    situation.stance = Some(stance);
                    self.events.write(What::Stance(stance).of(own.0.id));
                }
            }
            Order::Formation { formation } => {
                let catalog = &self.battle.catalog;
                let Some(id) = catalog.formations.id_at(formation.0 as usize) else { return true };
                let (unit, formation) = (&catalog.units[own.0.unit], &catalog.formations[id]);
                if !formation.suits(unit) {
                    return self.fail(own.0, "its unit cannot take that formation");
                }
                (situation.formation, orders.drill) = (Some(id), Drill::of(unit, Some(formation)));
                self.events.write(What::Formation(id).of(own.0.id));
            }
            Order::Habit { habit, on } => orders.habits.0[habit as usize] = on,
            Order::Gate { gate, state } => {
                self.gates.all[gate.index()].find_who_is_at_hand(self.lineup);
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

/// Drops each order that is done, or that can no longer be followed.
pub(super) fn follow_orders(Tick { battle, lineup, gates, events, mut flags, .. }: Tick) {
    let mut at_once = AtOnce { battle, lineup, gates, events };
    for own in lineup.living() {
        let Own { cooldowns, orders, situation, route, .. } = flags.get(own.id);
        while situation.can_act()
            && let Some(order) = orders.deferred.pop_front()
        {
            at_once.obey(order, (own, &own.footprint), orders, situation);
        }
        while let Some(order) = orders.current() {
            let is_over = |seconds: Option<f64>| seconds.is_some_and(|limit| orders.elapsed >= battle.ticks_in(limit));
            let mut fails = |holds: bool, reason| holds && at_once.fail(own, reason);
            let done = match order {
                Order::Attack { target } => !lineup[target].is_alive() && !lineup[target].is_awaited(),
                Order::Cast { target, .. } => fails(!lineup[target].is_alive(), "the target is not on the field"),
                Order::Merge { into } => {
                    fails(!lineup[into].stands(), "the other Flag is routing or not on the field")
                        || fails(own.is_summoned || lineup[into].is_summoned, "a summoned Flag cannot merge")
                }
                Order::Breach { gate } => {
                    let hurts = |(_, attack)| Strike::on_gate(battle, own, attack, gate).best() > 0.0;
                    let is_useless = !cooldowns.armed(battle).any(hurts);
                    at_once.gates.lets_through(gate, own.army)
                        || (is_useless && at_once.fail(own, "it has nothing that can hurt the gate"))
                }
                Order::Wait { seconds } => is_over(Some(seconds)),
                Order::Brace { seconds } | Order::Hide { seconds, .. } | Order::Rest { seconds } => is_over(seconds),
                _ => at_once.obey(order, (own, &own.footprint), orders, situation),
            };
            if !done {
                break;
            }
            orders.finish();
            route.forget();
        }
        orders.drill = orders.drill.widened(orders.current().and_then(|order| order.march()?.width));
        situation.set(Cue::Withdrawing, matches!(orders.current(), Some(Order::Withdraw { .. })));
    }
}
