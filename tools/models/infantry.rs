//! The foot soldiers who fight hand to hand.

use crate::arms::{spear_and_shield, two_handed_clips};
use crate::{
    common_clips::{ArmPose, foot_clips},
    gear::{HeldItem, beard, cap, heater_shield, kettle_hat, pointed_helmet, polearm, round_shield, sword},
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{Pose, rotation, wave},
    postures::{strike_curve, swing},
    rig::{Paint, ROOT, Rig},
};

pub fn carry_shield(man: &Man, pose: &mut Pose, stance: ArmPose) {
    match stance {
        ArmPose::AtEase => man.arm(pose, LEFT, [6.0, 70.0, 0.0], 8.0),
        ArmPose::March => man.arm(pose, LEFT, [16.0, 70.0, 6.0], -8.0),
        ArmPose::Run => man.arm(pose, LEFT, [34.0, 70.0, 16.0], -12.0),
        ArmPose::Attack => man.arm(pose, LEFT, [38.0, 62.0, 4.0], -8.0),
        ArmPose::Brace => man.hold(pose, LEFT, [0.12, 0.22, 0.56], rotation(10.0, 0.0, 0.0)),
    }
}

pub fn sword_and_shield(man: &Man, pose: &mut Pose, stance: ArmPose, phase: f32) {
    carry_shield(man, pose, stance);
    match stance {
        ArmPose::AtEase => man.arm(pose, RIGHT, [4.0, 55.0, 58.0 + 3.0 * wave(phase)], 0.0),
        ArmPose::March => man.arm(pose, RIGHT, [8.0 + 14.0 * wave(phase), 62.0, 66.0], 0.0),
        ArmPose::Run => man.arm(pose, RIGHT, [22.0 + 36.0 * wave(phase), 80.0, 84.0 + 18.0 * wave(phase)], 0.0),
        ArmPose::Attack => cut(man, pose, RIGHT, phase),
        ArmPose::Brace => man.hold(pose, RIGHT, [-0.3, 0.36, 0.3], rotation(8.0, 4.0, 0.0)),
    }
}

/// An overarm blow with one hand.
pub fn cut(man: &Man, pose: &mut Pose, side: usize, phase: f32) {
    let (back, forth) = swing(phase);
    let angles = [45.0 + 95.0 * back + 30.0 * forth, 65.0 - 55.0 * forth, 75.0 + 95.0 * back - 70.0 * forth];
    man.arm(pose, side, angles, 0.0);
}

pub fn swordsman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::MAIL, Paint::MAIL);
    pointed_helmet(&mut rig, man.head, Paint::STEEL);
    heater_shield(&mut rig, man.hands()[LEFT]);
    with_sword(rig, man)
}

pub fn levy() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::LINEN, Paint::LEATHER);
    cap(&mut rig, man.head, Paint::GOLD);
    round_shield(&mut rig, man.hands()[LEFT], 0.7);
    with_sword(rig, man)
}

/// He has his shield already.
pub fn with_sword(mut rig: Rig, man: Man) -> Rig {
    sword(&mut rig, man.hands()[RIGHT], Paint::STEEL, Paint::GOLD);
    foot_clips(&mut rig, &man, [HeldItem::Shield, HeldItem::Blade], |pose, stance, phase| {
        sword_and_shield(&man, pose, stance, phase);
    });
    rig
}

pub fn spearman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::TEAM_DARK, Paint::CLOTH);

    kettle_hat(&mut rig, man.head);
    spear_and_shield(&mut rig, man, 0.62, 1.85);
    rig
}

pub fn pikeman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::TEAM, Paint::TEAM_DARK);
    cap(&mut rig, man.head, Paint::STEEL);
    // A morion: a brim peaked fore and aft, and a comb.
    let brim = [(-0.3, 0.25, [0.0; 2]), (0.01, 0.17, [0.42, 0.05]), (0.32, 0.25, [0.0; 2])];
    rig.on(man.head, Paint::STEEL).tube(4, &brim.map(|(z, y, size)| ([0.0, y, z], size))).sheet(&[
        [0.0, 0.26, 0.15],
        [0.0, 0.42, 0.08],
        [0.0, 0.42, -0.06],
        [0.0, 0.26, -0.13],
    ]);
    let breastplate = [(0.14, [0.3, 0.06]), (0.32, [0.34, 0.14]), (0.52, [0.32, 0.06])];
    rig.on(man.torso, Paint::STEEL).tube(4, &breastplate.map(|(y, size)| ([0.0, y, 0.12], size)));
    polearm(&mut rig, man.hands()[RIGHT], -1.05, 4.1);

    foot_clips(&mut rig, &man, [HeldItem::Nothing, HeldItem::Pole], |pose, stance, phase| match stance {
        ArmPose::AtEase => {
            man.arm(pose, LEFT, [0.0, 14.0, 0.0], 0.0);
            man.arm(pose, RIGHT, [4.0, 72.0, 89.0], 0.0);
        }
        ArmPose::March => {
            man.arm(pose, LEFT, [-24.0 * wave(phase), 26.0, 0.0], 0.0);
            man.hold(pose, RIGHT, [-0.26, 0.2, 0.26], rotation(102.0 + wave(2.0 * phase), 0.0, 0.0));
        }
        ArmPose::Run => {
            man.twist(pose, 14.0, -35.0);
            man.wield(pose, [-0.2, 0.08, 0.06], [38.0 + 1.5 * wave(2.0 * phase), 3.0], 0.4);
        }
        ArmPose::Attack => {
            let thrust = strike_curve(phase);
            man.twist(pose, 8.0 + 5.0 * thrust, -52.0 + 14.0 * thrust);
            man.wield(pose, [-0.2, 0.3, -0.08 + 0.26 * thrust], [3.0 - 2.0 * thrust, 2.0], 0.42);
        }
        ArmPose::Brace => {
            man.twist(pose, 16.0, -45.0);
            man.wield(pose, [-0.22, -0.02, -0.04], [20.0 + 0.4 * wave(phase), 2.0], 0.5);
        }
    });
    rig
}

pub fn axeman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::MAIL, Paint::CLOTH);
    let axe_hand = man.hands()[RIGHT];
    cap(&mut rig, man.head, Paint::MAIL);
    beard(&mut rig, man.head, Paint::new("hair", 0xb5612b), 0.2);
    for (_, out) in SIDES {
        let horn = [([0.11, 0.24], 0.08), ([0.26, 0.3], 0.06), ([0.29, 0.5], 0.0)];
        rig.on(man.head, Paint::LINEN).tube(3, &horn.map(|([x, y], thick)| ([x * out, y, 0.01], [thick; 2])));
    }
    rig.on(man.torso, Paint::TEAM_DARK)
        .solid(4, &[([0.0, 0.42, -0.02], [0.78, 0.34]), ([0.0, 0.6, -0.02], [0.5, 0.26])]);
    rig.on(axe_hand, Paint::WOOD).rod([0.0, 0.0, -0.3], [0.0, 0.0, 1.24], 0.05);
    let head = [(-0.34, [0.015, 0.46]), (0.0, [0.08, 0.12]), (0.34, [0.015, 0.46])];
    rig.on(axe_hand, Paint::STEEL).solid(4, &head.map(|(y, size)| ([0.0, y, 1.04], size)));

    two_handed_clips(&mut rig, man);
    rig
}
