//! The Hill Clans, in fur and bare skin.

use crate::{
    arms::{spear_and_shield, twin_clips, two_handed_clips},
    casters::{robed, wizard_clips},
    gear::{HeldItem, beard, cap, cloak, hand_axe, pointed_helmet},
    man::{Man, RIGHT, SIDES},
    monsters::{club_clips, eyes},
    rig::{Joint, Paint, ROOT, Rig},
};

const FUR: Paint = Paint::new("fur", 0x77746f);
const RED_HAIR: Paint = Paint::new("hair", 0xb5612b);

fn mantle(rig: &mut Rig, man: Man, paint: Paint) {
    rig.on(man.torso, paint).solid(6, &[([0.0, 0.4, -0.03], [0.8, 0.42]), ([0.0, 0.62, -0.03], [0.5, 0.32])]);
}

/// `rise` is how far above the head their tips are.
fn horns(rig: &mut Rig, head: Joint, rise: f32) {
    for (_, out) in SIDES {
        let horn = [(0.1, 0.24, 0.09), (0.32, 0.3 + 0.3 * rise, 0.07), (0.3, 0.3 + rise, 0.0)];
        rig.on(head, Paint::BONE).tube(3, &horn.map(|(x, y, thick)| ([x * out, y, 0.0], [thick; 2])));
    }
}

pub fn shield_maiden() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::LEATHER);
    let hair = Paint::new("hair", 0xe6c05a);
    cap(&mut rig, man.head, hair);
    for (_, out) in SIDES {
        rig.on(man.head, hair).rod([0.14 * out, 0.2, 0.0], [0.19 * out, -0.3, 0.17], 0.07);
    }
    mantle(&mut rig, man, FUR);
    spear_and_shield(&mut rig, man, 0.86, 1.5);
    rig
}

pub fn berserker() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::TEAM_DARK);
    // A bear's pelt, with its head for a hood.
    rig.on(man.head, Paint::BARK).solid(
        5,
        &[([0.0, 0.26, -0.2], [0.36, 0.3]), ([0.0, 0.3, 0.12], [0.32, 0.24]), ([0.0, 0.27, 0.3], [0.14, 0.1])],
    );
    for (_, out) in SIDES {
        rig.on(man.head, Paint::BARK).ball(4, [0.15 * out, 0.46, -0.06], 0.12);
    }
    cloak(&mut rig, man.torso, Paint::BARK, 0.5);
    beard(&mut rig, man.head, RED_HAIR, 0.22);
    man.hands().into_iter().for_each(|hand| hand_axe(&mut rig, hand));
    twin_clips(&mut rig, man, HeldItem::Blade);
    rig.enlarged(1.08)
}

pub fn fenman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::SKIN);
    let reed = Paint::new("reed", 0x8f9a52);
    rig.on(man.head, reed).solid(6, &[([0.0, 0.17, 0.0], [0.58; 2]), ([0.0, 0.42, 0.0], [0.0; 2])]);
    cloak(&mut rig, man.torso, reed, 0.45);
    spear_and_shield(&mut rig, man, 0.38, 1.0);
    rig
}

pub fn shaman() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::LEATHER, Paint::TEAM);
    mantle(&mut rig, man, Paint::TEAM);
    cap(&mut rig, man.head, FUR);
    horns(&mut rig, man.head, 0.6);
    beard(&mut rig, man.head, Paint::LINEN, 0.26);
    rig.on(man.hands()[RIGHT], Paint::BARK).rod([0.0, 0.0, -0.88], [0.0, 0.0, 1.0], 0.05);
    rig.on(man.hands()[RIGHT], Paint::new("ice", 0xd8f0ff)).spike([0.0, 0.0, 0.95], [0.0, 0.0, 1.5], 0.18);
    wizard_clips(&mut rig, &man);
    rig
}

pub fn jarl() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::MAIL, Paint::LEATHER);
    pointed_helmet(&mut rig, man.head, Paint::GOLD);
    horns(&mut rig, man.head, 0.36);
    beard(&mut rig, man.head, RED_HAIR, 0.32);
    mantle(&mut rig, man, Paint::LINEN);
    cloak(&mut rig, man.torso, Paint::TEAM_DARK, 1.05);
    rig.on(man.hands()[RIGHT], Paint::BARK).rod([0.0, 0.0, -0.3], [0.0, 0.0, 1.3], 0.06);
    let head = [(-0.46, [0.015, 0.62]), (0.0, [0.09, 0.14]), (0.46, [0.015, 0.62])];
    rig.on(man.hands()[RIGHT], Paint::GOLD).solid(4, &head.map(|(y, size)| ([0.0, y, 1.08], size)));
    two_handed_clips(&mut rig, man);
    rig.enlarged(1.5)
}

pub fn giant() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::SKIN);
    rig.on(man.torso, Paint::TEAM).ball(6, [0.0, 0.16, 0.06], 0.56);
    mantle(&mut rig, man, Paint::TEAM_DARK);
    cap(&mut rig, man.head, RED_HAIR);
    beard(&mut rig, man.head, RED_HAIR, 0.3);
    eyes(&mut rig, man.head, Paint::SHADOW, [0.055, 0.13, 0.127], 0.04);
    let club = man.hands()[RIGHT];
    rig.on(club, Paint::BARK)
        .solid(5, &[(-0.15, 0.07), (0.6, 0.11), (1.05, 0.2)].map(|(z, width)| ([0.0, 0.0, z], [width; 2])));
    for [x, y] in [[0.24, 0.1], [-0.22, 0.14], [0.0, -0.26]] {
        rig.on(club, Paint::BARK).spike([0.0, 0.0, 0.95], [x, y, 1.25], 0.09);
    }
    club_clips(&mut rig, man);
    rig.enlarged(4.2)
}
