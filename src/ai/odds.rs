//! Who would hurt whom, by the battle's own arithmetic.

use super::ArmyAi;
use crate::battle::{FlagSnapshot, FlagView, Strike};
use crate::defs::Trigger;

impl ArmyAi<'_> {
    /// The share of `to`'s health that `from` would take in a second, if it stood as `posed`.
    pub(super) fn harm_as(&self, from: &FlagView, posed: &FlagSnapshot, to: &FlagSnapshot, at_range: bool) -> f64 {
        let attacks = from.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() != at_range);
        let rate =
            |(_, attack)| Strike::rate(self.battle, posed, attack, to).max(0.0) * f64::from(from.strikers(attack));
        attacks.map(rate).sum::<f64>() / to.health.pool
    }

    /// The share of `to`'s health that `from`'s officers and reactions would take in a second of melee.
    fn extra_harm(&self, from: &FlagView, posed: &FlagSnapshot, to: &FlagSnapshot) -> f64 {
        /// Blows come about this often.
        const SECONDS_IN_A_ROUND: f64 = 1.5;
        /// What acts once is spread over a melee of this length.
        const SECONDS_IN_A_MELEE: f64 = 30.0;
        let unit = &self.battle.catalog.units[from.unit];
        let officers = unit.attacks.iter().filter(|attack| attack.officer.is_some() && attack.is_melee());
        let officers =
            officers.map(|attack| Strike::rate(self.battle, posed, attack, to) * f64::from(from.strikers(attack)));
        let reactions = unit.reactions.iter().map(|reaction| {
            let ability = &self.battle.catalog.abilities[reaction.ability];
            let period = match reaction.on {
                Trigger::Hit | Trigger::Struck => ability.cooldown.max(SECONDS_IN_A_ROUND),
                Trigger::Charge | Trigger::Rout | Trigger::Destroyed => SECONDS_IN_A_MELEE,
                Trigger::Start | Trigger::Kill | Trigger::Rally => return 0.0,
            };
            let casters = if reaction.on == Trigger::Destroyed { 1 } else { from.users(reaction.officer) };
            let struck = ability
                .harm
                .as_ref()
                .map_or(0.0, |harm| Strike::between(self.battle, posed, harm, to).expected() * f64::from(casters));
            let burnt = ability.leaves.as_ref().map_or(0.0, |patch| {
                to.stats(self.battle).harm_from(&self.battle.catalog.terrain[patch.terrain])
                    * f64::from(to.footprint.soldiers)
                    * patch.lasts.min(5.0)
            });
            (struck + burnt) * reaction.chance / period
        });
        officers.chain(reactions).sum::<f64>().max(0.0) / to.health.pool
    }

    /// The share of its own health that `from` would drain from `to` in a second of melee.
    fn drained(&self, from: &FlagView, posed: &FlagSnapshot, to: &FlagSnapshot) -> f64 {
        let draining = from.cooldowns.armed(self.battle).filter(|(_, attack)| attack.is_melee() && attack.drain > 0.0);
        let healed = draining.map(|(_, attack)| {
            Strike::rate(self.battle, posed, attack, to).max(0.0) * attack.drain * f64::from(from.strikers(attack))
        });
        healed.sum::<f64>() / from.health.pool
    }

    pub(super) fn harm(&self, from: &FlagView, to: &FlagView, at_range: bool) -> f64 {
        self.harm_as(from, from, to, at_range)
    }

    /// How many times faster it would wear the enemy down than he would it, face to face.
    pub(super) fn odds(&self, flag: &FlagView, enemy: &FlagView) -> f64 {
        let facing = (enemy.at() - flag.at()).normalize_or(flag.footprint.facing);
        let ours = flag.moved(self.battle, enemy.at() - facing * 8.0, facing);
        let theirs = enemy.moved(self.battle, enemy.at(), -facing);
        let wear = |(from, posed): (&FlagView, &FlagSnapshot), (to, met): (&FlagView, &FlagSnapshot)| {
            let harm = self.harm_as(from, posed, met, false) + self.extra_harm(from, posed, met);
            // Draining cannot bring back the dead, so some always tells.
            (harm - self.drained(to, met, posed)).max(harm / 3.0)
        };
        (wear((flag, &ours), (enemy, &theirs)) / wear((enemy, &theirs), (flag, &ours)).max(1e-9)).clamp(0.01, 6.0)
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
