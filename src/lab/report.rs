//! A battle's result and trace in the shapes that scripts read.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{Battle, BattleState, BattleView, FlagView, Footprint, Outcome, Presence, VictoryKind, name_of},
    crowd::{Body, Squads},
};

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    pub winner: Option<&'a str>,
    /// Absent when a window was closed before the end.
    pub ended: Option<&'static str>,
    pub by: Option<VictoryKind>,
    /// The winner and its allies.
    pub winners: Vec<&'a str>,
    /// What they are called together, if the scenario gives their side a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<&'a str>,
    pub seconds: f64,
    pub ticks: u64,
    pub hash: String,
    pub flags: Vec<FlagReport<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pickups: Vec<PickupReport<'a>>,
}

#[derive(Serialize)]
pub(crate) struct PickupReport<'a> {
    id: &'a str,
    state: &'static str,
    by: Option<&'a str>,
    at: Option<[f64; 2]>,
}

#[derive(Serialize)]
pub(crate) struct FlagReport<'a> {
    pub id: &'a str,
    pub army: &'a str,
    pub unit: &'a str,
    pub living: u32,
    pub full_strength: u32,
    pub health: f64,
    pub at: [f64; 2],
    pub height: f64,
    pub facing: f64,
    pub state: &'static str,
    pub wounded: u32,
}

impl<'a> Report<'a> {
    pub fn of(world: &'a World) -> Self {
        let battle = world.resource::<Battle>();
        let view = world.resource::<BattleView>();
        let (winner, ended) = match view.outcome {
            Some(Outcome::Victory(army)) => (Some(battle.army(army).name.as_str()), Some("victory")),
            Some(Outcome::Mutual) => (None, Some("mutual")),
            Some(Outcome::TimeLimit) => (None, Some("time_limit")),
            None => (None, None),
        };
        let flag = |flag: &FlagView| FlagReport {
            id: name_of(world, flag.id),
            army: &battle.army(flag.army).name,
            unit: battle.catalog.units.text_id(flag.unit),
            living: flag.health.living(),
            full_strength: flag.health.full_strength,
            health: flag.health.pool,
            at: position(flag.at()),
            height: thousandths(flag.height()),
            facing: facing(flag),
            state: state_of(flag),
            wounded: flag.health.wounded,
        };
        let has_won = |army: &_| matches!(view.outcome, Some(Outcome::Victory(winner)) if battle.side_of(winner) == battle.side_of(*army));
        let pickups = battle.scenario().pickups.iter().zip(&view.pickups).map(|(pickup, fate)| PickupReport {
            id: &pickup.id,
            state: fate.name(),
            by: fate.taken_by().map(|flag| name_of(world, flag)),
            at: fate.place().map(position),
        });
        let hash = format!("{:016x}", BattleState::of(world).hash());
        Self {
            winner,
            ended,
            by: view.won_by,
            winners: battle.armies().filter(has_won).map(|army| battle.army(army).name.as_str()).collect(),
            side: battle.armies().filter(has_won).find_map(|army| battle.army(army).side_name.as_deref()),
            seconds: view.seconds,
            ticks: view.tick,
            hash,
            flags: view.flags.iter().map(flag).collect(),
            pickups: pickups.collect(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct TraceLine<'a> {
    time: f64,
    flags: Vec<FlagTrace<'a>>,
}

#[derive(Serialize)]
struct FlagTrace<'a> {
    id: &'a str,
    living: u32,
    at: [f64; 2],
    height: f64,
    facing: f64,
    state: &'static str,
    health: f64,
    morale: f64,
    stamina: f64,
    soldiers: Vec<[f64; 2]>,
}

impl<'a> TraceLine<'a> {
    /// The world must have a crowd.
    pub fn of(world: &'a World) -> Self {
        let view = world.resource::<BattleView>();
        let squads = world.resource::<Squads>();
        let soldier = |entity: &Entity| Some(position(world.get::<Body>(*entity)?.at));
        let flag = |flag: &FlagView| FlagTrace {
            id: name_of(world, flag.id),
            living: flag.living(),
            at: position(flag.at()),
            height: thousandths(flag.height()),
            facing: facing(flag),
            state: state_of(flag),
            health: flag.health.pool,
            morale: thousandths(flag.morale.value as f32),
            stamina: thousandths(flag.stamina as f32),
            soldiers: squads.members(flag.id).iter().filter_map(soldier).collect(),
        };
        Self { time: view.seconds, flags: view.flags.iter().map(flag).collect() }
    }
}

pub(crate) fn state_of(flag: &FlagView) -> &'static str {
    match flag.presence {
        Presence::Coming { .. } => "coming",
        Presence::Merged => "merged",
        Presence::Removed => "removed",
        Presence::Present if !flag.is_alive() => "destroyed",
        Presence::Present | Presence::Fled => flag.morale.state.name(),
    }
}

/// An `f32` holds no more than this, and the rest would print as noise.
fn thousandths(value: f32) -> f64 {
    (f64::from(value) * 1e3).round() / 1e3 + 0.0
}

fn position(point: Vec2) -> [f64; 2] {
    point.to_array().map(thousandths)
}

fn facing(flag: &FlagView) -> f64 {
    thousandths(Footprint::degrees_of(flag.footprint.facing)) % 360.0
}
