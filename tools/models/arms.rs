//! Ways of being armed that several factions share. Each draws the weapons on a body, and gives it its clips.

use crate::{
    common_clips::{ArmPose, Rider, foot_clips},
    gear::{HeldItem, polearm, round_shield},
    infantry::{carry_shield, cut},
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{rotation, wave},
    postures::{strike_curve, swing},
    rig::Rig,
};

/// `shield` is its width, and `point` how far ahead of the hand the spear ends.
pub fn spear_and_shield(rig: &mut Rig, man: Man, shield: f32, point: f32) {
    let [shield_hand, spear_hand] = man.hands();
    round_shield(rig, shield_hand, shield);
    polearm(rig, spear_hand, -1.0, point);

    foot_clips(rig, &man, [HeldItem::Shield, HeldItem::Pole], |pose, stance, phase| {
        carry_shield(&man, pose, stance);
        match stance {
            ArmPose::AtEase => man.arm(pose, RIGHT, [4.0, 72.0, 88.0], 0.0),
            ArmPose::March => {
                man.arm(pose, RIGHT, [10.0 + 4.0 * wave(phase), 82.0, 76.0 + 2.0 * wave(2.0 * phase)], 0.0)
            }
            ArmPose::Run => man.arm(pose, RIGHT, [6.0 + 14.0 * wave(phase), 84.0, 46.0], -7.0 * wave(phase)),
            ArmPose::Attack => {
                let thrust = strike_curve(phase);
                let lunge = swing(phase).1;
                let angles = [5.0 + 50.0 * thrust, 85.0 - 40.0 * thrust, 11.0 + 10.0 * lunge];
                man.arm(pose, RIGHT, angles, 16.0 - 30.0 * lunge);
            }
            ArmPose::Brace => man.hold(pose, RIGHT, [-0.27, 0.02, 0.2], rotation(26.0 + 0.6 * wave(phase), 0.0, 0.0)),
        }
    });
}

/// For whatever has been drawn on the right hand.
pub fn two_handed_clips(rig: &mut Rig, man: Man) {
    foot_clips(rig, &man, [HeldItem::Nothing, HeldItem::Blade], |pose, stance, phase| match stance {
        ArmPose::AtEase => man.wield(pose, [-0.12, 0.1, 0.26], [48.0 + 2.0 * wave(phase), 72.0], 0.36),
        ArmPose::March => {
            man.arm(pose, LEFT, [-26.0 * wave(phase), 30.0, 0.0], 0.0);
            man.hold(pose, RIGHT, [-0.28, 0.34, 0.34], rotation(132.0 + 3.0 * wave(2.0 * phase), 8.0, 50.0));
        }
        ArmPose::Run => man.wield(pose, [-0.14, 0.3, 0.4], [72.0 + 5.0 * wave(2.0 * phase), -50.0], -0.2),
        ArmPose::Attack => {
            let (back, forth) = swing(phase);
            man.twist(pose, 6.0 - 16.0 * back + 22.0 * forth, -14.0 - 14.0 * back + 20.0 * forth);
            let grip = [-0.08, 0.4 + 0.48 * back - 0.24 * forth, 0.36 - 0.34 * back + 0.2 * forth];
            man.wield(pose, grip, [66.0 + 84.0 * back - 72.0 * forth, 0.0], -0.2);
        }
        ArmPose::Brace => man.wield(pose, [-0.18, 0.1, 0.16], [24.0 + wave(phase), 14.0], 0.34),
    });
}

/// A rider with the reins in his left hand, and in his right whatever he cuts with.
pub fn sabre_clips(rig: &mut Rig, rider: &Rider) {
    let man = rider.man;
    rider.clips(rig, [HeldItem::Nothing, HeldItem::Blade], |pose, stance, phase| match stance {
        ArmPose::AtEase | ArmPose::March => man.arm(pose, RIGHT, [12.0, 68.0, 74.0], -16.0),
        ArmPose::Run | ArmPose::Brace => man.arm(pose, RIGHT, [120.0, 14.0, 62.0], -8.0),
        ArmPose::Attack => cut(&man, pose, RIGHT, phase),
    });
}

/// Both hands strike, in turn.
pub fn twin_clips(rig: &mut Rig, man: Man, held: HeldItem) {
    foot_clips(rig, &man, [held; 2], |pose, stance, phase| {
        for (side, out) in SIDES {
            let pace = -out * wave(phase);
            match stance {
                ArmPose::AtEase => man.arm(pose, side, [8.0, 58.0, 48.0 + 3.0 * pace], 42.0 * out),
                ArmPose::March => man.arm(pose, side, [8.0 + 18.0 * pace, 58.0, 48.0 + 10.0 * pace], 24.0 * out),
                ArmPose::Run => man.arm(pose, side, [22.0 + 38.0 * pace, 78.0, 76.0 + 22.0 * pace], 18.0 * out),
                ArmPose::Attack => cut(&man, pose, side, if side == LEFT { (phase + 0.6).fract() } else { phase }),
                ArmPose::Brace => man.hold(pose, side, [0.3 * out, 0.3, 0.46], rotation(28.0, -10.0 * out, 0.0)),
            }
        }
    });
}
