//! Buildings, and what stands in a camp.

use bevy::math::{Vec3, ops};

use crate::rig::{Paint, ROOT, Rig, Section};

pub const MASONRY: Paint = Paint::new("masonry", 0xb0a898);
const THATCH: Paint = Paint::new("thatch", 0xb8975a);

/// An altar under a roof on four columns. Its steps go below the ground, to stand on a slope.
pub fn shrine() -> Rig {
    let mut rig = Rig::new();
    let marble = Paint::new("marble", 0xe9e5d8);
    let weathered = Paint::new("weathered", 0xc6c1b2);
    let square = |y: f32, width: f32| ([0.0, y, 0.0], [width; 2]);
    rig.on(ROOT, weathered).solid(4, &[square(-0.5, 3.4), square(0.2, 3.4)]);
    rig.on(ROOT, marble).solid(4, &[square(0.2, 2.7), square(0.42, 2.7)]);
    for [x, z] in [[0.95, 0.95], [0.95, -0.95], [-0.95, 0.95], [-0.95, -0.95]] {
        rig.on(ROOT, marble).tube(6, &[([x, 0.42, z], [0.36; 2]), ([x, 2.6, z], [0.28; 2])]);
    }
    rig.on(ROOT, weathered).solid(4, &[square(2.6, 2.3), square(2.88, 2.55)]);
    let dome = [square(2.88, 2.05), square(3.25, 1.8), square(3.58, 1.1), square(3.72, 0.0)];
    rig.on(ROOT, marble).tube(8, &dome);
    rig.on(ROOT, weathered).solid(4, &[square(0.42, 0.6), square(1.1, 0.5), square(1.25, 0.8)]);
    rig.on(ROOT, Paint::GOLD)
        .tube(4, &[square(1.25, 0.1), square(1.5, 0.34), square(1.95, 0.0)])
        .tube(4, &[square(3.66, 0.08), square(3.86, 0.24), square(4.2, 0.0)]);
    rig
}

/// A round pavilion with its door towards +z.
pub fn tent() -> Rig {
    let mut rig = Rig::new();
    let round = |y: f32, width: f32| ([0.0, y, 0.0], [width; 2]);
    rig.on(ROOT, Paint::TEAM_DARK).tube(8, &[round(-0.4, 3.7), round(0.2, 3.6)]);
    rig.on(ROOT, Paint::LINEN)
        .tube(8, &[round(0.2, 3.6), round(1.8, 3.3)])
        .tube(8, &[round(1.8, 3.6), round(2.6, 1.4)]);
    rig.on(ROOT, Paint::TEAM)
        .tube(8, &[round(1.45, 3.62), round(1.8, 3.6)])
        .tube(8, &[round(2.6, 1.4), round(3.3, 0.0)])
        .sheet(&[[0.0, 3.95, 0.0], [0.0, 3.55, 0.0], [-0.7, 3.72, -0.7]]);
    rig.on(ROOT, Paint::WOOD).rod([0.0, 3.2, 0.0], [0.0, 4.0, 0.0], 0.05);
    let door = [[-0.5, -0.1, 1.84], [0.5, -0.1, 1.84], [0.1, 1.5, 1.8], [-0.1, 1.5, 1.8]];
    rig.on(ROOT, Paint::SHADOW).face(&door.map(Vec3::from));
    rig
}

fn square([x, z]: [f32; 2], y: f32, width: f32) -> Section {
    ([x, y, z], [width; 2])
}

/// A dark opening in a wall that is `out` metres from the middle, on the side that `turns` right angles come to.
pub fn opening(rig: &mut Rig, turns: usize, out: f32, [left, right, foot, top]: [f32; 4]) {
    let corners = [[left, foot], [right, foot], [right, top], [left, top]].map(|[x, y]| Vec3::new(x, y, out + 0.03));
    let turned = corners.map(|corner| (0..turns).fold(corner, |at, _| Vec3::new(at.z, at.y, -at.x)));
    rig.on(ROOT, Paint::SHADOW).face(&turned);
}

