//! The relief, sampled once so that colliders, meshes and soldiers agree on it.

use bevy::math::{Rect, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::data::Battlefield;

const MIN_STEP: f32 = 2.0;
const MAX_STEPS: f32 = 512.0;

pub(crate) struct Heights {
    /// Metres along x and z.
    pub extent: Vec2,
    /// Samples along x and z.
    pub(super) count: UVec2,
    step: Vec2,
    /// Runs along z first, as Rapier wants it.
    pub(super) samples: Vec<f32>,
    max_height: f32,
    /// No slope is steeper.
    max_slope: f32,
}

impl Heights {
    pub(super) fn new(battlefield: &Battlefield) -> Self {
        let extent = battlefield.size;
        let steps = (extent / MIN_STEP).ceil().min(Vec2::splat(MAX_STEPS));
        let count = steps.as_uvec2() + 1;
        let step = extent / steps;
        let points =
            (0..count.x).flat_map(|x| (0..count.y).map(move |z| UVec2::new(x, z).as_vec2() * step - extent / 2.0));
        let samples: Vec<f32> = points.map(|point| battlefield.height_at(point)).collect();
        let max_height = samples.iter().copied().fold(f32::MIN, f32::max);
        let heights = Self { extent, count, step, samples, max_height, max_slope: 0.0 };
        Self { max_slope: heights.max_slope_in(Rect::from_center_size(Vec2::ZERO, extent)), ..heights }
    }

    /// No slope in the area is steeper than this.
    pub(super) fn max_slope_in(&self, area: Rect) -> f32 {
        let corner = |point: Vec2| ((point + self.extent / 2.0) / self.step).as_uvec2().min(self.count - 2);
        let first = corner(area.min);
        let last = corner(area.max);
        let sample = |x: u32, z: u32| self.samples[(x * self.count.y + z) as usize];
        let mut rise = Vec2::ZERO;
        for (x, z) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| (x, z))) {
            for side in [0, 1] {
                let along_x = sample(x + 1, z + side) - sample(x, z + side);
                let along_z = sample(x + side, z + 1) - sample(x + side, z);
                rise = rise.max(Vec2::new(along_x, along_z).abs());
            }
        }
        (rise / self.step).length()
    }

    /// The share of the straight line that lies before it meets the ground. Rapier's heightfield is not asked, since a ray
    /// that starts on one of its cell lines, or runs along one, can miss it.
    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        /// In metres. A crest that is thinner than this along the line is grazed.
        const SHORTEST_STEP: f32 = 0.25;
        let height_above = |share: f32| from.lerp(to, share).y - self.at(from.lerp(to, share).xz());
        // The line cannot near the ground faster than this, so its height says how far it is safe to skip.
        let closing = (self.max_slope * from.xz().distance(to.xz()) + from.y - to.y).max(1e-6);
        let least = SHORTEST_STEP / from.distance(to).max(SHORTEST_STEP);
        let mut clear = 0.0;
        let mut share = 0.0_f32;
        loop {
            let height = height_above(share);
            if height <= 0.0 {
                let before = height_above(clear);
                return Some(clear + (share - clear) * before.max(0.0) / (before - height).max(1e-9));
            }
            if share == 1.0 || from.lerp(to, share).y.min(to.y) > self.max_height {
                return None;
            }
            clear = share;
            share = (share + (height / closing).max(least)).min(1.0);
        }
    }

    /// Beyond the field's edge, the height of the edge.
    pub fn at(&self, point: Vec2) -> f32 {
        let place = ((point + self.extent / 2.0) / self.step).clamp(Vec2::ZERO, (self.count - 1).as_vec2());
        let corner = place.as_uvec2().min(self.count - 2);
        let share = place - corner.as_vec2();
        let along_z = |x: u32| {
            let index = (x * self.count.y + corner.y) as usize;
            self.samples[index] * (1.0 - share.y) + self.samples[index + 1] * share.y
        };
        along_z(corner.x) * (1.0 - share.x) + along_z(corner.x + 1) * share.x
    }

    /// The one place where the battle's `(x, z)` becomes a point in space.
    pub fn lift(&self, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.at(point), point.y)
    }

    /// Metres of rise for each metre along x and along z.
    pub fn slope(&self, point: Vec2) -> Vec2 {
        let rise = |axis: Vec2| self.at(point + axis / 2.0) - self.at(point - axis / 2.0);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y))
    }
}
