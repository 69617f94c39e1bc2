//! The boxes that walls, gates and bridges are built from.

use bevy::prelude::*;

use crate::client::render::models::Vertex;

pub(super) fn outline(centre: Vec2, along: Vec2, size: Vec2) -> [Vec2; 4] {
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
        .map(|corner| centre + along.rotate(Vec2::from(corner) * size / 2.0))
}

/// The top and sides of a block that stands on `outline`, from `low` to `high` above it.
pub(super) fn add_block(vertices: &mut Vec<Vertex>, outline: [Vec3; 4], low: f32, high: f32, colour: LinearRgba) {
    let bottom = outline.map(|corner| corner + Vec3::Y * low);
    let top = outline.map(|corner| corner + Vec3::Y * high);
    let sides = (0..4)
        .map(|this| (this, (this + 1) % 4))
        .map(|(this, next)| [bottom[this], bottom[next], top[next], top[this]]);
    for [a, b, c, d] in sides.chain([top]) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        vertices.extend([a, b, c, a, c, d].map(|position| Vertex::rigid(position, normal, colour.to_vec3())));
    }
}
