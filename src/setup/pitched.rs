//! Armies drawn up round a field, each facing its middle.
//!
//! It is written out as RON and loaded like any other scenario, so it is checked and recorded like any other.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Siege,
    divisions::{area_of, divide},
    good_ground::shift_to_good_ground,
    levies::levy_divisions,
};
use crate::{
    ai::draw_up,
    battle::{Battle, Footprint, FormationShape},
    defs::{
        Army, BattleKind, Battlefield, Catalog, Commander, DeploymentArea, Difficulty, Faction, FlagSetup, GateId,
        GateSetup, GateState, MOST_LOOSE_FLAGS, Pickup, Role, Rules, Scenario, Unit, Weather,
    },
    files::{DataError, Id},
};

/// An army's deployment zone: its middle along x, and its size, as shares of the field's.
pub(super) const ZONE: (f32, Vec2) = (0.35, Vec2::new(0.24, 0.84));
/// The radius of a ring of armies, as a share of the field's breadth, and the length of their zones together, in radii.
const RING: f32 = 0.36;
const RING_ROOM: f32 = 4.0;
/// Metres from the middle of the field, for an army of divisions.
const FARTHEST_FRONT: f32 = 200.0;
/// Such an army is about this many times as wide as it is deep.
const PROPORTION: f32 = 18.0;

pub(crate) struct PitchedBattle<'a> {
    /// Of the scenario. It must be one that no file has.
    pub id: &'a str,
    pub name: &'a str,
    pub briefing: &'a str,
    pub field: Id<Battlefield>,
    pub rules: Id<Rules>,
    pub time_limit: f64,
    pub weather: Option<Id<Weather>>,
    /// Each Flag has this many times its unit's soldiers.
    pub unit_size: f32,
    /// The first side stands in the west.
    pub armies: Vec<ArmySetup>,
    pub pickups: Vec<Pickup>,
    /// The field must be the one that its plan makes.
    pub siege: Option<Siege>,
    /// The first army is the one that ambushes, crosses and so on. Its last Flag is the one that it escorts, and a third
    /// army is the one that it relieves.
    pub kind: BattleKind,
    pub pursuit: f64,
}

pub(crate) struct ArmySetup {
    pub name: String,
    pub faction: Option<Id<Faction>>,
    /// Allies have the same.
    pub side: usize,
    pub commander: Commander,
    pub difficulty: Difficulty,
    /// Each one's id, unit and soldiers.
    pub flags: Vec<(String, Id<Unit>, Option<u32>)>,
    /// They are formed into divisions beside those.
    pub levies: Vec<Id<Unit>>,
}

