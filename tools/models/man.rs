//! The body that every soldier shares, and how it stands, walks and falls.

use bevy::math::{Vec3, vec3};

use crate::{
    pose::{Pose, curve, wave},
    rig::{Joint, Paint, ROOT, Rig},
};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// What is held is drawn on a hand as if the arm hung down, with a blade pointing ahead.
#[derive(Clone, Copy)]
pub struct Man {
    pub torso: Joint,
    pub head: Joint,
    /// Shoulder, elbow and hand.
    pub arms: [[Joint; 3]; 2],
    /// Hip and knee.
    pub legs: [[Joint; 2]; 2],
}

impl Man {
    /// `feet` is where he would stand.
    pub fn build(rig: &mut Rig, parent: Joint, feet: Vec3, sleeves: Paint, hose: Paint) -> Self {
        let torso = rig.joint("torso", parent, feet + vec3(0.0, 0.92, 0.0));
        let head = rig.joint("head", torso, feet + vec3(0.0, 1.47, 0.0));
        rig.on(torso, Paint::TEAM).solid(
            4,
            &[([0.0, -0.24, 0.0], [0.46, 0.32]), ([0.0, 0.1, 0.0], [0.36, 0.24]), ([0.0, 0.55, 0.0], [0.48, 0.27])],
        );
        rig.on(torso, Paint::LEATHER).tube(4, &[([0.0, 0.06, 0.0], [0.39, 0.27]), ([0.0, 0.14, 0.0], [0.39, 0.27])]);
        rig.on(head, Paint::SKIN).tube(4, &[([0.0, 0.0, 0.01], [0.19, 0.2]), ([0.0, 0.22, 0.01], [0.23, 0.23])]);

        let sides = [("left", 1.0), ("right", -1.0)];
        let arms = sides.map(|(side, out)| {
            let shoulder = rig.joint(&format!("{side}_shoulder"), torso, feet + vec3(0.29 * out, 1.39, 0.0));
            let elbow = rig.joint(&format!("{side}_elbow"), shoulder, feet + vec3(0.29 * out, 1.12, 0.0));
            let hand = rig.joint(&format!("{side}_hand"), elbow, feet + vec3(0.29 * out, 0.85, 0.0));
            rig.on(shoulder, sleeves).solid(4, &[([0.0, 0.08, 0.0], [0.16, 0.18]), ([0.0, -0.3, 0.0], [0.12, 0.13])]);
            rig.on(elbow, Paint::SKIN).solid(4, &[([0.0, 0.0, 0.0], [0.1, 0.11]), ([0.0, -0.32, 0.0], [0.09, 0.1])]);
            [shoulder, elbow, hand]
        });
        let legs = sides.map(|(side, out)| {
            let hip = rig.joint(&format!("{side}_hip"), parent, feet + vec3(0.11 * out, 0.88, 0.0));
            let knee = rig.joint(&format!("{side}_knee"), hip, feet + vec3(0.11 * out, 0.46, 0.0));
            rig.on(hip, hose).tube(4, &[([0.0, 0.0, 0.0], [0.18, 0.19]), ([0.0, -0.46, 0.0], [0.14, 0.15])]);
            rig.on(knee, Paint::LEATHER).solid(
                4,
                &[
                    ([0.0, 0.02, 0.0], [0.15, 0.16]),
                    ([0.0, -0.34, 0.0], [0.12, 0.13]),
                    ([0.0, -0.46, 0.05], [0.14, 0.27]),
                ],
            );
            [hip, knee]
        });
        Self { torso, head, arms, legs }
    }

    /// `tilt` is the angle of what the hand holds, measured from the torso's level.
    pub fn arm(&self, pose: &mut Pose, side: usize, [raise, bend, tilt]: [f32; 3], yaw: f32) {
        let [shoulder, elbow, hand] = self.arms[side];
        pose.turn(shoulder, raise, yaw, 0.0);
        pose.pitch(elbow, bend);
        pose.pitch(hand, tilt - raise - bend);
    }

    pub fn breathe(&self, pose: &mut Pose, phase: f32) {
        pose.turn(self.torso, 1.2 * wave(phase), 2.0 * wave(phase + 0.3), 0.0);
        pose.turn(self.head, 0.0, 14.0 * wave(phase + 0.1), 0.0);
    }

    pub fn stand(&self, pose: &mut Pose, phase: f32) {
        self.breathe(pose, phase);
        pose.turn(self.legs[LEFT][0], 4.0, 0.0, 4.0);
        pose.turn(self.legs[RIGHT][0], -4.0, 0.0, -4.0);
    }

    pub fn walk(&self, pose: &mut Pose, phase: f32) {
        for ([hip, knee], phase) in self.legs.into_iter().zip([phase, phase + 0.5]) {
            pose.pitch(hip, 6.0 + 29.0 * wave(phase));
            pose.pitch(knee, -6.0 - 48.0 * wave(phase + 0.3).max(0.0));
        }
        pose.shift.y = -0.035 + 0.035 * wave(2.0 * phase + 0.25);
        pose.turn(self.torso, -6.0, 5.0 * wave(phase), 0.0);
    }

    /// Left foot forward, and `lunge` of the way into a blow.
    pub fn fight(&self, pose: &mut Pose, lunge: f32) {
        let ([left_hip, left_knee], [right_hip, right_knee]) = (self.legs[LEFT], self.legs[RIGHT]);
        pose.pitch(left_hip, 30.0 + 4.0 * lunge);
        pose.pitch(left_knee, -26.0 - 18.0 * lunge);
        pose.pitch(right_hip, -12.0 - 14.0 * lunge);
        pose.pitch(right_knee, -16.0 + 8.0 * lunge);
        pose.shift = vec3(0.0, -0.07 - 0.04 * lunge, 0.2 * lunge);
        pose.turn(self.torso, -7.0 - 10.0 * lunge, -14.0 + 30.0 * lunge, 0.0);
        pose.turn(self.head, 7.0, 14.0 - 30.0 * lunge, 0.0);
    }

    /// His knees give, and he falls on his back. `tilts` lay what he holds flat.
    pub fn fall(&self, pose: &mut Pose, phase: f32, tilts: [f32; 2]) {
        let buckle = curve(phase, &[(0.0, 0.0), (0.4, 1.0), (0.85, 0.12)]);
        let down = curve(phase, &[(0.15, 0.0), (0.8, 1.0), (0.9, 0.96), (1.0, 1.0)]);
        pose.pitch(ROOT, 89.0 * down);
        pose.shift = vec3(0.0, 0.13 * down - 0.2 * buckle * (1.0 - down), 0.45 * down);
        pose.turn(self.head, 0.0, 50.0 * down, 0.0);
        for (side, out) in [(LEFT, 1.0), (RIGHT, -1.0)] {
            let ([hip, knee], [shoulder, elbow, hand]) = (self.legs[side], self.arms[side]);
            pose.turn(hip, 45.0 * buckle, 0.0, 14.0 * out * down);
            pose.pitch(knee, -85.0 * buckle);
            pose.turn(shoulder, 50.0 * buckle, 0.0, (45.0 + 20.0 * out) * out * down);
            pose.pitch(elbow, 10.0);
            pose.pitch(hand, tilts[side] - 16.0);
        }
    }
}

/// From −1, drawn back, to 1 at the moment of the blow.
pub fn blow(phase: f32) -> f32 {
    curve(phase, &[(0.0, 0.0), (0.32, -1.0), (0.48, 1.0), (0.58, 0.9), (1.0, 0.0)])
}
