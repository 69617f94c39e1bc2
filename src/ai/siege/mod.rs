//! An army that is parted from its enemy by walls that can be manned or broken.
//!
//! Once in a thought, `assault.rs` or `defence.rs` gives each Flag a task. `tasks.rs` then turns that into an order, against
//! the Flag's neighbours.

mod assault;
mod defence;
mod engines;
mod tasks;
mod wards;

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Plan, army::AiFlag, mapped_army::MappedArmy};
use crate::{
    battle::{ArmyId, Battle, BattleView, CommandQueue, FlagView, Side},
    defs::{Directive, Goal},
    field::Region,
};
use assault::Assault;
use defence::Defence;
use tasks::SiegeTask;
use wards::{Depths, Wards};

#[derive(Clone, Default, Serialize, Deserialize)]
enum SiegeRole {
    /// The field has no such walls, they do not part the armies, or the fight has left them.
    #[default]
    None,
    Attacker(Assault),
    Defender(Defence),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SiegePlan {
    #[serde(skip)]
    wards: Option<Arc<Wards>>,
    is_surveyed: bool,
    role: SiegeRole,
    /// What the defenders must keep, and the attackers take.
    keep: Vec2,
    /// It is a place that wins the battle.
    is_a_goal: bool,
    depths: Arc<Depths>,
    /// Where the attackers began.
    camp: Vec2,
    /// By Flag: its task, and the time until which it rides clear of a bad melee.
    tasks: Vec<(SiegeTask, f64)>,
}

/// One army in a siege, for the length of one tick.
#[derive(Deref)]
struct SiegeAi<'a, 'm> {
    #[deref]
    army: &'m MappedArmy<'a>,
    wards: &'m Wards,
    depths: &'m Depths,
    keep: Vec2,
}

impl SiegePlan {
    /// Whether the army is in a siege now, and its plan lets it fight as in one.
    pub fn is_on(&mut self, battle: &Battle, view: &BattleView, army: ArmyId) -> bool {
        if battle.battlefield().wall_terrains.is_none() {
            return false;
        }
        if self.wards.as_ref().is_none_or(|wards| !Arc::ptr_eq(&wards.field, &battle.whole_field)) {
            let wards = Arc::new(Wards::of(battle));
            // One that has come from another machine lacks only its wards.
            if self.wards.is_some() || !self.is_surveyed {
                *self = Self::survey(battle, view, army, &wards).unwrap_or_default();
            }
            self.wards = Some(wards);
            self.is_surveyed = true;
        }
        matches!(
            (&self.role, view.story.plan_of(battle, army, None).0),
            (SiegeRole::Attacker(_), Directive::Attack | Directive::Take { .. })
                | (SiegeRole::Defender(_), Directive::Attack | Directive::Defend { .. })
        )
    }

    /// Goes by where the armies began, which both know.
    fn survey(battle: &Battle, view: &BattleView, army: ArmyId, wards: &Wards) -> Option<Self> {
        let own = battle.side_of(army);
        let sides = || battle.armies().map(|other| battle.side_of(other));
        let home = |side: Side| {
            let places: Vec<_> =
                battle.garrison(side).filter_map(|(_, at)| Some((wards.at(at)?, at))).take(200).collect();
            let count = |ward: Region| places.iter().filter(|(other, _)| *other == ward).count();
            let (ward, at) = places.iter().copied().max_by_key(|(ward, _)| count(*ward))?;
            let mut holders = battle.scenario().gates.iter().filter_map(|gate| gate.army);
            let holds_a_gate = holders.any(|holder| battle.scenario().armies[holder].side == side.0.index());
            Some((side, ward, at, (wards.has_walls(ward), holds_a_gate)))
        };
        let ours = home(own)?;
        let theirs = sides().filter(|side| *side != own).filter_map(home).find(|theirs| theirs.1 != ours.1)?;
        let defends = ours.3 > theirs.3;
        let ((attacker, outside, camp, _), (defender, _, garrison, _)) =
            if defends { (theirs, ours) } else { (ours, theirs) };

        let held = view.goals.iter().filter(|progress| battle.side_of(progress.army) == attacker);
        let goal = held
            .into_iter()
            .find_map(|progress| if let Goal::Hold { at, .. } = progress.goal { Some(at) } else { None });
        let planned = match view.story.plan_of(battle, army, None).0 {
            Directive::Defend { at, .. } | Directive::Take { at } => Some(at),
            _ => None,
        };
        let from_outside = wards.depths_from(outside);
        let deepest = battle.garrison(defender).map(|(_, at)| at).max_by_key(|at| from_outside.of(wards.at(*at)));
        let keep = planned.or(goal).or(deepest).unwrap_or(garrison);
        let depths = wards.depths_from(wards.at(keep)?);
        let walls = depths.of(Some(outside)).filter(|walls| *walls > 0)?;
        let role = if defends { SiegeRole::Defender(Defence::behind(walls)) } else { SiegeRole::Attacker(default()) };
        Some(Self { role, keep, is_a_goal: planned.or(goal).is_some(), depths: Arc::new(depths), camp, ..default() })
    }
}

pub(super) fn command(army: &MappedArmy, flags: usize, plan: &mut Plan, queue: &mut CommandQueue) {
    let mut siege = std::mem::take(&mut plan.siege);
    let (Some(wards), depths) = (siege.wards.clone(), siege.depths.clone()) else { return };
    let ai = SiegeAi { army, wards: &wards, depths: &depths, keep: siege.keep };
    siege.tasks.resize(flags, default());
    if army.is_its_turn() {
        let own: Vec<_> = ai.own_flags().map(|flag| army.ai_flag(flag)).collect();
        let mut tasks: Vec<_> = own.iter().map(|squad| siege.tasks[squad.id.index()].0).collect();
        let goes_on = match &mut siege.role {
            SiegeRole::Attacker(assault) => ai.plan_assault(assault, &own, &mut tasks, siege.is_a_goal),
            SiegeRole::Defender(defence) => ai.plan_defence(defence, &own, &mut tasks, siege.camp),
            SiegeRole::None => false,
        };
        own.iter().zip(tasks).for_each(|(squad, task)| siege.tasks[squad.id.index()].0 = task);
        if !goes_on {
            siege.role = SiegeRole::None;
        }
    }
    ai.carry_out(&mut siege.tasks, plan, queue);
    plan.siege = siege;
}

impl<'a> SiegeAi<'a, '_> {
    /// Those that no division's order has.
    fn own_flags(&self) -> impl Iterator<Item = &'a FlagView> {
        let is_free = |flag: &FlagView| {
            flag.division.map_or(self.is_commanded, |id| self.is_the_ais(id) && self.view.division(id).order.is_none())
        };
        self.view.flags().filter(move |flag| self.obeys(flag) && is_free(flag))
    }

    /// How many walls lie between it and the keep, or very many if no way leads there.
    fn depth_of(&self, flag: &FlagView) -> u32 {
        self.depths.of(self.wards.at(flag.at())).unwrap_or(u16::MAX.into())
    }

    fn pace_of(&self, flag: &FlagView) -> f32 {
        (self.battle.catalog.units[flag.unit].speed as f32).max(0.1)
    }

    fn is_siege_tower(&self, flag: &FlagView) -> bool {
        self.battle.catalog.units[flag.unit].is_a_siege_tower()
    }

    /// It can go up stairs and ladders.
    fn is_on_foot(&self, squad: &AiFlag) -> bool {
        squad.mobility.climbs() && !self.battle.catalog.units[squad.unit].flies && !self.is_siege_tower(squad)
    }
}
