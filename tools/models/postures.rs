//! How a man stands, moves, rests and falls.

use bevy::math::{Vec3, vec3};

use crate::{
    gait::Gait,
    gear::HeldItem,
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{Pose, curve, rotation, wave},
};

impl Man {
    pub fn breathe(&self, pose: &mut Pose, phase: f32) {
        pose.turn(self.torso, 1.2 * wave(phase), 2.0 * wave(phase + 0.3), 0.0);
        pose.turn(self.head, 0.0, 14.0 * wave(phase + 0.1), 0.0);
    }

    pub fn stand(&self, pose: &mut Pose, phase: f32) {
        self.breathe(pose, phase);
        pose.turn(self.legs[LEFT][0], 4.0, 0.0, 4.0);
        pose.turn(self.legs[RIGHT][0], -4.0, 0.0, -4.0);
    }

    fn step(&self, pose: &mut Pose, gait: &Gait, phase: f32) {
        for (side, phase) in [(LEFT, phase), (RIGHT, phase + 0.5)] {
            let foot = gait.foot(phase);
            pose.plant(self.legs[side], [0.42, 0.4], pose.pivot(self.ankles[side]) + foot);
            pose.orient(self.ankles[side], rotation(130.0 * foot.y * (foot.z - 0.3).min(0.0), 0.0, 0.0));
        }
    }

    pub fn walk(&self, pose: &mut Pose, phase: f32) {
        pose.shift(self.root, 0.0, -0.062 + 0.045 * wave(2.0 * phase + 0.24), 0.0);
        self.step(pose, &Gait { stride: 1.45, stance: 0.52, lift: 0.13 }, phase);
        pose.turn(self.torso, -6.0, 5.0 * wave(phase), 0.0);
    }

    /// Left foot forward, and `lunge` of the way into a blow.
    pub fn fight(&self, pose: &mut Pose, lunge: f32) {
        let [left_hip, left_knee] = self.legs[LEFT];
        let [right_hip, right_knee] = self.legs[RIGHT];
        pose.pitch(left_hip, 30.0 + 4.0 * lunge);
        pose.pitch(left_knee, -26.0 - 18.0 * lunge);
        pose.pitch(right_hip, -12.0 - 14.0 * lunge);
        pose.pitch(right_knee, -16.0 + 8.0 * lunge);
        pose.shift(self.root, 0.0, -0.07 - 0.04 * lunge, 0.2 * lunge);
        pose.turn(self.torso, -7.0 - 10.0 * lunge, -14.0 + 30.0 * lunge, 0.0);
        pose.turn(self.head, 7.0, 14.0 - 30.0 * lunge, 0.0);
    }

    /// Knocked back from his fighting stance, and recovering it.
    pub fn flinch(&self, pose: &mut Pose, phase: f32) {
        let reel = curve(phase, &[(0.0, 0.5), (0.25, 1.0), (1.0, 0.0)]);
        self.fight(pose, 0.0);
        pose.keys[self.root.0].shift += Vec3::new(0.0, -0.03, -0.14) * reel;
        pose.turn(self.torso, -7.0 + 30.0 * reel, -14.0 - 16.0 * reel, 6.0 * reel);
        pose.turn(self.head, 7.0 + 14.0 * reel, 14.0, 0.0);
    }

    /// He shakes his weapon at the sky.
    pub fn cheer(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        self.invoke(pose, phase, held);
        self.arm(pose, RIGHT, [128.0 + 34.0 * wave(phase), 46.0 - 38.0 * wave(phase), 84.0], -10.0);
    }

    pub fn run(&self, pose: &mut Pose, phase: f32) {
        pose.shift(self.root, 0.0, -0.095 + 0.03 * wave(2.0 * phase - 0.05), 0.0);
        self.step(pose, &Gait { stride: 2.6, stance: 0.29, lift: 0.34 }, phase);
        pose.turn(self.torso, -18.0, 9.0 * wave(phase), 0.0);
        pose.pitch(self.head, 13.0);
    }

    /// On his right knee, with his left shoulder forward.
    pub fn kneel(&self, pose: &mut Pose, phase: f32) {
        let [left_hip, left_knee] = self.legs[LEFT];
        let [right_hip, right_knee] = self.legs[RIGHT];
        pose.turn(left_hip, 84.0, 8.0, 0.0);
        pose.pitch(left_knee, -76.0);
        pose.turn(right_hip, -18.0, 0.0, -8.0);
        pose.pitch(right_knee, -80.0);
        pose.shift(self.root, 0.0, -0.38, 0.0);
        pose.turn(self.torso, -14.0 + wave(phase), -20.0, 0.0);
        pose.turn(self.head, 12.0, 20.0, 0.0);
    }

    /// Squatting and bent double, with what he holds kept flat.
    pub fn crouch(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        pose.shift(self.root, 0.0, -0.56, -0.2);
        pose.pitch(self.torso, -62.0 + 1.5 * wave(phase));
        pose.turn(self.head, 46.0, 22.0 * wave(phase + 0.1), 0.0);
        for (side, out) in SIDES {
            let [hip, knee] = self.legs[side];
            pose.turn(hip, 94.0, 22.0 * out, 0.0);
            pose.pitch(knee, -138.0);
            self.hold(pose, side, [0.36 * out, -0.18, 0.62], held[side].lying(0.0));
        }
    }

