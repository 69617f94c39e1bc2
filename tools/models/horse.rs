//! The horse, its gaits and its postures.

use bevy::math::vec3;

use crate::{
    gait::Gait,
    pose::{Pose, curve, wave},
    rig::{Joint, Paint, ROOT, Rig},
};

pub struct Horse {
    pub body: Joint,
    pub neck: Joint,
    pub tail: Joint,
    /// Fore left, fore right, hind left, hind right: the top of each, and its knee.
    pub legs: [[Joint; 2]; 4],
}

impl Horse {
    /// The colours are sRGB.
    pub fn build(rig: &mut Rig, coat: u32, mane: u32) -> Self {
        let coat = Paint::new("coat", coat);
        let mane = Paint::new("mane", mane);
        let Self { body, neck, tail, legs } = Self::bare(rig);
        let barrel = [
            (-0.9, 0.06, [0.3, 0.36]),
            (-0.62, 0.02, [0.52, 0.62]),
            (0.55, 0.0, [0.5, 0.64]),
            (0.86, 0.04, [0.3, 0.42]),
        ];
        rig.on(body, coat).solid(6, &barrel.map(|(z, y, size)| ([0.0, y, z], size)));
        rig.on(neck, coat)
            .solid(4, &[([0.0, -0.08, 0.0], [0.3, 0.5]), ([0.0, 0.62, 0.42], [0.18, 0.26])])
            .solid(4, &[([0.0, 0.68, 0.36], [0.21, 0.27]), ([0.0, 0.33, 0.86], [0.13, 0.15])]);
        for x in [-0.07, 0.07] {
            rig.on(neck, coat).tube(3, &[([x, 0.72, 0.42], [0.06; 2]), ([x, 0.92, 0.42], [0.0; 2])]);
        }
        rig.on(neck, mane).solid(4, &[([0.0, 0.14, -0.22], [0.07, 0.16]), ([0.0, 0.74, 0.3], [0.07, 0.16])]);
        rig.on(tail, mane)
            .tube(4, &[([0.0; 3], [0.07; 2]), ([0.0, -0.28, -0.2], [0.15; 2]), ([0.0, -0.8, -0.26], [0.0; 2])]);
        for [top, knee] in legs {
            rig.on(top, coat).tube(4, &[([0.0, 0.08, 0.0], [0.18, 0.3]), ([0.0, -0.53, 0.0], [0.11, 0.13])]);
            rig.on(knee, mane).solid(4, &[([0.0; 3], [0.09, 0.1]), ([0.0, -0.52, 0.01], [0.12, 0.14])]);
        }
        Self { body, neck, tail, legs }
    }

    /// The joints, with nothing drawn on them. Other beasts have them too.
    pub fn bare(rig: &mut Rig) -> Self {
        let body = rig.joint("body", ROOT, vec3(0.0, 1.15, 0.0));
        let neck = rig.joint("neck", body, vec3(0.0, 1.25, 0.58));
        let tail = rig.joint("tail", body, vec3(0.0, 1.36, -0.85));
        let legs = [
            ("fore_left", 0.16, 0.58),
            ("fore_right", -0.16, 0.58),
            ("hind_left", 0.16, -0.64),
            ("hind_right", -0.16, -0.64),
        ]
        .map(|(name, x, z)| {
            let top = rig.joint(name, body, vec3(x, 1.02, z));
            let knee = rig.joint(&format!("{name}_knee"), top, vec3(x, 0.52, z));
            [top, knee]
        });
        Self { body, neck, tail, legs }
    }

    pub fn caparison(&self, rig: &mut Rig, hem: Paint) {
        rig.on(self.body, Paint::TEAM).solid(
            4,
            &[([0.0, -0.36, -0.12], [0.66, 1.2]), ([0.0, 0.14, -0.12], [0.6, 1.1]), ([0.0, 0.39, -0.12], [0.34, 1.0])],
        );
        rig.on(self.body, hem).tube(4, &[([0.0, -0.44, -0.12], [0.67, 1.21]), ([0.0, -0.36, -0.12], [0.66, 1.2])]);
    }

    pub fn saddle_cloth(&self, rig: &mut Rig) {
        let cloth = [(-0.1, [0.58, 0.72]), (0.2, [0.56, 0.72]), (0.39, [0.2, 0.7])];
        rig.on(self.body, Paint::TEAM).solid(4, &cloth.map(|(y, size)| ([0.0, y, -0.08], size)));
    }

    pub fn stand(&self, pose: &mut Pose, phase: f32) {
        pose.turn(self.neck, -4.0 + 5.0 * wave(phase), 5.0 * wave(phase + 0.4), 0.0);
        pose.turn(self.tail, 0.0, 0.0, 14.0 * wave(2.0 * phase));
    }

