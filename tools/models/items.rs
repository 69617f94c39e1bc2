//! What items put on a soldier, and what a destroyed Flag leaves. Gear is drawn about the joint that it goes on.

use crate::{
    gear::{bow, round_shield},
    pose::rotation,
    rig::{Paint, ROOT, Rig},
};

const IRON: Paint = Paint::new("iron", 0x4b4f57);

fn drawn(draw: impl FnOnce(&mut Rig)) -> Rig {
    let mut rig = Rig::new();
    draw(&mut rig);
    rig
}

fn blade(length: f32, breadth: f32, grip: f32) -> Rig {
    drawn(|rig| {
        let sections = [(0.08, breadth), (0.85 * length, 0.9 * breadth), (length, 0.0)];
        rig.on(ROOT, Paint::STEEL).tube(4, &sections.map(|(z, size)| ([0.0, 0.0, z], [size / 3.5, size])));
        rig.on(ROOT, Paint::GOLD).beam([0.0, -1.7 * breadth, 0.08], [0.0, 1.7 * breadth, 0.08], 0.045);
        rig.on(ROOT, Paint::LEATHER).rod([0.0, 0.0, -grip], [0.0, 0.0, 0.08], 0.045);
    })
}

pub fn greatsword() -> Rig {
    blade(1.6, 0.13, 0.3)
}

pub fn short_sword() -> Rig {
    blade(0.66, 0.08, 0.08)
}

pub fn mace() -> Rig {
    drawn(|rig| {
        rig.on(ROOT, Paint::WOOD).rod([0.0, 0.0, -0.12], [0.0, 0.0, 0.66], 0.045);
        let head = [(0.56, 0.05), (0.7, 0.24), (0.8, 0.2), (0.9, 0.0)];
        rig.on(ROOT, IRON).tube(5, &head.map(|(z, size)| ([0.0, 0.0, z], [size; 2])));
    })
}

pub fn boar_spear() -> Rig {
    drawn(|rig| {
        rig.on(ROOT, Paint::BARK).rod([0.0, 0.0, -1.0], [0.0, 0.0, 1.5], 0.045);
        let head = [(1.45, 0.03), (1.62, 0.18), (2.0, 0.0)];
        rig.on(ROOT, Paint::STEEL).tube(4, &head.map(|(z, size)| ([0.0, 0.0, z], [size, size / 3.0])));
        rig.on(ROOT, Paint::GOLD).beam([-0.2, 0.0, 1.42], [0.2, 0.0, 1.42], 0.045);
    })
}

pub fn war_bow() -> Rig {
    drawn(|rig| {
        bow(rig, ROOT, 0.98);
        rig.on(ROOT, Paint::GOLD).beam([0.0, -0.12, 0.02], [0.0, 0.12, 0.02], 0.07);
    })
}

pub fn tower_shield() -> Rig {
    drawn(|rig| {
        rig.on(ROOT, Paint::TEAM).solid(4, &[([0.0, -0.7, 0.09], [0.62, 0.06]), ([0.0, 0.46, 0.09], [0.62, 0.06])]);
        for y in [-0.66, 0.42] {
            rig.on(ROOT, Paint::GOLD).beam([-0.32, y, 0.1], [0.32, y, 0.1], 0.08);
        }
        rig.on(ROOT, Paint::GOLD).tube(4, &[([0.0, -0.1, 0.12], [0.22; 2]), ([0.0, -0.1, 0.22], [0.0; 2])]);
    })
}

/// The skirts of the tunic still show the army's colour.
fn coat(paint: Paint, shoulders: Paint) -> Rig {
    drawn(|rig| {
        let body = [(0.12, [0.41, 0.29]), (0.36, [0.48, 0.34]), (0.57, [0.5, 0.3])];
        rig.on(ROOT, paint).solid(4, &body.map(|(y, size)| ([0.0, y, 0.0], size)));
        for x in [-0.3, 0.3] {
            rig.on(ROOT, shoulders).solid(4, &[([x, 0.44, 0.0], [0.24, 0.26]), ([0.9 * x, 0.62, 0.0], [0.14, 0.18])]);
        }
    })
}

pub fn brigandine() -> Rig {
    coat(Paint::LEATHER, Paint::TEAM)
}

pub fn cuirass() -> Rig {
    coat(Paint::STEEL, Paint::TEAM)
}

/// It is large enough to hide any other helmet.
pub fn great_helm() -> Rig {
    drawn(|rig| {
        let shell = [(-0.01, 0.33), (0.3, 0.36), (0.45, 0.12)];
        rig.on(ROOT, Paint::STEEL).solid(6, &shell.map(|(y, size)| ([0.0, y, 0.01], [size; 2])));
        rig.on(ROOT, Paint::SHADOW).beam([-0.1, 0.15, 0.18], [0.1, 0.15, 0.18], 0.04);
        rig.on(ROOT, Paint::TEAM).tube(
            4,
            &[([0.0, 0.42, 0.0], [0.05; 2]), ([0.0, 0.58, -0.05], [0.1, 0.2]), ([0.0, 0.54, -0.34], [0.0; 2])],
        );
    })
}

pub fn chest() -> Rig {
    drawn(|rig| {
        rig.on(ROOT, Paint::WOOD).solid(4, &[([0.0; 3], [1.3, 0.8]), ([0.0, 0.6, 0.0], [1.4, 0.9])]);
        rig.on(ROOT, Paint::BARK).solid(4, &[([0.0, 0.6, -0.5], [1.4, 0.14]), ([0.0, 1.35, -0.8], [1.4, 0.2])]);
        rig.on(ROOT, Paint::GOLD).solid(4, &[([0.0, 0.6, 0.0], [1.25, 0.75]), ([0.1, 0.92, 0.0], [0.4, 0.25])]);
        for x in [-0.45, 0.45] {
            rig.on(ROOT, IRON).solid(4, &[([x, 0.0, 0.0], [0.12, 0.84]), ([x, 0.61, 0.0], [0.12, 0.94])]);
        }
    })
}

/// It leans where it fell, with its cloth hanging.
pub fn fallen_banner() -> Rig {
    drawn(|rig| {
        rig.on(ROOT, Paint::WOOD).beam([-0.6, -0.1, 0.0], [1.5, 2.9, 0.0], 0.08);
        rig.on(ROOT, Paint::GOLD).spike([1.5, 2.9, 0.0], [1.72, 3.2, 0.0], 0.15);
        rig.on(ROOT, Paint::TEAM).sheet(&[[1.45, 2.82, 0.0], [1.05, 2.25, 0.0], [1.1, 0.9, 0.4], [1.55, 0.8, 0.25]]);
        rig.on(ROOT, Paint::LINEN).sheet(&[[1.05, 2.25, 0.0], [0.9, 2.03, 0.0], [0.92, 0.95, 0.2], [1.1, 0.9, 0.4]]);
        rig.on(ROOT, Paint::TEAM).sheet(&[[0.9, 2.03, 0.0], [0.55, 1.53, 0.0], [0.5, 0.35, -0.3], [0.92, 0.95, 0.2]]);
    })
}

/// Face up on the ground.
pub fn dropped_shield() -> Rig {
    drawn(|rig| {
        round_shield(rig, ROOT, 0.7);
        let turn = rotation(90.0, 0.0, 0.0);
        for (point, _) in rig.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
            *point = turn * *point;
        }
    })
}
