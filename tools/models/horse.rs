//! A knight on his horse.

use bevy::math::vec3;

use crate::{
    foot::{heater_shield, polearm},
    man::{LEFT, Man, RIGHT, blow},
    pose::{Pose, curve, wave},
    rig::{Joint, Paint, ROOT, Rig},
};

const COAT: Paint = Paint::new("coat", 0x7a4e2f);
const MANE: Paint = Paint::new("mane", 0x2e231c);

struct Horse {
    body: Joint,
    neck: Joint,
    tail: Joint,
    /// Fore left, fore right, hind left, hind right: the top of each, and its knee.
    legs: [[Joint; 2]; 4],
}

impl Horse {
    fn build(rig: &mut Rig) -> Self {
        let body = rig.joint("body", ROOT, vec3(0.0, 1.15, 0.0));
        let neck = rig.joint("neck", body, vec3(0.0, 1.25, 0.58));
        let tail = rig.joint("tail", body, vec3(0.0, 1.36, -0.85));
        let barrel = [
            (-0.9, 0.06, [0.3, 0.36]),
            (-0.62, 0.02, [0.52, 0.62]),
            (0.55, 0.0, [0.5, 0.64]),
            (0.86, 0.04, [0.3, 0.42]),
        ];
        rig.on(body, COAT).solid(6, &barrel.map(|(z, y, size)| ([0.0, y, z], size)));
        rig.on(body, Paint::TEAM).solid(
            4,
            &[([0.0, -0.36, -0.12], [0.66, 1.2]), ([0.0, 0.14, -0.12], [0.6, 1.1]), ([0.0, 0.36, -0.12], [0.34, 1.0])],
        );
        rig.on(body, Paint::LINEN).tube(4, &[([0.0, -0.44, -0.12], [0.67, 1.21]), ([0.0, -0.36, -0.12], [0.66, 1.2])]);
        rig.on(neck, COAT)
            .solid(4, &[([0.0, -0.08, 0.0], [0.3, 0.5]), ([0.0, 0.62, 0.42], [0.18, 0.26])])
            .solid(4, &[([0.0, 0.68, 0.36], [0.21, 0.27]), ([0.0, 0.33, 0.86], [0.13, 0.15])]);
        for x in [-0.07, 0.07] {
            rig.on(neck, COAT).tube(3, &[([x, 0.72, 0.42], [0.06; 2]), ([x, 0.92, 0.42], [0.0; 2])]);
        }
        rig.on(neck, MANE).solid(4, &[([0.0, 0.14, -0.22], [0.07, 0.16]), ([0.0, 0.74, 0.3], [0.07, 0.16])]);
        rig.on(tail, MANE)
            .tube(4, &[([0.0; 3], [0.07; 2]), ([0.0, -0.28, -0.2], [0.15; 2]), ([0.0, -0.8, -0.26], [0.0; 2])]);
        let legs = [
            ("fore_left", 0.16, 0.58),
            ("fore_right", -0.16, 0.58),
            ("hind_left", 0.16, -0.64),
            ("hind_right", -0.16, -0.64),
        ]
        .map(|(name, x, z)| {
            let top = rig.joint(name, body, vec3(x, 1.02, z));
            let knee = rig.joint(&format!("{name}_knee"), top, vec3(x, 0.52, z));
            rig.on(top, COAT).tube(4, &[([0.0, 0.08, 0.0], [0.18, 0.3]), ([0.0, -0.53, 0.0], [0.11, 0.13])]);
            rig.on(knee, MANE).solid(4, &[([0.0; 3], [0.09, 0.1]), ([0.0, -0.52, 0.01], [0.12, 0.14])]);
            [top, knee]
        });
        Self { body, neck, tail, legs }
    }

    fn canter(&self, pose: &mut Pose, phase: f32) {
        for ([top, knee], lag) in self.legs.into_iter().zip([0.0, 0.14, 0.46, 0.6]) {
            pose.pitch(top, 8.0 + 36.0 * wave(phase + lag));
            pose.pitch(knee, -70.0 * wave(phase + lag + 0.22).max(0.0));
        }
        pose.shift.y = 0.05 * wave(phase + 0.1);
        pose.pitch(self.body, 4.0 * wave(phase + 0.15));
        pose.pitch(self.neck, -16.0 - 7.0 * wave(phase + 0.15));
        pose.pitch(self.tail, -42.0 + 10.0 * wave(phase));
    }
}

