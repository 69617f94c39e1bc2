//! The land that a battlefield lies in: its zones run on beyond the edge, among farms and woods.

use bevy::prelude::*;

use super::{
    bridges::spans,
    noise::{cell_value, noise, ramp, round_down},
};
use crate::{
    crowd::Quirks,
    defs::{Battlefield, Catalog, Shape, Surface, Terrain},
};

/// The usual length and breadth of a farm's plot, in metres.
const PLOT: Vec2 = Vec2::new(84.0, 56.0);
/// A river or a road runs on in so many stretches.
const STRETCHES_BEYOND: u32 = 22;
/// Hills beyond the field keep this many metres from a river.
pub(super) const VALLEY: f32 = 110.0;

pub(in crate::client::render) struct Country<'a> {
    pub battlefield: &'a Battlefield,
    pub catalog: &'a Catalog,
    pub ground: &'a Terrain,
    /// All but bridges, which are built and not painted.
    pub(super) zones: Vec<DrawnZone<'a>>,
    /// Those of them that go beyond the field.
    outlying: Vec<usize>,
    /// Metres beyond the field that are painted.
    pub(super) reach: f32,
    /// Added to places, so that no two fields have the same noise.
    pub(super) shift: Vec2,
    /// The way that the rows of plots run.
    lie: Vec2,
    /// A larger field lies in larger country.
    pub(super) scale: f32,
}

pub(super) struct DrawnZone<'a> {
    pub terrain: &'a Terrain,
    pub shape: Shape,
    pub bounds: Rect,
}

pub(super) struct Plot {
    /// From 0 to 1, if it is farmed.
    pub crop: Option<f32>,
    /// Metres to the nearest edge of its row, and to the nearest edge of all.
    pub to_row_edge: f32,
    pub to_edge: f32,
    /// A track runs along that edge of its row.
    pub has_track: bool,
    /// Metres across its furrows.
    pub across: f32,
}

impl<'a> Country<'a> {
    pub fn new(battlefield: &'a Battlefield, catalog: &'a Catalog) -> Self {
        let dice = Quirks::new(xxhash_rust::xxh3::xxh3_64(battlefield.name.as_bytes()));
        let half = battlefield.size / 2.0;
        let reach = 1000.0 + half.max_element();
        let zones = battlefield.zones.iter().filter_map(|zone| {
            let terrain = &catalog.terrain[zone.terrain];
            let shape = run_on(&zone.shape, half, reach, terrain.surface == Surface::Water);
            let is_built = terrain.surface == Surface::Deck && !spans(&zone.shape).is_empty();
            (!is_built).then(|| DrawnZone { terrain, bounds: shape.bounds(), shape })
        });
        let zones: Vec<_> = zones.collect();
        let is_outlying = |zone: &DrawnZone| zone.bounds.min.abs().max(zone.bounds.max.abs()).cmpgt(half).any();
        Self {
            battlefield,
            catalog,
            ground: &catalog.terrain[battlefield.ground],
            outlying: (0..zones.len()).filter(|index| is_outlying(&zones[*index])).collect(),
            zones,
            reach,
            shift: Vec2::new(dice.get(0), dice.get(1)) * 3000.0,
            lie: Vec2::from_angle(0.25 + dice.get(2)),
            scale: (half.max_element() / 380.0).clamp(1.0, 2.6),
        }
    }

    /// Metres outside the field, and below zero within it.
    #[inline]
    pub(super) fn beyond(&self, at: Vec2) -> f32 {
        (at.abs() - self.battlefield.size / 2.0).max_element()
    }

    /// Beyond the field, that of its edge.
    pub(super) fn terrain_near(&self, at: Vec2) -> &Terrain {
        let half = self.battlefield.size / 2.0 - 0.5;
        &self.catalog.terrain[self.battlefield.terrain_at(at.clamp(-half, half))]
    }

