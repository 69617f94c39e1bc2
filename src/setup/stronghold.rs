//! A fort or a walled town from a seed.

use bevy::prelude::*;

use crate::{
    battle::{Footprint, Rng},
    defs::{
        Battlefield, Building, Catalog, Gate, Hill, Keyword, Season, Shape, Stair, Stronghold, Tower, Wall, Zone,
        nearest_edge,
    },
    files::defaults,
};

/// Metres from the west wall to the front of the attackers' zone, and the depth of that zone.
const APPROACH: f32 = 135.0;
const CAMP: f32 = 90.0;
/// Metres of open ground on the other three sides.
const OUTSKIRTS: f32 = 60.0;
/// Metres kept free of houses inside the walls, and round the inner ward.
const RING_ROAD: f32 = 17.0;
/// The most metres of wall that one flight of stairs serves.
const STAIRS_APART: f32 = 48.0;
/// Houses stand in blocks of two by two, with streets between.
const HOUSE: Vec2 = Vec2::new(9.0, 11.0);
const STREET: f32 = 9.0;
const MAIN_STREET: f32 = 13.0;

/// Where the parts of a stronghold are, which its armies are placed by.
#[derive(Clone)]
pub(crate) struct StrongholdPlan {
    pub kind: Stronghold,
    /// How many times the usual size it is.
    pub scale: f32,
    pub size: Vec2,
    pub centre: Vec2,
    pub radius: f32,
    /// The attackers win by holding it.
    pub square: Vec2,
    pub square_radius: f32,
    /// The attackers' zone.
    pub camp: Rect,
}

impl StrongholdPlan {
    pub fn new(kind: Stronghold, scale: f32) -> Self {
        let radius = (scale * if kind == Stronghold::Town { 105.0 } else { 52.0 }).round();
        let camp = (CAMP * scale.sqrt()).round();
        let size = Vec2::new(
            camp + APPROACH + 2.0 * radius + OUTSKIRTS,
            (2.0 * (radius + OUTSKIRTS)).max(260.0 * scale).round(),
        );
        let centre = Vec2::X * (size.x / 2.0 - OUTSKIRTS - radius).round();
        let square = centre + Vec2::X * if kind == Stronghold::Town { (0.18 * radius).round() } else { 0.0 };
        let camp = Rect::new(6.0 - size.x / 2.0, -0.42 * size.y, camp - size.x / 2.0, 0.42 * size.y);
        Self { kind, scale, size, centre, radius, square, square_radius: (13.0 * scale.sqrt()).round(), camp }
    }

    /// Of `catalog`, only the ids are used.
    pub fn battlefield(&self, seed: u64, catalog: &Catalog) -> Battlefield {
        let name = format!("{} {seed}", self.kind.name());
        let field = Battlefield { name, size: self.size, ..defaults(catalog) };
        let mut mason = Mason { dice: Rng::of_seed(seed, 20), catalog, plan: self, field };
        mason.lay_country();
        let corner = |index: u32| {
            let outward = Footprint::direction_of(157.5 + 45.0 * index as f32);
            (self.centre + outward * self.radius * (0.95 + 0.08 * mason.dice.share() as f32)).round()
        };
        let corners: Vec<_> = (0..8).map(corner).collect();
        let postern = if mason.dice.share() < 0.5 { 2 } else { 6 };
        let ward = self.ward();
        mason.paint("paving", Shape::Polygon { points: corners.clone() });
        mason.enclose(&corners, (7.0, 5.0), &[(0, "west"), (postern, "postern")]);
        if let Some(Rect { min, max }) = ward {
            mason.paint("grass", Shape::Rect { at: min.midpoint(max), size: max - min });
            mason.enclose(&[min, max.with_y(min.y), max, min.with_y(max.y)], (6.0, 4.0), &[(3, "ward")]);
        }
        let gate = mason.field.gates[0].at;
        let edge = Vec2::new(-self.size.x / 2.0, mason.between(-40.0, 40.0).round());
        mason.paint("road", Shape::Path { points: vec![edge, gate - Vec2::X * 50.0, gate, self.square], width: 6.0 });
        mason.paint("road", Shape::Circle { at: self.square, radius: self.square_radius });
        mason.build_houses(&corners, ward);
        mason.field
    }

    fn ward(&self) -> Option<Rect> {
        let half = (Vec2::new(31.0, 27.0) * ops::powf(self.scale, 0.8)).round();
        (self.kind == Stronghold::Town).then(|| Rect::from_center_half_size(self.square + Vec2::X * 4.0, half))
    }
}

struct Mason<'a> {
    dice: Rng,
    catalog: &'a Catalog,
    plan: &'a StrongholdPlan,
    field: Battlefield,
}