fn ride(man: &Man, pose: &mut Pose) {
    for ([hip, knee], out) in man.legs.into_iter().zip([1.0, -1.0]) {
        pose.turn(hip, 42.0, 0.0, 34.0 * out);
        pose.turn(knee, -48.0, 0.0, -22.0 * out);
    }
    man.arm(pose, LEFT, [14.0, 68.0, 0.0], 42.0);
}

pub fn horseman() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig);
    let man = Man::build(&mut rig, horse.body, vec3(0.0, 0.72, 0.0), Paint::STEEL, Paint::MAIL);
    let lance_hand = man.arms[RIGHT][2];
    rig.on(man.head, Paint::STEEL).solid(6, &[([0.0, 0.0, 0.01], [0.3; 2]), ([0.0, 0.32, 0.01], [0.29; 2])]);
    rig.on(man.head, MANE).solid(4, &[([0.0, 0.17, 0.13], [0.2, 0.08]), ([0.0, 0.21, 0.13], [0.2, 0.08])]);
    rig.on(man.head, Paint::TEAM)
        .tube(4, &[([0.0, 0.32, 0.02], [0.04; 2]), ([0.0, 0.48, -0.05], [0.09, 0.2]), ([0.0, 0.5, -0.3], [0.0; 2])]);
    heater_shield(&mut rig, man.arms[LEFT][2]);
    polearm(&mut rig, lance_hand, -0.8, 2.4);
    rig.on(lance_hand, Paint::TEAM).sheet(&[[0.0, 0.0, 2.02], [0.0, 0.0, 1.72], [0.0, 0.5, 1.84]]);

    rig.clip("idle", 3.2, |pose, phase| {
        ride(&man, pose);
        man.breathe(pose, phase);
        man.arm(pose, RIGHT, [4.0, 70.0, 86.0], -8.0);
        pose.turn(horse.neck, -4.0 + 5.0 * wave(phase), 5.0 * wave(phase + 0.4), 0.0);
        pose.turn(horse.tail, 0.0, 0.0, 14.0 * wave(2.0 * phase));
    });
    rig.clip("move", 0.8, |pose, phase| {
        ride(&man, pose);
        horse.canter(pose, phase);
        pose.pitch(man.torso, -12.0 - 4.0 * wave(phase + 0.15));
        man.arm(pose, RIGHT, [4.0, 78.0, 42.0], -4.0);
    });
    rig.clip("attack", 1.3, |pose, phase| {
        let (thrust, rearing) = (blow(phase), (-blow(phase)).max(0.0));
        ride(&man, pose);
        pose.pitch(horse.body, 11.0 * rearing);
        pose.shift = vec3(0.0, 0.12 * rearing, 0.12 * thrust - 0.2);
        for ([top, knee], lift) in horse.legs.into_iter().zip([50.0, 30.0, -8.0, -12.0]) {
            pose.pitch(top, lift * rearing);
            pose.pitch(knee, -1.5 * f32::max(lift, 0.0) * rearing);
        }
        pose.turn(horse.neck, -10.0 * thrust, 10.0, 0.0);
        pose.turn(man.torso, -8.0 - 10.0 * thrust, 10.0 * thrust, 0.0);
        man.arm(pose, RIGHT, [10.0 + 45.0 * thrust, 80.0 - 35.0 * thrust, -4.0 + 8.0 * thrust], -8.0 * thrust);
    });
    rig.clip("die", 1.1, |pose, phase| {
        let buckle = curve(phase, &[(0.0, 0.0), (0.4, 1.0), (1.0, 0.45)]);
        let down = curve(phase, &[(0.2, 0.0), (0.85, 1.0)]);
        ride(&man, pose);
        pose.turn(ROOT, 0.0, 0.0, 88.0 * down);
        pose.shift = vec3(1.0 * down, 0.24 * down - 0.35 * buckle * (1.0 - down), 0.0);
        for ([top, knee], spread) in horse.legs.into_iter().zip([70.0, 35.0, 20.0, 60.0]) {
            pose.pitch(top, spread * buckle);
            pose.pitch(knee, -100.0 * buckle);
        }
        pose.turn(horse.neck, -35.0 * down, 0.0, 8.0 * down);
        pose.pitch(man.torso, 35.0 * down);
        pose.pitch(man.legs[LEFT][0], 40.0);
        man.arm(pose, RIGHT, [40.0 * down, 40.0, 30.0], 0.0);
    });
    rig
}
