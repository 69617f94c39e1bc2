//! Lying hidden, being found, and springing an ambush.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{BatchContext, EventKind, FlagComponent, FlagMut, Notice, Order, StepContext},
    defs::StateTag,
};

const HID: Notice = Notice { name: "hid", words: None };
const REVEALED: Notice = Notice { name: "revealed", words: None };

/// Each number is the tick on which that ends.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Ambush {
    /// It has shown itself, but its attack would still be a surprise.
    window: u64,
    ambushing: u64,
    surprised: u64,
    wary: u64,
    /// It has been hidden for a whole tick. One that is found as it arrives surprises nobody.
    has_lain: bool,
}

impl FlagComponent for Ambush {}

pub(in crate::battle) fn hide(BatchContext { battle, clock, flag_index, mut flags, events, .. }: BatchContext) {
    for own in flags.living() {
        let FlagMut { targets, orders, tags, ambush, .. } = flags.get(own.id);
        let springs_within = match orders.current() {
            Some(Order::Hide { within, .. }) => Some(within),
            _ if own.is(StateTag::Hidden) => None,
            _ => {
                // One that was taken off the field as it hid comes back in plain sight.
                ambush.has_lain = false;
                continue;
            }
        };
        let enemies = |reach| flag_index.within(own, reach).filter(|other| other.side != own.side);
        let can_hide = battle.rules().hiding.as_ref().filter(|rules| {
            let gives_itself_away = targets.engaged || own.is(StateTag::Casting) || own.is(StateTag::Routing);
            own.ground.conceals(&battle.catalog) && !gives_itself_away && enemies(rules.found_within).next().is_none()
        });
        let has_struck = own.is(StateTag::Hidden) && targets.aims.iter().any(Option::is_some);
        match can_hide {
            Some(rules) if !has_struck => {
                let has_settled =
                    springs_within.is_some() && tags.can_act() && orders.elapsed >= battle.ticks_in(rules.hiding_time);
                events.extend((has_settled && tags.switch(StateTag::Hidden, true)).then(|| HID.of(own.id)));
            }
            _ if own.is(StateTag::Hidden) => {
                tags.set(StateTag::Hidden, false);
                let window = battle.rules().hiding.as_ref().map_or(0, |rules| battle.ticks_in(rules.window));
                ambush.window = if own.is(StateTag::Ambushing) || !ambush.has_lain { 0 } else { clock.tick + window };
                events.push(REVEALED.of(own.id));
            }
            _ => {}
        }
        ambush.has_lain = tags.is(StateTag::Hidden);
        let is_sprung = |within| enemies(within).any(|enemy| enemy.is_seen_by(own.side));
        if springs_within.is_some() && (!own.ground.conceals(&battle.catalog) || battle.rules().hiding.is_none()) {
            events.push(EventKind::Failed("this ground gives nowhere to hide").of(own.id));
        }
        if springs_within.is_some_and(|within| can_hide.is_none() || within.is_some_and(is_sprung)) {
            orders.finish();
        }
    }
}

pub(in crate::battle) fn end_ambushes(BatchContext { battle, clock, mut flags, .. }: BatchContext) {
    if battle.rules().hiding.is_none() {
        return;
    }
    for own in flags.living() {
        let FlagMut { tags, ambush, .. } = flags.get(own.id);
        tags.set(StateTag::Ambushing, clock.tick < ambush.ambushing);
        tags.set(StateTag::Surprised, clock.tick < ambush.surprised);
    }
}

pub(in crate::battle) fn spring_ambushes(
    StepContext { battle, clock, flag_index, mut flags, events, .. }: StepContext,
) {
    let Some(rules) = &battle.rules().hiding else { return };
    let until = clock.tick + battle.ticks_in(rules.surprise);
    for id in flags.ids() {
        let FlagMut { targets, ambush, tags, .. } = flags.get(id);
        let is_unexpected = (ambush.has_lain || clock.tick < ambush.window) && flag_index[id].is_alive();
        if is_unexpected && let Some(victim) = targets.aims.iter().find_map(|aim| aim.as_ref()?.flag()) {
            ambush.window = 0;
            ambush.ambushing = until;
            tags.set(StateTag::Ambushing, clock.tick < until);
            // Or hiding again and again would keep it helpless for ever.
            let FlagMut { ambush, tags, .. } = flags.get(victim);
            if clock.tick >= ambush.wary {
                ambush.surprised = until;
                ambush.wary = until + battle.ticks_in(rules.wary);
                tags.set(StateTag::Surprised, clock.tick < until);
                events.write(EventKind::Ambushed { by: id }.of(victim));
            }
        }
    }
}
