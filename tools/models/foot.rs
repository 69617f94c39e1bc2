//! The foot soldiers.

use bevy::math::Vec3;

use crate::{
    man::{LEFT, Man, RIGHT, blow},
    pose::{curve, wave},
    rig::{Joint, Paint, ROOT, Rig},
};

const SHIELD_READY: [f32; 3] = [38.0, 62.0, 4.0];
const SHIELD_AT_EASE: [f32; 3] = [6.0, 70.0, 0.0];

/// A flat-topped shield that comes to a point, with a pale stripe.
pub fn heater_shield(rig: &mut Rig, hand: Joint) {
    let board =
        [([0.0, -0.48, 0.08], [0.04, 0.05]), ([0.0, -0.14, 0.08], [0.46, 0.05]), ([0.0, 0.32, 0.08], [0.52, 0.05])];
    rig.on(hand, Paint::TEAM).solid(4, &board);
    let stripe = [[-0.05, -0.4, 0.11], [0.05, -0.4, 0.11], [0.05, 0.32, 0.11], [-0.05, 0.32, 0.11]];
    rig.on(hand, Paint::LINEN).face(&stripe.map(Vec3::from));
}

/// A shaft from `butt` to `point` metres ahead of the hand, with a steel head.
pub fn polearm(rig: &mut Rig, hand: Joint, butt: f32, point: f32) {
    rig.on(hand, Paint::WOOD).tube(3, &[([0.0, 0.0, butt], [0.035; 2]), ([0.0, 0.0, point - 0.3], [0.035; 2])]);
    let head = [
        ([0.0, 0.0, point - 0.34], [0.03; 2]),
        ([0.0, 0.0, point - 0.24], [0.08, 0.05]),
        ([0.0, 0.0, point], [0.0; 2]),
    ];
    rig.on(hand, Paint::STEEL).tube(4, &head);
}

pub fn swordsman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Vec3::ZERO, Paint::MAIL, Paint::MAIL);
    let (shield_hand, sword_hand) = (man.arms[LEFT][2], man.arms[RIGHT][2]);
    rig.on(man.head, Paint::STEEL).solid(
        6,
        &[([0.0, 0.15, 0.01], [0.31, 0.32]), ([0.0, 0.27, 0.01], [0.28, 0.29]), ([0.0, 0.42, 0.0], [0.0; 2])],
    );
    heater_shield(&mut rig, shield_hand);
    rig.on(sword_hand, Paint::STEEL)
        .tube(4, &[([0.0, 0.0, 0.08], [0.03, 0.09]), ([0.0, 0.0, 0.8], [0.025, 0.08]), ([0.0, 0.0, 0.95], [0.0; 2])]);
    rig.on(sword_hand, Paint::GOLD).solid(4, &[([0.0, -0.13, 0.08], [0.04; 2]), ([0.0, 0.13, 0.08], [0.04; 2])]);

    rig.clip("idle", 3.2, |pose, phase| {
        man.stand(pose, phase);
        man.arm(pose, LEFT, SHIELD_AT_EASE, 8.0);
        man.arm(pose, RIGHT, [4.0, 55.0, 58.0 + 3.0 * wave(phase)], 0.0);
    });
    rig.clip("move", 0.8, |pose, phase| {
        man.walk(pose, phase);
        man.arm(pose, LEFT, [16.0, 70.0, 6.0], -8.0);
        man.arm(pose, RIGHT, [8.0 + 14.0 * wave(phase), 62.0, 66.0], 0.0);
    });
    rig.clip("attack", 1.3, |pose, phase| {
        let (back, forth) = ((-blow(phase)).max(0.0), blow(phase).max(0.0));
        man.fight(pose, forth);
        man.arm(pose, LEFT, SHIELD_READY, -8.0);
        man.arm(
            pose,
            RIGHT,
            [45.0 + 95.0 * back + 30.0 * forth, 65.0 - 55.0 * forth, 75.0 + 95.0 * back - 70.0 * forth],
            0.0,
        );
    });
    rig.clip("die", 1.1, |pose, phase| man.fall(pose, phase, [0.0, -88.0]));
    rig
}

