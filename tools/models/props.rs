//! The banner, and the marks drawn on the ground.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops, vec3};

use crate::{
    pose::wave,
    rig::{Joint, Paint, ROOT, Rig, Triangle},
};

const TOP: f32 = 5.6;
/// The length of each of the cloth's four panels.
const PANEL: f32 = 0.55;

/// A rig that waves in the wind, and the joint that carries each seam of the cloth.
fn waving() -> (Rig, Vec<Joint>) {
    let mut rig = Rig::new();
    let mut joints = vec![ROOT];
    for index in 0..4 {
        joints.push(rig.joint(&format!("cloth_{index}"), joints[index], vec3(0.0, TOP, -PANEL * index as f32)));
    }
    rig.clip("idle", 1.8, |pose, phase| {
        for (index, joint) in joints.iter().enumerate().skip(1) {
            pose.turn(*joint, 0.0, (4.0 + 6.0 * index as f32) * wave(phase - 0.22 * index as f32), 0.0);
        }
    });
    (rig, joints)
}

/// Seen from both sides.
fn sew(rig: &mut Rig, paint: Paint, [a, b, c, d]: [(Vec3, Joint); 4]) {
    rig.triangles.extend([[a, b, c], [a, c, d], [c, b, a], [d, c, a]].map(|corners| Triangle { paint, corners }));
}

/// One chevron, on both faces of a banner. It waves as the cloth does.
pub fn rank() -> Rig {
    let (mut rig, joints) = waving();
    for (paint, lift, margin) in [(Paint::SHADOW, 0.015, 0.035), (Paint::GOLD, 0.03, 0.0)] {
        for (x, (end, joint)) in [-lift, lift].into_iter().flat_map(|x| [(0.08, 1), (1.02, 2)].map(|arm| (x, arm))) {
            let corner = |z: f32, drop: f32, joint: usize| (vec3(x, TOP - drop, -z), joints[joint]);
            let top = 0.08 - margin;
            let bottom = 0.2 + margin;
            sew(
                &mut rig,
                paint,
                [
                    corner(PANEL, top, 1),
                    corner(PANEL, bottom, 1),
                    corner(end, bottom + 0.24, joint),
                    corner(end, top + 0.24, joint),
                ],
            );
        }
    }
    rig
}

pub fn banner() -> Rig {
    banner_of(Paint::LINEN, 0.17)
}

pub fn raven_banner() -> Rig {
    banner_of(Paint::SHADOW, 0.3)
}

pub fn sun_banner() -> Rig {
    banner_of(Paint::GOLD, 0.45)
}

/// A square of cloth under a pair of horns.
pub fn clan_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.5, [-0.5; 2]),
            (Paint::BARK, 0.5, 0.75, [-0.5; 2]),
            (Paint::TEAM, 0.75, 1.25, [-0.5; 2]),
            (Paint::LINEN, 1.25, 1.5, [-0.5; 2]),
        ],
        0.08,
    );
    for out in [1.0, -1.0] {
        rig.on(ROOT, Paint::BONE).tube(
            3,
            &[(0.0, 0.1, 0.14), (0.4, 0.3, 0.1), (0.35, 0.85, 0.0)]
                .map(|(z, y, thick)| ([0.0, TOP + y, z * out], [thick; 2])),
        );
    }
    rig
}

/// Tatters under a skull.
pub fn barrow_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.45, [0.5, -0.4]),
            (Paint::SHADOW, 0.45, 0.85, [0.2, -0.5]),
            (Paint::TEAM, 0.85, 1.35, [0.4, -0.5]),
        ],
        0.08,
    );
    rig.on(ROOT, Paint::BONE).ball(5, [0.0, TOP + 0.3, 0.0], 0.45);
    rig
}

/// A long streamer under a flame.
pub fn ember_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.42, [0.0, 1.2]),
            (Paint::new("ember", 0xb5321a), 0.42, 0.58, [1.2; 2]),
            (Paint::TEAM, 0.58, 1.0, [1.2, 0.0]),
        ],
        0.08,
    );
    rig.on(ROOT, Paint::new("flame", 0xff9a1f))
        .tube(5, &[(0.1, 0.1), (0.35, 0.4), (1.0, 0.0)].map(|(y, width)| ([0.0, TOP + y, 0.0], [width; 2])));
    rig
}

/// Three bands run from the pole, and the outer two make a swallow's tail.
fn banner_of(stripe: Paint, finial: f32) -> Rig {
    flag_of(
        &[
            (Paint::TEAM, 0.0, 0.55, [0.45, 0.0]),
            (stripe, 0.55, 0.8, [0.0, 0.0]),
            (Paint::TEAM, 0.8, 1.35, [0.0, 0.45]),
        ],
        finial,
    )
}

/// Each band has its paint, how far down its two edges are, and how much longer than usual each is.
fn flag_of(bands: &[(Paint, f32, f32, [f32; 2])], finial: f32) -> Rig {
    let (mut rig, joints) = waving();
    rig.on(ROOT, Paint::WOOD).tube(4, &[([0.0; 3], [0.07; 2]), ([0.0, TOP + 0.1, 0.0], [0.06; 2])]);
    rig.on(ROOT, Paint::GOLD).tube(
        4,
        &[
            ([0.0, TOP + 0.05, 0.0], [0.0; 2]),
            ([0.0, TOP + 0.18, 0.0], [finial; 2]),
            ([0.0, TOP + 0.45, 0.0], [0.0; 2]),
        ],
    );
    for &(paint, top, bottom, fly) in bands {
        for index in 0..4 {
            let corner = |column: usize, drop: f32, tail: f32| {
                (vec3(0.0, TOP - drop, -PANEL * column as f32 - if column == 4 { tail } else { 0.0 }), joints[column])
            };
            sew(
                &mut rig,
                paint,
                [
                    corner(index, top, 0.0),
                    corner(index, bottom, 0.0),
                    corner(index + 1, bottom, fly[1]),
                    corner(index + 1, top, fly[0]),
                ],
            );
        }
    }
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
    let tip = Vec3::Z * 0.5;
    let notch = Vec3::ZERO;
    rig.on(ROOT, Paint::TEAM).face(&[tip, vec3(0.55, 0.0, -0.4), notch]).face(&[tip, notch, vec3(-0.55, 0.0, -0.4)]);
    rig
}
