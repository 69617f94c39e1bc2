//! A battle as it stands, in terms that mean the same in every release.
//!
//! These types are stored. A field may be added with a default, and never changed or taken away.

mod bounded;
mod restore;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyId, Battle, BattleState, CombatStats, DivisionState, FlagBundle, FlagId, Footprint, GateId, LivePatch,
    MoraleState, Order, Outcome, PickupState, Presence, Story, Target, VictoryKind,
};
use crate::{
    battle::{ScalingStage, Structure},
    defs::{GateState, StateTag},
    field::StretchId,
};
pub(crate) use bounded::at_most_max_flags;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedBattle {
    pub tick: u64,
    pub outcome: Option<Outcome>,
    pub won_by: Option<VictoryKind>,
    #[serde(deserialize_with = "at_most_max_flags")]
    pub flags: Vec<SavedFlag>,
    /// Each one's state, holder and health.
    pub gates: Vec<(GateState, Option<ArmyId>, f64)>,
    /// Each stretch that has been hurt: the share of its health that is left, and the tick of its fall with who felled it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub walls: Vec<(StretchId, f64, Option<(u64, FlagId)>)>,
    /// The Flag that holds each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub towers: Vec<Option<FlagId>>,
    /// How near each is, whether its point is held, and the ticks for which it has been.
    pub goals: Vec<(f64, bool, u64)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pickups: Vec<PickupState>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub divisions: Vec<DivisionState>,
    /// Each one's terrain, middle, radius, maker, and the first ticks on which it lies and does not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<(String, [f32; 2], f32, FlagId, [u64; 2])>,
    #[serde(skip_serializing_if = "Story::is_empty")]
    pub story: Story,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedFlag {
    pub name: String,
    pub unit: String,
    pub army: ArmyId,
    pub presence: Presence,
    pub at: [f32; 2],
    /// In degrees.
    pub facing: f32,
    /// Its front rank as it stands, and as it has been told to stand.
    pub width: u32,
    #[serde(rename = "drill")]
    pub wanted_width: u32,
    /// Its health, counted in whole soldiers.
    pub strength: f64,
    pub full_strength: u32,
    pub wounded: u32,
    pub morale: f64,
    #[serde(rename = "spirit")]
    pub morale_state: MoraleState,
    pub routs: u32,
    pub stamina: f64,
    pub stance: Option<String>,
    pub formation: Option<String>,
    /// Its state tags, each with its strength.
    pub keywords: BTreeMap<String, f32>,
    /// Each one's id, stacks, giver and last tick.
    pub statuses: Vec<(String, u32, FlagId, u64)>,
    pub foe: Option<FlagId>,
    /// Which of its attacks it is shooting, and at whom; or which it is using on a gate.
    pub mark: Option<(usize, FlagId)>,
    pub breach: Option<(usize, GateId)>,
    /// The same, for a stretch of wall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batters: Option<(usize, StretchId)>,
    /// Where it is climbing, or stands as a siege tower; how far it has got; and the siege tower that it uses or is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub climb: Option<([f32; 2], f32, Option<FlagId>)>,
    pub ammo: Vec<Option<u32>>,
    pub supplies: Vec<u32>,
    pub respawns: u32,
    /// For one that was summoned, its summoner and which of his abilities it was, and the tick on which it crumbles.
    pub summoner: Option<(FlagId, usize)>,
    pub until: Option<u64>,
    pub running: bool,
    pub in_hand: bool,
    /// Hold, skirmish and fire at will.
    pub habits: [bool; 3],
    #[serde(rename = "tally")]
    pub combat_stats: CombatStats,
    /// From here on, a track leaves it out.
    pub orders: Vec<Order>,
    /// Seconds until each attack is ready, and the tick on which each ability is.
    pub cooldowns: Vec<f64>,
    pub abilities: Vec<f64>,
    pub reserves: Vec<f64>,
}

impl SavedBattle {
    pub fn of(state: &BattleState) -> Self {
        let mut flags: Vec<_> = state.flags.iter().map(|bundle| SavedFlag::of(&state.battle, bundle)).collect();
        for bundle in &state.flags {
            for &(ability, id) in &bundle.abilities.summoned {
                flags[id.index()].summoner = Some((bundle.flag.id, ability));
            }
        }
        let hurt = state.walls.stretches.iter().zip(0..).filter(|(stretch, _)| stretch.strength < 1.0);
        let saved_patch = |patch: &LivePatch| {
            (
                state.battle.catalog.terrain.text_id(patch.terrain).into(),
                patch.at.into(),
                patch.radius,
                patch.by,
                [patch.begins, patch.ends],
            )
        };
        Self {
            tick: state.clock.tick,
            outcome: state.clock.outcome,
            won_by: state.clock.won_by,
            flags,
            gates: state.gates.all.iter().map(|gate| (gate.state, gate.holder, gate.health)).collect(),
            walls: hurt.map(|(stretch, id)| (StretchId(id), stretch.strength, stretch.falls)).collect(),
            towers: state.walls.towers.iter().map(|tower| tower.holder).collect(),
            goals: state.goals.0.iter().map(|goal| (goal.share, goal.held, goal.ticks_held)).collect(),
            pickups: state.pickups.0.clone(),
            divisions: state.divisions.0.clone(),
            story: state.story.clone(),
            patches: state.patches.lying.iter().chain(&state.patches.coming).map(saved_patch).collect(),
        }
    }

    /// With no more than the eye can tell, so that it packs small.
    pub fn rounded(mut self) -> Self {
        let to = |value: f64, steps: f64| (value * steps).round() / steps;
        for flag in &mut self.flags {
            flag.at = flag.at.map(|metres| to(metres.into(), 10.0) as f32);
            // Rounded up, or its last soldier might be lost.
            flag.strength = ((flag.strength - 1e-6) * 10.0).ceil().max(0.0) / 10.0;
            flag.facing = flag.facing.round();
            flag.morale = flag.morale.round();
            flag.stamina = to(flag.stamina, 20.0);
            flag.combat_stats.dealt = flag.combat_stats.dealt.round();
            flag.combat_stats.taken = flag.combat_stats.taken.round();
            flag.combat_stats.landed = flag.combat_stats.landed.round();
            flag.combat_stats.attacked = flag.combat_stats.attacked.round();
            flag.keywords.values_mut().for_each(|strength| *strength = to((*strength).into(), 4.0) as f32);
            flag.keywords.retain(|_, strength| *strength > 0.0);
            flag.orders = default();
            flag.cooldowns = default();
            flag.abilities = default();
            flag.reserves = default();
        }
        self.gates.iter_mut().for_each(|(.., health)| *health = health.ceil());
        self.walls.iter_mut().for_each(|(_, strength, _)| *strength = to(*strength, 100.0));
        self.goals.iter_mut().for_each(|(share, ..)| *share = to(*share, 1000.0));
        self
    }
}

impl SavedFlag {
    fn of(battle: &Battle, bundle: &FlagBundle) -> Self {
        let catalog = &battle.catalog;
        let FlagBundle { flag, footprint, health, tags, morale, targets, abilities, orders, .. } = bundle;
        let first_aim = targets.aims.iter().enumerate().find_map(|(index, aim)| Some((index, (*aim)?)));
        let aim = if targets.engaged { None } else { first_aim };
        let active = StateTag::ALL[..StateTag::OF_A_FLAG].iter().filter(|tag| tags.is(**tag));
        let at_the_wall =
            bundle.climb.0.filter(|scaling| matches!(scaling.stage, ScalingStage::Climbing | ScalingStage::Docked));
        let statuses = tags.statuses.iter();
        Self {
            name: bundle.name.to_string(),
            unit: catalog.units.text_id(flag.unit).into(),
            army: flag.army,
            presence: bundle.presence,
            at: footprint.centre.into(),
            facing: Footprint::degrees_of(footprint.facing),
            width: footprint.width,
            wanted_width: orders.wanted_shape.width,
            strength: health.strength(),
            full_strength: health.full_strength,
            wounded: health.wounded,
            morale: morale.value,
            morale_state: morale.state,
            routs: morale.routs,
            stamina: bundle.stamina.share,
            stance: tags.stance.map(|id| catalog.stances.text_id(id).into()),
            formation: tags.formation.map(|id| catalog.formations.text_id(id).into()),
            keywords: active.map(|tag| (tag.name().into(), tags.strength(*tag))).collect(),
            statuses: statuses
                .map(|active| (catalog.statuses.text_id(active.status).into(), active.stacks, active.from, active.ends))
                .collect(),
            foe: targets.engaged_foe(),
            mark: aim.and_then(|(index, target)| Some((index, target.flag()?))),
            breach: if let Some((index, Target::Structure(Structure::Gate(id)))) = aim {
                Some((index, id))
            } else {
                None
            },
            batters: if let Some((index, Target::Structure(Structure::Wall(id)))) = aim {
                Some((index, id))
            } else {
                None
            },
            climb: at_the_wall.map(|scaling| (scaling.at.into(), scaling.progress, scaling.tower)),
            ammo: bundle.cooldowns.0.iter().map(|timer| timer.ammo).collect(),
            supplies: bundle.supplies.0.iter().map(|stock| stock.uses).collect(),
            respawns: bundle.lifetime.respawns,
            summoner: None,
            until: bundle.lifetime.until,
            running: orders.running,
            in_hand: bundle.in_hand.0,
            habits: orders.habits.0,
            combat_stats: bundle.combat_stats,
            orders: orders.deferred.iter().chain(&orders.queue).copied().collect(),
            cooldowns: bundle.cooldowns.0.iter().map(|timer| timer.remaining).collect(),
            abilities: abilities.readiness.iter().map(|readiness| readiness.cooled).collect(),
            reserves: abilities.reserves.clone(),
        }
    }

    /// Its soldiers on the field.
    pub fn living(&self) -> u32 {
        if self.presence == Presence::Present { (self.strength - 1e-6).ceil() as u32 } else { 0 }
    }
}