impl PitchedBattle<'_> {
    pub fn battle(self, catalog: &Catalog, seed: u64) -> Result<Battle, DataError> {
        let id = self.id;
        let mut files = catalog.files.clone();
        files.lay_definition(id, &self.scenario(catalog), catalog);
        Ok(Battle::new(Arc::new(Catalog::load(&files)?), id, seed).expect("the scenario was laid just now"))
    }

    fn scenario(mut self, catalog: &Catalog) -> Scenario {
        let open =
            |gate| GateSetup { id: GateId(gate as u8), state: GateState::Open, army_name: None, gate, army: None };
        let mut scenario = Scenario {
            name: self.name.into(),
            briefing: self.briefing.into(),
            battlefield: self.field,
            rules: self.rules,
            time_limit: self.time_limit,
            pursuit: self.pursuit,
            gates: (0..catalog.battlefields[self.field].gates.len()).map(open).collect(),
            sky: self.weather,
            armies: (0..self.armies.len()).map(|index| self.army(catalog, index)).collect(),
            pickups: std::mem::take(&mut self.pickups),
            ..default()
        };
        if let Some(siege) = &self.siege {
            self.lay_siege(siege, catalog, &mut scenario);
        } else {
            self.lay_out_kind(catalog, &mut scenario);
        }
        scenario
    }

    /// Two sides share the west and the east among their armies. With more, the armies stand in a ring.
    fn zone(&self, field: Vec2, index: usize) -> (DeploymentArea, Vec2) {
        if let Some(siege) = &self.siege {
            return (self.siege_zone(siege, index), Vec2::X);
        }
        if let Some(zone) = self.zone_of_kind(field, index) {
            return zone;
        }
        let mut in_order: Vec<_> = (0..self.armies.len()).collect();
        in_order.sort_by_key(|other| self.armies[*other].side);
        let side = |index: &usize| self.armies[*index].side;
        let place_among = |armies: &[usize]| {
            armies.iter().position(|other| *other == index).unwrap_or(0) as f32 / armies.len() as f32
        };
        let sides: Vec<_> = in_order.chunk_by(|a, b| side(a) == side(b)).collect();
        if let [west, east] = sides[..] {
            let (allies, x) = if west.contains(&index) { (west, -1.0) } else { (east, 1.0) };
            let share = 1.0 / allies.len() as f32;
            let at = Vec2::new(x * ZONE.0, (place_among(allies) + share / 2.0 - 0.5) * ZONE.1.y) * field;
            return (DeploymentArea { at, size: ZONE.1 * Vec2::new(1.0, share) * field }, Vec2::X * -x);
        }
        let facing = Footprint::direction_of(360.0 * place_among(&in_order));
        let radius = RING * field.min_element();
        let size = (radius * RING_ROOM / self.armies.len() as f32).min((1.0 - 2.0 * RING) * field.min_element() - 2.0);
        (DeploymentArea { at: (-facing * radius).round(), size: Vec2::splat(size.floor().max(1.0)) }, facing)
    }

    fn army(&self, catalog: &Catalog, index: usize) -> Army {
        let army = &self.armies[index];
        let field = catalog.battlefields[self.field].size;
        let (area, facing) = self.zone(field, index);
        let mut flags = shapes(catalog, self.rules, army, self.unit_size, facing);
        if let (BattleKind::Escort, 0, Some((role, _))) = (self.kind, index, flags.last_mut()) {
            *role = Role::Support;
        }
        let leader = self.armies.iter().find(|other| other.side == army.side).filter(|leader| leader.name != army.name);
        let empty = Army {
            name: army.name.clone(),
            faction: army.faction,
            commander: army.commander,
            difficulty: army.difficulty,
            side_name: leader.map(|leader| leader.name.clone()),
            ..default()
        };
        if let Some(siege) = self.siege.as_ref().filter(|siege| siege.defender == army.side) {
            return self.garrison(siege, catalog, index, empty);
        }
        let half_depth = area.size.dot(facing.abs()).min(area.size.x) / 2.0;
        if flags.len() > MOST_LOOSE_FLAGS {
            let breadth = usual_breadth(&flags).min(area.size.y);
            // Great armies would take minutes to meet from the edges of a field that is large enough for them.
            let is_head_on = area.size.x != area.size.y && self.siege.is_none();
            let front = if is_head_on {
                area.at.with_x(-facing.x * (area.at.x.abs() - half_depth).min(FARTHEST_FRONT))
            } else {
                area.at + facing * half_depth
            };
            let flags: Vec<_> =
                army.flags.iter().zip(flags).map(|((_, unit, _), (role, shape))| (*unit, role, shape)).collect();
            let mut divisions = divide(&army.name.to_lowercase(), &flags, (front, facing, breadth), self.unit_size);
            divisions.iter_mut().for_each(|division| division.at = division.at.clamp(field / -2.0, field / 2.0));
            return Army { divisions, ..empty };
        }
        let behind = |front: Vec2| {
            let places = self.places(catalog, &flags, area.corners(), front);
            let own = places.iter().zip(&flags).map(|(at, (_, footprint))| Footprint { centre: *at, ..*footprint });
            let levies = (&army.levies[..], self.unit_size);
            let divisions = levy_divisions(catalog, levies, own.clone(), area.corners(), (front, facing));
            let of_divisions = divisions.iter().map(|division| Footprint { facing, ..Footprint::point(division.at) });
            (own.chain(of_divisions).collect::<Vec<_>>(), divisions)
        };
        let mut front = area.at + facing * (half_depth - 8.0).max(0.0);
        if army.commander == Commander::Player {
            front += shift_to_good_ground(&catalog.battlefields[self.field], catalog, &behind(front).0, area.corners());
        }
        let (bodies, mut divisions) = behind(front);
        if index > 0 {
            divisions.iter_mut().for_each(|division| division.id = format!("army{}{}", index + 1, division.id));
        }
        let places = bodies.into_iter().map(|body| body.centre);
        let flags = army.flags.iter().zip(places).map(|((id, unit, soldiers), at)| FlagSetup {
            at,
            facing: Footprint::degrees_of(facing).round(),
            size: Some(self.unit_size).filter(|size| *size != 1.0),
            // With 0, `soldiers` is not written, and so follows the unit's.
            ..FlagSetup::new(id, *unit, soldiers.unwrap_or(0))
        });
        Army { deployment_area: Some(area), flags: flags.collect(), divisions, ..empty }
    }

    /// In order of battle behind `front`, each moved off any ground that it cannot stand on.
    fn places(&self, catalog: &Catalog, flags: &[(Role, Footprint)], zone: Rect, front: Vec2) -> Vec<Vec2> {
        let battlefield = &catalog.battlefields[self.field];
        let places = draw_up(flags, front, flags.first().map_or(Vec2::X, |(_, footprint)| footprint.facing));
        let clear = |(place, (_, footprint)): (Vec2, &(Role, Footprint))| {
            nearest_open(battlefield, catalog, Footprint { centre: place, ..*footprint }.kept_in(zone).centre)
        };
        places.into_iter().zip(flags).map(clear).collect()
    }
}

pub(super) fn nearest_open(battlefield: &Battlefield, catalog: &Catalog, place: Vec2) -> Vec2 {
    let spiral =
        (0..2000).map(|step| place + Footprint::direction_of(step as f32 * 137.5) * (step as f32).sqrt() * 3.0);
    let is_open = |at: &Vec2| battlefield.contains(*at) && battlefield.obstacle_at(*at, &catalog.terrain).is_none();
    spiral.map(Vec2::round).find(is_open).unwrap_or(place)
}

pub(super) fn shapes(
    catalog: &Catalog,
    rules: Id<Rules>,
    army: &ArmySetup,
    size: f32,
    facing: Vec2,
) -> Vec<(Role, Footprint)> {
    let units = army.flags.iter().map(|(_, id, soldiers)| (&catalog.units[*id], *soldiers));
    let roles = Role::of_all(&catalog.rules[rules], units.clone().map(|(unit, _)| (unit, unit.attacks.iter())));
    let footprint = |(unit, soldiers): (&Unit, Option<u32>)| {
        Footprint { soldiers: soldiers.unwrap_or(unit.soldiers_at(size)), facing, ..default() }
            .drilled(FormationShape::of(unit, None).scaled(size.sqrt()))
    };
    roles.into_iter().zip(units.map(footprint)).collect()
}

/// The front that these Flags take up, drawn up a few rows deep.
pub(super) fn usual_breadth(flags: &[(Role, Footprint)]) -> f32 {
    (flags.iter().map(|(_, footprint)| area_of(footprint)).sum::<f32>() * PROPORTION).sqrt()
}
