//! The skeleton and the troll, which move like men but have bodies of their own.

use bevy::math::Vec3;

use crate::{
    common_clips::{ArmPose, foot_clips},
    gear::{HeldItem, round_shield, sword},
    infantry::sword_and_shield,
    man::{HUMAN, LEFT, Man, Proportions, RIGHT, SIDES},
    pose::{rotation, wave},
    postures::swing,
    rig::{Joint, Paint, ROOT, Rig},
};

/// `left` is the middle of the left eye, on a face that looks along +z.
pub fn eyes(rig: &mut Rig, head: Joint, paint: Paint, left: [f32; 3], width: f32) {
    for (_, out) in SIDES {
        let middle = Vec3::from(left).with_x(left[0] * out);
        rig.on(head, paint).face(&[Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| middle + way * width / 2.0));
    }
}

pub fn bones(rig: &mut Rig, root: Joint) -> Man {
    let man = Man::bare(rig, root, Proportions { shoulder: [0.24, 0.47, 0.0], ..HUMAN });
    let skull =
        [(0.02, 0.04, [0.12, 0.13]), (0.12, 0.01, [0.23, 0.24]), (0.25, 0.01, [0.24; 2]), (0.32, 0.0, [0.14; 2])];
    rig.on(man.head, Paint::BONE).solid(4, &skull.map(|(y, z, size)| ([0.0, y, z], size)));
    eyes(rig, man.head, Paint::SHADOW, [0.055, 0.18, 0.135], 0.095);
    rig.on(man.torso, Paint::BONE).rod([0.0, 0.0, -0.05], [0.0, 0.6, -0.02], 0.06);
    for (y, width) in [(0.16, 0.24), (0.27, 0.31), (0.38, 0.35)] {
        rig.on(man.torso, Paint::BONE)
            .solid(4, &[([0.0, y, 0.0], [width, 0.2]), ([0.0, y + 0.055, 0.0], [width, 0.2])]);
    }
    // Rags at the neck and hips show its side.
    rig.on(man.torso, Paint::TEAM)
        .solid(4, &[([0.0, 0.46, 0.0], [0.54, 0.25]), ([0.0, 0.56, 0.0], [0.3, 0.18])])
        .solid(4, &[([0.0, -0.2, 0.0], [0.37, 0.24]), ([0.0, 0.02, 0.0], [0.28, 0.18])])
        .sheet(&[[0.24, 0.47, -0.13], [-0.06, 0.47, -0.13], [0.14, -0.08, -0.22]])
        .sheet(&[[0.04, 0.47, -0.135], [-0.24, 0.47, -0.135], [-0.14, 0.1, -0.2]]);
    for (side, _) in SIDES {
        let [shoulder, elbow, _] = man.arms[side];
        let [hip, knee] = man.legs[side];
        for (joint, length, thick) in
            [(shoulder, 0.28, 0.07), (elbow, 0.3, 0.06), (hip, 0.43, 0.085), (knee, 0.4, 0.08)]
        {
            rig.on(joint, Paint::BONE)
                .solid(3, &[([0.0, 0.02, 0.0], [thick; 2]), ([0.0, -length, 0.0], [0.6 * thick; 2])]);
        }
        rig.on(knee, Paint::BONE).solid(4, &[([0.0, -0.46, 0.04], [0.1, 0.24]), ([0.0, -0.35, 0.04], [0.0; 2])]);
    }
    man
}

pub fn skeleton() -> Rig {
    let mut rig = Rig::new();
    let man = bones(&mut rig, ROOT);
    let [shield_hand, sword_hand] = man.hands();
    round_shield(&mut rig, shield_hand, 0.44);
    sword(&mut rig, sword_hand, Paint::new("rust", 0x9a6a48), Paint::SHADOW);
    let man = man.with_blanket(&mut rig);

    foot_clips(&mut rig, &man, [HeldItem::Shield, HeldItem::Blade], |pose, stance, phase| {
        sword_and_shield(&man, pose, stance, phase);
        pose.turn(man.head, -6.0, 10.0 * wave(phase), 12.0 + 5.0 * wave(2.0 * phase));
    });
    rig
}

