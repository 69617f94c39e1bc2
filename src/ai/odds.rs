//! Who would hurt whom, by the battle's own arithmetic.

use super::ArmyAi;
use crate::battle::{FlagSnapshot, FlagView, Strike};

impl ArmyAi<'_> {
    /// The share of `to`'s health that `from` would take in a second, if it stood as `posed`.
    pub(super) fn harm_as(&self, from: &FlagView, posed: &FlagSnapshot, to: &FlagSnapshot, at_range: bool) -> f64 {
        let attacks = from.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() != at_range);
        let rate = |(_, attack)| Strike::rate(self.battle, posed, attack, to).max(0.0);
        attacks.map(rate).sum::<f64>() * f64::from(from.living()) / to.health.pool
    }

    pub(super) fn harm(&self, from: &FlagView, to: &FlagView, at_range: bool) -> f64 {
        self.harm_as(from, from, to, at_range)
    }

    /// How many times faster it would wear the enemy down than he would it, face to face.
    pub(super) fn odds(&self, flag: &FlagView, enemy: &FlagView) -> f64 {
        let facing = (enemy.at() - flag.at()).normalize_or(flag.footprint.facing);
        let ours = flag.moved(self.battle, enemy.at() - facing * 8.0, facing);
        let theirs = enemy.moved(self.battle, enemy.at(), -facing);
        (self.harm_as(flag, &ours, &theirs, false) / self.harm_as(enemy, &theirs, &ours, false).max(1e-9))
            .clamp(0.01, 6.0)
    }

    /// Its damage in a second, before the enemy's armour or anything else.
    pub(super) fn power(&self, flag: &FlagView, at_range: bool) -> f64 {
        let attacks = flag.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() != at_range);
        attacks.map(|(_, attack)| attack.damage.mean() / attack.cooldown).sum::<f64>() * f64::from(flag.living())
    }

    /// What it is worth in a fight. Prices are no guide, since a unit need not have one.
    pub(super) fn might(&self, flag: &FlagView) -> f64 {
        let power = self.power(flag, false).max(2.0 * self.power(flag, true));
        ((power + 1.0) * flag.health.pool).sqrt()
    }

    /// As modified against this enemy. Zero when it has nothing to shoot that can hurt him.
    pub(super) fn range_against(&self, flag: &FlagView, enemy: &FlagView) -> f32 {
        flag.cooldowns.range_against(self.battle, flag, enemy)
    }

    pub(super) fn speed(&self, flag: &FlagView) -> f32 {
        self.battle.catalog.units[flag.unit].speed as f32
    }
}
