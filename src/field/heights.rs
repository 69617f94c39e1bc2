//! The relief, sampled once so that colliders, meshes and soldiers agree on it.

use bevy::math::{UVec2, Vec2, Vec3};

use crate::data::Battlefield;

const FINEST_STEP: f32 = 2.0;
const MOST_STEPS: f32 = 512.0;

pub(crate) struct Heights {
    /// Metres along x and z.
    pub extent: Vec2,
    /// Samples along x and z.
    pub(super) count: UVec2,
    step: Vec2,
    /// Runs along z first, as Rapier wants it.
    pub(super) samples: Vec<f32>,
}

impl Heights {
    pub(super) fn new(battlefield: &Battlefield) -> Self {
        let extent = battlefield.size;
        let steps = (extent / FINEST_STEP).ceil().min(Vec2::splat(MOST_STEPS));
        let (count, step) = (steps.as_uvec2() + 1, extent / steps);
        let points =
            (0..count.x).flat_map(|x| (0..count.y).map(move |z| UVec2::new(x, z).as_vec2() * step - extent / 2.0));
        Self { extent, count, step, samples: points.map(|point| battlefield.height_at(point)).collect() }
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