pub fn spearman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Vec3::ZERO, Paint::TEAM_DARK, Paint::CLOTH);
    let (shield_hand, spear_hand) = (man.arms[LEFT][2], man.arms[RIGHT][2]);
    rig.on(man.head, Paint::STEEL)
        .solid(6, &[([0.0, 0.18, 0.01], [0.44; 2]), ([0.0, 0.24, 0.01], [0.3; 2]), ([0.0, 0.36, 0.01], [0.14; 2])]);
    rig.on(shield_hand, Paint::TEAM).solid(8, &[([0.0, 0.0, 0.06], [0.62; 2]), ([0.0, 0.0, 0.1], [0.58; 2])]);
    rig.on(shield_hand, Paint::STEEL).tube(5, &[([0.0, 0.0, 0.1], [0.17; 2]), ([0.0, 0.0, 0.19], [0.0; 2])]);
    polearm(&mut rig, spear_hand, -1.0, 1.85);

    rig.clip("idle", 3.2, |pose, phase| {
        man.stand(pose, phase);
        man.arm(pose, LEFT, SHIELD_AT_EASE, 8.0);
        man.arm(pose, RIGHT, [4.0, 72.0, 88.0], 0.0);
    });
    rig.clip("move", 0.8, |pose, phase| {
        man.walk(pose, phase);
        man.arm(pose, LEFT, [16.0, 70.0, 6.0], -8.0);
        man.arm(pose, RIGHT, [10.0 + 4.0 * wave(phase), 82.0, 76.0 + 2.0 * wave(2.0 * phase)], 0.0);
    });
    rig.clip("attack", 1.3, |pose, phase| {
        let (thrust, lunge) = (blow(phase), blow(phase).max(0.0));
        man.fight(pose, lunge);
        man.arm(pose, LEFT, SHIELD_READY, -8.0);
        man.arm(pose, RIGHT, [5.0 + 50.0 * thrust, 85.0 - 40.0 * thrust, 11.0 + 10.0 * lunge], 16.0 - 30.0 * lunge);
    });
    rig.clip("die", 1.1, |pose, phase| man.fall(pose, phase, [0.0, -88.0]));
    rig
}

pub fn archer() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Vec3::ZERO, Paint::LINEN, Paint::CLOTH);
    let (bow_hand, knife_hand) = (man.arms[LEFT][2], man.arms[RIGHT][2]);
    rig.on(man.head, Paint::TEAM_DARK)
        .solid(5, &[([0.0, 0.16, -0.01], [0.34; 2]), ([0.0, 0.29, -0.03], [0.26; 2]), ([0.0, 0.4, -0.2], [0.0; 2])]);
    rig.on(man.torso, Paint::LEATHER).solid(4, &[([0.1, 0.0, -0.2], [0.11; 2]), ([-0.1, 0.56, -0.21], [0.13; 2])]);
    rig.on(man.torso, Paint::LINEN).solid(3, &[([-0.1, 0.56, -0.21], [0.06; 2]), ([-0.17, 0.76, -0.21], [0.13; 2])]);
    let stave =
        [(-0.88, -0.24, 0.025), (-0.5, -0.05, 0.04), (0.0, 0.02, 0.05), (0.5, -0.05, 0.04), (0.88, -0.24, 0.025)];
    rig.on(bow_hand, Paint::WOOD).tube(3, &stave.map(|(y, z, thick)| ([0.0, y, z], [thick; 2])));
    rig.on(bow_hand, Paint::LINEN).tube(3, &[([0.0, -0.88, -0.24], [0.01; 2]), ([0.0, 0.88, -0.24], [0.01; 2])]);
    rig.on(knife_hand, Paint::STEEL).tube(3, &[([0.0, 0.0, 0.04], [0.04; 2]), ([0.0, 0.0, 0.24], [0.0; 2])]);

    rig.clip("idle", 3.2, |pose, phase| {
        man.stand(pose, phase);
        man.arm(pose, LEFT, [12.0, 50.0, -4.0], 10.0);
        man.arm(pose, RIGHT, [0.0, 14.0, -70.0], 0.0);
    });
    rig.clip("move", 0.8, |pose, phase| {
        man.walk(pose, phase);
        man.arm(pose, LEFT, [8.0 - 10.0 * wave(phase), 58.0, -28.0], 0.0);
        man.arm(pose, RIGHT, [26.0 * wave(phase), 35.0, -50.0], 0.0);
    });
    rig.clip("attack", 1.3, |pose, phase| {
        man.fight(pose, blow(phase).max(0.0));
        man.arm(pose, LEFT, [20.0, 60.0, 0.0], 14.0);
        man.arm(pose, RIGHT, [25.0 + 55.0 * blow(phase), 65.0 - 50.0 * blow(phase), 12.0], 0.0);
    });
    // It starts as the arrow leaves, and ends at full draw.
    rig.clip("shoot", 3.0, |pose, phase| {
        let aim = curve(phase, &[(0.1, 1.0), (0.3, 0.0), (0.55, 0.0), (0.8, 1.0)]);
        let to_quiver = curve(phase, &[(0.0, 0.4), (0.15, 0.0), (0.38, 1.0), (0.6, 0.0)]);
        let draw = curve(phase, &[(0.68, 0.0), (0.95, 1.0)]);
        pose.turn(man.legs[LEFT][0], 14.0, 0.0, 5.0);
        pose.turn(man.legs[RIGHT][0], -14.0, 0.0, -5.0);
        pose.turn(man.torso, 0.0, -25.0 - 35.0 * aim, -9.0 * aim);
        pose.turn(man.head, 18.0 * aim, 25.0 + 35.0 * aim, 0.0);
        man.arm(pose, LEFT, [40.0 + 75.0 * aim, 35.0 - 35.0 * aim, -15.0 + 42.0 * aim], 20.0 + 40.0 * aim);
        let reach = [45.0 + 50.0 * aim + 105.0 * to_quiver, 40.0 + 85.0 * to_quiver + 60.0 * draw, 0.0];
        man.arm(pose, RIGHT, reach, 60.0 - 55.0 * to_quiver - 25.0 * draw);
    });
    rig.clip("die", 1.1, |pose, phase| man.fall(pose, phase, [0.0, -88.0]));
    rig
}
