//! The Ember Horde, in white linen and brass.

use crate::{
    arms::{sabre_clips, spear_and_shield, twin_clips, two_handed_clips},
    casters::{robed, wizard_clips},
    common_clips::Rider,
    gear::{HeldItem, beard, cloak, sword},
    horse::Horse,
    man::{Man, RIGHT},
    rig::{Joint, Paint, ROOT, Rig},
};

const BRASS: Paint = Paint::new("brass", 0xb98a3c);
const EMBER: Paint = Paint::new("ember", 0xb5321a);
const FLAME: Paint = Paint::new("flame", 0xff9a1f);

fn turban(rig: &mut Rig, head: Joint, paint: Paint) {
    rig.on(head, paint)
        .solid(6, &[(0.15, 0.3), (0.26, 0.42), (0.4, 0.2)].map(|(y, width)| ([0.0, y, 0.0], [width; 2])));
}

/// Tall, with a crest in the army's colour.
fn spire(rig: &mut Rig, head: Joint) {
    rig.on(head, BRASS)
        .solid(6, &[(0.14, 0.32), (0.3, 0.26), (0.64, 0.0)].map(|(y, width)| ([0.0, y, 0.0], [width; 2])));
    rig.on(head, Paint::TEAM).spike([0.0, 0.58, 0.02], [0.0, 0.5, -0.4], 0.12);
}

pub fn dune_spearman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::LINEN, Paint::LINEN);
    turban(&mut rig, man.head, Paint::LINEN);
    spear_and_shield(&mut rig, man, 0.54, 1.7);
    rig
}

pub fn temple_guard() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::TEAM, EMBER);
    spire(&mut rig, man.head);
    rig.on(man.torso, BRASS).solid(4, &[([0.0, 0.2, 0.0], [0.44, 0.32]), ([0.0, 0.57, 0.0], [0.66, 0.32])]);
    rig.on(man.hands()[RIGHT], EMBER).rod([0.0, 0.0, -0.5], [0.0, 0.0, 1.2], 0.045);
    rig.on(man.hands()[RIGHT], Paint::STEEL).sheet(&[
        [0.0, 0.03, 1.15],
        [0.0, 0.12, 1.9],
        [0.0, -0.18, 1.55],
        [0.0, -0.12, 1.15],
    ]);
    two_handed_clips(&mut rig, man);
    rig
}

pub fn fire_priest() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, EMBER, Paint::TEAM);
    rig.on(man.head, Paint::TEAM).solid(6, &[([0.0, 0.16, 0.0], [0.28; 2]), ([0.0, 0.68, -0.03], [0.42; 2])]);
    beard(&mut rig, man.head, Paint::SHADOW, 0.24);
    let staff = man.hands()[RIGHT];
    rig.on(staff, BRASS)
        .tube(4, &[(-0.88, 0.04), (0.9, 0.04), (1.05, 0.3)].map(|(z, width)| ([0.0, 0.0, z], [width; 2])));
    rig.on(staff, FLAME).spike([0.0, 0.0, 1.03], [0.0, 0.0, 1.6], 0.22);
    wizard_clips(&mut rig, &man);
    rig
}

pub fn keg_runner() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::LINEN);
    turban(&mut rig, man.head, EMBER);
    rig.on(man.torso, Paint::BARK)
        .solid(6, &[(0.0, 0.46), (0.4, 0.62), (0.8, 0.46)].map(|(y, width)| ([0.0, y, -0.42], [width; 2])));
    rig.on(man.torso, Paint::TEAM).tube(6, &[([0.0, 0.3, -0.42], [0.64; 2]), ([0.0, 0.5, -0.42], [0.64; 2])]);
    rig.on(man.torso, FLAME).ball(4, [0.0, 0.96, -0.42], 0.2);
    rig.on(man.hands()[RIGHT], FLAME).spike([0.0, 0.0, 0.1], [0.0, 0.0, 0.5], 0.12);
    twin_clips(&mut rig, man, HeldItem::Nothing);
    rig
}

pub fn cataphract() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0xb98a3c, 0x2e231c);
    rig.on(horse.body, BRASS).solid(4, &[([0.0, -0.5, 0.0], [0.66, 1.8]), ([0.0, 0.1, 0.0], [0.54, 1.7])]);
    horse.saddle_cloth(&mut rig);
    let rider = Rider::mount(&mut rig, horse, BRASS, BRASS);
    spire(&mut rig, rider.man.head);
    let hand = rider.man.hands()[RIGHT];
    rig.on(hand, Paint::WOOD).rod([0.0, 0.0, -0.1], [0.0, 0.0, 0.75], 0.05);
    rig.on(hand, Paint::STEEL).ball(5, [0.0, 0.0, 0.8], 0.24);
    sabre_clips(&mut rig, &rider);
    rig
}

pub fn khan() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0x26232b, 0xb5321a);
    horse.caparison(&mut rig, EMBER);
    let rider = Rider::mount(&mut rig, horse, Paint::LINEN, EMBER);
    let man = rider.man;
    turban(&mut rig, man.head, Paint::LINEN);
    rig.on(man.head, FLAME).spike([0.0, 0.34, 0.1], [0.0, 0.86, 0.0], 0.14);
    beard(&mut rig, man.head, Paint::SHADOW, 0.16);
    cloak(&mut rig, man.torso, EMBER, 0.6);
    sword(&mut rig, man.hands()[RIGHT], Paint::STEEL, Paint::GOLD);
    sabre_clips(&mut rig, &rider);
    rig
}
