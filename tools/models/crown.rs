//! The Crown's picked men, in steel.

use crate::{
    arms::two_handed_clips,
    gear::{cloak, heater_shield, kettle_hat, polearm},
    infantry::with_sword,
    man::{LEFT, Man, RIGHT},
    rig::{Paint, ROOT, Rig},
    shooters::bowman,
};

fn in_plate(rig: &mut Rig) -> Man {
    let man = Man::build(rig, ROOT, Paint::STEEL, Paint::STEEL);
    rig.on(man.head, Paint::STEEL)
        .solid(6, &[([0.0, 0.0, 0.01], [0.3; 2]), ([0.0, 0.26, 0.01], [0.3; 2]), ([0.0, 0.36, 0.01], [0.14; 2])]);
    rig.on(man.head, Paint::SHADOW).beam([-0.1, 0.18, 0.15], [0.1, 0.18, 0.15], 0.045);
    for [shoulder, ..] in man.arms {
        rig.on(shoulder, Paint::STEEL).ball(5, [0.0, 0.03, 0.0], 0.28);
    }
    man
}

pub fn halberdier() -> Rig {
    let mut rig = Rig::new();
    let man = in_plate(&mut rig);
    rig.on(man.head, Paint::TEAM).spike([0.0, 0.32, 0.0], [0.0, 0.62, -0.12], 0.12);
    polearm(&mut rig, man.hands()[RIGHT], -0.5, 1.9);
    rig.on(man.hands()[RIGHT], Paint::STEEL).sheet(&[[0.0, 0.12, 1.42], [0.0, -0.34, 1.62], [0.0, -0.34, 1.2]]);
    two_handed_clips(&mut rig, man);
    rig
}

pub fn man_at_arms() -> Rig {
    let mut rig = Rig::new();
    let man = in_plate(&mut rig);
    heater_shield(&mut rig, man.hands()[LEFT]);
    with_sword(rig, man)
}

pub fn captain() -> Rig {
    let mut rig = Rig::new();
    let man = in_plate(&mut rig);
    rig.on(man.head, Paint::LINEN).tube(
        4,
        &[(0.32, 0.02, 0.06), (0.62, -0.04, 0.26), (0.6, -0.46, 0.0)].map(|(y, z, width)| ([0.0, y, z], [width; 2])),
    );
    cloak(&mut rig, man.torso, Paint::GOLD, 0.95);
    let blade = [(0.1, [0.04, 0.14]), (1.25, [0.03, 0.12]), (1.45, [0.0; 2])];
    rig.on(man.hands()[RIGHT], Paint::STEEL).tube(4, &blade.map(|(z, size)| ([0.0, 0.0, z], size)));
    rig.on(man.hands()[RIGHT], Paint::GOLD).beam([0.0, -0.22, 0.1], [0.0, 0.22, 0.1], 0.05);
    two_handed_clips(&mut rig, man);
    rig.enlarged(1.18)
}

pub fn longbowman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::new("green_cloth", 0x4f6b3a), Paint::LEATHER);
    kettle_hat(&mut rig, man.head);
    bowman(&mut rig, man, 1.12);
    rig
}