/// Drawn with a man's legs and then enlarged, so that it can share his gaits.
pub fn troll() -> Rig {
    const HIDE: Paint = Paint::new("hide", 0x8c9a98);
    const DARK_HIDE: Paint = Paint::new("hide_dark", 0x6b7a78);
    let mut rig = Rig::new();
    let frame = Proportions { neck: [0.0, 0.62, 0.44], shoulder: [0.5, 0.68, 0.14], forearm: 0.42, bulk: 1.8 };
    let man = Man::bare(&mut rig, ROOT, frame);
    let [hips, belly, chest, hump, crown] = [
        ([0.0, -0.05, 0.0], [0.62, 0.48]),
        ([0.0, 0.24, 0.06], [0.76, 0.66]),
        ([0.0, 0.68, 0.08], [0.96, 0.72]),
        ([0.0, 0.92, 0.1], [0.76, 0.58]),
        ([0.0, 1.03, 0.12], [0.34, 0.28]),
    ];
    rig.on(man.torso, HIDE).tube(6, &[hips, belly, chest]);
    // Paint on the hump shows its side from above.
    rig.on(man.torso, Paint::TEAM)
        .solid(6, &[chest, hump, crown])
        .solid(6, &[([0.0, -0.34, 0.0], [0.82, 0.6]), ([0.0, 0.04, 0.01], [0.7, 0.56])]);
    for (y, z) in [(1.0, 0.02), (0.86, -0.2), (0.6, -0.28)] {
        rig.on(man.torso, Paint::BONE).spike([0.0, y - 0.04, z + 0.04], [0.0, y + 0.13, z - 0.16], 0.1);
    }
    rig.on(man.head, HIDE)
        .solid(4, &[([0.0, -0.04, 0.08], [0.34; 2]), ([0.0, 0.16, 0.08], [0.32, 0.34]), ([0.0, 0.25, 0.03], [0.2; 2])]);
    rig.on(man.head, DARK_HIDE)
        .solid(4, &[([0.0, -0.18, 0.13], [0.3, 0.32]), ([0.0, -0.03, 0.14], [0.38, 0.38])])
        .spike([0.0, 0.08, 0.24], [0.0, 0.0, 0.38], 0.08);
    eyes(&mut rig, man.head, Paint::GOLD, [0.09, 0.11, 0.255], 0.07);
    for (side, out) in SIDES {
        let [shoulder, elbow, _] = man.arms[side];
        let [hip, knee] = man.legs[side];
        let limb = |sections: [(f32, f32); 3]| sections.map(|(y, width)| ([0.0, y, 0.0], [width; 2]));
        rig.on(man.head, Paint::BONE).spike([0.13 * out, -0.04, 0.29], [0.17 * out, 0.13, 0.36], 0.05);
        rig.on(man.head, HIDE).spike([0.14 * out, 0.1, 0.03], [0.36 * out, 0.2, -0.02], 0.1);
        rig.on(shoulder, HIDE).solid(5, &limb([(0.17, 0.18), (0.0, 0.34), (-0.46, 0.2)]));
        rig.on(elbow, HIDE).solid(5, &limb([(0.04, 0.19), (-0.34, 0.27), (-0.53, 0.2)]));
        rig.on(hip, DARK_HIDE).tube(5, &[([0.0; 3], [0.32; 2]), ([0.0, -0.47, 0.0], [0.24; 2])]);
        rig.on(knee, DARK_HIDE).solid(
            4,
            &[([0.0, 0.03, 0.0], [0.24; 2]), ([0.0, -0.32, 0.0], [0.2; 2]), ([0.0, -0.46, 0.07], [0.29, 0.42])],
        );
    }
    let club_hand = man.hands()[RIGHT];
    let club = [(-0.2, 0.08), (0.4, 0.12), (1.0, 0.3), (1.16, 0.17)];
    rig.on(club_hand, Paint::BARK).solid(5, &club.map(|(z, width)| ([0.0, 0.0, z], [width; 2])));
    for [x, y, z] in [[0.28, 0.0, 0.98], [-0.28, 0.0, 0.9], [0.0, 0.28, 0.86], [0.0, -0.28, 0.96]] {
        rig.on(club_hand, Paint::BONE).spike([0.3 * x, 0.3 * y, z], [x, y, z], 0.07);
    }

    club_clips(&mut rig, man);
    rig.enlarged(1.8)
}

/// A heavy stoop, with a club in the right hand.
pub fn club_clips(rig: &mut Rig, man: Man) {
    foot_clips(rig, &man, [HeldItem::Nothing, HeldItem::Blade], |pose, stance, phase| {
        let pace = wave(phase);
        let (back, forth) = swing(phase);
        match stance {
            ArmPose::AtEase => {
                man.twist(pose, 10.0 + 1.5 * pace, 3.0 * wave(phase + 0.3));
                man.arm(pose, LEFT, [10.0, 20.0, 0.0], 0.0);
                man.arm(pose, RIGHT, [6.0, 36.0, -14.0], -14.0);
            }
            ArmPose::March => {
                pose.turn(man.torso, -14.0, 9.0 * pace, 4.0 * pace);
                man.arm(pose, LEFT, [14.0 - 26.0 * pace, 22.0, 0.0], 0.0);
                man.arm(pose, RIGHT, [10.0 + 14.0 * pace, 50.0, 34.0 + 8.0 * pace], -12.0);
            }
            ArmPose::Run => {
                man.twist(pose, 26.0, 12.0 * pace);
                man.arm(pose, LEFT, [26.0 - 44.0 * pace, 50.0, 0.0], 0.0);
                man.arm(pose, RIGHT, [46.0 + 18.0 * pace, 80.0, 118.0 + 10.0 * pace], -20.0);
            }
            ArmPose::Attack => {
                man.twist(pose, 10.0 - 20.0 * back + 26.0 * forth, -10.0 - 18.0 * back + 32.0 * forth);
                man.arm(pose, LEFT, [24.0 + 36.0 * back - 24.0 * forth, 40.0, 0.0], 20.0);
                let raise = 50.0 + 95.0 * back + 8.0 * forth;
                man.arm(pose, RIGHT, [raise, 60.0 - 48.0 * forth, 80.0 + 95.0 * back - 68.0 * forth], 0.0);
            }
            ArmPose::Brace => {
                man.hold(pose, LEFT, [0.45, -0.2, 0.7], rotation(0.0, 0.0, 0.0));
                man.hold(pose, RIGHT, [-0.5, 0.15, 0.6], rotation(14.0 + pace, 10.0, 0.0));
            }
        }
    });
}
