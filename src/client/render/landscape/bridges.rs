//! Planks and rails for the zones whose terrain is a deck.

use bevy::prelude::*;

use super::blocks::{add_block, outline};
use crate::{
    battle::Battle,
    client::{render::models::Vertex, state::rgb},
    crowd::Quirks,
    defs::{Shape, Surface},
};

const PLANK: f32 = 0.7;
/// Bounds the mesh when a whole field is decked.
const MAX_PLANKS: f32 = 400.0;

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

pub(in crate::client::render) fn build_bridges(battle: &Battle) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for zone in &battle.battlefield().zones {
        let terrain = &battle.catalog.terrain[zone.terrain];
        if terrain.surface != Surface::Deck {
            continue;
        }
        let wood = rgb(terrain.colour).to_linear();
        for (from, to, width) in spans(&zone.shape) {
            let (along, length) = (to - from).normalize_and_length();
            let planks = (length / PLANK).ceil().min(MAX_PLANKS);
            let pitch = length / planks;
            let mut beam = |at: Vec2, [low, high]: [f32; 2], size: Vec2, shade: f32| {
                let outline = outline(at, along, size).map(|corner| battle.field.heights.lift(corner));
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
