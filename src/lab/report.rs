//! A battle's results, events and trace in the shapes that scripts read.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{Battle, BattleEvent, BattleView, FlagId, FlagView, Footprint, Outcome, Roster, state_hash},
    crowd::{Body, Squads},
};

#[derive(Serialize)]
pub(crate) struct Report<'a> {
    pub winner: Option<&'a str>,
    /// Absent when a window was closed before the end.
    pub ended: Option<&'static str>,
    pub seconds: f64,
    pub ticks: u64,
    pub hash: String,
    pub flags: Vec<FlagReport<'a>>,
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
    pub facing: f64,
}

impl<'a> Report<'a> {
    pub fn of(world: &'a World) -> Self {
        let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
        let (winner, ended) = match view.outcome {
            Some(Outcome::Victory(army)) => (Some(battle.army(army).name.as_str()), Some("victory")),
            Some(Outcome::Mutual) => (None, Some("mutual")),
            Some(Outcome::TimeLimit) => (None, Some("time_limit")),
            None => (None, None),
        };
        let flag = |flag: &FlagView| FlagReport {
            id: name(world, flag.id),
            army: &battle.army(flag.army).name,
            unit: battle.catalog.units.text_id(flag.unit),
            living: flag.living(),
            full_strength: flag.health.full_strength,
            health: flag.health.pool,
            at: position(flag.at()),
            facing: facing(flag),
        };
        let hash = format!("{:016x}", state_hash(world));
        Self {
            winner,
            ended,
            seconds: view.seconds,
            ticks: view.tick,
            hash,
            flags: view.flags.iter().map(flag).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum EventLine<'a> {
    Attack { time: f64, from: &'a str, to: &'a str, attack: &'a str, soldiers: u32, hits: u32, damage: f64, kills: u32 },
    Volley { time: f64, from: &'a str, to: &'a str, attack: &'a str, soldiers: u32, flight: f64 },
    Recruited { time: f64, flag: &'a str, soldiers: u32 },
    Destroyed { time: f64, flag: &'a str },
}

impl<'a> EventLine<'a> {
    /// For an event of the tick just run.
    pub fn of(world: &'a World, event: &BattleEvent) -> Self {
        let (battle, view) = (world.resource::<Battle>(), world.resource::<BattleView>());
        let time = battle.seconds_at(view.tick.saturating_sub(1));
        let name = |flag| name(world, flag);
        let attack_name =
            |from, attack: usize| battle.catalog.units[view.flag(from).unit].attacks[attack].name.as_str();
        match *event {
            BattleEvent::Attack { from, to, attack, soldiers, hits, damage, kills } => Self::Attack {
                time,
                from: name(from),
                to: name(to),
                attack: attack_name(from, attack),
                soldiers,
                hits,
                damage,
                kills,
            },
            BattleEvent::Volley { from, to, attack, soldiers, flight } => {
                let flight = (flight * 1e6).round() / 1e6;
                Self::Volley {
                    time,
                    from: name(from),
                    to: name(to),
                    attack: attack_name(from, attack),
                    soldiers,
                    flight,
                }
            }
            BattleEvent::Recruited { flag, soldiers } => Self::Recruited { time, flag: name(flag), soldiers },
            BattleEvent::Destroyed { flag } => Self::Destroyed { time, flag: name(flag) },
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
    facing: f64,
    soldiers: Vec<[f64; 2]>,
}

impl<'a> TraceLine<'a> {
    /// The world must have a crowd.
    pub fn of(world: &'a World) -> Self {
        let (view, squads) = (world.resource::<BattleView>(), world.resource::<Squads>());
        let soldier = |entity: &Entity| Some(position(world.get::<Body>(*entity)?.at));
        let flag = |flag: &FlagView| FlagTrace {
            id: name(world, flag.id),
            living: flag.living(),
            at: position(flag.at()),
            facing: facing(flag),
            soldiers: squads.members(flag.id).iter().filter_map(soldier).collect(),
        };
        Self { time: view.seconds, flags: view.flags.iter().map(flag).collect() }
    }
}

fn name(world: &World, flag: FlagId) -> &str {
    world.get::<Name>(world.resource::<Roster>().0[flag.index()]).map_or("", Name::as_str)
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
