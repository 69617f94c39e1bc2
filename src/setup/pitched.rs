//! Two armies drawn up on either side of a field.
//!
//! It is written out as RON and loaded like any other scenario, so it is checked and recorded like any other.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    ai::{Role, draw_up},
    battle::{Battle, Footprint, FormationShape},
    defs::{
        Army, Battlefield, Catalog, Commander, DeploymentArea, Difficulty, FlagSetup, GateId, GateSetup, GateState,
        Pickup, Rules, Scenario, Unit,
    },
    files::{DataError, Id},
};

/// An army's deployment zone: its middle along x, and its size, as shares of the field's.
const ZONE: (f32, Vec2) = (0.35, Vec2::new(0.24, 0.84));

pub(crate) struct PitchedBattle<'a> {
    /// Of the scenario. It must be one that no file has.
    pub id: &'a str,
    pub name: &'a str,
    pub briefing: &'a str,
    pub field: Id<Battlefield>,
    pub rules: Id<Rules>,
    pub time_limit: f64,
    /// The western, then the eastern.
    pub armies: [ArmySetup<'a>; 2],
    pub pickups: Vec<Pickup>,
}

pub(crate) struct ArmySetup<'a> {
    pub name: &'a str,
    pub commander: Commander,
    pub difficulty: Difficulty,
    /// Each one's id, unit and soldiers.
    pub flags: Vec<(String, Id<Unit>, Option<u32>)>,
}

impl PitchedBattle<'_> {
    pub fn battle(self, catalog: &Catalog, seed: u64) -> Result<Battle, DataError> {
        let id = self.id;
        let mut files = catalog.files.clone();
        files.lay_definition(id, &self.scenario(catalog), catalog);
        Ok(Battle::new(Arc::new(Catalog::load(&files)?), id, seed).expect("the scenario was laid just now"))
    }

    fn scenario(self, catalog: &Catalog) -> Scenario {
        let open =
            |gate| GateSetup { id: GateId(gate as u8), state: GateState::Open, army_name: None, gate, army: None };
        Scenario {
            name: self.name.into(),
            briefing: self.briefing.into(),
            battlefield: self.field,
            rules: self.rules,
            time_limit: self.time_limit,
            gates: (0..catalog.battlefields[self.field].gates.len()).map(open).collect(),
            armies: self.armies.iter().zip([-1.0, 1.0]).map(|(army, side)| self.army(catalog, army, side)).collect(),
            pickups: self.pickups,
            ..default()
        }
    }

    fn army(&self, catalog: &Catalog, army: &ArmySetup, side: f32) -> Army {
        let field = catalog.battlefields[self.field].size;
        let area = DeploymentArea { at: Vec2::X * side * ZONE.0 * field.x, size: ZONE.1 * field };
        let facing = if side < 0.0 { 0.0 } else { 180.0 };
        let flags =
            army.flags.iter().zip(self.places(catalog, army, area.corners())).map(|((id, unit, soldiers), at)| {
                // With 0, `soldiers` is not written, and so follows the unit's.
                FlagSetup { at, facing, ..FlagSetup::new(id, *unit, soldiers.unwrap_or(0)) }
            });
        Army {
            name: army.name.into(),
            commander: army.commander,
            difficulty: army.difficulty,
            deployment_area: Some(area),
            flags: flags.collect(),
            ..default()
        }
    }

    /// In order of battle at the front of the zone, each moved off any ground that it cannot stand on.
    fn places(&self, catalog: &Catalog, army: &ArmySetup, zone: Rect) -> Vec<Vec2> {
        let battlefield = &catalog.battlefields[self.field];
        let facing = Vec2::X * -zone.center().x.signum();
        let units = army.flags.iter().map(|(_, id, soldiers)| (&catalog.units[*id], *soldiers));
        let roles =
            Role::of_all(&catalog.rules[self.rules], units.clone().map(|(unit, _)| (unit, unit.attacks.iter())));
        let footprint = |(unit, soldiers): (&Unit, Option<u32>)| {
            Footprint { soldiers: soldiers.unwrap_or(unit.soldiers), facing, ..default() }
                .drilled(FormationShape::of(unit, None))
        };
        let flags: Vec<_> = roles.into_iter().zip(units.map(footprint)).collect();
        let places = draw_up(&flags, zone.center() + facing * (zone.width() / 2.0 - 8.0).max(0.0), facing);
        let clear = |(place, (_, footprint)): (Vec2, &(Role, Footprint))| {
            let place = Footprint { centre: place, ..*footprint }.kept_in(zone).centre;
            let spiral =
                (0..2000).map(|step| place + Footprint::direction_of(step as f32 * 137.5) * (step as f32).sqrt() * 3.0);
            let is_open =
                |at: &Vec2| battlefield.contains(*at) && battlefield.obstacle_at(*at, &catalog.terrain).is_none();
            spiral.map(Vec2::round).find(is_open).unwrap_or(place)
        };
        places.into_iter().zip(&flags).map(clear).collect()
    }
}
