//! Legs placed from the feet up, so that a foot on the ground stays where it is.

use bevy::math::{Vec3, vec3};

use crate::{
    pose::{Pose, wave},
    rig::Joint,
};

pub struct Gait {
    /// Metres covered in a cycle.
    pub stride: f32,
    /// The share of a cycle for which each foot is down.
    pub stance: f32,
    /// How high a foot is lifted.
    pub lift: f32,
}

impl Gait {
    /// A foot's place, from the ground under its hip. It comes down at a phase of a quarter.
    pub fn foot(&self, phase: f32) -> Vec3 {
        let since = (phase - 0.25).rem_euclid(1.0);
        let reach = self.stride * self.stance / 2.0;
        if since <= self.stance {
            return Vec3::Z * (reach - self.stride * since);
        }
        let swung = (since - self.stance) / (1.0 - self.stance);
        // It trails a little as it leaves the ground, and is already drawing back as it meets it.
        let trail = 0.45 * self.stride * (1.0 - self.stance) * swung * (1.0 - swung) * (1.0 - 2.0 * swung);
        vec3(0.0, self.lift * wave(swung / 2.0), reach * (2.0 * swung * swung * (3.0 - 2.0 * swung) - 1.0) - trail)
    }
}

impl Pose<'_> {
    /// Bends a leg, knee forward, to bring its end as near as it will go to `at`. Pose the body first.
    pub fn plant(&mut self, [hip, knee]: [Joint; 2], [thigh, shin]: [f32; 2], at: Vec3) {
        let start = self.locate(hip).0;
        let span = (at - start).clamp_length_max(thigh + shin - 1e-4);
        let way = span.normalize();
        let length = span.length();
        let along = (thigh * thigh - shin * shin + length * length) / (2.0 * length);
        let ahead = vec3(0.0, way.z, -way.y).normalize() * (thigh * thigh - along * along).max(0.0).sqrt();
        self.point(hip, start + way * along + ahead);
        self.point(knee, start + span);
    }
}
