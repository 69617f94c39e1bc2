//! What a Flag has been told to do, and when it is done with that.

mod commands;
mod instant;
mod meanings;
mod stalls;

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, FlagBundle, FlagComponent, FlagId, FlagMut, FormationShape, Order, Reload, StepContext},
    defs::{Habit, StateTag},
};

pub(in crate::battle) use commands::obey;
use instant::AtOnce;
use meanings::OrderStatus;
pub(in crate::battle) use meanings::{OrderContext, is_valid_march, is_valid_position};
use stalls::Headway;
pub(in crate::battle) use stalls::fail_stalled_orders;

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Habits(pub(in crate::battle) [bool; 3]);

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

#[derive(Component, Reflect, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Orders {
    /// The current one first.
    pub queue: VecDeque<Order>,
    /// Ticks for which it has had the current one.
    pub elapsed: u64,
    pub wanted_shape: FormationShape,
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

impl FlagComponent for Orders {
    /// A stance or a formation that was its unit's usual one becomes what is usual now.
    fn reload(FlagMut { flag, orders, tags, footprint, targets, .. }: &mut FlagMut, reload: &Reload) {
        let Reload { old, new, .. } = reload;
        let (old_unit, new_unit) = reload.units(flag);
        if tags.stance == old_unit.stance.or(old.rules().stance) {
            tags.stance = new_unit.stance.or(new.rules().stance);
        }
        let before = tags.formation;
        if before == old.usual_formation(old_unit)
            || before.is_some_and(|id| !new.catalog.formations[id].suits(new_unit))
        {
            tags.formation = new.usual_formation(new_unit);
        }
        let wanted_shape = FormationShape::of(new_unit, tags.formation.map(|id| &new.catalog.formations[id]));
        if wanted_shape != FormationShape::of(old_unit, before.map(|id| &old.catalog.formations[id])) {
            orders.wanted_shape = wanted_shape.scaled(flag.width_scale);
            if !targets.engaged {
                **footprint = footprint.drilled(orders.wanted_shape);
            }
        }
    }

    fn fits(FlagBundle { flag, orders, .. }: &FlagBundle, battle: &Battle, tick: u64) -> bool {
        orders.wanted_shape.is_sound()
            && orders.elapsed < u64::MAX / 2
            && orders.headway.is_no_later_than(tick)
            && orders.queue.iter().chain(&orders.deferred).all(|order| order.may_be_held(battle, flag))
    }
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
        self.current().is_some_and(Order::ignores_enemies)
    }

    pub fn is_climbing(&self) -> bool {
        matches!(self.current(), Some(Order::Climb { .. }))
    }

    pub fn is_attack_moving(&self) -> bool {
        matches!(self.current(), Some(Order::AttackMove(_)))
    }

    pub(in crate::battle) fn finish(&mut self) {
        self.queue.pop_front();
        self.begin();
    }

    fn begin(&mut self) {
        self.elapsed = 0;
        self.returning = false;
        self.headway = default();
    }

    pub(in crate::battle) fn clear(&mut self) {
        self.queue.clear();
        self.finish();
    }

    /// For a Flag that routs or leaves the field.
    pub(in crate::battle) fn drop_all(&mut self) {
        self.deferred.clear();
        self.clear();
    }

    /// Puts an order before the others.
    pub(in crate::battle) fn interject(&mut self, order: Order) {
        self.queue.push_front(order);
        self.begin();
    }
}

/// Drops each order that is done, or that can no longer be followed.
pub(in crate::battle) fn follow_orders(StepContext { battle, flag_index, gates, events, mut flags, .. }: StepContext) {
    let mut at_once = AtOnce { battle, flag_index, gates, events };
    for own in flag_index.living() {
        let FlagMut { orders, tags, .. } = flags.get(own.id);
        while tags.can_act()
            && let Some(order) = orders.deferred.pop_front()
        {
            at_once.obey(order, (own, &own.footprint), orders, tags);
        }
        while let Some(order) = flags.read(own.id).orders.current() {
            let status =
                order.status(&OrderContext { battle, flag_index, gates: at_once.gates, own, flag: flags.read(own.id) });
            let FlagMut { orders, tags, route, .. } = flags.get(own.id);
            match status {
                OrderStatus::Ongoing => break,
                OrderStatus::Done => {}
                OrderStatus::Failed(reason) => at_once.fail(own, reason),
                OrderStatus::Instant => drop(at_once.obey(order, (own, &own.footprint), orders, tags)),
            }
            orders.finish();
            route.forget();
        }
        let FlagMut { orders, tags, .. } = flags.get(own.id);
        orders.wanted_shape = orders.wanted_shape.widened(orders.current().and_then(|order| order.march()?.width));
        tags.set(StateTag::Withdrawing, matches!(orders.current(), Some(Order::Withdraw { .. })));
    }
}
