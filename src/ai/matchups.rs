//! Which enemy each Flag should go for.

use std::collections::BTreeMap;

use super::General;
use crate::{
    battle::{Activity, FlagId, FlagView, Order, Strike},
    data::Goal,
};

/// A Flag weighs only this many of the nearest enemies.
const CANDIDATES: usize = 8;
/// A new target must be this much better than the old one, or the Flag would dither.
const LOYALTY: f64 = 1.4;
/// Fast troops set out this many seconds before the slow ones would arrive.
const CHARGE_LEAD: f32 = 4.0;
/// An army that has only to hold out leaves alone those who are farther beyond its reach than this.
const GUARD: f32 = 20.0;
/// What a router is worth beside one who stands.
const ROUTER: f64 = 0.1;

impl<'a> General<'a> {
    /// An order for each Flag, or none for one that has nobody to fight. One that should wait is left out.
    pub(super) fn match_up(&self, flags: &[&'a FlagView]) -> Vec<(&'a FlagView, Option<Order>)> {
        let mut attackers: BTreeMap<FlagId, u32> = BTreeMap::new();
        let (mut orders, mut free, mut plans) = (Vec::new(), Vec::new(), Vec::new());
        for &flag in flags {
            match flag.activity {
                Activity::Fighting { foe } if self.view.flag(foe).is_some_and(|foe| foe.stands()) => {
                    *attackers.entry(foe).or_default() += 1;
                    orders.push((flag, Some(Order::Attack { target: foe })));
                }
                _ => free.push(flag),
            }
        }
        let battle_joined = !orders.is_empty();
        let mut enemies = self.enemies.clone();
        for flag in free {
            let distance = |enemy: &FlagView| enemy.at().distance_squared(flag.at());
            if enemies.len() > CANDIDATES {
                enemies.select_nth_unstable_by(CANDIDATES, |a, b| {
                    distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id))
                });
            }
            let near = enemies.iter().take(CANDIDATES).filter(|enemy| self.is_our_business(flag, enemy));
            let scored =
                near.map(|enemy| (self.worth(flag, enemy, attackers.get(&enemy.id).map_or(0, |count| *count)), *enemy));
            match scored.filter(|(worth, _)| *worth > 0.0).max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.id.cmp(&a.1.id)))
            {
                Some((_, enemy)) => {
                    *attackers.entry(enemy.id).or_default() += u32::from(self.range(flag) == 0.0);
                    plans.push((flag, enemy));
                }
                None => orders.push((flag, None)),
            }
        }

        let melee = || plans.iter().filter(|(flag, _)| self.range(flag) == 0.0 && self.speed(flag) > 0.0);
        let slowest = melee().map(|(flag, _)| self.speed(flag)).fold(f32::MAX, f32::min);
        let is_fast = |flag| self.range(flag) == 0.0 && self.speed(flag) > slowest * 1.5;
        let seconds_to_reach = |flag: &FlagView, enemy: &FlagView| flag.at().distance(enemy.at()) / self.speed(flag);
        let foot = melee().filter(|(flag, _)| !is_fast(flag));
        let foot_arrives = foot.map(|(flag, enemy)| seconds_to_reach(flag, enemy)).reduce(f32::min).unwrap_or(0.0);
        for &(flag, enemy) in &plans {
            // Horse that arrive alone die alone.
            let too_early = is_fast(flag)
                && !battle_joined
                && flag.orders.is_empty()
                && seconds_to_reach(flag, enemy) + CHARGE_LEAD < foot_arrives;
            if !(too_early && flag.living() == flag.health.full_strength) {
                orders.push((flag, Some(self.breach(flag, enemy.at()).unwrap_or(Order::Attack { target: enemy.id }))));
            }
        }
        orders
    }

    fn is_our_business(&self, flag: &FlagView, enemy: &FlagView) -> bool {
        let is_near = flag.gap_to(enemy) <= self.range(flag) + if self.range(flag) > 0.0 { 0.0 } else { GUARD };
        let can_get_at = || self.range(flag) > 0.0 || !self.view.gates().part(self.battle, flag, enemy);
        match self.goal() {
            Some(Goal::Survive { .. }) => is_near && can_get_at(),
            Some(Goal::Hold { at, radius, .. }) => is_near || enemy.at().distance(at) < radius + GUARD,
            _ => true,
        }
    }

    /// Favours near enemies that it hurts more than they hurt it, and that its friends are not on.
    fn worth(&self, flag: &FlagView, enemy: &FlagView, attackers: u32) -> f64 {
        let shoots = self.range(flag) > 0.0;
        let harm = self.harm(flag, enemy, shoots);
        let risk = if shoots { 0.0 } else { self.harm(enemy, flag, false) };
        let odds = if risk > 0.0 { (harm / risk).clamp(0.1, 3.0) } else { 3.0 };
        let walk = (flag.gap_to(enemy) - self.range(flag)).max(0.0);
        let loyalty = if flag.orders.first() == Some(&Order::Attack { target: enemy.id }) { LOYALTY } else { 1.0 };
        let appeal = if shoots { harm } else { odds.sqrt() * f64::from(harm > 0.0) / f64::from(1 + attackers) };
        let is_risky = shoots
            && self.battle.rules().friendly_fire.is_some()
            && matches!(enemy.activity, Activity::Fighting { .. });
        let urgency = if !enemy.stands() {
            ROUTER
        } else if is_risky {
            0.3
        } else {
            1.0
        };
        appeal * loyalty * urgency / f64::from(walk + 15.0)
    }

    /// The share of `to`'s health that `from` would take in a second.
    fn harm(&self, from: &FlagView, to: &FlagView, at_range: bool) -> f64 {
        let attacks = from.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() != at_range);
        let rate: f64 = attacks
            .map(|(_, attack)| Strike::between(self.battle, from, attack, to).expected() / attack.cooldown)
            .sum();
        rate * f64::from(from.living()) / to.health.pool
    }
}
