//! Value noise, cheap enough for every texel of the ground.

use std::sync::LazyLock;

use bevy::prelude::*;

use crate::crowd::Quirks;

/// The noise repeats after so many features.
const PERIOD: i32 = 256;

static VALUES: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..PERIOD * PERIOD).map(|cell| Quirks::new(cell as u64).get(0) * 2.0 - 1.0).collect());

/// `floor` would be a call on a processor of the baseline.
#[inline(always)]
pub(super) fn round_down(number: f32) -> i32 {
    number as i32 - i32::from(number < 0.0)
}

/// Smooth, from −1 to 1, with features a unit apart.
#[inline]
pub(in crate::client::render) fn noise(at: Vec2) -> f32 {
    tiled_noise(at, PERIOD)
}

/// `period` must be a power of two.
#[inline(always)]
pub(super) fn tiled_noise(at: Vec2, period: i32) -> f32 {
    let x = round_down(at.x);
    let z = round_down(at.y);
    let ease = |share: f32| share * share * (3.0 - 2.0 * share);
    let across = ease(at.x - x as f32);
    let values = &**VALUES;
    let row = |z: i32| {
        let start = (z & (period - 1)) * PERIOD;
        let left = values[(start + (x & (period - 1))) as usize];
        left + (values[(start + ((x + 1) & (period - 1))) as usize] - left) * across
    };
    let near = row(z);
    near + (row(z + 1) - near) * ease(at.y - z as f32)
}

/// A number from 0 to 1 for each cell of a grid.
#[inline]
pub(in crate::client::render) fn cell_value(x: i32, z: i32) -> f32 {
    VALUES[((z & (PERIOD - 1)) * PERIOD + (x & (PERIOD - 1))) as usize] / 2.0 + 0.5
}

/// 0 at `from`, 1 at `to`, and no more or less beyond them.
#[inline]
pub(in crate::client::render) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
