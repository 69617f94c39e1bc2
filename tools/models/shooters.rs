//! The foot soldiers who shoot or throw. Each `shoot` starts as the missile leaves, and ends ready for the next.

use crate::arms::twin_clips;
use crate::{
    common_clips::{ArmPose, foot_clips},
    gear::{HeldItem, beard, bow, cap, hand_axe, knife, quiver},
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{Pose, curve, rotation, wave},
    postures::strike_curve,
    rig::{Paint, ROOT, Rig},
};

fn plant_feet(man: &Man, pose: &mut Pose) {
    for (side, out) in SIDES {
        pose.turn(man.legs[side][0], 14.0 * out, 0.0, 5.0 * out);
    }
}

/// From the waist up, so that it serves in the saddle too.
pub fn loose_arrow(man: &Man, pose: &mut Pose, phase: f32) {
    let aim = curve(phase, &[(0.1, 1.0), (0.3, 0.0), (0.55, 0.0), (0.8, 1.0)]);
    let to_quiver = curve(phase, &[(0.0, 0.4), (0.15, 0.0), (0.38, 1.0), (0.6, 0.0)]);
    let draw = curve(phase, &[(0.68, 0.0), (0.95, 1.0)]);
    pose.turn(man.torso, 0.0, -25.0 - 35.0 * aim, -9.0 * aim);
    pose.turn(man.head, 18.0 * aim, 25.0 + 35.0 * aim, 0.0);
    man.arm(pose, LEFT, [40.0 + 75.0 * aim, 35.0 - 35.0 * aim, -15.0 + 42.0 * aim], 20.0 + 40.0 * aim);
    let reach = [45.0 + 50.0 * aim + 105.0 * to_quiver, 40.0 + 85.0 * to_quiver + 60.0 * draw, 0.0];
    man.arm(pose, RIGHT, reach, 60.0 - 55.0 * to_quiver - 25.0 * draw);
}

/// The bow held out ahead, with a hand on the string.
pub fn level_bow(man: &Man, pose: &mut Pose) {
    man.twist(pose, 8.0, -50.0);
    man.hold(pose, LEFT, [0.0, 0.45, 0.7], rotation(0.0, 0.0, -20.0));
    man.hold(pose, RIGHT, [-0.04, 0.45, 0.3], rotation(0.0, 0.0, 0.0));
}

/// Gives a body its bow, which has this `reach` from the grip to each tip, and its clips.
pub fn bowman(rig: &mut Rig, man: Man, reach: f32) {
    let [bow_hand, knife_hand] = man.hands();
    quiver(rig, man.torso);
    bow(rig, bow_hand, reach);
    knife(rig, knife_hand);

    foot_clips(rig, &man, [HeldItem::Bow, HeldItem::Blade], |pose, stance, phase| match stance {
        ArmPose::AtEase => {
            man.arm(pose, LEFT, [12.0, 50.0, -4.0], 10.0);
            man.arm(pose, RIGHT, [0.0, 14.0, -70.0], 0.0);
        }
        ArmPose::March => {
            man.arm(pose, LEFT, [8.0 - 10.0 * wave(phase), 58.0, -28.0], 0.0);
            man.arm(pose, RIGHT, [26.0 * wave(phase), 35.0, -50.0], 0.0);
        }
        ArmPose::Run => {
            man.arm(pose, LEFT, [12.0 - 26.0 * wave(phase), 72.0, -38.0], 0.0);
            man.arm(pose, RIGHT, [10.0 + 46.0 * wave(phase), 80.0, 0.0], 0.0);
        }
        ArmPose::Attack => {
            man.arm(pose, LEFT, [20.0, 60.0, 0.0], 14.0);
            man.arm(pose, RIGHT, [25.0 + 55.0 * strike_curve(phase), 65.0 - 50.0 * strike_curve(phase), 12.0], 0.0);
        }
        ArmPose::Brace => level_bow(&man, pose),
    });
    rig.clip("shoot", 3.0, |pose, phase| {
        plant_feet(&man, pose);
        loose_arrow(&man, pose, phase);
    });
}

pub fn archer() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::LINEN, Paint::CLOTH);

    rig.on(man.head, Paint::TEAM_DARK)
        .solid(5, &[([0.0, 0.16, -0.01], [0.34; 2]), ([0.0, 0.29, -0.03], [0.26; 2]), ([0.0, 0.4, -0.2], [0.0; 2])]);
    bowman(&mut rig, man, 0.88);
    rig
}

