//! Whom an ability acts on. A cast, an aura and a summoning all ask here.

use crate::{
    battle::{
        Battle, FlagSnapshot, Gates,
        mechanics::{
            combat::{BlastArea, is_spared},
            perception::LineOfFire,
        },
    },
    defs::{Ability, Aim},
};

/// One Flag's use of one ability.
#[derive(Clone, Copy)]
pub(crate) struct Targeting<'a> {
    pub battle: &'a Battle,
    pub gates: &'a Gates,
    pub own: &'a FlagSnapshot,
    pub ability: &'a Ability,
}

impl<'a> Targeting<'a> {
    /// By `target` and `only_on`.
    pub fn accepts(self, target: &FlagSnapshot) -> bool {
        match self.ability.target {
            // The caster is then only the middle of the area.
            Aim::Caster => target.id == self.own.id && (self.ability.area.is_some() || self.suits(target)),
            Aim::Enemy | Aim::Friend => self.is_for(target) && self.suits(target),
        }
    }

    /// By `range`, with `slack` metres more, and by what lies between. A missile flies as a shot does, and anything else
    /// is stopped by what stops feet.
    pub fn reaches(self, target: &FlagSnapshot, slack: f32) -> bool {
        let Self { battle, gates, own, ability } = self;
        let has_line = || {
            (ability.missile().is_some() || !gates.part(battle, own, target))
                && LineOfFire::of_ability(battle, gates.shut, own, ability, &target.footprint)
                    .is_none_or(|line| line.is_open())
        };
        target.id == own.id || (own.gap_to(target) <= ability.range + slack && has_line())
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
        (other.side == self.own.side) != (self.ability.target == Aim::Enemy)
    }

    pub(super) fn suits(self, other: &FlagSnapshot) -> bool {
        self.ability.suits(&other.stats(self.battle))
    }
}
