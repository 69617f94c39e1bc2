//! The small picture that is repeated over the ground, for what is too fine for its map.

use bevy::prelude::*;

use super::{Texels, noise::tiled_noise};
use crate::crowd::Quirks;

const SIDE: u32 = 256;
const STROKES: u64 = 5200;

/// Red has strokes of grass, green the clods of trampled earth, and blue ripples. Each has a mean of about a half.
pub(in crate::client::render) fn paint_grain() -> Texels {
    let texel = |index: u32| {
        let at = UVec2::new(index % SIDE, index / SIDE).as_vec2() / SIDE as f32;
        let waves = |period: i32, shift: f32| tiled_noise(at * period as f32 + shift, period);
        let grass = 0.1 * waves(16, 0.0) + 0.08 * waves(32, 0.3);
        let clods = 0.28 * waves(16, 5.5) + 0.2 * waves(32, 9.2) + 0.16 * waves(64, 0.0);
        let ripples = 0.34 * waves(8, 2.5) + 0.2 * waves(16, 7.7);
        [grass, clods, ripples, 0.0].map(|value| ((value + 0.5) * 255.0) as u8)
    };
    let mut texels: Vec<_> = (0..SIDE * SIDE).map(texel).collect();
    for dice in (0..STROKES).map(Quirks::new) {
        let root = Vec2::new(dice.get(0), dice.get(1)) * SIDE as f32;
        let way = Vec2::from_angle(dice.get(2) * 40.0);
        for step in 0..4 {
            let at = (root + way * step as f32 + SIDE as f32).as_uvec2() % SIDE;
            texels[(at.y * SIDE + at.x) as usize][0] = (40.0 + 175.0 * dice.get(3)) as u8;
        }
    }
    Texels { size: UVec2::splat(SIDE), texels }
}
