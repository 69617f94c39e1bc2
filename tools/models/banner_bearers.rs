//! Those who carry the banners. The game stands the banner on the joint called `banner`.

use crate::{
    common_clips::{Rider, foot_clips},
    gear::{HeldItem, pointed_helmet},
    horse::Horse,
    man::{LEFT, Man, RIGHT},
    pose::{Pose, rotation},
    rig::{Paint, ROOT, Rig},
};

/// A plume, a cloak and the banner's joint.
fn dress(rig: &mut Rig, man: &Man) {
    pointed_helmet(rig, man.head, Paint::GOLD);
    rig.on(man.head, Paint::LINEN)
        .tube(4, &[([0.0, 0.36, 0.0], [0.04; 2]), ([0.0, 0.56, -0.06], [0.1, 0.2]), ([0.0, 0.56, -0.34], [0.0; 2])]);
    let cloak = [[0.24, 0.55, -0.15], [-0.24, 0.55, -0.15], [-0.33, -0.4, -0.32], [0.33, -0.4, -0.32]];
    rig.on(man.torso, Paint::TEAM_DARK).sheet(&cloak);
    rig.attach("banner", man.hands()[RIGHT], [0.0, 0.0, -0.7]);
}

fn bear(man: &Man, pose: &mut Pose, hands: &[usize]) {
    for (hand, height) in hands.iter().zip([0.2, 0.48]) {
        man.hold(pose, *hand, [-0.16, height, 0.36], rotation(90.0, 0.0, 0.0));
    }
}

pub fn ensign() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::LINEN, Paint::CLOTH);
    dress(&mut rig, &man);
    foot_clips(&mut rig, &man, [HeldItem::Nothing, HeldItem::Pole], |pose, _, _| bear(&man, pose, &[RIGHT, LEFT]));
    rig
}

pub fn cornet() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0xb9b5ad, 0x55504d);
    horse.saddle_cloth(&mut rig);
    let rider = Rider::mount(&mut rig, horse, Paint::LINEN, Paint::CLOTH);
    dress(&mut rig, &rider.man);
    rider.clips(&mut rig, [HeldItem::Nothing, HeldItem::Pole], |pose, _, _| bear(&rider.man, pose, &[RIGHT]));
    rig
}
