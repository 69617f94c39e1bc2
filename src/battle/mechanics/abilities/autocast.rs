//! Whether an ability is worth casting. Flags that cast by themselves and the AI both ask this.

use super::Targeting;
use crate::{
    battle::{
        ExpectedDamage, FlagSnapshot,
        mechanics::combat::{BlastArea, afflicts},
    },
    defs::{Aim, StateTag},
};

/// A friend's health counts this many times a foe's.
const LOYALTY: f64 = 2.0;
/// A status, a cure or a summoning is worth this share of its target's health.
const STATUS_VALUE: f64 = 0.1;

impl<'a> Targeting<'a> {
    /// Roughly the health that casting it on `target` would win, or 0 if it would be wasted. `near` gives at least the
    /// Flags within so many metres of the target.
    pub fn worth<I: Iterator<Item = &'a FlagSnapshot>>(self, target: &'a FlagSnapshot, near: impl Fn(f32) -> I) -> f64 {
        let Self { own, ability, .. } = self;
        let is_fleeing = ability.target == Aim::Enemy && !target.stands();
        if !self.accepts(target) || is_fleeing || self.would_escape(target) {
            return 0.0;
        }
        let acted_on =
            || self.acts_on(target, near(ability.area.unwrap_or(0.0))).filter(|other| other.is_seen_by(own.side));
        let toll = self.toll(target, acted_on(), &near);
        if toll.foes < 0.0 || (ability.area.is_some() && toll.backfires()) {
            return 0.0;
        }
        let given: f64 = acted_on().filter(|other| self.is_for(other)).map(|other| self.worth_to(other)).sum();
        let summons = ability.summon.is_some() && acted_on().next().is_some();
        (toll.foes - LOYALTY * toll.friends.max(0.0) + given + f64::from(summons) * STATUS_VALUE * target.health.pool)
            .max(0.0)
    }

    /// Its area would cost friends more than foes, as they stand now.
    pub fn backfires<I: Iterator<Item = &'a FlagSnapshot>>(
        self,
        target: &'a FlagSnapshot,
        near: impl Fn(f32) -> I,
    ) -> bool {
        self.ability.harm.as_ref().zip(self.ability.area).is_some_and(|(harm, radius)| {
            let struck = self.acts_on(target, near(radius)).filter(|other| self.strikes(other));
            ExpectedDamage::on(self.battle, self.own, harm, struck).backfires()
        })
    }

    /// At its present pace it would be out of range when the casting ends.
    fn would_escape(self, target: &FlagSnapshot) -> bool {
        let away = (target.footprint.centre - self.own.footprint.centre).normalize_or_zero();
        let gained = target.velocity.dot(away) * self.ability.casting_time as f32;
        gained > 0.0 && self.own.gap_to(target) + gained > self.ability.range
    }

    /// Friends who could walk into its area while it is being cast are counted as struck.
    fn toll<I: Iterator<Item = &'a FlagSnapshot>>(
        self,
        target: &'a FlagSnapshot,
        acted_on: impl Iterator<Item = &'a FlagSnapshot>,
        near: &impl Fn(f32) -> I,
    ) -> ExpectedDamage {
        /// Metres a second. A friend who is faster is noticed later.
        const FASTEST: f32 = 12.0;
        let Self { battle, gates, own, ability } = self;
        let Some(harm) = &ability.harm else { return ExpectedDamage::default() };
        let radius = ability.area.unwrap_or(0.0);
        let seconds = ability.casting_time as f32;
        let is_coming = |other: &&FlagSnapshot| {
            let drift = other.velocity.distance(target.velocity) * seconds;
            let covers = |radius| BlastArea::round(target, radius).covers(battle, gates, other);
            ability.area.is_some()
                && other.side == own.side
                && self.suits(other)
                && covers(radius + drift)
                && !covers(radius)
        };
        let struck = acted_on.chain(near(radius + FASTEST * seconds).filter(is_coming));
        ExpectedDamage::on(battle, own, harm, struck.filter(|other| self.strikes(other)))
    }

    /// Of its effects besides damage.
    fn worth_to(self, target: &FlagSnapshot) -> f64 {
        let Self { battle, own, ability, .. } = self;
        let casters = f64::from(own.footprint.soldiers);
        let health = &target.health;

        // A scratch is not worth a casting.
        let missing = health.ceiling(target.footprint.soldiers) - health.pool;
        let healed = Some(missing.min(ability.heal * casters)).filter(|healed| {
            *healed >= (ability.heal * casters / 2.0).min(health.per_soldier).min(health.full() / 4.0)
        });
        let raised = (ability.raise * casters).ceil().min(health.dead().into()) * health.per_soldier;

        let active = || target.tags.statuses.iter().map(|active| active.status);
        let is_pressed =
            [StateTag::Engaged, StateTag::Wavering, StateTag::Routing].into_iter().any(|tag| target.is(tag));
        let wants_status = ability.status.is_some_and(|status| {
            let is_timely = match ability.target {
                Aim::Enemy => (is_pressed || ability.harm.is_none()) && afflicts(battle, status, target),
                Aim::Friend | Aim::Caster => is_pressed && (ability.harm.is_none() || self.strikes(target)),
            };
            is_timely && active().all(|other| other != status)
        });
        let wants_cure =
            active().any(|id| battle.catalog.statuses[id].keywords.iter().any(|key| ability.cures.contains(key)));
        healed.unwrap_or(0.0) + raised + (f64::from(wants_status) + f64::from(wants_cure)) * STATUS_VALUE * health.pool
    }
}
