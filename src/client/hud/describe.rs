//! What the cards say of a Flag, a gate and the ground.

use bevy::prelude::*;

use super::theme::{ACCENT, legible};
use crate::{
    battle::{Activity, Battle, BattleView, FlagId, FlagView, GateId, Order},
    data::{Cue, GateState},
};

pub(super) struct Words {
    pub title: String,
    pub colour: Color,
    pub body: String,
}

const DOT: &str = "  ·  ";

pub(super) fn describe_flag(battle: &Battle, view: &BattleView, flag: &FlagView) -> Words {
    let (catalog, unit, rules) = (&battle.catalog, &battle.catalog.units[flag.unit], battle.rules());
    let wounded = (flag.health.wounded > 0).then(|| format!(", {} wounded", flag.health.wounded));
    let strength =
        format!("{} of {} soldiers{}", flag.living(), flag.health.full_strength, wounded.unwrap_or_default());
    let stance = flag.situation.stance.map(|id| format!("{} stance", catalog.stances[id].name));
    let situation = [doing(battle, view, flag), catalog.terrain[flag.ground].name.clone()].into_iter().chain(stance);

    let morale = rules
        .morale
        .as_ref()
        .map(|_| format!("Morale {:.0}, {}", flag.nerve.morale.max(0.0), flag.nerve.spirit.name()));
    let stamina = rules.fatigue.as_ref().map(|_| format!("Stamina {:.0}%", flag.stamina * 100.0));
    let ammo = flag
        .cooldowns
        .0
        .iter()
        .filter_map(|timer| Some(format!("{}: {} left", battle.name_of(timer.attack), timer.ammo?)));
    let reserves =
        unit.resources.iter().zip(&flag.powers.reserves).map(|(reserve, left)| format!("{} {left:.0}", reserve.name));
    let supplies =
        unit.supplies.iter().zip(&flag.supplies.0).map(|(supply, stock)| format!("{} × {}", supply.name, stock.uses));
    let statuses = flag.situation.statuses.iter().map(|borne| {
        let stacks = if borne.stacks > 1 { format!(" × {}", borne.stacks) } else { String::new() };
        format!("{}{stacks}: {}", catalog.statuses[borne.status].name, catalog.statuses[borne.status].description)
    });

    let line = |parts: &mut dyn Iterator<Item = String>| parts.collect::<Vec<_>>().join(DOT);
    let lines = [
        strength,
        line(&mut { situation }),
        line(&mut morale.into_iter().chain(stamina)),
        line(&mut ammo.chain(reserves).chain(supplies)),
    ];
    let lines = lines.into_iter().chain(statuses).chain([unit.description.clone()]).filter(|line| !line.is_empty());
    Words {
        title: format!("{}{DOT}{}", unit.name, battle.army(flag.army).name),
        colour: legible(battle.colour_of(flag.army)),
        body: lines.collect::<Vec<_>>().join("\n"),
    }
}

/// An enemy's orders are his secret.
fn doing(battle: &Battle, view: &BattleView, flag: &FlagView) -> String {
    let name = |id: FlagId| &battle.catalog.units[view.flag(id).unit].name;
    match (flag.activity, flag.orders.first().filter(|_| battle.is_players(flag.army))) {
        _ if flag.is(Cue::Routing) => "Fleeing".into(),
        _ if flag.situation.is_at_rest() => "At rest".into(),
        _ if !flag.situation.can_act() => "Helpless".into(),
        _ if flag.is(Cue::Casting) => "Casting".into(),
        (Activity::Fighting { foe }, _) => format!("Fighting {}", name(foe)),
        (Activity::Shooting { target, .. }, _) => format!("Shooting at {}", name(target)),
        (Activity::Breaching { .. }, _) | (_, Some(Order::Breach { .. })) => "Breaking a gate".into(),
        (_, Some(Order::Attack { target })) => format!("Attacking {}", name(*target)),
        (_, Some(Order::Cast { .. })) => "Making ready to cast".into(),
        (_, Some(Order::Merge { .. })) => "Merging".into(),
        (_, Some(Order::Brace { .. })) => "Bracing".into(),
        (_, Some(Order::Hide { .. })) => "Hiding".into(),
        (_, Some(Order::Withdraw { .. })) => "Withdrawing".into(),
        _ if flag.is(Cue::Running) => "Running".into(),
        (Activity::Marching, _) | (_, Some(Order::Move { .. })) => "Marching".into(),
        (Activity::Holding, _) => "Holding".into(),
    }
}

pub(super) fn describe_gate(battle: &Battle, view: &BattleView, id: GateId) -> Words {
    let (gate, built) = (&view.gates.all[id.index()], &battle.battlefield().gates[id.index()]);
    let holder = gate.holder.map_or("nobody", |army| &battle.army(army).name);
    let is_ours = gate.holder.map(|army| battle.side_of(army) == battle.side_of(battle.home_army()));
    let advice = match (gate.state, is_ours) {
        (GateState::Broken, _) => "Anyone can pass.",
        (_, Some(true)) if gate.is_shut() => "With a Flag selected, right-click to open it.",
        (_, Some(true)) => "With a Flag selected, right-click to lock it against the enemy.",
        (GateState::Open, _) => "Anyone can pass.",
        (_, None) => "Right-click to open it with a Flag beside it, or else to break it down.",
        (_, Some(false)) => "Right-click to break it down.",
    };
    let body = format!("Held by {holder}{DOT}{:.0}% whole\n{advice}", gate.health / built.body.health * 100.0);
    Words { title: format!("Gate, {}", gate.state.name()), colour: ACCENT, body }
}

/// Only ground that there is something to say about.
pub(super) fn describe_ground(battle: &Battle, at: Vec2) -> Option<Words> {
    let terrain = &battle.catalog.terrain[battle.field.terrain_at(at)];
    let notable = battle.battlefield().contains(at) && !terrain.description.is_empty();
    notable.then(|| Words { title: terrain.name.clone(), colour: ACCENT, body: terrain.description.clone() })
}