    /// On the ground with his knees up. A pole stays upright, and the rest is put down.
    pub fn sit(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        self.breathe(pose, phase);
        pose.shift(self.root, 0.0, -0.74, -0.2);
        for (side, out) in SIDES {
            let [hip, knee] = self.legs[side];
            pose.turn(hip, 116.0 + 10.0 * out, 16.0 * out, 0.0);
            pose.pitch(knee, -62.0 - 18.0 * out);
            self.hold(pose, side, [0.27 * out, 0.26, 0.38], rotation(100.0, 0.0, 0.0));
            if held[side] != HeldItem::Pole {
                self.put_down(pose, side, held[side], 0.52 * out);
            }
        }
    }

    /// Curled on his side, where the dead sprawl on their backs.
    pub fn sleep(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        pose.turn(self.root, 0.0, -90.0, 86.0);
        pose.shift(self.root, 0.0, 0.12 * self.frame.bulk + 0.008 * wave(phase), 0.95);
        pose.pitch(self.torso, -14.0 + wave(phase));
        pose.turn(self.head, -12.0, 0.0, 14.0);
        for (side, out) in SIDES {
            let [hip, knee] = self.legs[side];
            pose.turn(hip, 58.0 + 10.0 * out, 0.0, -6.0 * out);
            pose.pitch(knee, -95.0);
            pose.show(hip, self.blanket.is_none());
            self.hold(pose, side, [-0.4 * self.frame.bulk, -0.08, -0.55 + 0.1 * out], rotation(0.0, 0.0, 0.0));
            self.put_down(pose, side, held[side], 0.5 * out * self.frame.bulk);
        }
        if let Some(blanket) = self.blanket {
            pose.show(blanket, true);
        }
    }

    /// `aside` is metres to the left of his waist.
    fn put_down(&self, pose: &mut Pose, side: usize, held: HeldItem, aside: f32) {
        let waist = pose.locate(self.torso).0;
        pose.place(self.arms[side][2], vec3(waist.x + aside, 0.05, waist.z), held.lying(0.0));
    }

    /// Arms raised, with a blade or pole pointing at the sky.
    pub fn invoke(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        pose.orient(self.torso, rotation(6.0 + 2.0 * wave(phase), 0.0, 0.0));
        pose.pitch(self.head, 16.0);
        for (side, out) in SIDES {
            let [shoulder, elbow, hand] = self.arms[side];
            pose.turn(shoulder, 142.0 + 9.0 * wave(phase), 0.0, 26.0 * out);
            pose.pitch(elbow, 18.0);
            let pitch = if matches!(held[side], HeldItem::Shield | HeldItem::Bow) { 20.0 } else { 84.0 };
            pose.orient(hand, rotation(pitch + 5.0 * wave(phase), 20.0 * out, 0.0));
        }
    }

    /// His knees give, and he falls on his back. What he holds topples from however it was posed.
    pub fn fall(&self, pose: &mut Pose, phase: f32, held: [HeldItem; 2]) {
        let buckle = curve(phase, &[(0.0, 0.0), (0.4, 1.0), (0.85, 0.12)]);
        let down = curve(phase, &[(0.15, 0.0), (0.8, 1.0), (0.9, 0.96), (1.0, 1.0)]);
        let carried = self.arms.map(|[.., hand]| pose.locate(hand).1);
        pose.pitch(self.root, 89.0 * down);
        pose.shift(self.root, 0.0, 0.13 * self.frame.bulk * down - 0.2 * buckle * (1.0 - down), 0.45 * down);
        pose.pitch(self.torso, 0.0);
        pose.turn(self.head, 0.0, 50.0 * down, 0.0);
        for (side, out) in SIDES {
            let [hip, knee] = self.legs[side];
            let [shoulder, elbow, hand] = self.arms[side];
            pose.turn(hip, 45.0 * buckle, 0.0, 14.0 * out * down);
            pose.pitch(knee, -85.0 * buckle);
            pose.turn(shoulder, 50.0 * buckle - 12.0 * down, 0.0, (45.0 + 20.0 * out) * out * down);
            pose.pitch(elbow, 60.0 - 52.0 * down);
            pose.orient(hand, carried[side].lerp(held[side].lying(20.0 * out), down));
        }
    }
}

/// From −1, drawn back, to 1 at the moment of the blow.
pub fn strike_curve(phase: f32) -> f32 {
    curve(phase, &[(0.0, 0.0), (0.32, -1.0), (0.48, 1.0), (0.58, 0.9), (1.0, 0.0)])
}

/// The same in two parts, each from 0 to 1: drawing back, and striking.
pub fn swing(phase: f32) -> (f32, f32) {
    ((-strike_curve(phase)).max(0.0), strike_curve(phase).max(0.0))
}
