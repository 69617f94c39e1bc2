//! The outline of a zone.

mod rows;

use bevy::math::{Rect, Vec2};

use super::{
    fields::Fields,
    item::{FARTHEST, Item},
};

const MAX_POINTS: usize = 1000;

/// The outline of a zone. Every field is required.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    /// `Circle(at, radius)`: Round a point.
    Circle { at: Vec2, radius: f32 },
    /// `Rect(at, size)`: Centred on a point, with its sides along x and z.
    Rect { at: Vec2, size: Vec2 },
    /// `Polygon(points)`: Of 3 to 1,000 corners.
    Polygon { points: Vec<Vec2> },
    /// `Path(points, width)`: A band along a line of 2 to 1,000 points.
    Path { points: Vec<Vec2>, width: f32 },
}

impl Shape {
    /// Metres to the outline: negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Circle { at, radius } => point.distance(*at) - radius,
            Self::Rect { at, size } => {
                let beyond = (point - *at).abs() - *size / 2.0;
                beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
            }
            Self::Path { points, width } => {
                nearest_edge(point, points.windows(2).map(|pair| (pair[0], pair[1]))) - width / 2.0
            }
            Self::Polygon { points } => {
                let inside = rows::crossings(points, point.y).filter(|x| point.x < *x).count() % 2 == 1;
                nearest_edge(point, rows::edges(points)) * if inside { -1.0 } else { 1.0 }
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        let around = |points: &[Vec2]| points.iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(*point));
        match self {
            Self::Circle { at, radius } => Rect::from_center_half_size(*at, Vec2::splat(*radius)),
            Self::Rect { at, size } => Rect::from_center_size(*at, *size),
            Self::Polygon { points } => around(points),
            Self::Path { points, width } => around(points).inflate(width / 2.0),
        }
    }

    pub(super) fn read(item: Item) -> Self {
        let length = 0.1..=FARTHEST;
        let Some(variant) = item.variant(&["Circle", "Rect", "Polygon", "Path"]) else {
            return Self::Polygon { points: Vec::new() };
        };
        item.record(variant, |fields| match variant {
            "Circle" => {
                Self::Circle { at: fields.required("at").position(), radius: fields.required("radius").real(length) }
            }
            "Rect" => Self::Rect { at: fields.required("at").position(), size: fields.required("size").pair(length) },
            "Polygon" => Self::Polygon { points: points(fields, 3) },
            _ => Self::Path { points: points(fields, 2), width: fields.required("width").real(length) },
        })
    }
}

pub(super) fn points(fields: &Fields, fewest: usize) -> Vec<Vec2> {
    let item = fields.required("points");
    let before = item.faults.count();
    let points = item.list(Item::position);
    if item.faults.count() == before && !(fewest..=MAX_POINTS).contains(&points.len()) {
        item.reject(&format!("a list of {fewest} to {MAX_POINTS} positions"));
    }
    points
}

pub(super) fn nearest_edge(point: Vec2, edges: impl Iterator<Item = (Vec2, Vec2)>) -> f32 {
    let squared = edges.map(|(a, b)| point.distance_squared(nearest_on(a, b, point)));
    squared.fold(f32::INFINITY, f32::min).sqrt()
}

/// The point of a straight stretch that is nearest to `point`.
pub(crate) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0))
}
