//! What a Flag should do before it thinks of picking an enemy: lie low, ride clear, cast, brace, fetch or tend.

use bevy::prelude::*;

use super::{
    ArmyAi, Role,
    army::{AiFlag, is_within},
};
use crate::battle::{Footprint, Ground};
use crate::{
    battle::{Activity, FlagId, FlagView, Order, Targeting},
    defs::{Aim, March, StateTag},
};

/// An ambush is sprung on an enemy this near.
const SPRING: f32 = 14.0;
/// A sleeper wakes for an enemy in sight, or a fight, this near.
const WAKE: f32 = 15.0;
/// An enemy or a fight this near calls for reserves.
const ALARM: f32 = 60.0;
/// Foot brace for horse this near.
const BRACE: f32 = 35.0;
/// A caster walks this far to come into range.
const ERRAND: f32 = 15.0;
/// Those who cannot fight keep this far behind those who can.
const SAFE: f32 = 14.0;
/// A Flag goes this far for a pickup, unless an enemy is that near to it.
const FETCH: (f32, f32) = (40.0, 30.0);
/// The share of its health that a Flag will lose to the ground in a second: when it is free, and in melee.
const BEARABLE: (f64, f64) = (0.001, 0.02);
/// Horse leave a melee at worse odds than these, and ride clear for this many seconds.
const LOSING: f64 = 0.5;
const SECONDS_TO_DISENGAGE: f64 = 6.0;

impl<'a> ArmyAi<'a> {
    /// `disengages_until` is the time until which it rides clear of a bad melee.
    pub(super) fn priority_order(&self, squad: AiFlag<'a>, disengages_until: &mut f64) -> Option<Order> {
        let flag = squad.flag;
        let enemy_within = |metres| self.foes_within(flag, metres).next().is_some();
        let is_needed = |metres: f32, earshot: f32| {
            let is_heard = |friend: &AiFlag| friend.is(StateTag::Engaged) && flag.gap_to(friend) <= earshot;
            enemy_within(metres) || self.own.iter().any(is_heard)
        };
        match flag.orders.first() {
            Some(&order @ Order::Hide { within, .. }) if !is_needed(within.unwrap_or(SPRING), ALARM) => Some(order),
            Some(&order @ Order::Rest { .. }) if !is_needed(WAKE, WAKE) => Some(order),
            Some(&order @ Order::Cast { ability, target })
                if flag.is(StateTag::Casting) && !self.backfires(flag, ability, target) =>
            {
                Some(order)
            }
            Some(&order @ Order::CastAt { .. }) if flag.is(StateTag::Casting) => Some(order),
            Some(&order @ Order::Move(_)) if self.view.seconds() < *disengages_until => Some(order),
            _ if !self.skill.keeps_ranks => None,
            _ if let Some(order) = self.escape_harm(squad, disengages_until) => Some(order),
            _ if !self.skill.knows_tactics => self.cast(flag),
            _ => (self.disengage(squad, disengages_until).or_else(|| self.cast(flag)))
                .or_else(|| self.brace(squad))
                .or_else(|| self.fetch_pickup(flag))
                .or_else(|| self.follow_wounded(flag)),
        }
    }

    fn disengage(&self, squad: AiFlag<'a>, until: &mut f64) -> Option<Order> {
        let Activity::Fighting { foe } = squad.activity else { return None };
        let foe = self.view.flag(foe).filter(|foe| foe.stands() && self.speed(&squad) > 1.5 * self.speed(foe))?;
        let is_alone =
            self.own.iter().all(|own| own.id == squad.id || own.activity != (Activity::Fighting { foe: foe.id }));
        let is_losing = || self.skill.is_expert && is_alone && self.odds(&squad, foe) < LOSING;
        let has_line = self.own.iter().any(|own| own.role == Role::Line);
        if !has_line || !(squad.role == Role::Raider || is_losing()) {
            return None;
        }
        *until = self.view.seconds() + SECONDS_TO_DISENGAGE;
        let away = -squad.footprint.gap(&foe.footprint).direction;
        Some(Order::Move(March::to(squad.at() + away * self.speed(&squad) * 2.0 * SECONDS_TO_DISENGAGE as f32)))
    }

    fn backfires(&self, flag: &'a FlagView, ability: usize, target: FlagId) -> bool {
        let ability = &self.battle.catalog.abilities[self.battle.catalog.units[flag.unit].abilities[ability]];
        let targeting = Targeting { battle: self.battle, gates: self.view.gates(), own: flag, ability };
        self.view.flag(target).is_some_and(|target| targeting.backfires(target, |metres| self.near(target, metres)))
    }

    fn cast(&self, flag: &'a FlagView) -> Option<Order> {
        let abilities =
            self.battle.catalog.units[flag.unit].abilities.iter().map(|id| &self.battle.catalog.abilities[*id]);
        let is_ready = |(index, _): &(usize, _)| flag.abilities.readiness[*index].is_ready;
        let uses =
            abilities.enumerate().filter(is_ready).filter(|(_, ability)| !ability.aura).flat_map(|(index, ability)| {
                let is_timely = ability.summon.is_none()
                    || ability.target == Aim::Enemy
                    || self.foes_within(flag, ALARM).next().is_some();
                let targeting = Targeting { battle: self.battle, gates: self.view.gates(), own: flag, ability };
                let slack = if flag.is(StateTag::Engaged) { 0.0 } else { ERRAND };
                let near = self
                    .around
                    .iter()
                    .copied()
                    .filter(move |other| is_timely && is_within(flag, other, ability.range + slack));
                near.filter_map(move |other| {
                    Some((targeting.best_use(other, slack, |metres| self.near(other, metres))?, index))
                })
            });
        let ((_, target), ability) = uses.max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
        Some(target.order(ability))
    }

