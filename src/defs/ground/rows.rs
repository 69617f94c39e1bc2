//! A shape a row at a time, so that painting it costs by its area plus its corners, and not by their product.

use std::ops::Range;

use bevy::math::Vec2;

use crate::defs::{Shape, nearest_edge};

impl Shape {
    /// The stretches of x that lie inside it at this z. They may overlap.
    pub fn spans(&self, z: f32) -> Vec<Range<f32>> {
        match self {
            Self::Circle { at, radius } => chord(*at, *radius, z).into_iter().collect(),
            Self::Rect { at, size } => {
                let span = at.x - size.x / 2.0..at.x + size.x / 2.0;
                ((z - at.y).abs() < size.y / 2.0).then_some(span).into_iter().collect()
            }
            Self::Polygon { points } => between_edges(points, z),
            Self::Path { points, width } => {
                let mut spans: Vec<_> = points.iter().filter_map(|point| chord(*point, width / 2.0, z)).collect();
                for (a, b) in self.edges_near(z, width / 2.0) {
                    let side = (b - a).normalize_or_zero().perp() * width / 2.0;
                    spans.extend(between_edges(&[a + side, b + side, b - side, a - side], z));
                }
                spans
            }
        }
    }

    /// [`Shape::distance`] for the points at this z, by their x. Beyond `reach`, only its sign is right.
    pub fn distances_at(&self, z: f32, reach: f32) -> impl Fn(f32) -> f32 {
        let half_width = if let Self::Path { width, .. } = self { width / 2.0 } else { 0.0 };
        let reach = reach + half_width;
        let edges: Vec<_> = self.edges_near(z, reach).collect();
        let spans = self.spans(z);
        move |x| {
            let point = Vec2::new(x, z);
            let near = edges.iter().copied().filter(|(a, b)| a.x.min(b.x) - reach <= x && x <= a.x.max(b.x) + reach);
            let to_edge = || nearest_edge(point, near).min(2.0 * reach) - half_width;
            match self {
                Self::Circle { .. } | Self::Rect { .. } => self.distance(point),
                Self::Polygon { .. } if spans.iter().any(|span| span.contains(&x)) => -to_edge(),
                Self::Polygon { .. } | Self::Path { .. } => to_edge(),
            }
        }
    }

    fn edges_near(&self, z: f32, reach: f32) -> impl Iterator<Item = (Vec2, Vec2)> {
        let (points, count) = match self {
            Self::Polygon { points } => (&points[..], points.len()),
            Self::Path { points, .. } => (&points[..], points.len().saturating_sub(1)),
            Self::Circle { .. } | Self::Rect { .. } => (&[][..], 0),
        };
        edges(points).take(count).filter(move |(a, b)| a.y.min(b.y) - reach <= z && z <= a.y.max(b.y) + reach)
    }
}

/// The last joins the last point to the first.
pub(super) fn edges(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// The x at which each edge of a polygon crosses this z.
pub(super) fn crossings(points: &[Vec2], z: f32) -> impl Iterator<Item = f32> {
    let crossing = edges(points).filter(move |(a, b)| (a.y > z) != (b.y > z));
    crossing.map(move |(a, b)| a.x + (z - a.y) / (b.y - a.y) * (b.x - a.x))
}

fn between_edges(points: &[Vec2], z: f32) -> Vec<Range<f32>> {
    let mut crossings: Vec<f32> = crossings(points, z).collect();
    crossings.sort_unstable_by(f32::total_cmp);
    crossings.chunks_exact(2).map(|pair| pair[0]..pair[1]).collect()
}

fn chord(centre: Vec2, radius: f32, z: f32) -> Option<Range<f32>> {
    let squared = radius * radius - (z - centre.y) * (z - centre.y);
    (squared > 0.0).then(|| centre.x - squared.sqrt()..centre.x + squared.sqrt())
}
