//! Planks and rails for the zones whose terrain is a deck.

use bevy::prelude::*;

use super::models::Vertex;
use crate::{
    battle::Battle,
    crowd::Quirks,
    data::{Shape, Surface},
};

const PLANK: f32 = 0.7;
/// Bounds the mesh when a whole field is decked.
const MOST_PLANKS: f32 = 400.0;

/// The straight spans of a shape, each with its width. Other shapes are only painted on the ground.
pub(super) fn spans(shape: &Shape) -> Vec<(Vec2, Vec2, f32)> {
    match shape {
        Shape::Rect { at, size } => {
            let half = if size.x >= size.y { size.with_y(0.0) } else { size.with_x(0.0) } / 2.0;
            vec![(*at - half, *at + half, size.min_element())]
        }
        Shape::Path { points, width } => {
            points.windows(2).filter(|pair| pair[0] != pair[1]).map(|pair| (pair[0], pair[1], *width)).collect()
        }
        Shape::Circle { .. } | Shape::Polygon { .. } => Vec::new(),
    }
}

pub(super) fn build_decks(battle: &Battle) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for zone in &battle.battlefield().zones {
        let terrain = &battle.catalog.terrain[zone.terrain];
        let wood = Color::srgb_u8(terrain.colour[0], terrain.colour[1], terrain.colour[2]).to_linear();
        for (from, to, width) in spans(&zone.shape).into_iter().filter(|_| terrain.surface == Surface::Deck) {
            let (along, length) = (to - from).normalize_and_length();
            let planks = (length / PLANK).ceil().min(MOST_PLANKS);
            let pitch = length / planks;
            let mut beam = |at: Vec2, [low, high]: [f32; 2], size: Vec2, shade: f32| {
                let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
                let outline =
                    corners.map(|corner| battle.field.heights.lift(at + along.rotate(Vec2::from(corner) * size / 2.0)));
                add_block(&mut vertices, outline, low, high, wood * shade);
            };
            for plank in 0..planks as u32 {
                let middle = from + along * (plank as f32 + 0.5) * pitch;
                beam(
                    middle,
                    [-0.3, 0.06],
                    Vec2::new(pitch * 0.96, width + 0.5),
                    0.85 + 0.3 * Quirks::new(plank.into()).get(0),
                );
                // A rail stands only where it keeps someone from the water.
                for out in [along.perp(), -along.perp()]
                    .into_iter()
                    .filter(|out| !battle.field.open.grid.can_stand(middle + *out * (width / 2.0 + 0.6)))
                {
                    let edge = middle + out * (width / 2.0 + 0.1);
                    beam(edge, [0.85, 1.0], Vec2::new(pitch, 0.16), 0.7);
                    if plank % 3 == 0 {
                        beam(edge, [-1.5, 1.2], Vec2::splat(0.28), 0.55);
                    }
                }
            }
        }
    }
    vertices
}

/// The top and sides of a block that stands on `outline`, from `low` to `high` above it.
pub(super) fn add_block(vertices: &mut Vec<Vertex>, outline: [Vec3; 4], low: f32, high: f32, colour: LinearRgba) {
    let (bottom, top) = (outline.map(|corner| corner + Vec3::Y * low), outline.map(|corner| corner + Vec3::Y * high));
    let sides = (0..4)
        .map(|this| (this, (this + 1) % 4))
        .map(|(this, next)| [bottom[this], bottom[next], top[next], top[this]]);
    for [a, b, c, d] in sides.chain([top]) {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        vertices.extend([a, b, c, a, c, d].map(|position| Vertex::rigid(position, normal, colour.to_vec3())));
    }
}
