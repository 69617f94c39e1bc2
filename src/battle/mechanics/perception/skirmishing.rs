//! A skirmishing Flag runs from those who would close with it.

use bevy::prelude::*;

use crate::{
    battle::{BatchContext, FlagMut, FlagSnapshot, Footprint, Order, flag_index::FlagIndex},
    defs::{Habit, StateTag},
    field::Grid,
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// It runs from an enemy who is within so many metres, and so many seconds of his present pace.
const DANGER: (f32, f32) = (14.0, 3.0);
/// Once it runs, it puts this many times that between them, but keeps within this share of its range.
const SAFETY: (f32, f32) = (1.7, 0.8);
const DASH: f32 = 25.0;

pub(in crate::battle) fn skirmish(BatchContext { battle, clock, flag_index, gates, mut flags, .. }: BatchContext) {
    for own in flags.living() {
        let FlagMut { cooldowns, orders, targets, .. } = flags.get(own.id);
        let is_free = matches!(orders.current(), None | Some(Order::Attack { .. } | Order::AttackMove(_)));
        if !orders.habits.has(Habit::Skirmish)
            || !is_free
            || targets.engaged
            || own.climb.0.is_some()
            || own.is(StateTag::Hidden)
        {
            targets.refuge = None;
            continue;
        }
        if !clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS) {
            continue;
        }
        let range = cooldowns.longest_range(battle, own);
        let sought = orders.target().or(targets.quarry);
        let centre = own.footprint.centre;
        let caution = if targets.refuge.is_some() { SAFETY.0 } else { 1.0 };
        let is_threat = |enemy: &&FlagSnapshot| {
            let closing = enemy.velocity.dot((centre - enemy.footprint.centre).normalize_or_zero()).max(0.0);
            let danger = || {
                let range = match cooldowns.range_against(battle, own, enemy) {
                    // It keeps away from one whom it cannot shoot too, unless it means to close with him.
                    0.0 if sought != Some(enemy.id) => range,
                    against => against,
                };
                ((DANGER.0 + DANGER.1 * closing) * caution).min(range * SAFETY.1 * caution / SAFETY.0)
            };
            let is_loose = enemy.stands() && !enemy.is(StateTag::Engaged) && enemy.is_seen_by(own.side);
            // A flier can be right over him, and with nothing to shoot would keep away for ever.
            is_loose && own.gap_to(enemy).max(0.0) < danger() && can_reach(flag_index, gates.grid_of(enemy), enemy, own)
        };
        let threats = flag_index.enemies_near(own, range).filter(is_threat);
        let away: Vec2 = threats
            .map(|enemy| centre - enemy.footprint.centre)
            .map(|away| away / away.length_squared().max(1.0))
            .sum();
        targets.refuge = away.try_normalize().and_then(|away| refuge(gates.grid_of(own), centre, away));
    }
}

/// Neither the ground nor a friend is in the way.
fn can_reach(flag_index: &FlagIndex, grid: &Grid, enemy: &FlagSnapshot, own: &FlagSnapshot) -> bool {
    let from = enemy.footprint.centre;
    let to = own.footprint.centre;
    let screens = |friend: &FlagSnapshot| {
        let is_before = friend.footprint.centre.distance(from) + 3.0 < to.distance(from);
        friend.side == own.side && friend.stands() && is_before && friend.footprint.bars(from, to, 2.0)
    };
    grid.is_clear(from, to) && !flag_index.near(own, from.distance(to)).any(screens)
}

/// It bends away early from a river or the field's edge, so as not to be cornered.
pub(super) fn refuge(grid: &Grid, from: Vec2, away: Vec2) -> Option<Vec2> {
    let bearings =
        [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0].map(|degrees| away.rotate(Footprint::direction_of(degrees)));
    let runs = bearings.map(|bearing| (bearing, grid.reach(from, bearing, 2.0 * DASH)));
    let merit = |(bearing, room): &(Vec2, f32)| room * (bearing.dot(away) + 1.0);
    let (bearing, room) = runs.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    (room > 4.0).then(|| from + bearing * (room - 2.0).min(DASH))
}
