//! The outline of a zone.

use bevy::{
    math::{Rect, Vec2},
    reflect::Reflect,
};
use serde::{Deserialize, Serialize};

use super::rows;
use crate::{
    defs::checks,
    files::{FARTHEST, Required, check, metres},
};

/// The outline of a zone.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Shape {
    /// Round a point.
    Circle {
        at: Vec2,
        #[reflect(@metres(0.1..=FARTHEST))]
        radius: f32,
    },
    /// Centred on a point, with its sides along x and z.
    Rect {
        at: Vec2,
        #[reflect(@metres(0.1..=FARTHEST))]
        size: Vec2,
    },
    /// Of 3 to 1,000 corners.
    Polygon {
        #[reflect(@Required, @check(checks::points::<3>))]
        points: Vec<Vec2>,
    },
    /// A band along a line of 2 to 1,000 points.
    Path {
        #[reflect(@Required, @check(checks::points::<2>))]
        points: Vec<Vec2>,
        #[reflect(@metres(0.1..=FARTHEST))]
        width: f32,
    },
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
}

pub(crate) fn nearest_edge(point: Vec2, edges: impl Iterator<Item = (Vec2, Vec2)>) -> f32 {
    let squared = edges.map(|(a, b)| point.distance_squared(nearest_on(a, b, point)));
    squared.fold(f32::INFINITY, f32::min).sqrt()
}

/// The point of a straight stretch that is nearest to `point`.
pub(crate) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn random_point(rng: &mut Pcg32) -> Vec2 {
        Vec2::new(rng.random_range(-50.0..50.0), rng.random_range(-50.0..50.0))
    }

    /// Random shapes, each with a random point.
    fn samples(seed: u64) -> impl Iterator<Item = (Shape, Vec2)> {
        let mut rng = Pcg32::seed_from_u64(seed);
        (0..4000).map(move |index| {
            let points: Vec<_> = (0..rng.random_range(3..8)).map(|_| random_point(&mut rng)).collect();
            let length = rng.random_range(1.0..40.0);
            let shape = match index % 4 {
                0 => Shape::Circle { at: points[0], radius: length },
                1 => Shape::Rect { at: points[0], size: points[1].abs() + 1.0 },
                2 => Shape::Polygon { points },
                _ => Shape::Path { points, width: length },
            };
            (shape, random_point(&mut rng))
        })
    }

    #[test]
    fn distance_is_in_metres_and_negative_inside() {
        let corners = vec![Vec2::ZERO, Vec2::new(10.0, 0.0), Vec2::new(10.0, 10.0), Vec2::new(0.0, 10.0)];
        let cases = [
            (Shape::Circle { at: Vec2::X, radius: 2.0 }, Vec2::new(4.0, 4.0), 3.0),
            (Shape::Rect { at: Vec2::ZERO, size: Vec2::new(4.0, 2.0) }, Vec2::new(5.0, 5.0), 5.0),
            (Shape::Rect { at: Vec2::ZERO, size: Vec2::new(4.0, 2.0) }, Vec2::ZERO, -1.0),
            (Shape::Polygon { points: corners.clone() }, Vec2::new(2.0, 5.0), -2.0),
            // A path is not closed.
            (Shape::Path { points: corners, width: 2.0 }, Vec2::new(0.0, 5.0), 4.0),
        ];
        for (shape, point, distance) in cases {
            assert_eq!(shape.distance(point), distance, "{shape:?}");
        }
    }

    #[test]
    fn the_bounds_hold_all_that_is_inside() {
        let inside: Vec<_> = samples(6).filter(|(shape, point)| shape.distance(*point) < 0.0).collect();
        assert!(inside.len() > 300);
        for (shape, point) in inside {
            assert!(shape.bounds().contains(point), "{shape:?} {point}");
        }
    }

    #[test]
    fn a_row_covers_what_is_inside() {
        for (shape, point) in samples(7).filter(|(shape, point)| shape.distance(*point).abs() > 0.01) {
            let is_covered = shape.spans(point.y).iter().any(|span| span.contains(&point.x));
            assert_eq!(is_covered, shape.distance(point) < 0.0, "{shape:?} {point}");
        }
    }

    #[test]
    fn a_rows_distances_are_exact_within_reach_and_keep_their_sign_beyond_it() {
        const REACH: f32 = 5.0;
        for (shape, point) in samples(8) {
            let exact = shape.distance(point);
            let by_row = shape.distances_at(point.y, REACH)(point.x);
            let is_right = if exact.abs() < REACH { (by_row - exact).abs() < 1e-3 } else { by_row * exact > 0.0 };
            assert!(is_right, "{shape:?} {point}: {by_row} for {exact}");
        }
    }

    #[test]
    fn no_point_of_a_stretch_is_nearer_than_the_nearest() {
        let mut rng = Pcg32::seed_from_u64(9);
        for _ in 0..2000 {
            let [from, to, point] = [(); 3].map(|()| random_point(&mut rng));
            let other = from.lerp(to, rng.random());
            assert!(point.distance(nearest_on(from, to, point)) <= point.distance(other) + 1e-3);
        }
        assert_eq!(nearest_on(Vec2::ONE, Vec2::ONE, Vec2::ZERO), Vec2::ONE);
    }
}
