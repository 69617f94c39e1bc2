//! Whether an ability is worth casting. Flags that cast by themselves and the AI both ask this.

use bevy::prelude::*;

use super::{CastTarget, Targeting};
use crate::{
    battle::{
        ExpectedDamage, FlagSnapshot, Ground,
        mechanics::combat::{BlastArea, afflicts},
    },
    defs::{Aim, Stat, StateTag},
};

/// A friend's health counts this many times a foe's.
const LOYALTY: f64 = 2.0;
/// A status, a cure or a summoning is worth this share of its target's health.
const STATUS_VALUE: f64 = 0.1;

/// Its own health counts for this share of a foe's, when it has an ability that spends it.
const SELF_WORTH: f64 = 0.25;
/// A Flag is reckoned to stay on a patch for so many seconds, and so many more if it is in melee or cannot move.
const SECONDS_ON_A_PATCH: (f64, f64) = (4.0, 8.0);

impl<'a> Targeting<'a> {
    /// What casting it on this Flag, or on the ground under it, would be worth, if anything and if it is within `slack` metres of
    /// range. `near` gives at least the other Flags within so many metres of this one.
    pub fn best_use<I: Iterator<Item = &'a FlagSnapshot>>(
        self,
        other: &'a FlagSnapshot,
        slack: f32,
        near: impl Fn(f32) -> I,
    ) -> Option<(f64, CastTarget)> {
        // It aims where he will be when the casting ends.
        let ahead = other.footprint.centre + other.velocity * self.ability.casting_time as f32;
        let (worth, target) = match self.ability.target {
            Aim::Ground if self.reaches_place(ahead, slack) => {
                (self.worth_at(ahead, other, near), CastTarget::Place(ahead))
            }
            _ if self.accepts(other) && self.reaches(other, slack) => {
                (self.worth(other, near), CastTarget::Flag(other.id))
            }
            _ => return None,
        };
        Some((worth - self.ability.sacrifice * self.own.health.pool * SELF_WORTH, target))
            .filter(|(worth, _)| *worth > 0.0)
    }

    fn worth_at<I: Iterator<Item = &'a FlagSnapshot>>(
        self,
        at: Vec2,
        anchor: &'a FlagSnapshot,
        near: impl Fn(f32) -> I,
    ) -> f64 {
        let Self { battle, own, ability, .. } = self;
        let reach = ability.area.unwrap_or(0.0) + at.distance(anchor.footprint.centre);
        let acted_on = || self.acts_round(at, near(reach).chain([anchor])).filter(|other| other.is_seen_by(own.side));
        let toll = ability.harm.as_ref().map_or_else(default, |harm| {
            ExpectedDamage::on(battle, (own, self.casters()), harm, acted_on().filter(|other| self.strikes(other)))
        });
        // What does no harm and heals is a gift, and anything else a curse.
        let is_gift =
            ability.harm.is_none() && (ability.heal > 0.0 || ability.raise > 0.0 || !ability.cures.is_empty());
        let given = |other: &FlagSnapshot| {
            self.worth_to(other) * if (other.side == own.side) == is_gift { 1.0 } else { -LOYALTY }
        };
        let given: f64 = acted_on().filter(|other| self.is_for(other)).map(given).sum();
        let summons = ability.summon.is_some() && anchor.side != own.side;
        toll.foes - LOYALTY * toll.friends.max(0.0)
            + given
            + f64::from(summons) * STATUS_VALUE * anchor.health.pool
            + self.worth_of_patch(at, anchor, &near)
    }

    /// What the ground that it leaves would take from foes and give to friends, less the reverse.
    fn worth_of_patch<I: Iterator<Item = &'a FlagSnapshot>>(
        self,
        at: Vec2,
        anchor: &'a FlagSnapshot,
        near: &impl Fn(f32) -> I,
    ) -> f64 {
        let Self { battle, own, ability, .. } = self;
        let Some(patch) = &ability.leaves else { return 0.0 };
        let terrain = &battle.catalog.terrain[patch.terrain];
        let laid = Ground::all(patch.terrain);
        let loss = |other: &FlagSnapshot| {
            let middle = other.footprint.centre + other.velocity * ability.casting_time as f32;
            let is_there = other.ground.kinds().any(|(id, share)| id == patch.terrain && share > 0.3);
            if is_there || other.is(StateTag::Airborne) || !other.is_seen_by(own.side) || !other.stands() {
                return 0.0;
            }
            let share = f64::from(
                ((patch.radius + other.radius - middle.distance(at)) / (2.0 * other.radius.max(0.5))).clamp(0.0, 1.0),
            );
            let is_held = other.is(StateTag::Engaged) || other.stats(battle).unit.speed == 0.0;
            let seconds = patch.lasts.min(SECONDS_ON_A_PATCH.0 + f64::from(is_held) * SECONDS_ON_A_PATCH.1);
            let soldiers = f64::from(other.footprint.soldiers);
            let [before, after] = [other.stats(battle), other.stats(battle).on(&laid)];
            let weakened: f64 = [Stat::Speed, Stat::Morale, Stat::Defence, Stat::AttackSpeed]
                .map(|stat| 1.0 - (after.stat(stat) + 0.1) / (before.stat(stat) + 0.1))
                .iter()
                .sum();
            let healed = (terrain.healing * soldiers * seconds)
                .min(other.health.ceiling(other.footprint.soldiers) - other.health.pool);
            let is_in_action = is_held || other.velocity != Vec2::ZERO;
            let loss = after.harm_from(terrain) * soldiers * seconds - healed
                + f64::from(is_in_action) * weakened.clamp(-1.0, 1.0) * STATUS_VALUE * other.health.pool;
            share
                * loss
                * if other.side != own.side {
                    1.0
                } else if loss > 0.0 {
                    -LOYALTY
                } else {
                    -1.0
                }
        };
        near(patch.radius + at.distance(anchor.footprint.centre)).chain([anchor]).map(loss).sum()
    }

    /// Roughly the health that casting it on `target` would win, or 0 if it would be wasted. `near` gives at least the
    /// Flags within so many metres of the target.
    fn worth<I: Iterator<Item = &'a FlagSnapshot>>(self, target: &'a FlagSnapshot, near: impl Fn(f32) -> I) -> f64 {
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
        (toll.foes - LOYALTY * toll.friends.max(0.0)
            + given
            + f64::from(summons) * STATUS_VALUE * target.health.pool
            + self.worth_of_patch(target.footprint.centre, target, &near))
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
            ExpectedDamage::on(self.battle, (self.own, self.casters()), harm, struck).backfires()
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
        ExpectedDamage::on(battle, (own, self.casters()), harm, struck.filter(|other| self.strikes(other)))
    }

    /// Of its effects besides damage.
    fn worth_to(self, target: &FlagSnapshot) -> f64 {
        let Self { battle, ability, .. } = self;
        let casters = f64::from(self.casters());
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
                Aim::Enemy | Aim::Ground => (is_pressed || ability.harm.is_none()) && afflicts(battle, status, target),
                Aim::Friend | Aim::Caster => is_pressed && (ability.harm.is_none() || self.strikes(target)),
            };
            is_timely && active().all(|other| other != status)
        });
        let wants_cure =
            active().any(|id| battle.catalog.statuses[id].keywords.iter().any(|key| ability.cures.contains(key)));
        healed.unwrap_or(0.0) + raised + (f64::from(wants_status) + f64::from(wants_cure)) * STATUS_VALUE * health.pool
    }
}
