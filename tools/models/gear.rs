//! Weapons, shields and helmets that several soldiers share.
//!
//! What is held is drawn on a hand as if the arm hung down, with a blade pointing ahead.

use bevy::math::{Quat, Vec3};

use crate::{
    pose::rotation,
    rig::{Joint, Paint, Rig},
};

/// The shape of what a hand holds, which decides how it is put down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeldItem {
    Nothing,
    Shield,
    Bow,
    Crossbow,
    Blade,
    Pole,
}

impl HeldItem {
    /// Flat on the ground. What has a point has it `yaw` degrees from ahead.
    pub fn lying(self, yaw: f32) -> Quat {
        match self {
            Self::Shield => rotation(90.0, 0.0, 0.0),
            Self::Bow => rotation(0.0, 90.0, 90.0),
            Self::Nothing | Self::Crossbow => rotation(0.0, yaw, 0.0),
            Self::Blade | Self::Pole => rotation(0.0, yaw, 90.0),
        }
    }
}

/// A flat-topped shield that comes to a point, with a pale stripe.
pub fn heater_shield(rig: &mut Rig, hand: Joint) {
    let board =
        [([0.0, -0.48, 0.08], [0.04, 0.05]), ([0.0, -0.14, 0.08], [0.46, 0.05]), ([0.0, 0.32, 0.08], [0.52, 0.05])];
    rig.on(hand, Paint::TEAM).solid(4, &board);
    let stripe = [[-0.05, -0.4, 0.11], [0.05, -0.4, 0.11], [0.05, 0.32, 0.11], [-0.05, 0.32, 0.11]];
    rig.on(hand, Paint::LINEN).face(&stripe.map(Vec3::from));
}

/// A shaft from `butt` to `point` metres ahead of the hand, with a steel head.
pub fn polearm(rig: &mut Rig, hand: Joint, butt: f32, point: f32) {
    rig.on(hand, Paint::WOOD).tube(3, &[([0.0, 0.0, butt], [0.035; 2]), ([0.0, 0.0, point - 0.3], [0.035; 2])]);
    let head = [
        ([0.0, 0.0, point - 0.34], [0.03; 2]),
        ([0.0, 0.0, point - 0.24], [0.08, 0.05]),
        ([0.0, 0.0, point], [0.0; 2]),
    ];
    rig.on(hand, Paint::STEEL).tube(4, &head);
}

pub fn round_shield(rig: &mut Rig, hand: Joint, width: f32) {
    rig.on(hand, Paint::TEAM).solid(8, &[([0.0, 0.0, 0.06], [width; 2]), ([0.0, 0.0, 0.1], [width - 0.04; 2])]);
    rig.on(hand, Paint::STEEL).tube(5, &[([0.0, 0.0, 0.1], [0.17; 2]), ([0.0, 0.0, 0.19], [0.0; 2])]);
}

pub fn sword(rig: &mut Rig, hand: Joint, blade: Paint, guard: Paint) {
    rig.on(hand, blade)
        .tube(4, &[([0.0, 0.0, 0.08], [0.03, 0.09]), ([0.0, 0.0, 0.8], [0.025, 0.08]), ([0.0, 0.0, 0.95], [0.0; 2])]);
    rig.on(hand, guard).beam([0.0, -0.13, 0.08], [0.0, 0.13, 0.08], 0.04);
}

pub fn knife(rig: &mut Rig, hand: Joint) {
    rig.on(hand, Paint::STEEL).spike([0.0, 0.0, 0.04], [0.0, 0.0, 0.24], 0.04);
}

pub fn hand_axe(rig: &mut Rig, hand: Joint) {
    rig.on(hand, Paint::WOOD).rod([0.0, 0.0, -0.1], [0.0, 0.0, 0.6], 0.04);
    rig.on(hand, Paint::STEEL).solid(4, &[([0.0, 0.06, 0.52], [0.07, 0.09]), ([0.0, -0.22, 0.52], [0.015, 0.28])]);
}

/// `reach` is from the grip to each tip.
pub fn bow(rig: &mut Rig, hand: Joint, reach: f32) {
    let stave =
        [(-1.0, -0.24, 0.025), (-0.57, -0.05, 0.04), (0.0, 0.02, 0.05), (0.57, -0.05, 0.04), (1.0, -0.24, 0.025)];
    rig.on(hand, Paint::WOOD).tube(3, &stave.map(|(y, z, thick)| ([0.0, y * reach, z], [thick; 2])));
    rig.on(hand, Paint::LINEN).rod([0.0, -reach, -0.24], [0.0, reach, -0.24], 0.01);
}

pub fn quiver(rig: &mut Rig, torso: Joint) {
    rig.on(torso, Paint::LEATHER).solid(4, &[([0.1, 0.0, -0.2], [0.11; 2]), ([-0.1, 0.56, -0.21], [0.13; 2])]);
    rig.on(torso, Paint::LINEN).solid(3, &[([-0.1, 0.56, -0.21], [0.06; 2]), ([-0.17, 0.76, -0.21], [0.13; 2])]);
}

pub fn pointed_helmet(rig: &mut Rig, head: Joint, paint: Paint) {
    rig.on(head, paint).solid(
        6,
        &[([0.0, 0.15, 0.01], [0.31, 0.32]), ([0.0, 0.27, 0.01], [0.28, 0.29]), ([0.0, 0.42, 0.0], [0.0; 2])],
    );
}

pub fn kettle_hat(rig: &mut Rig, head: Joint) {
    rig.on(head, Paint::STEEL)
        .solid(6, &[([0.0, 0.18, 0.01], [0.44; 2]), ([0.0, 0.24, 0.01], [0.3; 2]), ([0.0, 0.36, 0.01], [0.14; 2])]);
}

pub fn cap(rig: &mut Rig, head: Joint, paint: Paint) {
    rig.on(head, paint).solid(6, &[([0.0, 0.16, 0.01], [0.31; 2]), ([0.0, 0.32, 0.01], [0.2; 2])]);
}

pub fn beard(rig: &mut Rig, head: Joint, paint: Paint, length: f32) {
    rig.on(head, paint).solid(4, &[([0.0, 0.08, 0.1], [0.21, 0.1]), ([0.0, -length, 0.19], [0.0; 2])]);
}

/// From the shoulders to `length` metres below them.
pub fn cloak(rig: &mut Rig, torso: Joint, paint: Paint, length: f32) {
    rig.on(torso, paint).solid(
        4,
        &[([0.0, 0.58, -0.12], [0.56, 0.1]), ([0.0, 0.58 - length, -0.14 - 0.2 * length], [0.56 + 0.2 * length, 0.04])],
    );
}