    /// It leaves ground that harms it, unless it is passing over it or that costs less than turning its back.
    fn escape_harm(&self, squad: AiFlag<'a>, until: &mut f64) -> Option<Order> {
        let battle = self.battle;
        let loss_on = |ground: &Ground| {
            ground.mean(&battle.catalog, |terrain| squad.stats(battle).harm_from(terrain))
                / battle.catalog.units[squad.unit].health
        };
        let loss = loss_on(&squad.ground);
        let bearable = if squad.is(StateTag::Engaged) { BEARABLE.1 } else { BEARABLE.0 };
        if loss <= bearable
            || (squad.velocity != Vec2::ZERO && !squad.is(StateTag::Engaged))
            || self.speed(&squad) == 0.0
        {
            return None;
        }
        let grid = self.view.gates().grid_of(&squad);
        let bearings = [180.0, 135.0, -135.0, 90.0, -90.0, 45.0, -45.0, 0.0]
            .map(|degrees| squad.facing().rotate(Footprint::direction_of(degrees)));
        let is_safe = |to: &Vec2| {
            let there = Footprint { centre: *to, ..squad.footprint };
            grid.is_clear(squad.at(), *to)
                && loss_on(&Ground::under(&battle.field, self.view.patches(), &there, squad.mobility)) < loss / 10.0
        };
        let to = (1..=10).flat_map(|ring| bearings.map(|way| squad.at() + way * 5.0 * ring as f32)).find(is_safe)?;
        *until = self.view.seconds() + f64::from(to.distance(squad.at()) / self.speed(&squad)) + 1.0;
        Some(Order::Move(March::to_face(to, squad.facing())))
    }

    fn brace(&self, AiFlag { flag, range, .. }: AiFlag<'a>) -> Option<Order> {
        if self.battle.rules().charges.is_none() || range != 0.0 {
            return None;
        }
        let bears_down = |enemy: AiFlag| {
            let toward = (flag.at() - enemy.at()).normalize_or_zero();
            let is_coming = enemy.velocity.normalize_or_zero().dot(toward) > 0.9 && !flag.is(StateTag::Engaged);
            let has_struck = flag.is(StateTag::Braced) && enemy.is(StateTag::Charging) && enemy.is(StateTag::Engaged);
            self.speed(&enemy) > 1.5 * self.speed(flag)
                && toward.dot(flag.footprint.facing) < -0.6
                && (is_coming || has_struck)
        };
        self.foes_within(flag, BRACE).any(bears_down).then_some(Order::Brace { seconds: None })
    }

    /// The nearest Flag goes, if it has nothing to fear.
    fn fetch_pickup(&self, flag: &'a FlagView) -> Option<Order> {
        let pickups = self.battle.scenario().pickups.iter().zip(self.view.pickups());
        let pickups = pickups.filter(|(pickup, _)| self.battle.may_take(self.army, pickup));
        let mut lying = pickups.filter_map(|(pickup, fate)| Some((fate.place()?, pickup.reach)));
        let (at, reach) = lying.find(|(at, _)| {
            let distance = |flag: &FlagView| flag.footprint.distance_to(*at);
            distance(flag) <= FETCH.0
                && self.own.iter().all(|other| distance(other) >= distance(flag))
                && self.foes().all(|foe| distance(&foe) > FETCH.1 && flag.gap_to(&foe) > FETCH.1)
                && self.speed(flag) > 0.0
                && self.view.gates().nav_grid_of(flag).connects(flag.at(), *at)
                && self.view.gates().nav_grid_of(flag).nearest_open(*at).distance(*at) < 1.0
        })?;
        Some(if flag.footprint.distance_to(at) < reach {
            Order::Wait { seconds: 1.0 }
        } else {
            Order::Move(March::to(at))
        })
    }

    /// A Flag with abilities and no weapon follows the worst hurt of those who have one.
    fn follow_wounded(&self, flag: &'a FlagView) -> Option<Order> {
        let unit = |flag: &FlagView| &self.battle.catalog.units[flag.unit];
        if !unit(flag).attacks.is_empty() || unit(flag).own_abilities().next().is_none() {
            return None;
        }
        let need = |friend: &FlagView| (friend.health.wounded as f32 + 1.0) / (friend.at().distance(flag.at()) + 30.0);
        let fighters = self.own.iter().filter(|friend| !unit(friend).attacks.is_empty());
        let friend = fighters.max_by(|a, b| need(a).total_cmp(&need(b)))?;
        let to = friend.at() - friend.footprint.facing * (SAFE + friend.footprint.half_size().x);
        match flag.orders.first() {
            Some(&order @ Order::Move(old)) if old.to.distance(to) < SAFE / 2.0 => Some(order),
            _ if flag.at().distance(to) < SAFE / 2.0 => Some(Order::Wait { seconds: 1.0 }),
            _ => Some(Order::Move(March::to(to))),
        }
    }
}
