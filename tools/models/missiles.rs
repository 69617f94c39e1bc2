//! What is shot and thrown. Each flies along +z, and is thicker than life so as to show from afar.

use bevy::math::vec3;

use crate::{
    gear::hand_axe,
    pose::rotation,
    rig::{Paint, ROOT, Rig},
};

/// Its point is at the origin.
pub fn arrow() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::BARK).tube(3, &[([0.0, 0.0, -1.0], [0.035; 2]), ([0.0, 0.0, 0.05], [0.025; 2])]);
    rig.on(ROOT, Paint::LINEN).tube(3, &[([0.0, 0.0, -1.02], [0.09; 2]), ([0.0, 0.0, -0.7], [0.0; 2])]);
    rig
}

pub fn bolt() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::SHADOW).rod([0.0, 0.0, -0.62], [0.0, 0.0, -0.1], 0.045);
    rig.on(ROOT, Paint::STEEL).spike([0.0, 0.0, -0.14], [0.0, 0.0, 0.05], 0.08);
    rig.on(ROOT, Paint::WOOD).spike([0.0, 0.0, -0.64], [0.0, 0.0, -0.4], 0.11);
    rig
}

/// Head first with the haft trailing, so that the haft stands out of the ground where it lands.
pub fn thrown_axe() -> Rig {
    let mut rig = Rig::new();
    hand_axe(&mut rig, ROOT);
    let (edge, turn) = (vec3(0.0, -0.22, 0.66), rotation(-12.0, 0.0, 0.0));
    for (point, _) in rig.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        *point = turn * (*point - edge);
    }
    rig.enlarged(1.2)
}

pub fn boulder() -> Rig {
    let mut rig = Rig::new();
    let sections = [
        ([0.04, 0.0, -0.5], [0.3, 0.34]),
        ([-0.02, 0.03, -0.3], [0.66, 0.6]),
        ([0.02, -0.02, -0.02], [0.6, 0.66]),
        ([-0.04, 0.0, 0.18], [0.3, 0.26]),
    ];
    rig.on(ROOT, Paint::STONE).solid(6, &sections);
    rig
}

pub fn fireball() -> Rig {
    let mut rig = Rig::new();
    let [core, flame, ember] =
        [Paint::new("core", 0xfff08a), Paint::new("flame", 0xff9a1f), Paint::new("ember", 0xf0481a)];
    let [nose, brow, waist, rear, tail] = [(0.15, 0.0), (0.04, 0.36), (-0.18, 0.52), (-0.55, 0.36), (-1.5, 0.0)]
        .map(|(z, width)| ([0.0, 0.0, z], [width; 2]));
    rig.on(ROOT, core).tube(6, &[waist, brow, nose]);
    rig.on(ROOT, flame).tube(6, &[rear, waist]);
    rig.on(ROOT, ember).tube(6, &[tail, rear]);
    for [x, y] in [[0.0, 0.17], [0.15, -0.09], [-0.15, -0.09]] {
        rig.on(ROOT, flame).spike([x, y, -0.25], [1.5 * x, 1.5 * y, -1.0], 0.12);
    }
    rig
}
