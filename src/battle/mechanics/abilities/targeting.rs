//! Whom an ability acts on. A cast, an aura and a summoning all ask here.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        Battle, FlagId, FlagSnapshot, Footprint, Gates, Order,
        flag_index::FlagIndex,
        mechanics::{
            combat::{BlastArea, is_spared},
            perception::LineOfFire,
        },
    },
    defs::{Ability, Aim, StateTag},
};

/// What an ability is cast on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CastTarget {
    Flag(FlagId),
    Place(Vec2),
}

impl CastTarget {
    pub fn flag(self) -> Option<FlagId> {
        if let Self::Flag(id) = self { Some(id) } else { None }
    }

    pub fn place(self) -> Option<Vec2> {
        if let Self::Place(at) = self { Some(at) } else { None }
    }

    /// With the ability, if the order is to cast one.
    pub fn of_order(order: Order) -> Option<(usize, Self)> {
        match order {
            Order::Cast { ability, target } => Some((ability, Self::Flag(target))),
            Order::CastAt { ability, at } => Some((ability, Self::Place(at))),
            _ => None,
        }
    }

    pub fn order(self, ability: usize) -> Order {
        match self {
            Self::Flag(target) => Order::Cast { ability, target },
            Self::Place(at) => Order::CastAt { ability, at },
        }
    }
}

/// One Flag's use of one ability.
#[derive(Clone, Copy)]
pub(crate) struct Targeting<'a> {
    pub battle: &'a Battle,
    pub gates: &'a Gates,
    pub own: &'a FlagSnapshot,
    pub ability: &'a Ability,
}

impl<'a> Targeting<'a> {
    /// How many of its soldiers cast it.
    pub fn casters(self) -> u32 {
        let unit = &self.battle.catalog.units[self.own.unit];
        let slot = unit.abilities.iter().position(|id| std::ptr::eq(&self.battle.catalog.abilities[*id], self.ability));
        self.own.users(slot.and_then(|slot| unit.ability_slots[slot].officer))
    }

    /// By `target` and `only_on`.
    pub fn accepts(self, target: &FlagSnapshot) -> bool {
        match self.ability.target {
            // The caster is then only the middle of the area.
            Aim::Caster => target.id == self.own.id && (self.ability.area.is_some() || self.suits(target)),
            Aim::Enemy | Aim::Friend => self.is_for(target) && self.suits(target),
            Aim::Ground => false,
        }
    }

    /// By `range`, with `slack` metres more, and by what lies between. A missile flies as a shot does, and anything else
    /// is stopped by what stops feet.
    pub fn reaches(self, target: &FlagSnapshot, slack: f32) -> bool {
        let Self { battle, gates, own, ability } = self;
        let has_line = || {
            own.is(StateTag::Airborne)
                || target.is(StateTag::Airborne)
                || (ability.missile().is_some() || !gates.part(battle, own, target))
                    && LineOfFire::of_ability(battle, gates.shut, own, ability, &target.footprint)
                        .is_none_or(|line| line.is_open())
        };
        target.id == own.id || (own.gap_to(target) <= ability.range + slack && has_line())
    }

    /// The same, for a place.
    pub fn reaches_place(self, at: Vec2, slack: f32) -> bool {
        let Self { battle, gates, own, ability } = self;
        let place = Footprint::point(at);
        let has_line = || {
            (ability.missile().is_some() || !gates.lie_between_for(battle, &place, own))
                && LineOfFire::of_ability(battle, gates.shut, own, ability, &place).is_none_or(|line| line.is_open())
        };
        own.footprint.distance_to(at) <= ability.range + slack && (own.is(StateTag::Airborne) || has_line())
    }

    pub(super) fn can_reach(self, flag_index: &FlagIndex, target: CastTarget, slack: f32) -> bool {
        match target {
            CastTarget::Flag(id) => self.reaches(&flag_index[id], slack),
            CastTarget::Place(at) => self.reaches_place(at, slack),
        }
    }

    /// Those in its `area` round a place, if they meet `only_on`.
    pub(super) fn acts_round(
        self,
        at: Vec2,
        near: impl Iterator<Item = &'a FlagSnapshot>,
    ) -> impl Iterator<Item = &'a FlagSnapshot> {
        let area = self.ability.area.map(|radius| BlastArea::on_ground(at, radius));
        near.filter(move |other| {
            area.is_some_and(|area| area.covers(self.battle, self.gates, other)) && self.suits(other)
        })
    }

    /// The target and those in its `area`, if they meet `only_on`. `near` has at least the others that the area might cover.
    pub(super) fn acts_on(
        self,
        target: &'a FlagSnapshot,
        near: impl Iterator<Item = &'a FlagSnapshot>,
    ) -> impl Iterator<Item = &'a FlagSnapshot> {
        let area = self.ability.area.map(|radius| BlastArea::round(target, radius));
        let is_covered = move |other: &&FlagSnapshot| {
            other.id != target.id && area.is_some_and(|area| area.covers(self.battle, self.gates, other))
        };
        [target].into_iter().chain(near.filter(is_covered)).filter(move |other| self.suits(other))
    }

    /// Of those that it acts on, whether this one takes its damage.
    pub(super) fn strikes(self, other: &FlagSnapshot) -> bool {
        self.ability.harm.as_ref().is_some_and(|harm| harm.area.is_none() || !is_spared(self.own, harm, other))
    }

    /// Of those that it acts on, whether this one takes its other effects.
    pub(super) fn is_for(self, other: &FlagSnapshot) -> bool {
        let is_friend = other.side == self.own.side;
        match self.ability.target {
            Aim::Ground => !(is_friend && self.ability.spares_friends),
            aim => is_friend != (aim == Aim::Enemy),
        }
    }

    pub(super) fn suits(self, other: &FlagSnapshot) -> bool {
        self.ability.suits(&other.stats(self.battle))
    }
}
