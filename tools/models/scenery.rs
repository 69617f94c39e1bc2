//! Plants, rocks and buildings.

use bevy::math::{Vec3, ops};

use crate::rig::{Paint, ROOT, Rig};

pub fn pine() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::BARK).tube(4, &[([0.0, -0.3, 0.0], [0.36; 2]), ([0.0, 2.4, 0.0], [0.26; 2])]);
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
    rig.on(ROOT, Paint::BARK).tube(4, &[([0.0, -0.3, 0.0], [0.5; 2]), ([0.1, 3.0, 0.0], [0.32; 2])]);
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
    rig.on(ROOT, Paint::STONE).solid(7, &sections);
    rig
}

pub fn thicket() -> Rig {
    let mut rig = Rig::new();
    for (paint, [x, z], width, height) in [
        (Paint::new("bush", 0x47753a), [0.0, 0.0], 1.5, 1.3),
        (Paint::new("bush_dark", 0x3a6434), [0.7, 0.35], 1.15, 0.9),
        (Paint::new("bush_light", 0x5d8a3e), [-0.5, 0.55], 1.05, 0.75),
    ] {
        let mound = [(-0.15, 0.6), (0.42, 1.0), (0.82, 0.68), (1.0, 0.0)];
        rig.on(ROOT, paint).tube(5, &mound.map(|(rise, girth)| ([x, rise * height, z], [girth * width; 2])));
    }
    rig
}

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
