//! Zones that paint nothing, and bridges that cannot be crossed.

use bevy::math::{Rect, Vec2, ops};

use super::{Written, battlefields::warn_if_off_field};
use crate::{
    defs::{Battlefield, Shape, Surface, Terrain, Zone},
    files::Table,
};

/// Only so many of the largest zones are tried as covers, and so many bridges, or the cost would be quadratic.
const MOST_COMPARED: usize = 64;
/// A cell that impassable ground touches is blocked, which takes up to a metre from each side.
const NARROWEST_BRIDGE: f32 = 3.0;

pub(super) fn check(list: Written, field: &Battlefield, terrain: &Table<Terrain>) {
    let zones = Zones::of(field, terrain);
    let mut bridges = 0;
    for (index, written) in list.items().into_iter().enumerate() {
        if warn_if_off_field(written, field, zones.bounds[index], "zone") {
            continue;
        }
        if let Some((cause, help)) = zones.problem(index) {
            written.warn(cause, help);
        } else if zones.terrain[field.zones[index].terrain].surface == Surface::Deck && bridges < MOST_COMPARED {
            bridges += 1;
            zones.bridge_problem(index).into_iter().for_each(|(cause, help)| written.warn(cause, help));
        }
    }
}

struct Zones<'a> {
    field: &'a Battlefield,
    terrain: &'a Table<Terrain>,
    bounds: Vec<Rect>,
    /// The indices of the largest.
    largest: Vec<usize>,
    /// For each zone, the bounds of all the earlier ones that differ from the field's ground.
    painted_before: Vec<Rect>,
}

impl<'a> Zones<'a> {
    fn of(field: &'a Battlefield, terrain: &'a Table<Terrain>) -> Self {
        let bounds: Vec<_> = field.zones.iter().map(|zone| zone.shape.bounds()).collect();
        let area = |index: &usize| bounds[*index].size().element_product();
        let mut largest: Vec<_> = (0..bounds.len()).collect();
        largest.sort_by(|a, b| area(b).total_cmp(&area(a)));
        largest.truncate(MOST_COMPARED);
        let mut painted = Rect::EMPTY;
        let mut painted_before = Vec::new();
        for (zone, bounds) in field.zones.iter().zip(&bounds) {
            painted_before.push(painted);
            if zone.terrain != field.ground {
                painted = painted.union(*bounds);
            }
        }
        Self { field, terrain, bounds, largest, painted_before }
    }

    /// The large zones that are painted after this one, and touch its bounds.
    fn later(&self, index: usize) -> impl Iterator<Item = &'a Zone> {
        let touches = move |other: &&usize| !self.bounds[**other].intersect(self.bounds[index]).is_empty();
        self.largest.iter().filter(move |other| **other > index).filter(touches).map(|other| &self.field.zones[*other])
    }

    /// A cause and its help.
    fn problem(&self, index: usize) -> Option<(&'static str, &'static str)> {
        let zone = &self.field.zones[index];
        let order = "a later zone paints over an earlier one, so list this after it";
        let ground = &self.terrain[zone.terrain];
        if self.bounds[index].size().max_element() <= 1.0 {
            return Some(("this zone is smaller than one cell of the ground", "its place and size are in metres"));
        }
        if matches!(&zone.shape, Shape::Polygon { points } if is_flat(points)) {
            return Some(("this zone's corners lie on one line, so it covers nothing", "for a band, use `Path`"));
        }
        if zone.terrain == self.field.ground && self.painted_before[index].intersect(self.bounds[index]).is_empty() {
            let help = "give it another `terrain`; to make a clearing, list it after the zone that it is in";
            return ground.landmark.is_none().then_some(("this zone is of the ground that lies there already", help));
        }
        let (outline, margin) = outline(&zone.shape);
        let covers = |cover: &Zone| outline.iter().all(|point| cover.shape.distance(*point) <= 0.01 - margin);
        if self.later(index).any(|cover| cover.terrain != zone.terrain && covers(cover)) {
            return Some(("a later zone covers all of this one", order));
        }
        let is_crossing = ground.passable && ground.surface != Surface::Earth;
        let middle = middle_of(&zone.shape);
        let drowns = |cover: &Zone| !self.terrain[cover.terrain].passable && cover.shape.distance(middle) < 0.0;
        // A lake may have a deep middle inside its shallows, but a river runs out of its ford's bounds.
        let is_inside = |cover: &Zone| self.bounds[index].union(cover.shape.bounds()) == self.bounds[index];
        let is_cut = is_crossing && self.later(index).any(|cover| drowns(cover) && !is_inside(cover));
        let is_a_bank = ground.surface == Surface::Water && !matches!(zone.shape, Shape::Rect { .. });
        (is_cut && !is_a_bank).then_some(("a later zone of impassable ground cuts this crossing", order))
    }

    fn bridge_problem(&self, index: usize) -> Option<(&'static str, &'static str)> {
        let (width, ends) = match &self.field.zones[index].shape {
            Shape::Rect { at, size } => {
                let beyond = |side: Vec2| *at + side * (*size / 2.0 + 0.25);
                (size.min_element(), [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(beyond).to_vec())
            }
            Shape::Path { width, .. } => (*width, Vec::new()),
            _ => {
                return Some(("planks are drawn only over a `Rect` or a `Path`", "give this zone one of those shapes"));
            }
        };
        let middle = middle_of(&self.field.zones[index].shape);
        let beneath = self.field.zones[..index].iter().rfind(|zone| zone.shape.distance(middle) < 0.0);
        if self.terrain[beneath.map_or(self.field.ground, |zone| zone.terrain)].passable {
            return None;
        }
        if width < NARROWEST_BRIDGE {
            return Some(("this bridge may be too narrow to cross", "make it at least 3 m wide"));
        }
        let banks = ends.iter().filter(|end| self.terrain[self.field.terrain_at(**end)].passable).count();
        let help = "`size` is its whole length along x, and then along z";
        (!ends.is_empty() && banks < 2).then_some(("this bridge does not reach from bank to bank", help))
    }
}

fn is_flat(points: &[Vec2]) -> bool {
    let along = points.iter().find_map(|point| (*point - points[0]).try_normalize()).unwrap_or(Vec2::X);
    points.iter().all(|point| along.perp_dot(*point - points[0]).abs() < 0.01)
}

fn middle_of(shape: &Shape) -> Vec2 {
    match shape {
        Shape::Path { points, .. } => points[(points.len() - 1) / 2].midpoint(points[points.len() / 2]),
        _ => shape.bounds().center(),
    }
}

/// Points round a shape or along it, and how far beyond them it reaches.
fn outline(shape: &Shape) -> (Vec<Vec2>, f32) {
    let along = |points: &[Vec2]| {
        let quarters = |pair: &[Vec2]| [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| pair[0].lerp(pair[1], share));
        points.windows(2).flat_map(quarters).collect::<Vec<_>>()
    };
    match shape {
        Shape::Circle { at, radius } => {
            let rim = (0..16_u8).map(|step| Vec2::from(ops::sin_cos(f32::from(step) * std::f32::consts::FRAC_PI_8)));
            (rim.map(|direction| *at + direction * *radius).chain([*at]).collect(), 0.0)
        }
        Shape::Rect { at, .. } => {
            let Rect { min, max } = shape.bounds();
            (along(&[min, min.with_x(max.x), max, min.with_y(max.y), min, *at]), 0.0)
        }
        Shape::Polygon { points } => (along(&[&points[..], &points[..1]].concat()), 0.0),
        Shape::Path { points, width } => (along(points), width / 2.0),
    }
}
