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
    let edge = vec3(0.0, -0.22, 0.66);
    let turn = rotation(-12.0, 0.0, 0.0);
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

/// Life-sized and in full flap, for the designers' tutorial to enlarge.
pub fn chicken() -> Rig {
    let mut rig = Rig::new();
    let comb = Paint::new("comb", 0xd8332a);
    let body = [(-0.42, 0.08, 0.1), (-0.32, 0.0, 0.26), (-0.16, 0.0, 0.3), (-0.04, 0.06, 0.16), (0.03, 0.14, 0.1)];
    rig.on(ROOT, Paint::LINEN).solid(6, &body.map(|(z, y, width)| ([0.0, y + 0.15, z], [width; 2])));
    rig.on(ROOT, Paint::LINEN).ball(6, [0.0, 0.33, 0.06], 0.15);
    rig.on(ROOT, Paint::GOLD).spike([0.0, 0.33, 0.11], [0.0, 0.31, 0.22], 0.06);
    rig.on(ROOT, comb).sheet(&[[0.0, 0.38, 0.12], [0.0, 0.48, 0.1], [0.0, 0.47, 0.0], [0.0, 0.37, -0.01]]);
    rig.on(ROOT, comb).spike([0.0, 0.29, 0.11], [0.0, 0.2, 0.11], 0.05);
    rig.on(ROOT, Paint::BARK).sheet(&[[0.0, 0.2, -0.38], [0.0, 0.44, -0.44], [0.0, 0.42, -0.58], [0.0, 0.24, -0.58]]);
    for side in [-1.0, 1.0] {
        let wing = [[0.11, 0.2, -0.1], [0.42, 0.36, -0.14], [0.38, 0.32, -0.34], [0.11, 0.19, -0.32]];
        rig.on(ROOT, Paint::LINEN).sheet(&wing.map(|[x, y, z]| [x * side, y, z]));
        rig.on(ROOT, Paint::GOLD).rod([0.06 * side, 0.05, -0.28], [0.08 * side, -0.04, -0.48], 0.03);
    }
    rig
}
