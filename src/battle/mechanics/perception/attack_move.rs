//! A Flag on an attack-move goes for the enemies near its way, and lets go of one who draws it from there.

use bevy::prelude::*;

use super::{
    TargetPicker,
    guard::{LEASHED, can_be_pursued, is_locked, notice},
};
use crate::{
    battle::{BatchContext, FlagMut, FlagSnapshot, Order},
    defs::nearest_on,
};

/// It goes for an enemy this near, whatever its stance.
const EAGERNESS: f32 = 25.0;
/// It keeps after him until he is this many times as far from it, or from its way.
const PERSISTENCE: f32 = 1.5;

pub(in crate::battle) fn pursue_on_attack_move(
    BatchContext { battle, flag_index, gates, mut flags, events, .. }: BatchContext,
) {
    for own in flags.living() {
        let FlagMut { cooldowns, orders, targets, route, .. } = flags.get(own.id);
        let Some(Order::AttackMove(march)) = orders.current() else {
            targets.way.clear();
            continue;
        };
        if orders.elapsed == 0 {
            targets.way.clear();
        }
        if targets.way.is_empty() && route.goal == Some(march.to) {
            targets.way.extend([own.footprint.centre].iter().chain(&route.ahead));
        } else if targets.way.is_empty() && targets.engaged {
            targets.way.extend([own.footprint.centre, march.to]);
        }

        let stance = own.tags.stance.map(|id| &battle.catalog.stances[id]);
        let reach = stance.map_or(0.0, |stance| stance.aggro).max(EAGERNESS);
        let leash = stance.map_or(0.0, |stance| stance.leash).max(PERSISTENCE * EAGERNESS);
        let way = &targets.way;
        let is_by_the_way =
            |enemy: &FlagSnapshot| way.windows(2).any(|pair| distance(enemy, pair[0], pair[1]) <= leash);
        let is_near = |enemy: &&FlagSnapshot| {
            can_be_pursued(own, enemy) && enemy.stands() && own.gap_to(enemy) < PERSISTENCE * reach
        };
        let last = targets.quarry.map(|id| &flag_index[id]).filter(is_near);
        let kept = last.filter(|enemy| is_by_the_way(enemy));
        let is_dragged = targets.engaged
            && !is_locked(flag_index, own, targets)
            && targets.foe.is_some_and(|foe| !is_by_the_way(&flag_index[foe]));
        if (last.is_some() && kept.is_none()) || (is_dragged && !orders.breaking_off) {
            events.push(LEASHED.of(own.id));
        }
        orders.breaking_off |= is_dragged;

        let picker = TargetPicker { battle, flag_index, gates, own, looks: false };
        targets.quarry = kept.map(|enemy| enemy.id).or_else(|| notice(&picker, cooldowns, reach, is_by_the_way));
        targets.post = None;
    }
}

/// From a Flag's edge to a stretch of the way.
fn distance(flag: &FlagSnapshot, from: Vec2, to: Vec2) -> f32 {
    flag.footprint.distance_to(nearest_on(from, to, flag.footprint.centre))
}
