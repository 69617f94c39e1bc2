//! One key of a clip, and the curves that clips are made of.

use std::f32::consts::TAU;

use bevy::math::{Quat, Vec3, ops};

use crate::rig::Joint;

pub struct Pose {
    pub turns: Vec<Quat>,
    /// Of the root.
    pub shift: Vec3,
}

impl Pose {
    pub fn rest(joints: usize) -> Self {
        Self { turns: vec![Quat::IDENTITY; joints], shift: Vec3::ZERO }
    }

    /// In degrees. Pitch swings a hanging limb forward and a level blade up; yaw turns left.
    pub fn turn(&mut self, joint: Joint, pitch: f32, yaw: f32, roll: f32) {
        // `ops` gives the same bits on every machine, so the files do too.
        let about = |axis: Vec3, degrees: f32| {
            let (sin, cos) = ops::sin_cos(degrees.to_radians() / 2.0);
            Quat::from_vec4((axis * sin).extend(cos))
        };
        self.turns[joint.0] = about(Vec3::Y, yaw) * about(Vec3::X, -pitch) * about(Vec3::Z, roll);
    }

    pub fn pitch(&mut self, joint: Joint, degrees: f32) {
        self.turn(joint, degrees, 0.0, 0.0);
    }
}

/// A sine with a period of one phase.
pub fn wave(phase: f32) -> f32 {
    ops::sin(phase * TAU)
}

/// Eases from each `(phase, value)` to the next.
pub fn curve(phase: f32, keys: &[(f32, f32)]) -> f32 {
    let Some(pair) = keys.windows(2).find(|pair| phase <= pair[1].0) else { return keys[keys.len() - 1].1 };
    let share = ((phase - pair[0].0) / (pair[1].0 - pair[0].0)).max(0.0);
    pair[0].1 + (pair[1].1 - pair[0].1) * share * share * (3.0 - 2.0 * share)
}
