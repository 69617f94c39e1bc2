//! Plants and rocks.

use bevy::math::ops;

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
    rig.enlarged(1.25)
}

pub fn oak() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::BARK).tube(4, &[([0.0, -0.3, 0.0], [0.5; 2]), ([0.1, 3.0, 0.0], [0.32; 2])]);
    for (paint, [x, y, z], size) in [
        (Paint::new("leaves", 0x5c8f3c), [0.2, 4.9, 0.0], 4.7),
        (Paint::new("leaves_low", 0x4c7f36), [-1.5, 3.7, 0.9], 3.2),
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
    clump(Paint::new("reed", 0xb3a860), 5, 1.5, 0.13)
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

/// Ten metres of it, along z.
pub fn hedge() -> Rig {
    let mut rig = Rig::new();
    let lumps =
        [(-5.6, 0.0, 0.0), (-3.8, 0.2, 2.3), (-0.8, -0.2, 1.7), (1.2, 0.1, 2.6), (4.0, -0.1, 1.9), (5.6, 0.0, 0.0)];
    rig.on(ROOT, Paint::new("bush", 0x47753a)).tube(4, &lumps.map(|(z, x, girth)| ([x, 0.5, z], [girth, girth])));
    rig
}

pub fn standing_stone() -> Rig {
    let mut rig = Rig::new();
    let sections = [
        ([0.0, -0.6, 0.0], [2.0, 1.2]),
        ([0.05, 1.4, 0.0], [1.9, 1.1]),
        ([0.2, 3.0, 0.1], [1.4, 0.85]),
        ([0.4, 3.5, 0.1], [0.6, 0.5]),
    ];
    rig.on(ROOT, Paint::STONE).solid(5, &sections);
    rig
}

pub fn stake() -> Rig {
    let mut rig = Rig::new();
    rig.on(ROOT, Paint::WOOD).spike([0.0, -0.1, -0.4], [0.0, 1.3, 0.7], 0.14).spike(
        [0.1, -0.1, 0.3],
        [0.1, 1.0, -0.6],
        0.12,
    );
    rig
}