    pub fn graze(&self, pose: &mut Pose, phase: f32) {
        self.stand(pose, phase);
        pose.turn(self.neck, -84.0 + 3.0 * wave(2.0 * phase), 6.0 * wave(phase), 0.0);
        pose.shift(self.neck, 0.0, -0.14, 0.12);
        pose.pitch(self.legs[0][0], 10.0);
    }

    fn step(&self, pose: &mut Pose, gait: &Gait, phases: [f32; 4]) {
        for (leg, phase) in self.legs.into_iter().zip(phases) {
            pose.plant(leg, [0.5, 0.52], pose.pivot(leg[0]).with_y(0.04) + gait.foot(phase));
        }
    }

    /// Diagonal pairs of legs move together.
    pub fn trot(&self, pose: &mut Pose, phase: f32) {
        pose.shift(ROOT, 0.0, 0.025 * wave(2.0 * phase + 0.45) - 0.085, 0.0);
        self.step(pose, &Gait { stride: 2.8, stance: 0.31, lift: 0.32 }, [0.0, 0.5, 0.5, 0.0].map(|lag| phase + lag));
        pose.pitch(self.neck, -5.0 - 3.0 * wave(2.0 * phase));
        pose.pitch(self.tail, -20.0 + 6.0 * wave(2.0 * phase));
    }

    pub fn gallop(&self, pose: &mut Pose, phase: f32) {
        pose.shift(ROOT, 0.0, 0.035 * wave(phase + 0.3) - 0.13, 0.0);
        pose.pitch(self.body, -4.5 * wave(phase));
        self.step(
            pose,
            &Gait { stride: 5.2, stance: 0.19, lift: 0.42 },
            [0.0, 0.12, 0.46, 0.58].map(|lag| phase + lag),
        );
        pose.pitch(self.neck, -24.0 - 9.0 * wave(phase + 0.15));
        pose.pitch(self.tail, -66.0 + 10.0 * wave(phase));
    }

    /// It rises on its hind legs: a little at a `height` of 1, and fully at about 2.5.
    pub fn rear(&self, pose: &mut Pose, height: f32, forward: f32) {
        pose.pitch(self.body, 11.0 * height);
        pose.shift(ROOT, 0.0, 0.11 * height, forward);
        for ([top, knee], lift) in self.legs.into_iter().zip([50.0, 30.0, -8.0, -12.0]) {
            let lift = lift * if lift > 0.0 { height.min(1.2) } else { height };
            pose.pitch(top, lift);
            pose.pitch(knee, -1.5 * lift.max(0.0));
        }
    }

    /// Legs planted wide and head down.
    pub fn brace(&self, pose: &mut Pose, phase: f32) {
        self.stand(pose, phase);
        for ([top, _], splay) in self.legs.into_iter().zip([24.0, 18.0, -18.0, -24.0]) {
            pose.pitch(top, splay);
        }
        pose.shift(ROOT, 0.0, -0.07, 0.0);
        pose.pitch(self.neck, -26.0 + 2.0 * wave(phase));
    }

    /// Upright on folded legs, unlike a dead horse.
    pub fn lie(&self, pose: &mut Pose, phase: f32) {
        for ([top, knee], out) in self.legs.into_iter().zip([1.0, -1.0, 1.0, -1.0]) {
            pose.turn(top, 74.0, 8.0 * out, 0.0);
            pose.pitch(knee, -162.0);
        }
        pose.shift(ROOT, 0.0, -0.8 + 0.01 * wave(phase), 0.0);
        pose.turn(self.neck, -34.0 + 2.0 * wave(phase), 18.0, 0.0);
        pose.pitch(self.tail, -40.0);
    }

    /// Its legs give, and it rolls on its right side. Returns how far down it is, from 0 to 1.
    pub fn fall(&self, pose: &mut Pose, phase: f32) -> f32 {
        let buckle = curve(phase, &[(0.0, 0.0), (0.4, 1.0), (1.0, 0.45)]);
        let down = curve(phase, &[(0.2, 0.0), (0.85, 1.0)]);
        pose.turn(ROOT, 0.0, 0.0, 88.0 * down);
        pose.shift(ROOT, down, 0.24 * down - 0.35 * buckle * (1.0 - down), 0.0);
        for ([top, knee], spread) in self.legs.into_iter().zip([70.0, 35.0, 20.0, 60.0]) {
            pose.pitch(top, spread * buckle);
            pose.pitch(knee, -100.0 * buckle);
        }
        pose.turn(self.neck, -35.0 * down, 0.0, 8.0 * down);
        down
    }
}