impl Mason<'_> {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.dice.share() as f32
    }

    /// `terrain` is a shipped id, which no later layer can remove.
    fn paint(&mut self, terrain: &str, shape: Shape) {
        self.field.zones.push(Zone { terrain: self.catalog.terrain.find(terrain).unwrap_or_default(), shape });
    }

    fn lay_country(&mut self) {
        let StrongholdPlan { centre, radius, size, camp, .. } = *self.plan;
        let height = self.between(2.0, 6.0).round();
        self.field.hills.push(Hill { at: centre, radius: 1.5 * radius + 60.0, height });
        for side in [-1.0, 1.0] {
            let at = Vec2::new(self.between(camp.max.x, centre.x - radius), side * (size.y / 2.0 - 12.0)).round();
            let radius = self.between(20.0, 34.0).round();
            self.paint("forest", Shape::Circle { at, radius });
            let at = Vec2::new(camp.max.x + self.between(35.0, 70.0), side * self.between(45.0, 75.0)).round();
            let size = Vec2::new(self.between(30.0, 50.0), self.between(24.0, 40.0)).round();
            self.paint("crops", Shape::Rect { at, size });
        }
        let seasons = [Season::Spring, Season::Summer, Season::Summer, Season::Autumn, Season::Winter];
        self.field.season = self.dice.pick(&seasons).copied().unwrap_or_default();
        self.field.hour = self.between(9.0, 17.0).round();
        self.field.farmland = 0.8;
    }

    /// A ring of wall with a tower at each corner, stairs inside, and a gate in the middle of some sides.
    fn enclose(&mut self, corners: &[Vec2], (height, thickness): (f32, f32), gates: &[(usize, &str)]) {
        let points: Vec<_> = corners.iter().chain(&corners[..1]).copied().collect();
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        for (side, pair) in points.windows(2).enumerate() {
            let gate = gates.iter().find(|(other, _)| *other == side);
            let at = pair[0].midpoint(pair[1]);
            self.field.gates.extend(gate.map(|(_, id)| Gate {
                id: (*id).into(),
                at,
                width: 8.0,
                height: height - 2.0,
                health: 9000.0,
                armour: 4.0,
                resistances: vec![(Keyword::new("Pierce"), 0.0), (Keyword::new("Fire"), 2.0)],
                ..defaults(self.catalog)
            }));
            let across = (pair[1] - pair[0]).normalize().perp();
            let inward = across * across.dot(middle - at).signum();
            let flights = (pair[0].distance(pair[1]) / STAIRS_APART).ceil() as u32;
            // A gate parts the walkway, so each side of it needs its own.
            let flights = if gate.is_some() { flights.next_multiple_of(2) } else { flights };
            let places = (0..flights)
                .map(|flight| pair[0].lerp(pair[1], (flight as f32 + 0.5) / flights as f32) + inward * thickness);
            self.field.stairs.extend(places.map(|at| Stair { at: at.round(), ..defaults(self.catalog) }));
            self.field.towers.push(Tower {
                at: pair[0],
                width: thickness + 3.0,
                height: height + 5.0,
                soldiers: if self.plan.kind == Stronghold::Town { 30 } else { 12 },
                ..defaults(self.catalog)
            });
        }
        self.field.walls.push(Wall {
            points,
            height,
            thickness,
            walkway: true,
            health: Some(9000.0),
            ..defaults(self.catalog)
        });
    }

    fn build(&mut self, model: &str, at: Vec2, size: Vec2, height: f32, facing: f32) {
        self.field.buildings.push(Building { at, size, height, facing, model: self.catalog.models.shipped(model) });
    }

    fn build_houses(&mut self, corners: &[Vec2], ward: Option<Rect>) {
        let StrongholdPlan { centre, radius, square, square_radius, .. } = *self.plan;
        let keep = square + Vec2::X * (square_radius + 3.0);
        self.build("keep", keep, Vec2::splat(9.0), 20.0, 180.0);

        let walls = Shape::Polygon { points: corners.to_vec() };
        let street = [self.field.gates[0].at, square];
        let is_free = |at: Vec2| {
            let in_the_ward = ward.is_some_and(|ward| ward.inflate(RING_ROAD - 3.0).contains(at));
            let is_by_the_square = at.distance(square).min(at.distance(keep) + 7.0) < square_radius + 6.0;
            let is_in_the_street = nearest_edge(at, [street.into()].into_iter()) < MAIN_STREET / 2.0 + HOUSE.x / 2.0;
            walls.distance(at) < -RING_ROAD - 3.0 && !in_the_ward && !is_by_the_square && !is_in_the_street
        };
        // Metres from the middle line to the middle of a house.
        let offset = |row: i32, house: f32, first_street: f32| {
            let out = if row < 0 { -row - 1 } else { row } as f32;
            (first_street / 2.0 + (out + 0.5) * house + (out / 2.0).floor() * STREET).copysign(row as f32 + 0.5)
        };
        let rows = (radius / HOUSE.x) as i32;
        for (x, z) in (-rows..rows).flat_map(|x| (-rows..rows).map(move |z| (x, z))) {
            let at = centre + Vec2::new(offset(x, HOUSE.y, STREET), offset(z, HOUSE.x, MAIN_STREET + 4.0));
            if is_free(at) {
                let (model, height) = match self.dice.die(14) {
                    1 => ("temple", 15.0),
                    2..=5 => ("hall", self.between(9.0, 11.0)),
                    _ => ("house", self.between(6.5, 9.0)),
                };
                // Its door is on the street.
                self.build(model, at, HOUSE, height.round(), if z.rem_euclid(2) == 0 { 270.0 } else { 90.0 });
            }
        }
    }
}
