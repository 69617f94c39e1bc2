//! Charging, and bracing against it.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{BatchContext, EventKind, FlagComponent, FlagMut, Notice, Order, Reload, mechanics::movement::Intent},
    defs::{StateTag, Trigger},
};

const BRACED: Notice = Notice { name: "braced", words: None };

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Charge {
    /// It is running in on an enemy.
    pub is_dashing: bool,
    /// Metres of that run.
    run: f32,
    /// The tick of its first blow, from which it fades.
    struck: Option<u64>,
}

impl FlagComponent for Charge {
    fn reload(FlagMut { charge, .. }: &mut FlagMut, reload: &Reload) {
        if reload.new.rules().charges.is_none() {
            **charge = default();
        }
    }
}

pub(in crate::battle) fn update_charges(
    BatchContext { battle, clock, flag_index, mut flags, events, .. }: BatchContext,
) {
    let Some(rules) = &battle.rules().charges else { return };
    for own in flags.living() {
        let FlagMut { intent, orders, targets, stamina, charge, tags, .. } = flags.get(own.id);
        let mut struck = None;
        let is_under_way = |charge: &Charge| charge.run > 0.0 && charge.run >= rules.run_up;
        if let Some(target) = targets.engaged_foe()
            && is_under_way(charge)
        {
            charge.struck = Some(clock.tick.max(targets.first_blow));
            struck = Some(target).filter(|target| flag_index[*target].stands());
            events.extend(struck.map(|target| EventKind::Charged { target }.of(own.id)));
        }
        let is_closing = matches!(*intent, Intent::Close(enemy) if own.gap_to(&flag_index[enemy]) <= rules.within);
        charge.is_dashing = is_closing && !targets.engaged && !stamina.is_spent;
        let step = own.velocity.length() * battle.tick as f32;
        charge.run = if charge.is_dashing && step > 0.0 { charge.run + step } else { 0.0 };

        let left = |struck: u64| 1.0 - battle.seconds_at(clock.tick.saturating_sub(struck)) / rules.fades.max(1e-6);
        charge.struck = charge.struck.filter(|struck| targets.foe.is_some() && left(*struck) > 0.0);
        tags.set(StateTag::Charging, if is_under_way(charge) { 1.0 } else { charge.struck.map_or(0.0, left) as f32 });

        let is_set = matches!(orders.current(), Some(Order::Brace { .. }))
            && orders.elapsed >= battle.ticks_in(rules.bracing_time);
        let is_braced = is_set && tags.can_act();
        if tags.switch(StateTag::Braced, is_braced) {
            events.push(BRACED.of(own.id));
        }
        if struck.is_some() {
            flags.get(own.id).note(battle, Trigger::Charge, struck, None);
        }
    }
}
