//! A Flag with no orders goes for enemies within its stance's aggro radius, as far as its leash.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{TargetPicker, Targets};
use crate::{
    battle::{
        AttackId, BatchContext, Cooldowns, FlagId, FlagMut, FlagSnapshot, Footprint, Notice, Order, Tone,
        flag_index::FlagIndex, mechanics::movement::Intent,
    },
    defs::{Habit, March, StateTag},
};

/// It does not trouble to go back over less than this.
const NEAR_ENOUGH: f32 = 3.0;

pub(super) const LEASHED: Notice = Notice { name: "leashed", words: Some(("Returning", Tone::Minor)) };

#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct GuardPost {
    at: Vec2,
    facing: Vec2,
}

pub(in crate::battle) fn guard_posts(BatchContext { battle, flag_index, gates, mut flags, events, .. }: BatchContext) {
    for own in flags.living() {
        let stance = own.tags.stance.map(|id| &battle.catalog.stances[id]);
        let FlagMut { cooldowns, orders, targets, .. } = flags.get(own.id);
        let picker = TargetPicker { battle, flag_index, gates, own, looks: false };
        if orders.is_attack_moving() {
            continue;
        }
        let Some(stance) = stance else {
            targets.quarry = None;
            continue;
        };
        let is_locked = is_locked(flag_index, own, targets);
        if orders.returning && is_locked {
            orders.finish();
        }
        if !orders.queue.is_empty() || own.is(StateTag::Routing) {
            targets.quarry = None;
            if !orders.returning {
                targets.post = None;
            }
            continue;
        }

        let Footprint { centre, facing, .. } = own.footprint;
        orders.stays_out &= !is_locked;
        let is_eager = !orders.habits.has(Habit::Hold) && !orders.stays_out;
        let kept = targets.quarry.filter(|id| can_be_pursued(own, &flag_index[*id]));
        let kept = kept.filter(|id| targets.foe.is_none() && cooldowns.brawls_with(battle, own, &flag_index[*id]));
        targets.quarry = match targets.foe {
            None if is_eager => kept.or_else(|| notice(&picker, cooldowns, stance.aggro.min(stance.leash), |_| true)),
            foe => foe,
        };
        if targets.quarry.is_some() {
            targets.post.get_or_insert(GuardPost { at: centre, facing });
        }
        let Some(post) = targets.post else { continue };
        let strayed = post.at.distance(centre);
        let is_leashed = targets.quarry.is_some() && !is_locked && strayed > stance.leash.max(1.0);
        if is_leashed || (targets.quarry.is_none() && strayed > NEAR_ENOUGH) {
            orders.interject(Order::Move(March::to_face(post.at, post.facing)));
            orders.returning = true;
            targets.quarry = None;
            events.extend(is_leashed.then(|| LEASHED.of(own.id)));
        } else if targets.quarry.is_none() {
            targets.post = None;
        }
    }
}

/// Nobody turns his back on an enemy who stands and fights.
pub(super) fn is_locked(flag_index: &FlagIndex, own: &FlagSnapshot, targets: &Targets) -> bool {
    let stands_and_fights =
        |foe: &FlagSnapshot| foe.stands() && (foe.intent == Intent::Close(own.id) || foe.velocity == Vec2::ZERO);
    targets.engaged && targets.foe.is_some_and(|foe| stands_and_fights(&flag_index[foe]))
}

pub(super) fn can_be_pursued(own: &FlagSnapshot, enemy: &FlagSnapshot) -> bool {
    enemy.is_alive() && enemy.is_seen_by(own.side) && !enemy.is(StateTag::Withdrawing)
}

/// The best enemy to close with, of those in `reach` that are `wanted`.
pub(super) fn notice(
    picker: &TargetPicker,
    cooldowns: &Cooldowns,
    reach: f32,
    wanted: impl Fn(&FlagSnapshot) -> bool,
) -> Option<FlagId> {
    let TargetPicker { battle, gates, own, .. } = *picker;
    let (_, weapon) = cooldowns.weapon(battle).filter(|(id, _)| *id != AttackId::UNARMED)?;
    if reach == 0.0 || own.is(StateTag::Hidden) {
        return None;
    }
    let is_clear = |enemy: &FlagSnapshot| gates.grid_of(own).is_clear(own.footprint.centre, enemy.footprint.centre);
    let will_do = |enemy: &FlagSnapshot| {
        enemy.stands()
            && can_be_pursued(own, enemy)
            && cooldowns.brawls_with(battle, own, enemy)
            && is_clear(enemy)
            && wanted(enemy)
    };
    picker.pick(Some(weapon), None, || reach, will_do, |_| false)
}
