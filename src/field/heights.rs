//! The relief, sampled once so that colliders, meshes and soldiers agree on it.

use bevy::math::{Rect, UVec2, Vec2, Vec3, Vec3Swizzles};

use crate::defs::Battlefield;

const MIN_STEP: f32 = 2.0;
const MAX_STEPS: f32 = 512.0;

#[derive(Clone)]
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
        Self::sample(battlefield.size, |point| battlefield.height_at(point))
    }

    fn sample(extent: Vec2, height_at: impl Fn(Vec2) -> f32) -> Self {
        let steps = (extent / MIN_STEP).ceil().min(Vec2::splat(MAX_STEPS));
        let count = steps.as_uvec2() + 1;
        let step = extent / steps;
        let points =
            (0..count.x).flat_map(|x| (0..count.y).map(move |z| UVec2::new(x, z).as_vec2() * step - extent / 2.0));
        let samples: Vec<f32> = points.map(height_at).collect();
        let max_height = samples.iter().copied().fold(f32::MIN, f32::max);
        let heights = Self { extent, count, step, samples, max_height, max_slope: 0.0 };
        Self { max_slope: heights.max_slope_in(Rect::from_center_size(Vec2::ZERO, extent)), ..heights }
    }

    /// Samples an area again, and returns the part of it in which the ground has moved.
    #[cfg(feature = "client")]
    pub(super) fn resample(&mut self, battlefield: &Battlefield, area: Rect) -> Option<Rect> {
        /// In metres. A picture's levels are finer.
        const UNSEEN: f32 = 0.01;
        let corner = |point: Vec2| ((point + self.extent / 2.0) / self.step).as_uvec2().min(self.count - 1);
        let first = corner(area.min);
        let last = corner(area.max + self.step);
        let mut moved = Rect::EMPTY;
        for (x, z) in (first.x..=last.x).flat_map(|x| (first.y..=last.y).map(move |z| (x, z))) {
            let point = UVec2::new(x, z).as_vec2() * self.step - self.extent / 2.0;
            let height = battlefield.height_at(point);
            if (std::mem::replace(&mut self.samples[(x * self.count.y + z) as usize], height) - height).abs() > UNSEEN {
                moved = moved.union_point(point);
            }
            self.max_height = self.max_height.max(height);
        }
        self.max_slope = self.max_slope.max(self.max_slope_in(area));
        (moved.min.x <= moved.max.x).then(|| moved.inflate(self.step.max_element()))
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

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::field::test_grids::*;

    const EXTENT: Vec2 = Vec2::new(120.0, 75.0);

    fn random_hills(rng: &mut Pcg64Mcg) -> Heights {
        let hill = |_| (random_point(rng, EXTENT), rng.random_range(10.0..40.0), rng.random_range(-6.0..12.0));
        let hills: Vec<(Vec2, f32, f32)> = (0..4).map(hill).collect();
        Heights::sample(EXTENT, |point| {
            hills.iter().map(|(at, radius, height)| height * (1.0 - point.distance(*at) / radius).max(0.0)).sum()
        })
    }

    #[test]
    fn a_plane_keeps_its_heights_and_slope_between_samples() {
        let slope = Vec2::new(0.3, -0.1);
        let heights = Heights::sample(EXTENT, |point| slope.dot(point));
        let mut rng = seeded(0);
        for _ in 0..200 {
            let point = random_point(&mut rng, EXTENT - 1.0);
            assert!((heights.at(point) - slope.dot(point)).abs() < 1e-3, "{point}");
            assert!(heights.slope(point).distance(slope) < 1e-3, "{point}");
        }
        assert_eq!(heights.at(EXTENT * 3.0), heights.at(EXTENT / 2.0));
    }

    #[test]
    fn no_slope_in_an_area_is_steeper_than_its_bound() {
        for seed in 0..30 {
            let mut rng = seeded(seed);
            let heights = random_hills(&mut rng);
            let area = Rect::from_center_size(random_point(&mut rng, EXTENT), Vec2::splat(12.0));
            let bound = heights.max_slope_in(area);
            for _ in 0..50 {
                let point = area.center() + random_point(&mut rng, area.size() - 1.0);
                assert!(heights.slope(point).length() <= bound + 1e-4, "seed {seed}, {point}");
            }
        }
    }

    #[test]
    fn a_line_first_hits_where_small_steps_first_go_underground() {
        let mut hits = 0;
        for seed in 0..100 {
            let mut rng = seeded(seed);
            let heights = random_hills(&mut rng);
            let [from, to] = [(); 2].map(|()| heights.lift(random_point(&mut rng, EXTENT)) + Vec3::Y);
            let height_above = |share: f32| from.lerp(to, share).y - heights.at(from.lerp(to, share).xz());
            let hit = heights.first_hit(from, to);
            // A crest that is only grazed may be missed.
            assert!((0..=500).all(|step| height_above(hit.unwrap_or(1.0) * step as f32 / 500.0) > -0.1), "seed {seed}");
            assert!(hit.is_none_or(|share| height_above(share).abs() < 0.05), "seed {seed}");
            hits += usize::from(hit.is_some());
        }
        assert!((20..80).contains(&hits), "{hits} lines hit");
    }
}
