//! Banners, missiles, scenery, and the marks drawn on the ground.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops, vec3};

use crate::{
    pose::wave,
    rig::{Paint, ROOT, Rig, Triangle},
};

const BARK: Paint = Paint::new("bark", 0x5d4430);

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

/// Its point is at the origin, and it is thicker than life so as to show from afar.
pub fn arrow() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, BARK).tube(3, &[([0.0, 0.0, -1.0], [0.035; 2]), ([0.0, 0.0, 0.05], [0.025; 2])]);
    rig.on(ROOT, Paint::LINEN).tube(3, &[([0.0, 0.0, -1.02], [0.09; 2]), ([0.0, 0.0, -0.7], [0.0; 2])]);
    rig
}

pub fn pine() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, BARK).tube(4, &[([0.0, -0.3, 0.0], [0.36; 2]), ([0.0, 2.4, 0.0], [0.26; 2])]);
    for (paint, base, width) in [
        (Paint::new("needles", 0x2f5d3a), 2.2, 3.1),
        (Paint::new("needles_mid", 0x376b40), 3.6, 2.4),
        (Paint::new("needles_top", 0x437a47), 5.0, 1.6),
    ] {
        rig.on(ROOT, paint).solid(6, &[([0.0, base, 0.0], [width; 2]), ([0.0, base + 2.5, 0.0], [0.0; 2])]);
    }
    rig
}

pub fn oak() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, BARK).tube(4, &[([0.0, -0.3, 0.0], [0.5; 2]), ([0.1, 3.0, 0.0], [0.32; 2])]);
    for (paint, [x, y, z], size) in [
        (Paint::new("leaves", 0x5c8f3c), [0.2, 4.4, 0.0], 3.4),
        (Paint::new("leaves_low", 0x4c7f36), [-1.0, 3.5, 0.6], 2.3),
    ] {
        let crown = [(-0.42, 0.5), (-0.1, 1.0), (0.25, 0.85), (0.48, 0.3)];
        rig.on(ROOT, paint).solid(5, &crown.map(|(rise, girth)| ([x, y + rise * size, z], [girth * size; 2])));
    }
    rig
}

/// Blades that lean out from one root.
fn clump(paint: Paint, blades: usize, height: f32, thickness: f32) -> Rig {
    let mut rig = Rig::new();
    for blade in 0..blades {
        let (sin, cos) = ops::sin_cos(blade as f32 * 2.4);
        let tall = height * (1.0 - 0.09 * blade as f32);
        rig.on(ROOT, paint)
            .tube(3, &[([cos * 0.16, -0.05, sin * 0.16], [thickness; 2]), ([cos * 0.42, tall, sin * 0.42], [0.0; 2])]);
    }
    rig
}

pub fn reeds() -> Rig {
    clump(Paint::new("reed", 0xa5a75e), 5, 1.3, 0.08)
}

pub fn tuft() -> Rig {
    clump(Paint::new("grass", 0x8db557), 3, 0.42, 0.1)
}

/// One metre in radius and in height.
pub fn rock() -> Rig {
    let mut rig = Rig::new();
    let sections = [
        ([0.0, -0.6, 0.0], [1.7, 1.8]),
        ([0.0, 0.2, 0.0], [1.85, 1.75]),
        ([0.14, 0.72, -0.08], [1.25, 1.4]),
        ([-0.08, 1.0, 0.1], [0.55, 0.45]),
    ];
    rig.on(ROOT, Paint::new("stone", 0x94928c)).solid(7, &sections);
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
