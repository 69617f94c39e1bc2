//! What a designer can do to a battle, and a player cannot.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyId, Battle, BattleEvent, EventKind, FlagEntities, FlagId, FlagMut, Footprint, Gates, Presence,
    flag::FlagLookup,
    flag_index::FlagIndex,
    mechanics::{
        orders::{is_valid_march, is_valid_position},
        recovery::Stamina,
    },
    spawn::FlagSpawn,
};
use crate::defs::{MAX_SOLDIERS_IN_FLAG, March, StateTag};

/// New values for a Flag. What is `None`, or makes no sense, is left alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Edit {
    /// Unhurt soldiers are added, or some are taken away.
    pub soldiers: Option<u32>,
    /// The soldiers that it has when none has fallen.
    pub full_strength: Option<u32>,
    /// Of all its soldiers together.
    pub health: Option<f64>,
    /// Above zero, it ends a rout.
    pub morale: Option<f64>,
    /// From 0 to 1.
    pub stamina: Option<f64>,
    /// As `(x, z)`. It is put as near as the ground allows, and forgets its orders.
    pub at: Option<Vec2>,
    /// In degrees.
    pub facing: Option<f32>,
    /// `false` takes it off the field, and `true` brings back one that was taken off or has fled.
    pub present: Option<bool>,
}

pub(super) fn edit_flag(
    In((id, edit)): In<(FlagId, Edit)>,
    gates: Res<Gates>,
    mut flags: FlagLookup,
    mut events: MessageWriter<BattleEvent>,
) {
    let Some(own) = flags.get(id) else { return };
    let FlagMut {
        flag,
        footprint,
        presence,
        health,
        bleeding,
        morale,
        stamina,
        tags,
        orders,
        route,
        targets,
        climb,
        ..
    } = own;
    let finite = |value: Option<f64>| value.filter(|value| value.is_finite());
    match (edit.present, *presence) {
        (_, Presence::Coming { .. } | Presence::Merged) => return,
        (Some(false), _) => *presence = Presence::Removed,
        (Some(true), Presence::Fled | Presence::Removed) => {
            *presence = Presence::Present;
            morale.steady();
        }
        _ => {}
    }
    if edit.at.is_some() {
        climb.0 = None;
    }

    edit.soldiers.into_iter().for_each(|soldiers| health.set_living(soldiers.min(MAX_SOLDIERS_IN_FLAG)));
    health.full_strength = edit.full_strength.unwrap_or(health.full_strength).clamp(1, MAX_SOLDIERS_IN_FLAG);
    health.pool = finite(edit.health).unwrap_or(health.pool).clamp(0.0, health.full());
    bleeding.fit(health);
    if let Some(value) = finite(edit.morale) {
        morale.value = value.clamp(-1e6, 1e6);
        if value > 0.0 && tags.is(StateTag::Routing) {
            morale.steady();
            tags.set(StateTag::Routing, false);
        }
    }
    if let Some(share) = finite(edit.stamina) {
        *stamina = Stamina { share: share.clamp(0.0, 1.0), is_spent: share <= 0.0 };
    }

    let before = *footprint;
    footprint.facing = edit.facing.filter(|degrees| degrees.is_finite()).map_or(before.facing, Footprint::direction_of);
    if let Some(at) = edit.at.filter(|at| is_valid_position(*at)) {
        footprint.centre = gates.nav_grid_of(flag).nearest_open(at);
        orders.clear();
        route.abandon();
        route.behind.clear();
        targets.engaged = default();
        targets.foe = default();
        targets.quarry = default();
        targets.post = default();
        targets.aims.fill(None);
        tags.set(StateTag::Engaged, false);
    }
    events.write(EventKind::Edited { is_moved: *footprint != before }.of(id));
}

pub(super) fn spawn_flag(world: &mut World, unit: &str, army: ArmyId, place: March) {
    let battle = world.resource::<Battle>();
    let id = FlagId(world.resource::<FlagEntities>().0.len() as u32);
    let Ok(unit) = battle.catalog.units.find(unit) else { return };
    let soldiers = battle.catalog.units[unit].soldiers;
    let has_room = world.resource::<FlagIndex>().has_room_for(id, soldiers.into());
    if has_room && is_valid_march(place) && battle.armies().any(|other| other == army) {
        let name = format!("{}#{}", battle.catalog.units.text_id(unit), id.index() + 1);
        let stand = (place.to, Footprint::direction_of(place.facing.unwrap_or(0.0)));
        let mut bundle = FlagSpawn::plain(id, name, army, (unit, soldiers), stand).bundle(battle, world.resource());
        bundle.orders.wanted_shape = bundle.orders.wanted_shape.widened(place.width);
        bundle.footprint = bundle.footprint.drilled(bundle.orders.wanted_shape);
        let entity = world.spawn(bundle).id();
        world.resource_mut::<FlagEntities>().0.push(entity);
        world.write_message(EventKind::Edited { is_moved: true }.of(id));
    }
}
