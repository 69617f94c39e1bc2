//! The healer, the pilgrim, the mage and the necromancer, who wear robes and carry staves.

use crate::{
    common_clips::{ArmPose, foot_clips},
    gear::{HeldItem, beard},
    man::{LEFT, Man, RIGHT},
    pose::{Pose, curve, rotation, wave},
    postures::swing,
    rig::{Paint, ROOT, Rig},
};

pub fn robed(rig: &mut Rig, robe: Paint, hem: Paint) -> Man {
    let man = Man::above_the_legs(rig, ROOT, robe, Paint::TEAM);
    let [waist, knees, shins, ankles] =
        [(0.98, [0.38, 0.27]), (0.46, [0.56, 0.46]), (0.26, [0.62, 0.52]), (0.15, [0.66, 0.56])]
            .map(|(y, size)| ([0.0, y, 0.0], size));
    let first = rig.triangles.len();
    rig.on(ROOT, robe).tube(8, &[shins, knees, waist]);
    rig.on(ROOT, hem).solid(8, &[ankles, shins]);
    // Each half of the skirt follows a leg, so that it swings and folds.
    for (point, joint) in rig.triangles[first..].iter_mut().flat_map(|triangle| &mut triangle.corners) {
        let [hip, knee] = man.legs[if point.x > 0.0 { LEFT } else { RIGHT }];
        *joint = match point.y {
            0.9.. => man.torso,
            0.4.. => hip,
            _ => knee,
        };
    }
    for [_, knee] in man.legs {
        rig.on(knee, Paint::LEATHER).solid(4, &[([0.0, -0.46, 0.04], [0.14, 0.27]), ([0.0, -0.24, 0.04], [0.0; 2])]);
    }
    man
}

fn carry_staff(man: &Man, pose: &mut Pose, stance: ArmPose, phase: f32) {
    match stance {
        ArmPose::AtEase => {
            man.arm(pose, LEFT, [6.0, 60.0, 0.0], -30.0);
            man.arm(pose, RIGHT, [12.0, 70.0, 88.0], -40.0);
        }
        ArmPose::March => {
            man.arm(pose, LEFT, [-20.0 * wave(phase), 30.0, 0.0], 0.0);
            man.arm(pose, RIGHT, [22.0 + 12.0 * wave(phase), 72.0, 90.0 + 10.0 * wave(phase)], -12.0);
        }
        ArmPose::Run => {
            man.arm(pose, LEFT, [10.0 - 44.0 * wave(phase), 80.0, 0.0], 0.0);
            man.arm(pose, RIGHT, [12.0 + 20.0 * wave(phase), 78.0, 62.0], -8.0);
        }
        ArmPose::Attack => {
            let (back, forth) = swing(phase);
            let grip = [-0.16, 0.3 + 0.25 * back, 0.32 - 0.14 * back + 0.18 * forth];
            man.wield(pose, grip, [58.0 + 50.0 * back - 48.0 * forth, 6.0], -0.22);
        }
        ArmPose::Brace => man.wield(pose, [-0.2, 0.08, 0.14], [28.0 + wave(phase), 8.0], 0.34),
    }
}

pub fn healer() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::LINEN, Paint::TEAM);
    let staff_hand = man.hands()[RIGHT];
    let hood = [(-0.02, -0.06, [0.28, 0.24]), (0.22, -0.03, [0.34, 0.28]), (0.36, -0.02, [0.14, 0.26])];
    rig.on(man.head, Paint::LINEN).solid(4, &hood.map(|(y, z, size)| ([0.0, y, z], size)));
    rig.on(man.torso, Paint::TEAM).solid(4, &[([0.0, 0.28, 0.0], [0.56, 0.38]), ([0.0, 0.58, 0.0], [0.54, 0.3])]);
    rig.on(man.torso, Paint::LEATHER)
        .solid(4, &[([0.3, -0.24, 0.02], [0.16, 0.32]), ([0.27, 0.04, 0.02], [0.12, 0.28])]);
    let crook = [(0.0, -0.88), (0.0, 0.85), (-0.06, 1.08), (-0.24, 1.1), (-0.3, 0.88)];
    for pair in crook.map(|(y, z)| [0.0, y, z]).windows(2) {
        rig.on(staff_hand, Paint::WOOD).rod(pair[0], pair[1], 0.045);
    }

    foot_clips(&mut rig, &man, [HeldItem::Nothing, HeldItem::Pole], |pose, stance, phase| {
        carry_staff(&man, pose, stance, phase);
    });
    rig
}

