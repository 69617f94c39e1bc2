//! The banner, and the marks drawn on the ground.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops, vec3};

use crate::{
    pose::wave,
    rig::{Paint, ROOT, Rig, Triangle},
};

pub fn banner() -> Rig {
    const TOP: f32 = 5.6;
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::WOOD).tube(4, &[([0.0; 3], [0.07; 2]), ([0.0, TOP + 0.1, 0.0], [0.06; 2])]);
    rig.on(ROOT, Paint::GOLD).tube(
        4,
        &[([0.0, TOP + 0.05, 0.0], [0.0; 2]), ([0.0, TOP + 0.18, 0.0], [0.17; 2]), ([0.0, TOP + 0.45, 0.0], [0.0; 2])],
    );
    let mut joints = vec![ROOT];
    for index in 0..4 {
        joints.push(rig.joint(&format!("cloth_{index}"), joints[index], vec3(0.0, TOP, -0.55 * index as f32)));
    }
    // Three bands run from the pole, and the outer two make a swallow's tail.
    for (paint, top, bottom, fly) in [
        (Paint::TEAM, 0.0, 0.55, [0.45, 0.0]),
        (Paint::LINEN, 0.55, 0.8, [0.0, 0.0]),
        (Paint::TEAM, 0.8, 1.35, [0.0, 0.45]),
    ] {
        for index in 0..4 {
            let corner = |column: usize, drop: f32, tail: f32| {
                (vec3(0.0, TOP - drop, -0.55 * column as f32 - if column == 4 { tail } else { 0.0 }), joints[column])
            };
            let [a, b, c, d] = [
                corner(index, top, 0.0),
                corner(index, bottom, 0.0),
                corner(index + 1, bottom, fly[1]),
                corner(index + 1, top, fly[0]),
            ];
            rig.triangles
                .extend([[a, b, c], [a, c, d], [c, b, a], [d, c, a]].map(|corners| Triangle { paint, corners }));
        }
    }
    rig.clip("idle", 1.8, |pose, phase| {
        for (index, joint) in joints.iter().enumerate().skip(1) {
            pose.turn(*joint, 0.0, (4.0 + 6.0 * index as f32) * wave(phase - 0.22 * index as f32), 0.0);
        }
    });
    rig
}

/// One metre in radius.
pub fn ring() -> Rig {
    const SIDES: usize = 10;
    let mut rig = Rig::new();
    let spoke = |index: usize| {
        let (sin, cos) = ops::sin_cos(index as f32 * TAU / SIDES as f32);
        vec3(sin, 0.0, cos)
    };
    for (this, next) in (0..SIDES).map(|index| (spoke(index), spoke(index + 1))) {
        rig.on(ROOT, Paint::TEAM).face(&[this * 0.74, this, next, next * 0.74]);
    }
    rig
}

pub fn chevron() -> Rig {
    let mut rig = Rig::new();
    let (tip, notch) = (Vec3::Z * 0.5, Vec3::ZERO);
    rig.on(ROOT, Paint::TEAM).face(&[tip, vec3(0.55, 0.0, -0.4), notch]).face(&[tip, notch, vec3(-0.55, 0.0, -0.4)]);
    rig
}
