//! One key of a clip, and the curves that clips are made of.

use std::f32::consts::TAU;

use bevy::math::{Quat, Vec3, ops};

use crate::rig::{Bone, Joint};

/// How a joint differs from its rest.
#[derive(Clone, Copy)]
pub struct Key {
    pub shift: Vec3,
    pub turn: Quat,
    pub shown: bool,
}

pub struct Pose<'a> {
    bones: &'a [Bone],
    pub keys: Vec<Key>,
}

impl<'a> Pose<'a> {
    pub fn rest(bones: &'a [Bone]) -> Self {
        let keys = bones.iter().map(|bone| Key { shift: Vec3::ZERO, turn: Quat::IDENTITY, shown: bone.shown });
        Self { bones, keys: keys.collect() }
    }

    /// By the angles of [`rotation`].
    pub fn turn(&mut self, joint: Joint, pitch: f32, yaw: f32, roll: f32) {
        self.keys[joint.0].turn = rotation(pitch, yaw, roll);
    }

    pub fn pitch(&mut self, joint: Joint, degrees: f32) {
        self.turn(joint, degrees, 0.0, 0.0);
    }

    pub fn shift(&mut self, joint: Joint, x: f32, y: f32, z: f32) {
        self.keys[joint.0].shift = Vec3::new(x, y, z);
    }

    /// What hangs from a hidden joint is hidden too.
    pub fn show(&mut self, joint: Joint, shown: bool) {
        self.keys[joint.0].shown = shown;
    }

    /// Where a joint is and how it is turned, in the model's space.
    pub fn locate(&self, joint: Joint) -> (Vec3, Quat) {
        let (origin, turn) = self.socket(joint);
        let key = self.keys[joint.0];
        (origin + turn * key.shift, turn * key.turn)
    }

    /// Turns a joint in the model's space, so its parents must be posed first.
    pub fn orient(&mut self, joint: Joint, turn: Quat) {
        self.keys[joint.0].turn = (self.socket(joint).1.inverse() * turn).normalize();
    }

    /// The same, and moves it there.
    pub fn place(&mut self, joint: Joint, at: Vec3, turn: Quat) {
        let (origin, parent_turn) = self.socket(joint);
        self.keys[joint.0].shift = parent_turn.inverse() * (at - origin);
        self.orient(joint, turn);
    }

    /// Swings a hanging limb towards a point in the model's space.
    pub fn point(&mut self, joint: Joint, at: Vec3) {
        let (origin, parent_turn) = self.socket(joint);
        let direction = (parent_turn.inverse() * (at - origin)).normalize();
        self.keys[joint.0].turn = Quat::from_rotation_arc(Vec3::NEG_Y, direction);
    }

    /// Where a joint is at rest.
    pub fn pivot(&self, joint: Joint) -> Vec3 {
        self.bones[joint.0].pivot
    }

    /// Where the joint's parent carries it.
    fn socket(&self, joint: Joint) -> (Vec3, Quat) {
        let (origin, turn) =
            self.bones[joint.0].parent.map_or((Vec3::ZERO, Quat::IDENTITY), |parent| self.locate(parent));
        (origin + turn * self.bones[joint.0].offset(self.bones), turn)
    }
}

/// In degrees. Pitch swings a hanging limb forward and a level blade up; yaw turns left.
pub fn rotation(pitch: f32, yaw: f32, roll: f32) -> Quat {
    // `ops` gives the same bits on every machine, so the files do too.
    let about = |axis: Vec3, degrees: f32| {
        let (sin, cos) = ops::sin_cos(degrees.to_radians() / 2.0);
        Quat::from_vec4((axis * sin).extend(cos))
    };
    about(Vec3::Y, yaw) * about(Vec3::X, -pitch) * about(Vec3::Z, roll)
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
