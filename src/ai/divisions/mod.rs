//! An army of any size, in three layers.
//!
//! `general.rs` gives each division an order, as a player does. `marching.rs` turns that into a place for each of its
//! Flags. `fighting.rs` handles each Flag against its neighbours. So the cost follows the number of Flags.

mod directed;
mod fighting;
mod general;
mod marching;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{ArmyAi, Plan, mapped_army::MappedArmy};
use crate::{
    battle::{BattleView, Command, CommandQueue, DivisionId, FlagId, FlagView, Threads},
    defs::{Directive, March},
};
use general::General;
use marching::DivisionPlan;

/// So many Flags go to look for an enemy who is nowhere to be seen.
const SEARCH_PARTY: usize = 24;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct DivisionPlans {
    general: General,
    by_division: BTreeMap<DivisionId, DivisionPlan>,
    /// Those whose plan is not to attack.
    directed: BTreeMap<DivisionId, directed::Station>,
    /// By Flag.
    flags: Vec<FlagPlan>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct FlagPlan {
    /// Its own, or for a loose Flag of an AI's army, the one that it goes with.
    division: Option<DivisionId>,
    /// Its place in its division's rows, and whether it has been sent there.
    place: Option<March>,
    is_sent: bool,
    /// It has been relieved, and stays out of the fight until this time.
    rests_until: f64,
    disengages_until: f64,
    /// The enemy that it was last sent for.
    target: Option<FlagId>,
}

/// The Flags of one division that will take an order.
struct Members<'a> {
    id: DivisionId,
    flags: Vec<&'a FlagView>,
}

pub(super) fn command(
    divided: &MappedArmy,
    view: &BattleView,
    plan: &mut Plan,
    queue: &mut CommandQueue,
    threads: &Threads,
) {
    let MappedArmy { battle, army, is_commanded, .. } = *divided;
    plan.divisions.flags.resize(view.flags.len(), default());
    if divided.is_its_turn() {
        let divisions = divided.muster(&mut plan.divisions);
        divided.lead_the_escorted(queue);
        let attacking = divided.follow_plans(&divisions, &mut plan.divisions, queue);
        if divided.is_in_a_siege {
            divided.release(&attacking, queue);
        } else {
            divided.command_divisions(&attacking, &mut plan.divisions, queue);
        }
        for members in &divisions {
            divided.lead_division(members, &mut plan.divisions);
        }
        if is_commanded && plan.divisions.general.is_searching {
            let mut party = ArmyAi::new(battle, view, army);
            let is_directed = |flag: FlagId| {
                plan.divisions.flags[flag.index()].division.is_some_and(|id| plan.divisions.directed.contains_key(&id))
            };
            party.own.retain(|squad| !is_directed(squad.id));
            party.directive = Directive::Attack;
            party.own.truncate(SEARCH_PARTY);
            party.think(plan, queue);
        }
    }
    divided.handle_flags(plan, queue, threads);
}

impl<'a> MappedArmy<'a> {
    pub(super) fn obeys(&self, flag: &FlagView) -> bool {
        flag.army == self.army
            && flag.stands()
            && (self.is_commanded || !flag.in_hand.0)
            && !self.view.story().has_ordered(flag.id)
            && !self.is_escorted(flag)
    }

    /// Leaves the Flags of the AI's own divisions to the plan of the siege.
    fn release(&self, divisions: &[&Members], queue: &mut CommandQueue) {
        for members in divisions
            .iter()
            .filter(|members| self.is_the_ais(members.id) && self.view.division(members.id).order.is_some())
        {
            self.send(queue, Command::Division { division: members.id, order: None });
        }
    }

    /// Each division that has any Flag left to order.
    fn muster(&self, plans: &mut DivisionPlans) -> Vec<Members<'a>> {
        let mut by_division: BTreeMap<DivisionId, Vec<&FlagView>> = BTreeMap::new();
        let mut loose = Vec::new();
        for flag in self.view.flags().filter(|flag| flag.army == self.army) {
            let plan = &mut plans.flags[flag.id.index()];
            plan.division = if self.is_commanded { flag.division.or(plan.division) } else { flag.division };
            match plan.division {
                _ if !self.obeys(flag) => plan.is_sent = false,
                Some(division) => by_division.entry(division).or_default().push(flag),
                None if self.is_commanded && !self.is_in_a_siege => loose.push(flag),
                None => {}
            }
        }
        let centres: Vec<_> = by_division.iter().map(|(id, flags)| (*id, centre_of(flags))).collect();
        let any = self.battle.divisions().find(|id| self.battle.army_of(*id) == Some(self.army));
        for flag in loose {
            let nearest = centres.iter().min_by(|a, b| a.1.distance(flag.at()).total_cmp(&b.1.distance(flag.at())));
            let Some(division) = nearest.map(|(id, _)| *id).or(any) else { continue };
            plans.flags[flag.id.index()].division = Some(division);
            by_division.entry(division).or_default().push(flag);
        }
        by_division.into_iter().map(|(id, flags)| Members { id, flags }).collect()
    }
}

impl DivisionPlans {
    fn of_flag(&mut self, flag: FlagId) -> &mut FlagPlan {
        &mut self.flags[flag.index()]
    }
}

fn centre_of(flags: &[&FlagView]) -> Vec2 {
    flags.iter().map(|flag| flag.at()).sum::<Vec2>() / flags.len().max(1) as f32
}