pub fn crossbowman() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::TEAM_DARK, Paint::CLOTH);
    let hand = man.hands()[RIGHT];
    cap(&mut rig, man.head, Paint::STEEL);
    // The pavise on his back tells him from an archer when the crossbow is too small to see.
    rig.on(man.torso, Paint::TEAM).solid(4, &[([0.0, -0.3, -0.24], [0.6, 0.05]), ([0.0, 0.72, -0.2], [0.54, 0.05])]);
    rig.on(man.torso, Paint::LINEN).tube(4, &[([0.0, 0.24, -0.219], [0.59, 0.07]), ([0.0, 0.4, -0.213], [0.58, 0.07])]);
    rig.on(hand, Paint::WOOD).solid(4, &[([0.0, 0.04, -0.25], [0.06, 0.1]), ([0.0, 0.06, 0.66], [0.07, 0.06])]);
    let prod = [(-0.46, 0.4, 0.03), (-0.2, 0.57, 0.055), (0.2, 0.57, 0.055), (0.46, 0.4, 0.03)];
    rig.on(hand, Paint::STEEL).tube(3, &prod.map(|(x, z, thick)| ([x, 0.08, z], [thick; 2])));
    rig.on(hand, Paint::LINEN).rod([-0.46, 0.08, 0.4], [0.46, 0.08, 0.4], 0.012);

    let aim = |pose: &mut Pose, kick: f32, stoop: f32| {
        man.twist(pose, 4.0 - 5.0 * kick + 42.0 * stoop, -32.0 * (1.0 - stoop));
        let grip = [-0.12 + 0.1 * stoop, 0.46 - 0.6 * stoop, 0.24 - 0.06 * kick + 0.22 * stoop];
        man.wield(pose, grip, [3.0 + 12.0 * kick - 84.0 * stoop, 0.0], 0.24);
    };
    foot_clips(&mut rig, &man, [HeldItem::Nothing, HeldItem::Crossbow], |pose, stance, phase| match stance {
        ArmPose::AtEase => man.wield(pose, [-0.14, 0.14, 0.24], [-14.0 + 2.0 * wave(phase), 34.0], 0.26),
        ArmPose::March => man.wield(pose, [-0.14, 0.16, 0.26], [26.0 + 3.0 * wave(2.0 * phase), 40.0], 0.26),
        ArmPose::Run => man.wield(pose, [-0.14 + 0.05 * wave(phase), 0.18, 0.34], [34.0, 46.0], 0.26),
        ArmPose::Attack => man.wield(pose, [-0.14, 0.3, 0.24 + 0.22 * strike_curve(phase)], [14.0, 10.0], 0.2),
        ArmPose::Brace => aim(pose, 0.0, 0.0),
    });
    rig.clip("shoot", 4.0, |pose, phase| {
        let kick = curve(phase, &[(0.0, 0.0), (0.04, 1.0), (0.14, 0.0)]);
        // He stoops to the stirrup, and heaves twice on the string.
        let heaves = [(0.12, 0.0), (0.3, 1.0), (0.42, 0.78), (0.52, 1.0), (0.64, 0.75), (0.84, 0.0)];
        plant_feet(&man, pose);
        aim(pose, kick, curve(phase, &heaves));
    });
    rig
}

pub fn axe_thrower() -> Rig {
    let mut rig = Rig::new();
    let man = Man::build(&mut rig, ROOT, Paint::SKIN, Paint::TEAM_DARK);
    let hair = Paint::new("hair", 0xd9a441);
    cap(&mut rig, man.head, hair);
    beard(&mut rig, man.head, hair, 0.14);
    rig.on(man.head, hair)
        .tube(3, &[([0.0, 0.3, 0.0], [0.07; 2]), ([0.0, 0.46, -0.1], [0.12; 2]), ([0.0, 0.3, -0.36], [0.0; 2])]);
    for hand in man.hands() {
        hand_axe(&mut rig, hand);
    }

    twin_clips(&mut rig, man, HeldItem::Blade);
    rig.clip("shoot", 2.5, |pose, phase| {
        let thrown = curve(phase, &[(0.0, 0.7), (0.08, 1.0), (0.35, 0.0)]);
        let wound = curve(phase, &[(0.55, 0.0), (0.9, 1.0)]);
        let raise = curve(phase, &[(0.0, 125.0), (0.12, 45.0), (0.38, -12.0), (0.5, -12.0), (0.9, 160.0)]);
        man.fight(pose, thrown);
        man.twist(pose, 6.0 + 16.0 * thrown - 14.0 * wound, 26.0 * thrown - 36.0 * wound);
        man.arm(pose, LEFT, [20.0 - 30.0 * thrown + 45.0 * wound, 45.0, 55.0], 30.0);
        man.arm(pose, RIGHT, [raise, 45.0 - 35.0 * thrown + 15.0 * wound, 10.0 + 160.0 * wound], 0.0);
        // His hand is empty until it reaches his belt.
        pose.show(man.hands()[RIGHT], phase > 0.42);
    });
    rig
}