pub fn pilgrim() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::CLOTH, Paint::LEATHER);
    let staff_hand = man.hands()[RIGHT];
    let hat = [(0.2, [0.58, 0.58]), (0.24, [0.28, 0.28]), (0.38, [0.2, 0.2])];
    rig.on(man.head, Paint::WOOD).solid(6, &hat.map(|(y, size)| ([0.0, y, 0.0], size)));
    rig.on(man.torso, Paint::TEAM).solid(4, &[([0.0, 0.3, 0.0], [0.58, 0.4]), ([0.0, 0.58, 0.0], [0.5, 0.3])]);
    rig.on(man.torso, Paint::LINEN).solid(4, &[([0.0, 0.08, -0.26], [0.34, 0.2]), ([0.0, 0.5, -0.28], [0.3, 0.24])]);
    rig.on(staff_hand, Paint::WOOD).rod([0.0, 0.0, -0.88], [0.0, 0.0, 0.9], 0.04);

    foot_clips(&mut rig, &man, [HeldItem::Nothing, HeldItem::Pole], |pose, stance, phase| {
        carry_staff(&man, pose, stance, phase);
    });
    rig
}

pub fn mage() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::TEAM, Paint::GOLD);
    let staff_hand = man.hands()[RIGHT];
    let hat = [(0.19, 0.0, 0.62), (0.25, 0.0, 0.28), (0.56, -0.03, 0.13), (0.82, -0.16, 0.0)];
    rig.on(man.head, Paint::TEAM_DARK).solid(6, &hat.map(|(y, z, width)| ([0.0, y, z], [width; 2])));
    beard(&mut rig, man.head, Paint::LINEN, 0.34);
    rig.on(staff_hand, Paint::BARK)
        .tube(3, &[([0.0, 0.0, -0.88], [0.04; 2]), ([0.0, 0.0, 0.85], [0.045; 2]), ([0.0, 0.0, 1.02], [0.12; 2])]);
    rig.on(staff_hand, Paint::new("orb", 0x8ff4ff)).ball(5, [0.0, 0.0, 1.12], 0.27);
    wizard_clips(&mut rig, &man);
    rig
}

pub fn necromancer() -> Rig {
    let mut rig = Rig::new();
    let man = robed(&mut rig, Paint::new("shroud", 0x34303c), Paint::TEAM);
    let scythe_hand = man.hands()[RIGHT];
    let skull = [(-0.01, 0.03, [0.18, 0.22]), (0.12, 0.02, [0.27; 2]), (0.3, 0.0, [0.25; 2])];
    rig.on(man.head, Paint::BONE).solid(4, &skull.map(|(y, z, size)| ([0.0, y, z], size)));
    rig.on(man.head, Paint::SHADOW).beam([-0.1, 0.17, 0.13], [0.1, 0.17, 0.13], 0.06);
    for out in [1.0, -1.0] {
        let horn = [
            ([0.1 * out, 0.24, 0.0], [0.08; 2]),
            ([0.3 * out, 0.4, 0.0], [0.06; 2]),
            ([0.24 * out, 0.72, 0.0], [0.0; 2]),
        ];
        rig.on(man.head, Paint::BONE).tube(3, &horn);
    }
    rig.on(man.torso, Paint::TEAM).solid(4, &[([0.0, 0.34, 0.0], [0.5, 0.36]), ([0.0, 0.58, 0.0], [0.76, 0.34])]);
    rig.on(scythe_hand, Paint::BARK).rod([0.0, 0.0, -0.88], [0.0, 0.0, 1.15], 0.045);
    rig.on(scythe_hand, Paint::STEEL).sheet(&[
        [0.0, 0.0, 1.18],
        [0.0, -0.45, 1.16],
        [0.0, -0.9, 0.86],
        [0.0, 0.0, 0.98],
    ]);
    wizard_clips(&mut rig, &man);
    rig
}

pub fn wizard_clips(rig: &mut Rig, man: &Man) {
    foot_clips(rig, man, [HeldItem::Nothing, HeldItem::Pole], |pose, stance, phase| {
        carry_staff(man, pose, stance, phase)
    });
    // It starts with the staff thrust out, and ends with it raised for the next spell.
    rig.clip("shoot", 3.0, |pose, phase| {
        let thrust = curve(phase, &[(0.0, 0.85), (0.08, 1.0), (0.4, 0.0)]);
        let gather = curve(phase, &[(0.45, 0.0), (0.9, 1.0)]);
        man.fight(pose, 0.6 * thrust);
        man.twist(pose, 14.0 * thrust - 8.0 * gather, 20.0 * thrust - 24.0 * gather);
        man.arm(pose, LEFT, [20.0 - 40.0 * thrust + 75.0 * gather, 50.0 - 30.0 * gather, 0.0], 24.0);
        let grip = [-0.32, 0.3 + 0.15 * thrust + 0.55 * gather, 0.28 + 0.4 * thrust - 0.3 * gather];
        man.hold(pose, RIGHT, grip, rotation(84.0 - 56.0 * thrust + 22.0 * gather, 0.0, 0.0));
    });
}
