//! Divisions that the scenario gives another plan than to attack. The general leaves them out of his own.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{DivisionPlans, MappedArmy, Members, centre_of, general::is_much_the_same};
use crate::{
    ai::{army::is_doing, directives::in_force},
    battle::{Command, CommandQueue, DivisionOrder, FlagView, Footprint, Frontline},
    defs::{Directive, StateTag},
};

/// A division that falls back has arrived once it is within this many metres.
const ARRIVED: f32 = 20.0;
/// A guard stands this far before the Flag that it guards, and moves when that has gone this far.
const GUARD: (f32, f32) = (25.0, 15.0);

/// Where a plan puts a division.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Station {
    directive: Directive,
    front: Frontline,
    /// From the middle of all those that share its plan, to the middle of its own front.
    offset: Vec2,
    /// It has to break off a fight to get there.
    is_falling_back: bool,
}

impl<'a> MappedArmy<'a> {
    pub(in crate::ai) fn is_escorted(&self, flag: &FlagView) -> bool {
        self.is_commanded && !self.view.goals().is_empty() && self.whole().destination_of(flag.id).is_some()
    }

    pub(super) fn lead_the_escorted(&self, queue: &mut CommandQueue) {
        let obeys = |flag: &&FlagView| flag.army == self.army && !self.view.story().has_ordered(flag.id);
        for flag in self.view.flags().filter(obeys).filter(|flag| self.is_escorted(flag)) {
            if let Some(order) = self.whole().ward_order(self.ai_flag(flag)).filter(|order| !is_doing(flag, *order)) {
                self.send(queue, Command::Order { flag: flag.id, order });
            }
        }
    }

    /// Orders those that have such a plan, and returns the others.
    pub(super) fn follow_plans<'m>(
        &self,
        divisions: &'m [Members<'a>],
        plans: &mut DivisionPlans,
        queue: &mut CommandQueue,
    ) -> Vec<&'m Members<'a>> {
        let plan_of = |members: &Members| {
            let (directive, is_own) = self.view.story().plan_of(self.battle, self.army, Some(members.id));
            let is_followed = self.is_the_ais(members.id) && (is_own || !self.is_in_a_siege);
            (if is_followed { in_force(directive, self.view) } else { Directive::Attack }, is_own)
        };
        let mut attacking = Vec::new();
        for members in divisions {
            let (directive, is_own) = plan_of(members);
            if directive == Directive::Attack {
                if plans.directed.remove(&members.id).is_some() && is_own {
                    plans.general.released.insert(members.id);
                }
                attacking.push(members);
                continue;
            }
            let kept = plans.directed.get(&members.id).copied().filter(|station| station.directive == directive);
            let mut station = kept.unwrap_or_else(|| {
                let shares =
                    |other: &&Members| other.id == members.id || (!is_own && plan_of(other) == (directive, false));
                let body: Vec<_> =
                    divisions.iter().filter(shares).flat_map(|other| other.flags.iter().copied()).collect();
                self.station(members, directive, centre_of(&body))
            });
            let order = self.order_from(members, &mut station);
            plans.directed.insert(members.id, station);
            if !is_much_the_same(Some(order), self.view.division(members.id).order) {
                self.send(queue, Command::Division { division: members.id, order: Some(order) });
            }
        }
        attacking
    }

    /// Divisions that share their army's plan keep their places to each other.
    fn station(&self, members: &Members<'a>, directive: Directive, middle: Vec2) -> Station {
        let mut front =
            Frontline::of(&members.flags, Frontline::facing_of(&members.flags), self.view.division(members.id).width);
        let offset = front.at - middle;
        let is_engaged = members.flags.iter().any(|flag| flag.is(StateTag::Engaged));
        let mut is_falling_back = false;
        if let Directive::Defend { at, radius } = directive
            && middle.distance(at) > radius
        {
            front.at = at + offset;
            is_falling_back = is_engaged;
            if let Some(foe) = self.map.nearest_foe(middle).filter(|_| !is_engaged) {
                front.facing = (foe.at() - at).normalize_or(front.facing);
            }
        }
        Station { directive, front, offset, is_falling_back }
    }

    fn order_from(&self, members: &Members<'a>, station: &mut Station) -> DivisionOrder {
        let front = &mut station.front;
        match station.directive {
            Directive::Take { at } => return DivisionOrder::Attack { at: at + station.offset },
            Directive::Guard { flag } if members.flags.iter().all(|own| own.id != flag) => {
                let wanted = self.view.flag(flag).map(|ward| ward.at() + station.offset + front.facing * GUARD.0);
                front.at = wanted.filter(|at| at.distance(front.at) > GUARD.1).unwrap_or(front.at);
            }
            _ => {}
        }
        station.is_falling_back &= Frontline::of(&members.flags, front.facing, 0.0).at.distance(front.at) > ARRIVED;
        if station.is_falling_back {
            return DivisionOrder::Withdraw { to: front.at };
        }
        DivisionOrder::Hold { at: front.at, facing: Footprint::degrees_of(front.facing), width: front.width }
    }
}
