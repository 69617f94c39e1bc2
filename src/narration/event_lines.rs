//! A battle's events in the shape that scripts read.

use bevy::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::battle::{Battle, BattleEvent, BattleView, DamageLog, EventKind, GateId, Incident, name_of, reasons};

/// Its keys keep their order, so that `type` and `time` come first.
pub(crate) struct EventLine(Vec<(&'static str, Value)>);

impl Serialize for EventLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

macro_rules! keys {
    ($($key:ident: $value:expr),*) => { vec![$((stringify!($key), json!($value))),*] };
}

impl EventLine {
    /// For an event of the tick just run.
    pub fn of(world: &World, event: &BattleEvent) -> Self {
        let battle = world.resource::<Battle>();
        let view = world.resource::<BattleView>();
        let name = |flag| name_of(world, flag);
        let (kind, details) = match *event {
            BattleEvent::Attack { from, to, attack, soldiers, hits, damage, kills, how } => (
                "attack",
                keys!(from: name(from), to: name(to), attack: battle.name_of(attack), soldiers: soldiers, hits: hits,
                    damage: damage, kills: kills, criticals: how.criticals, frontage: how.share,
                    how: how.keywords().collect::<Vec<_>>()),
            ),
            BattleEvent::Volley { from, to, attack, soldiers, flight, .. } => (
                "volley",
                keys!(from: name(from), to: to.map(name), attack: battle.name_of(attack), soldiers: soldiers,
                    flight: (flight * 1e6).round() / 1e6),
            ),
            BattleEvent::Recruited { flag, soldiers } => ("recruited", keys!(flag: name(flag), soldiers: soldiers)),
            BattleEvent::Destroyed { flag } => ("destroyed", keys!(flag: name(flag))),
            BattleEvent::Incident(incident) => {
                let flag = incident.flag.map(|flag| ("flag", json!(name(flag))));
                (incident.name(), flag.into_iter().chain(describe(world, incident)).collect())
            }
        };
        // Newcomers take the field and triggers fire as the tick ends, and all else is of the moment at which it began.
        let is_at_end = matches!(kind, "recruited" | "arrived" | "respawned" | "trigger" | "said" | "weather");
        let time = battle.seconds_at(view.tick.saturating_sub(u64::from(!is_at_end)));
        Self([("type", json!(kind)), ("time", json!(time))].into_iter().chain(details).collect())
    }
}

/// Takes the attacks that have been written down since it was last called.
pub(crate) fn damage_lines(world: &mut World) -> impl Iterator<Item = Value> {
    let written = std::mem::take(&mut world.resource_mut::<DamageLog>().written);
    let world = &*world;
    written.into_iter().map(move |working| {
        let mut line = json!(working);
        line["time"] = world.resource::<Battle>().seconds_at(working.tick).into();
        [line["from"], line["to"]] = working.flags.map(|flag| name_of(world, flag).into());
        line
    })
}

pub(crate) fn reason_lines(world: &World) -> impl Iterator<Item = Value> {
    let view = world.resource::<BattleView>();
    let line = move |id| json!({"time": view.seconds, "flag": name_of(world, id), "reasons": reasons(world, id)});
    view.living_flags().map(move |flag| line(flag.id))
}

fn describe(world: &World, incident: Incident) -> Vec<(&'static str, Value)> {
    let battle = world.resource::<Battle>();
    let view = world.resource::<BattleView>();
    let catalog = &battle.catalog;
    let name = |flag| name_of(world, flag);
    let gate_name = |gate: GateId| &battle.battlefield().gates[gate.index()].id;
    match incident.kind {
        EventKind::Notice(_)
        | EventKind::MoraleState(_)
        | EventKind::Rest { .. }
        | EventKind::Arrived
        | EventKind::Respawned => keys!(),
        EventKind::Edited { .. } | EventKind::Reloaded => keys!(),
        EventKind::Failed(reason) => keys!(reason: reason),
        EventKind::OutOfAmmo { attack } => keys!(attack: battle.name_of(attack)),
        EventKind::Outpaced { by, seconds } => keys!(by: name(by), seconds: seconds),
        EventKind::Charged { target } => keys!(target: name(target)),
        EventKind::Ambushed { by } | EventKind::Summoned { by } => keys!(by: name(by)),
        EventKind::Stance(stance) => keys!(stance: catalog.stances.text_id(stance)),
        EventKind::Formation(formation) => keys!(formation: catalog.formations.text_id(formation)),
        EventKind::Casting { ability, target, at } | EventKind::Cast { ability, target, at } => match at {
            Some(at) => keys!(ability: catalog.abilities.text_id(ability), at: at),
            None => keys!(ability: catalog.abilities.text_id(ability), target: name(target)),
        },
        EventKind::Patch { terrain, at, radius } => {
            keys!(terrain: catalog.terrain.text_id(terrain), at: at, radius: radius)
        }
        EventKind::Interrupted { ability } => keys!(ability: catalog.abilities.text_id(ability)),
        EventKind::Status { status, stacks } => keys!(status: catalog.statuses.text_id(status), stacks: stacks),
        EventKind::StatusEnded(status) => keys!(status: catalog.statuses.text_id(status)),
        EventKind::Healed { by, health } => keys!(by: name(by), health: health),
        EventKind::Supplied { supply, health } => {
            let supply =
                incident.flag.and_then(|flag| Some(&catalog.units[view.flag(flag).unit].supplies.get(supply)?.name));
            keys!(supply: supply, health: health)
        }
        EventKind::Raised { by, soldiers } => keys!(by: name(by), soldiers: soldiers),
        EventKind::Wounded { soldiers } | EventKind::Rejoined { soldiers } | EventKind::BledOut { soldiers } => {
            keys!(soldiers: soldiers)
        }
        EventKind::Roused { seconds } => keys!(seconds: seconds),
        EventKind::Merged { into, soldiers } => keys!(into: name(into), soldiers: soldiers),
        EventKind::Gate { gate, state } => keys!(gate: gate_name(gate), state: state.name()),
        EventKind::GateStruck { gate, attack, damage } => {
            keys!(gate: gate_name(gate), attack: battle.name_of(attack), damage: damage)
        }
        EventKind::WallStruck { at, attack, damage } => {
            keys!(at: at.to_array(), attack: battle.name_of(attack), damage: damage)
        }
        EventKind::Breach { at } => keys!(at: at.to_array()),
        EventKind::Dropped { pickup } | EventKind::PickedUp { pickup } | EventKind::Decayed { pickup } => {
            keys!(pickup: battle.scenario().pickups[pickup].id)
        }
        EventKind::Triggered(id) => keys!(id: battle.scenario().triggers[id.index()].id),
        EventKind::Said(trigger, action) => keys!(text: battle.said(trigger, action)),
        EventKind::Weather(id) => keys!(weather: catalog.weather.text_id(id)),
        EventKind::Point { army, held } => keys!(army: battle.army(army).name, held: held),
    }
}