    fn outlying(&self) -> impl DoubleEndedIterator<Item = &DrawnZone<'a>> {
        self.outlying.iter().map(|index| &self.zones[*index])
    }

    /// The zone that lies within `margin` of a place beyond the field.
    pub(super) fn zone_near(&self, at: Vec2, margin: f32) -> Option<&Terrain> {
        let is_near = |zone: &&DrawnZone| zone.bounds.inflate(margin).contains(at) && zone.shape.distance(at) < margin;
        self.outlying().rfind(is_near).map(|zone| zone.terrain)
    }

    /// Beyond the field, the ground swells into hills.
    pub(super) fn height_at(&self, at: Vec2) -> f32 {
        let own = self.battlefield.height_at(at);
        let beyond = self.beyond(at);
        if beyond < 10.0 || self.ground.surface == Surface::Water {
            return own;
        }
        let waters = self.outlying().filter(|zone| zone.terrain.surface == Surface::Water);
        let to_water = waters.map(|zone| zone.shape.distance(at)).fold(VALLEY, f32::min);
        let place = (at + self.shift) / self.scale;
        let swell = (noise(place / 210.0) + 0.35 * noise(place / 90.0) + 0.9).max(0.0);
        let rise = ramp(10.0, 420.0 * self.scale, beyond) * ramp(2.0 * self.reach, self.reach, beyond);
        own + swell * rise * 20.0 * self.scale * SmoothStepCurve.sample_clamped(ramp(15.0, VALLEY, to_water))
    }

    /// Above zero in a wood of the country's own. There are none on the field, where they would seem to give cover.
    #[inline]
    pub(super) fn woodedness(&self, at: Vec2) -> f32 {
        let place = (at + self.shift) / self.scale;
        let thickness = noise(place / 105.0) + 0.35 * noise(place / 31.0) - 0.1 - 0.3 * self.battlefield.farmland;
        thickness.min((self.beyond(at) - 14.0) / 60.0)
    }

    /// Rows of plots are not straight.
    #[inline]
    fn bend(&self, along: f32) -> f32 {
        22.0 * noise(Vec2::new(along / 170.0, self.shift.x))
    }

    fn plot_length(&self, row: i32) -> f32 {
        PLOT.x * self.scale * (0.7 + 0.7 * cell_value(row, 7))
    }

    #[inline]
    pub(super) fn plot_at(&self, at: Vec2) -> Plot {
        let along = at.dot(self.lie) + self.shift.x;
        let across = at.dot(self.lie.perp()) + self.shift.y + self.bend(along);
        let breadth = PLOT.y * self.scale;
        let row = round_down(across / breadth);
        let length = self.plot_length(row);
        let column = round_down(along / length);
        let within = Vec2::new(along - column as f32 * length, across - row as f32 * breadth);
        let to_row_edge = within.y.min(breadth - within.y);
        Plot {
            crop: (cell_value(column, row) < self.battlefield.farmland).then(|| cell_value(column + 90, row + 40)),
            to_row_edge,
            to_edge: to_row_edge.min(within.x).min(length - within.x),
            has_track: cell_value(row + i32::from(within.y > breadth / 2.0), 19) < 0.4,
            across: if (column + row) & 1 == 0 { within.x } else { within.y },
        }
    }

    /// Places along the edges of the plots, `apart` from each other and up to `radius` from the middle, each with the way
    /// that its edge runs.
    pub(super) fn plot_edges(&self, radius: f32, apart: f32) -> Vec<(Vec2, Vec2)> {
        let place = |along: f32, across: f32| {
            self.lie.rotate(Vec2::new(along - self.shift.x, across - self.shift.y - self.bend(along)))
        };
        let cells =
            |middle: f32, side: f32| round_down((middle - radius) / side)..=round_down((middle + radius) / side);
        let breadth = PLOT.y * self.scale;
        let mut edges = Vec::new();
        for row in cells(self.shift.y, breadth) {
            let across = row as f32 * breadth;
            for along in cells(self.shift.x, apart).map(|step| step as f32 * apart) {
                edges.push((place(along, across), (place(along + 1.0, across) - place(along, across)).normalize()));
            }
            let length = self.plot_length(row);
            for along in cells(self.shift.x, length).map(|column| column as f32 * length) {
                let steps = (0..(breadth / apart) as u32).map(|step| across + (step as f32 + 0.7) * apart);
                edges.extend(steps.map(|across| (place(along, across), self.lie.perp())));
            }
        }
        edges
    }

    /// The way that water runs, where it is part of a river.
    pub(super) fn current_at(&self, at: Vec2) -> Vec2 {
        let rivers = self.zones.iter().filter(|zone| zone.terrain.surface == Surface::Water);
        let courses =
            rivers.filter(|zone| zone.bounds.inflate(8.0).contains(at)).filter_map(|zone| match &zone.shape {
                Shape::Path { points, width } => Some(points.windows(2).map(move |pair| (pair[0], pair[1], *width))),
                _ => None,
            });
        let pulls = courses.flatten().map(|(from, to, width)| {
            let bank = crate::defs::nearest_on(from, to, at).distance(at) - width / 2.0;
            (to - from).normalize_or_zero() * ramp(10.0, 0.0, bank)
        });
        pulls.sum::<Vec2>().normalize_or_zero()
    }
}

/// Carries a shape on wherever it meets the field's edge. Within the field it is the same.
fn run_on(shape: &Shape, half: Vec2, reach: f32, is_water: bool) -> Shape {
    let outward = |point: Vec2| Vec2::select(point.abs().cmpge(half - 0.5), point.signum(), Vec2::ZERO);
    let overhang = if is_water { reach } else { 40.0 + half.max_element() * 0.12 };
    match shape {
        Shape::Path { points, width } => {
            let tail = |end: Vec2| {
                let way = outward(end).normalize_or_zero();
                (1..=STRETCHES_BEYOND).filter(move |_| way != Vec2::ZERO).map(move |stretch| {
                    let metres = reach * (stretch as f32 / STRETCHES_BEYOND as f32).powi(2);
                    end + way * metres + way.perp() * noise(end + metres / 130.0) * (metres * 0.4).min(70.0)
                })
            };
            let before = points.first().into_iter().flat_map(|end| tail(*end).rev());
            let after = points.last().into_iter().flat_map(|end| tail(*end));
            Shape::Path { points: before.chain(points.iter().copied()).chain(after).collect(), width: *width }
        }
        Shape::Polygon { points } => {
            let mut corners = Vec::new();
            for (&corner, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
                corners.push(corner);
                // A side that lies along the edge bulges out.
                let way = Vec2::select(outward(corner).cmpeq(outward(next)), outward(corner), Vec2::ZERO);
                if way != Vec2::ZERO {
                    let bulge = |(share, out): (f32, f32)| corner.lerp(next, share) + way * overhang * out;
                    corners.extend([(-0.03, 0.4), (0.25, 1.0), (0.5, 0.8), (0.8, 1.1), (1.03, 0.3)].map(bulge));
                }
            }
            Shape::Polygon { points: corners }
        }
        Shape::Rect { .. } => {
            let Rect { min, max } = shape.bounds();
            let min = min + outward(min).min(Vec2::ZERO) * overhang;
            let max = max + outward(max).max(Vec2::ZERO) * overhang;
            Shape::Rect { at: min.midpoint(max), size: max - min }
        }
        Shape::Circle { .. } => shape.clone(),
    }
}