/// A square tower with a turret at each corner, and its door towards +z.
pub fn keep() -> Rig {
    let mut rig = Rig::new();
    let walls = [(-1.5, 8.8), (1.6, 8.0), (9.0, 8.0), (9.4, 8.6), (10.0, 8.6)];
    rig.on(ROOT, MASONRY).solid(4, &walls.map(|(y, width)| square([0.0; 2], y, width)));
    for corner in [[3.7, 3.7], [3.7, -3.7], [-3.7, 3.7], [-3.7, -3.7]] {
        let turret = [(-1.5, 2.5), (10.4, 2.2), (10.8, 2.7), (11.6, 2.7)];
        rig.on(ROOT, Paint::STONE).tube(6, &turret.map(|(y, width)| square(corner, y, width)));
        rig.on(ROOT, Paint::TEAM_DARK).solid(6, &[square(corner, 11.6, 3.1), square(corner, 14.0, 0.0)]);
    }
    for along in [-1.4, 0.0, 1.4] {
        for place in [[along, 3.95], [along, -3.95], [3.95, along], [-3.95, along]] {
            rig.on(ROOT, MASONRY).solid(4, &[square(place, 10.0, 0.7), square(place, 10.8, 0.7)]);
        }
    }
    for side in 0..4 {
        for (x, y) in [(-1.3, 6.6), (1.3, 6.6), (0.0, 4.0)] {
            opening(&mut rig, side, 4.0, [x - 0.22, x + 0.22, y, y + 1.3]);
        }
    }
    opening(&mut rig, 0, 4.25, [-0.9, 0.9, -0.2, 2.5]);
    rig.on(ROOT, Paint::WOOD).rod([0.0, 10.0, 0.0], [0.0, 15.0, 0.0], 0.12);
    rig.on(ROOT, Paint::TEAM).sheet(&[[0.0, 15.0, 0.0], [0.0, 13.4, 0.0], [-1.8, 13.6, -2.4], [-1.8, 14.8, -2.4]]);
    rig
}

/// Thatched, with its door towards +z.
pub fn hut() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::new("daub", 0xe0d3b4))
        .tube(4, &[([0.0, -0.8, 0.0], [5.2, 3.8]), ([0.0, 2.2, 0.0], [5.2, 3.8])]);
    rig.on(ROOT, THATCH).solid(4, &[([0.0, 1.95, 0.0], [6.0, 4.7]), ([0.0, 4.3, 0.0], [3.2, 0.2])]);
    for [x, z] in [[2.6, 1.9], [2.6, -1.9], [-2.6, 1.9], [-2.6, -1.9]] {
        rig.on(ROOT, Paint::BARK).tube(4, &[square([x, z], -0.8, 0.3), square([x, z], 2.1, 0.3)]);
    }
    opening(&mut rig, 0, 1.9, [-1.2, -0.2, -0.2, 1.7]);
    opening(&mut rig, 0, 1.9, [0.8, 1.5, 0.9, 1.5]);
    rig
}

/// Crates, barrels and sacks.
pub fn stores() -> Rig {
    let mut rig = Rig::new();
    for (place, foot, side) in [([-0.7, 0.2], -0.2, 1.1), ([0.45, 0.5], -0.2, 1.0), ([-0.3, 0.3], 0.85, 0.8)] {
        rig.on(ROOT, Paint::WOOD).solid(4, &[square(place, foot, side), square(place, foot + side, side)]);
    }
    for place in [[0.2, -0.8], [1.05, -0.45]] {
        let staves = [(-0.2, 0.6), (0.45, 0.8), (1.0, 0.62)];
        rig.on(ROOT, Paint::BARK).solid(6, &staves.map(|(y, width)| square(place, y, width)));
    }
    rig.on(ROOT, Paint::LINEN).ball(5, [-0.9, 0.25, -0.85], 0.8);
    rig
}

pub fn campfire() -> Rig {
    let mut rig = Rig::new();
    for log in 0..3 {
        let (sin, cos) = ops::sin_cos(log as f32 * 2.1);
        rig.on(ROOT, Paint::SHADOW).rod([0.7 * cos, 0.05, 0.7 * sin], [-0.3 * cos, 0.3, -0.3 * sin], 0.14);
    }
    rig.on(ROOT, Paint::new("flame", 0xff9a1f))
        .tube(5, &[(0.1, 0.3), (0.35, 0.6), (1.1, 0.0)].map(|(y, width)| square([0.0; 2], y, width)));
    rig
}
