//! A Flag whose target is too near to shoot at backs off until it can.

use bevy::prelude::*;

use super::skirmishing::refuge;
use crate::{
    battle::{
        BatchContext, Battle, Cooldowns, FlagMut, FlagSnapshot, Footprint, Order, Orders, Strike, flag_index::FlagIndex,
    },
    defs::{Attack, Habit, Stat, StateTag},
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.5;
/// Once it backs off, it goes this many metres beyond its least range, so that turning about does not undo that.
const MARGIN: f32 = 3.0;

pub(in crate::battle) fn back_off(BatchContext { battle, clock, flag_index, gates, mut flags, .. }: BatchContext) {
    for own in flags.living() {
        let FlagMut { cooldowns, orders, targets, .. } = flags.get(own.id);
        let least = cooldowns.armed(battle).map(|(_, attack)| attack.min_range).fold(0.0, f32::max);
        if least == 0.0 || targets.engaged || targets.aims.iter().any(Option::is_some) || !is_free(battle, own, orders)
        {
            targets.is_too_near = false;
            targets.backing_to = None;
            continue;
        }
        if orders.elapsed > 0 && !clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS) {
            continue;
        }
        let margin = if targets.backing_to.is_some() { MARGIN } else { 0.0 };
        let is_inside = |attack: &Attack, target: &Footprint| {
            attack.min_range > 0.0 && own.footprint.gap(target).metres < attack.min_range + margin
        };
        let target = match orders.current() {
            Some(order) if let Some(structure) = order.structure(battle) => {
                let footprint = structure.footprint(battle, gates);
                let hurts = |attack| Strike::on_structure(battle, own, attack, structure).best() > 0.0;
                let is_near = cooldowns.armed(battle).any(|(_, attack)| is_inside(attack, &footprint) && hurts(attack));
                is_near.then_some((footprint.centre, Vec2::ZERO))
            }
            _ => nearest_enemy(battle, flag_index, (own, orders, cooldowns), least + margin, is_inside)
                .map(|enemy| (enemy.footprint.centre, enemy.velocity)),
        };
        targets.is_too_near = target.is_some();
        targets.backing_to = target.and_then(|(at, velocity)| {
            let away = (own.footprint.centre - at).normalize_or(-own.footprint.facing);
            // It does not show its back to one who would keep up with it.
            // On an attack-move it lets nobody drive it from its way at all.
            let pace = if orders.is_attack_moving() { 0.1 } else { own.stats(battle).stat(Stat::Speed) };
            let can_outpace = f64::from(velocity.dot(away)) < pace;
            if can_outpace { refuge(gates.grid_of(own), own.footprint.centre, away) } else { None }
        });
    }
}

/// It means to shoot, and may leave its place to do so.
fn is_free(battle: &Battle, own: &FlagSnapshot, orders: &Orders) -> bool {
    let is_rooted = || {
        let is_leashed = own.tags.stance.is_some_and(|stance| battle.catalog.stances[stance].leash == 0.0);
        (is_leashed || orders.habits.has(Habit::Hold)) && !orders.habits.has(Habit::Skirmish)
    };
    match orders.current() {
        Some(Order::Attack { .. } | Order::AttackMove(_) | Order::Breach { .. } | Order::Batter { .. }) => true,
        Some(_) => false,
        None => !own.is(StateTag::Hidden) && own.rise == 0.0 && !orders.holds_fire() && !is_rooted(),
    }
}

/// Its ordered target, or else the nearest enemy, if he is inside the least range of a weapon that could hurt him.
fn nearest_enemy<'a>(
    battle: &Battle,
    flag_index: &'a FlagIndex,
    (own, orders, cooldowns): (&'a FlagSnapshot, &Orders, &Cooldowns),
    reach: f32,
    is_inside: impl Fn(&Attack, &Footprint) -> bool,
) -> Option<&'a FlagSnapshot> {
    let is_too_near = |enemy: &&FlagSnapshot| {
        orders.target().is_none_or(|target| target == enemy.id)
            && enemy.is_seen_by(own.side)
            && cooldowns.shots_against(battle, own, enemy).any(|attack| is_inside(attack, &enemy.footprint))
    };
    let enemies = flag_index.enemies_near(own, reach).filter(is_too_near);
    enemies.min_by(|a, b| own.gap_to(a).total_cmp(&own.gap_to(b)).then(a.id.cmp(&b.id)))
}
