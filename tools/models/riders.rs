//! The mounted soldiers.

use crate::{
    common_clips::{ArmPose, Rider},
    gear::{HeldItem, beard, bow, cap, heater_shield, knife, pointed_helmet, polearm, quiver, round_shield, sword},
    horse::Horse,
    infantry::cut,
    man::{LEFT, Man, RIGHT},
    pose::{Pose, rotation, wave},
    postures::strike_curve,
    rig::{Paint, Rig},
    shooters::{level_bow, loose_arrow},
};

const DARK_MANE: u32 = 0x2e231c;

pub fn carry_lance(man: &Man, pose: &mut Pose, stance: ArmPose, phase: f32) {
    match stance {
        ArmPose::AtEase => man.arm(pose, RIGHT, [4.0, 70.0, 86.0], -8.0),
        ArmPose::March => man.arm(pose, RIGHT, [4.0, 78.0, 72.0], -4.0),
        ArmPose::Run | ArmPose::Brace => {
            man.hold(pose, RIGHT, [-0.34, 0.18, 0.3], rotation(2.0 + wave(phase), 0.0, 0.0))
        }
        ArmPose::Attack => {
            let thrust = strike_curve(phase);
            man.arm(pose, RIGHT, [10.0 + 45.0 * thrust, 80.0 - 35.0 * thrust, -4.0 + 8.0 * thrust], -8.0 * thrust);
        }
    }
}

/// An armoured knight.
pub fn horseman() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0x7a4e2f, DARK_MANE);
    horse.caparison(&mut rig, Paint::LINEN);
    let rider = Rider::mount(&mut rig, horse, Paint::STEEL, Paint::MAIL);
    let man = rider.man;
    let [shield_hand, lance_hand] = rider.man.hands();
    rig.on(man.head, Paint::STEEL).solid(6, &[([0.0, 0.0, 0.01], [0.3; 2]), ([0.0, 0.32, 0.01], [0.29; 2])]);
    rig.on(man.head, Paint::SHADOW).solid(4, &[([0.0, 0.17, 0.13], [0.2, 0.08]), ([0.0, 0.21, 0.13], [0.2, 0.08])]);
    rig.on(man.head, Paint::TEAM)
        .tube(4, &[([0.0, 0.32, 0.02], [0.04; 2]), ([0.0, 0.48, -0.05], [0.09, 0.2]), ([0.0, 0.5, -0.3], [0.0; 2])]);
    heater_shield(&mut rig, shield_hand);
    polearm(&mut rig, lance_hand, -0.8, 2.4);
    rig.on(lance_hand, Paint::TEAM).sheet(&[[0.0, 0.0, 2.02], [0.0, 0.0, 1.72], [0.0, 0.5, 1.84]]);

    rider.clips(&mut rig, [HeldItem::Shield, HeldItem::Pole], |pose, stance, phase| {
        carry_lance(&man, pose, stance, phase)
    });
    rig
}

pub fn light_horseman() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0xc9a063, DARK_MANE);
    horse.saddle_cloth(&mut rig);
    let rider = Rider::mount(&mut rig, horse, Paint::TEAM_DARK, Paint::CLOTH);
    let man = rider.man;
    let [shield_hand, spear_hand] = rider.man.hands();
    cap(&mut rig, man.head, Paint::LEATHER);
    round_shield(&mut rig, shield_hand, 0.48);
    polearm(&mut rig, spear_hand, -0.8, 1.7);

    rider.clips(&mut rig, [HeldItem::Shield, HeldItem::Pole], |pose, stance, phase| match stance {
        // Sloped, where a knight's lance stands upright.
        ArmPose::AtEase | ArmPose::March => man.arm(pose, RIGHT, [4.0, 70.0, 46.0 + 2.0 * wave(phase)], -8.0),
        _ => carry_lance(&man, pose, stance, phase),
    });
    rig
}

