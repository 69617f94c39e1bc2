//! The Barrow Host, in bone and black.

use crate::{
    arms::{sabre_clips, twin_clips},
    common_clips::Rider,
    gear::{HeldItem, cap, cloak, heater_shield, polearm, sword},
    horse::Horse,
    man::{LEFT, Man, RIGHT},
    monsters::{bones, eyes},
    riders::carry_lance,
    rig::{Paint, ROOT, Rig},
    shooters::bowman,
};

const SHROUD: Paint = Paint::new("shroud", 0x34303c);
const RUST: Paint = Paint::new("rust", 0x9a6a48);
const WITCHFIRE: Paint = Paint::new("witchfire", 0x8ff4c8);

pub fn bone_archer() -> Rig {
    let mut rig = Rig::new();
    let man = bones(&mut rig, ROOT).with_blanket(&mut rig);
    rig.on(man.head, Paint::TEAM_DARK)
        .solid(5, &[([0.0, 0.24, -0.03], [0.34; 2]), ([0.0, 0.36, -0.05], [0.24; 2]), ([0.0, 0.42, -0.24], [0.0; 2])]);
    bowman(&mut rig, man, 0.8);
    rig
}

fn claws(rig: &mut Rig, man: Man, length: f32) {
    for (hand, x) in man.hands().into_iter().flat_map(|hand| [-0.05, 0.05].map(|x| (hand, x))) {
        rig.on(hand, Paint::BONE).spike([x, 0.0, 0.0], [1.6 * x, -0.06, length], 0.04);
    }
}

/// Paints over what was drawn as skin.
fn pale(rig: &mut Rig, skin: Paint) {
    rig.triangles
        .iter_mut()
        .filter(|triangle| triangle.paint == Paint::SKIN)
        .for_each(|triangle| triangle.paint = skin);
}

pub fn ghoul() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::SKIN);
    rig.on(man.torso, Paint::SKIN).ball(5, [0.0, 0.52, -0.14], 0.42);
    cap(&mut rig, man.head, Paint::SKIN);
    eyes(&mut rig, man.head, Paint::SHADOW, [0.055, 0.11, 0.127], 0.08);
    claws(&mut rig, man, 0.34);
    pale(&mut rig, Paint::new("rot", 0x93a07c));
    twin_clips(&mut rig, man, HeldItem::Nothing);
    rig.enlarged(0.92)
}

pub fn risen() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::MAIL, Paint::CLOTH);
    cap(&mut rig, man.head, RUST);
    eyes(&mut rig, man.head, WITCHFIRE, [0.055, 0.11, 0.127], 0.07);
    pale(&mut rig, Paint::new("pallor", 0xb4bcb0));
    twin_clips(&mut rig, man, HeldItem::Nothing);
    rig
}

pub fn vampire() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, SHROUD, SHROUD);
    cap(&mut rig, man.head, Paint::SHADOW);
    eyes(&mut rig, man.head, Paint::new("blood", 0xc81432), [0.055, 0.11, 0.127], 0.06);
    cloak(&mut rig, man.torso, SHROUD, 1.2);
    // A high collar.
    rig.on(man.torso, Paint::TEAM).sheet(&[
        [-0.2, 0.55, -0.14],
        [0.2, 0.55, -0.14],
        [0.42, 1.0, -0.22],
        [-0.42, 1.0, -0.22],
    ]);
    claws(&mut rig, man, 0.42);
    pale(&mut rig, Paint::new("pallor", 0xe9e6ee));
    twin_clips(&mut rig, man, HeldItem::Nothing);
    rig.enlarged(1.15)
}

fn dead_rider(rig: &mut Rig, coat: u32) -> Rider {
    let horse = Horse::build(rig, coat, 0x34303c);
    horse.saddle_cloth(rig);
    for z in [0.36, 0.5, -0.56] {
        rig.on(horse.body, SHROUD).tube(6, &[([0.0, 0.0, z], [0.54, 0.66]), ([0.0, 0.0, z + 0.06], [0.54, 0.66])]);
    }
    let rider = Rider::seat(rig, horse, bones);
    cloak(rig, rider.man.torso, Paint::TEAM_DARK, 0.6);
    rider
}

pub fn barrow_knight() -> Rig {
    let mut rig = Rig::new();
    let rider = dead_rider(&mut rig, 0xdcd6bf);
    let man = rider.man;
    rig.on(man.head, RUST).solid(6, &[([0.0, 0.24, 0.01], [0.32; 2]), ([0.0, 0.52, 0.0], [0.0; 2])]);
    heater_shield(&mut rig, man.hands()[LEFT]);
    polearm(&mut rig, man.hands()[RIGHT], -0.8, 2.2);
    rider.clips(&mut rig, [HeldItem::Shield, HeldItem::Pole], |pose, stance, phase| {
        carry_lance(&man, pose, stance, phase)
    });
    rig
}

pub fn barrow_king() -> Rig {
    let mut rig = Rig::new();
    let rider = dead_rider(&mut rig, 0x26232b);
    rider.horse.caparison(&mut rig, WITCHFIRE);
    for [x, z] in [[0.12, 0.0], [-0.12, 0.0], [0.0, 0.12], [0.0, -0.12]] {
        rig.on(rider.man.head, Paint::GOLD).spike([x, 0.26, z], [1.5 * x, 0.6, 1.5 * z], 0.1);
    }
    sword(&mut rig, rider.man.hands()[RIGHT], WITCHFIRE, Paint::GOLD);
    sabre_clips(&mut rig, &rider);
    rig.enlarged(1.08)
}
