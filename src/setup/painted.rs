//! A battle whose Flags have been painted on to a field.

use std::sync::Arc;

use bevy::prelude::*;

use super::{ARMY_NAMES, ID};
use crate::{
    battle::{Battle, Footprint, FormationShape},
    defs::{Army, Battlefield, Catalog, Commander, FlagSetup, MAX_FLAGS, MAX_SOLDIERS, Scenario, Unit},
    files::{DataError, Id, defaults},
};

const SECONDS: f64 = 2400.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PaintedFlag {
    pub army: usize,
    pub unit: Id<Unit>,
    pub at: Vec2,
}

#[derive(Clone, Default)]
pub(crate) struct Painting {
    pub field: Id<Battlefield>,
    pub flags: Vec<PaintedFlag>,
}

/// It may come to face any way, so it is given a square.
fn room_for(unit: &Unit) -> f32 {
    let footprint = Footprint { soldiers: unit.soldiers, ..default() }.drilled(FormationShape::of(unit, None));
    2.0 * footprint.half_size().max_element() + 1.0
}

impl Painting {
    /// Fills the free and open ground within a circle with Flags, in even rows.
    pub fn paint(&mut self, catalog: &Catalog, brush: PaintedFlag, radius: f32) {
        let field = &catalog.battlefields[self.field];
        let room_of = |flag: &PaintedFlag| room_for(&catalog.units[flag.unit]);
        let pitch = room_of(&brush);
        let is_near = |flag: &&PaintedFlag| flag.at.distance(brush.at) < radius + 2.0 * pitch + room_of(flag);
        let near: Vec<_> = self.flags.iter().filter(is_near).map(|flag| (flag.at, room_of(flag))).collect();
        let each = u64::from(catalog.units[brush.unit].soldiers);
        let room = (MAX_SOLDIERS.saturating_sub(self.soldiers(catalog, None)) / each) as usize;
        let steps = (radius / pitch).ceil() as i32;
        let lattice = (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |z| IVec2::new(x, z)));
        let places = lattice
            .filter(|step| step.as_vec2().length() * pitch <= radius)
            .map(|step| ((brush.at / pitch).round() + step.as_vec2()) * pitch);
        let is_free = |at: &Vec2| {
            field.contains(at.abs() + pitch / 2.0)
                && near.iter().all(|(other, room)| (*other - *at).abs().max_element() > (room + pitch) / 2.0 - 0.1)
                && field.obstacle_at(*at, &catalog.terrain).is_none()
        };
        let most = room.min(MAX_FLAGS - self.flags.len());
        self.flags.extend(places.filter(is_free).take(most).map(|at| PaintedFlag { at, ..brush }));
    }

    pub fn erase(&mut self, at: Vec2, radius: f32) {
        self.flags.retain(|flag| flag.at.distance(at) > radius);
    }

    /// Of one army, or of all.
    pub fn soldiers(&self, catalog: &Catalog, army: Option<usize>) -> u64 {
        let flags = self.flags.iter().filter(|flag| army.is_none_or(|army| flag.army == army));
        flags.map(|flag| u64::from(catalog.units[flag.unit].soldiers)).sum()
    }

    pub fn has_enemies(&self) -> bool {
        self.flags.iter().any(|flag| flag.army != self.flags[0].army)
    }

    /// Each army faces the rest. The first is the player's if `is_played`.
    pub fn battle(
        &self,
        catalog: &Catalog,
        colours: impl Fn(usize) -> [u8; 3],
        is_played: bool,
        seed: u64,
    ) -> Result<Battle, DataError> {
        let centre = |is_in: &dyn Fn(usize) -> bool| {
            let places = self.flags.iter().filter(|flag| is_in(flag.army)).map(|flag| flag.at);
            places.clone().sum::<Vec2>() / places.count().max(1) as f32
        };
        let army = |(index, name): (usize, &str)| {
            let facing = Footprint::degrees_of(
                (centre(&|army| army != index) - centre(&|army| army == index)).normalize_or(Vec2::X),
            );
            let own = self.flags.iter().filter(|flag| flag.army == index).zip(1..);
            // With 0, `soldiers` is not written, and so follows the unit's.
            let flags = own.map(|(flag, number)| FlagSetup {
                at: flag.at,
                facing,
                ..FlagSetup::new(&format!("{name} {number}"), flag.unit, 0)
            });
            let commander = if is_played && index == 0 { Commander::Player } else { Commander::Ai };
            Army {
                name: name.into(),
                commander,
                colour: Some(colours(index)),
                flags: flags.collect(),
                ..defaults(catalog)
            }
        };
        let armies = ARMY_NAMES.into_iter().enumerate().map(army).filter(|army| !army.flags.is_empty()).collect();
        let scenario = Scenario {
            name: "Sandbox".into(),
            battlefield: self.field,
            time_limit: SECONDS,
            armies,
            ..defaults(catalog)
        };
        let mut files = catalog.files.clone();
        files.lay_definition(ID, &scenario, catalog);
        Ok(Battle::new(Arc::new(Catalog::load(&files)?), ID, seed).expect("the scenario was laid just now"))
    }
}
