//! What a scenario's `plan`, and its goals of slaying and escorting, ask of an army that has no divisions.

use bevy::prelude::*;

use super::army::{AiFlag, ArmyAi};
use crate::{
    battle::{ArmyView, FlagId, FlagView, Footprint, Order},
    defs::{Directive, Goal, March},
};

/// Metres round a place that is to be taken, and round a Flag that is guarded.
const TAKEN: f32 = 20.0;
const GUARDED: f32 = 30.0;
/// A Flag goes back to its post from this many metres off, and meets an enemy this near wherever he stands.
const OFF_POST: f32 = 6.0;
const AT_HAND: f32 = 4.0;
/// What a Flag is worth as a target, if to destroy it wins the battle.
const QUARRY: f64 = 4.0;

/// A guard with nobody left to guard attacks.
pub(super) fn in_force(directive: Directive, view: ArmyView) -> Directive {
    match directive {
        Directive::Guard { flag } if !view.flag(flag).is_some_and(|flag| flag.stands()) => Directive::Attack,
        _ => directive,
    }
}

fn hold(at: Vec2, radius: f32) -> Goal {
    Goal::Hold { at, radius, seconds: 0.0 }
}

impl<'a> ArmyAi<'a> {
    fn goals_of_side(&self) -> impl Iterator<Item = Goal> {
        let own = self.view.goals().iter().filter(|progress| self.battle.side_of(progress.army) == self.view.side);
        own.map(|progress| progress.goal)
    }

    /// The goal that decides how it fights: a place to hold, or to hold out. A plan is fought as the goal that is most
    /// like it.
    pub(super) fn goal(&self) -> Option<Goal> {
        let round = |id: FlagId| self.view.flag(id).filter(|flag| flag.stands()).map(|flag| hold(flag.at(), GUARDED));
        match self.directive {
            Directive::Defend { at, radius } => Some(hold(at, radius)),
            Directive::Take { at } => Some(hold(at, TAKEN)),
            Directive::Guard { flag } => round(flag),
            Directive::Wait => Some(Goal::Survive { seconds: 0.0 }),
            Directive::Attack if !self.skill.keeps_ranks => None,
            Directive::Attack => self.goals_of_side().find_map(|goal| match goal {
                Goal::Hold { .. } | Goal::Survive { .. } => Some(goal),
                Goal::Escort { flag, .. } => round(flag),
                Goal::Rout { .. } | Goal::Slay { .. } => None,
            }),
        }
    }

    /// Whether the place that it holds moves with a Flag.
    pub(super) fn follows_a_flag(&self) -> bool {
        matches!(self.directive, Directive::Guard { .. })
            || self.goals_of_side().any(|goal| matches!(goal, Goal::Escort { .. }))
    }

    /// Where a Flag must be brought, if anywhere.
    pub(super) fn destination_of(&self, id: FlagId) -> Option<Vec2> {
        self.goals_of_side().find_map(|goal| match goal {
            Goal::Escort { flag, to, .. } if flag == id => Some(to),
            _ => None,
        })
    }

    /// The order of a Flag that is escorted or guarded, and so takes no place in the line.
    pub(super) fn ward_order(&self, squad: AiFlag) -> Option<Order> {
        let is_held = matches!(self.directive, Directive::Wait | Directive::Defend { .. });
        match self.destination_of(squad.id).filter(|_| !is_held) {
            Some(to) => Some(self.breach(squad, to, true).unwrap_or(Order::Move(March::to(to)))),
            None => (self.directive == Directive::Guard { flag: squad.id }).then_some(Order::Wait { seconds: 60.0 }),
        }
    }

    /// How many times its usual worth an enemy has as a target.
    pub(super) fn prize(&self, enemy: &FlagView) -> f64 {
        let is_named = |goal| matches!(goal, Goal::Slay { flag } if flag == enemy.id);
        let is_escorted = |goal| matches!(goal, Goal::Escort { flag, .. } if flag == enemy.id);
        let matters = self.goals_of_side().any(is_named) || self.view.goals().iter().any(|each| is_escorted(each.goal));
        if matters { QUARRY } else { 1.0 }
    }

    /// Whether its plan lets a Flag go for this enemy. Returns `None` if the plan sets no limit of its own.
    pub(super) fn may_go_for(&self, squad: AiFlag, enemy: AiFlag) -> Option<bool> {
        let range = self.range_against(&squad, &enemy);
        let is_in_reach = squad.gap_to(&enemy) <= range.max(if enemy.stands() { AT_HAND } else { 0.0 });
        match self.directive {
            Directive::Wait => Some(is_in_reach),
            Directive::Defend { at, radius } => {
                Some(is_in_reach || (!squad.role.shoots() && enemy.footprint.distance_to(at) <= radius))
            }
            _ => None,
        }
    }

    /// Where the scenario put a Flag, if the whole army began in the circle that it defends.
    pub(super) fn post_of(&self, id: FlagId) -> Option<March> {
        let Directive::Defend { at, radius } = self.directive else { return None };
        let listed = self.battle.scenario().flags().zip(0..).map(|((army, setup), id)| (army, setup, FlagId(id)));
        let mut own = listed.filter(|(army, ..)| *army == self.army.index());
        let is_inside = |setup: &crate::defs::FlagSetup| setup.at.distance(at) <= radius;
        if !own.clone().all(|(_, setup, _)| setup.comes_later() || is_inside(setup)) {
            return None;
        }
        let (_, setup, _) = own.find(|(_, setup, other)| *other == id && is_inside(setup))?;
        Some(March::to_face(setup.at, Footprint::direction_of(setup.facing)))
    }

    /// Sends a Flag that has nobody to fight back to its post.
    pub(super) fn return_to_post(&self, squad: AiFlag) -> Option<Order> {
        let post = self.post_of(squad.id)?;
        let is_on_its_way = squad.orders.first() == Some(&Order::Move(post));
        let is_off = squad.at().distance(post.to) > OFF_POST;
        Some(if is_off || is_on_its_way { Order::Move(post) } else { Order::Wait { seconds: 60.0 } })
    }
}