pub fn horse_archer() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0x55504d, 0x1f1c1b);
    horse.saddle_cloth(&mut rig);
    let rider = Rider::mount(&mut rig, horse, Paint::LINEN, Paint::CLOTH);
    let man = rider.man;
    let [bow_hand, knife_hand] = rider.man.hands();
    rig.on(man.head, Paint::WOOD).solid(6, &[([0.0, 0.15, 0.0], [0.36; 2]), ([0.0, 0.25, 0.0], [0.36; 2])]);
    rig.on(man.head, Paint::TEAM).tube(6, &[([0.0, 0.25, 0.0], [0.27; 2]), ([0.0, 0.56, -0.06], [0.0; 2])]);
    quiver(&mut rig, man.torso);
    bow(&mut rig, bow_hand, 0.66);
    knife(&mut rig, knife_hand);

    rider.clips(&mut rig, [HeldItem::Bow, HeldItem::Blade], |pose, stance, phase| match stance {
        ArmPose::AtEase | ArmPose::March | ArmPose::Run => {
            man.hold(pose, LEFT, [0.48, 0.3, 0.36], rotation(-12.0, 40.0, 0.0));
            man.arm(pose, RIGHT, [26.0, 50.0, -20.0], 24.0);
        }
        ArmPose::Attack => cut(&man, pose, RIGHT, phase),
        ArmPose::Brace => level_bow(&man, pose),
    });
    rig.clip("shoot", 3.0, |pose, phase| {
        rider.ride(pose);
        rider.horse.stand(pose, phase);
        loose_arrow(&man, pose, phase);
    });
    rig
}

pub fn general() -> Rig {
    let mut rig = Rig::new();
    let horse = Horse::build(&mut rig, 0xeeeae0, 0xa9a49b);
    horse.caparison(&mut rig, Paint::GOLD);
    let plume = [([0.0, 0.74, 0.42], [0.04; 2]), ([0.0, 1.0, 0.4], [0.1, 0.14]), ([0.0, 1.14, 0.26], [0.0; 2])];
    rig.on(horse.neck, Paint::TEAM).tube(4, &plume);
    let rider = Rider::mount(&mut rig, horse, Paint::GOLD, Paint::STEEL);
    let man = rider.man;
    pointed_helmet(&mut rig, man.head, Paint::GOLD);
    beard(&mut rig, man.head, Paint::MAIL, 0.1);
    let plume =
        [(0.36, 0.02, [0.05; 2]), (0.66, -0.02, [0.16, 0.3]), (0.74, -0.3, [0.14, 0.24]), (0.46, -0.58, [0.0; 2])];
    rig.on(man.head, Paint::LINEN).tube(4, &plume.map(|(y, z, size)| ([0.0, y, z], size)));
    let cloak = rig.attach("cloak", man.torso, [0.0, 0.55, -0.12]);
    let [collar, back, trim, hem] = [(0.03, 0.02, 0.56), (-0.36, -0.2, 0.82), (-0.58, -0.6, 0.98), (-0.63, -0.7, 1.02)]
        .map(|(y, z, width)| ([0.0, y, z], [width, 0.06]));
    rig.on(cloak, Paint::TEAM_DARK).solid(4, &[collar, back, trim]);
    rig.on(cloak, Paint::GOLD).solid(4, &[trim, hem]);
    sword(&mut rig, man.hands()[RIGHT], Paint::STEEL, Paint::GOLD);

    rider.clips(&mut rig, [HeldItem::Nothing, HeldItem::Blade], |pose, stance, phase| {
        man.arm(pose, LEFT, [26.0, 50.0, 0.0], -24.0);
        match stance {
            ArmPose::AtEase => man.arm(pose, RIGHT, [10.0, 66.0, 72.0], -16.0),
            ArmPose::March => {
                man.arm(pose, RIGHT, [14.0, 70.0, 76.0], -16.0);
                pose.pitch(cloak, -5.0 + 4.0 * wave(2.0 * phase));
            }
            ArmPose::Run => {
                man.arm(pose, RIGHT, [128.0, 10.0, 58.0], -8.0);
                pose.turn(cloak, -8.0 + 8.0 * wave(2.0 * phase), 0.0, 6.0 * wave(phase));
            }
            ArmPose::Attack => cut(&man, pose, RIGHT, phase),
            ArmPose::Brace => man.hold(pose, RIGHT, [-0.34, 0.4, 0.62], rotation(4.0, 0.0, 0.0)),
        }
    });
    // The shared clips know nothing of the cloak, which would stand on end in these.
    for clip in &mut rig.clips {
        for key in clip.poses.iter_mut().map(|keys| &mut keys[cloak.0]) {
            match clip.name {
                "hide" => key.turn = rotation(36.0, 0.0, 0.0),
                "sleep" => key.shown = false,
                _ => {}
            }
        }
    }
    rig
}
