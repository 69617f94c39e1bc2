//! The clips that every soldier has, on foot or mounted. Each supplies only how he carries his weapons.

use bevy::math::{Quat, vec3};

use crate::{
    gear::HeldItem,
    horse::Horse,
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{Pose, curve, rotation, wave},
    postures::{strike_curve, swing},
    rig::{Joint, Paint, Rig},
};

/// The clips in which weapons differ too much to share a pose.
#[derive(Clone, Copy)]
pub enum ArmPose {
    AtEase,
    March,
    Run,
    Attack,
    Brace,
}

/// `arms` is called once the body is posed, and may overrule it.
pub fn foot_clips(rig: &mut Rig, man: &Man, held: [HeldItem; 2], arms: impl Fn(&mut Pose, ArmPose, f32)) {
    man.shoe(rig);
    let mut armed = |name, seconds, stance, body: fn(&Man, &mut Pose, f32)| {
        rig.clip(name, seconds, |pose, phase| {
            body(man, pose, phase);
            arms(pose, stance, phase);
        });
    };
    armed("idle", 3.2, ArmPose::AtEase, Man::stand);
    armed("walk", 0.8, ArmPose::March, Man::walk);
    armed("run", 0.65, ArmPose::Run, Man::run);
    armed("attack", 1.3, ArmPose::Attack, |man, pose, phase| man.fight(pose, swing(phase).1));
    armed("brace", 3.2, ArmPose::Brace, Man::kneel);
    rig.clip("cast", 1.6, |pose, phase| {
        man.stand(pose, phase);
        man.invoke(pose, phase, held);
    });
    rig.clip("hit", 0.45, |pose, phase| {
        man.fight(pose, 0.0);
        arms(pose, ArmPose::Attack, 0.0);
        man.flinch(pose, phase);
    });
    rig.clip("cheer", 1.1, |pose, phase| {
        man.stand(pose, phase);
        pose.shift(man.root, 0.0, 0.1 * wave(phase).max(0.0), 0.0);
        man.cheer(pose, phase, held);
    });
    rig.clip("hide", 3.2, |pose, phase| man.crouch(pose, phase, held));
    rig.clip("sit", 3.2, |pose, phase| man.sit(pose, phase, held));
    rig.clip("sleep", 4.0, |pose, phase| man.sleep(pose, phase, held));
    rig.clip("die", 1.1, |pose, phase| {
        arms(pose, ArmPose::AtEase, 0.0);
        man.fall(pose, phase, held);
    });
}

pub struct Rider {
    pub horse: Horse,
    pub man: Man,
    /// Carries the man, and is moved to the ground when he dismounts.
    saddle: Joint,
}

impl Rider {
    pub fn mount(rig: &mut Rig, horse: Horse, sleeves: Paint, hose: Paint) -> Self {
        Self::seat(rig, horse, |rig, root| Man::build(rig, root, sleeves, hose))
    }

    pub fn seat(rig: &mut Rig, horse: Horse, body: impl FnOnce(&mut Rig, Joint) -> Man) -> Self {
        let saddle = rig.joint("saddle", horse.body, vec3(0.0, 0.72, 0.0));
        let root = rig.attach("rider", saddle, [0.0; 3]);
        Self { horse, man: body(rig, root), saddle }
    }

    pub fn ride(&self, pose: &mut Pose) {
        for (side, out) in SIDES {
            let [hip, knee] = self.man.legs[side];
            pose.turn(hip, 42.0, 0.0, 34.0 * out);
            pose.turn(knee, -48.0, 0.0, -22.0 * out);
        }
        self.man.arm(pose, LEFT, [14.0, 68.0, 0.0], 42.0);
    }

    fn dismount(&self, pose: &mut Pose) {
        pose.place(self.saddle, vec3(1.1, 0.0, 0.0), Quat::IDENTITY);
    }

    /// `arms` is called once horse and rider are posed, and may overrule them.
    pub fn clips(&self, rig: &mut Rig, held: [HeldItem; 2], arms: impl Fn(&mut Pose, ArmPose, f32)) {
        let Self { horse, man, .. } = self;
        let mut armed = |name, seconds, stance, body: &dyn Fn(&mut Pose, f32)| {
            rig.clip(name, seconds, |pose, phase| {
                self.ride(pose);
                body(pose, phase);
                arms(pose, stance, phase);
            });
        };
        armed("idle", 3.2, ArmPose::AtEase, &|pose, phase| {
            horse.stand(pose, phase);
            man.breathe(pose, phase);
        });
        armed("walk", 0.7, ArmPose::March, &|pose, phase| {
            horse.trot(pose, phase);
            pose.pitch(man.torso, -5.0 - 2.0 * wave(2.0 * phase));
        });
        armed("run", 0.55, ArmPose::Run, &|pose, phase| {
            horse.gallop(pose, phase);
            man.twist(pose, 24.0 + 6.0 * wave(phase + 0.15), 0.0);
        });
        armed("attack", 1.3, ArmPose::Attack, &|pose, phase| {
            let thrust = strike_curve(phase);
            horse.rear(pose, swing(phase).0, 0.12 * thrust - 0.2);
            pose.turn(horse.neck, -10.0 * thrust, 10.0, 0.0);
            pose.turn(man.torso, -8.0 - 10.0 * thrust, 10.0 * thrust, 0.0);
        });
        armed("brace", 3.2, ArmPose::Brace, &|pose, phase| {
            horse.brace(pose, phase);
            man.twist(pose, 20.0 + wave(phase), 0.0);
        });
        armed("hit", 0.45, ArmPose::AtEase, &|pose, phase| {
            let reel = wave(phase / 2.0);
            horse.rear(pose, 0.9 * reel, -0.2 * reel);
            pose.turn(horse.neck, 14.0 * reel, -18.0 * reel, 0.0);
            pose.pitch(man.torso, 20.0 * reel);
        });
        armed("rear", 1.6, ArmPose::AtEase, &|pose, phase| {
            let rise = curve(phase, &[(0.0, 0.0), (0.25, 1.0), (0.7, 0.9), (1.0, 0.0)]);
            horse.rear(pose, 4.4 * rise, -0.5 * rise);
            pose.turn(horse.neck, -12.0 * rise, 22.0 * rise * wave(2.0 * phase), 0.0);
            pose.pitch(man.torso, -34.0 * rise);
        });
        rig.clip("cheer", 1.1, |pose, phase| {
            self.ride(pose);
            horse.stand(pose, phase);
            man.cheer(pose, phase, held);
        });
        rig.clip("cast", 1.6, |pose, phase| {
            self.ride(pose);
            horse.rear(pose, 2.0 + 0.3 * wave(phase), 0.0);
            pose.pitch(horse.neck, -14.0);
            man.invoke(pose, phase, held);
        });
        rig.clip("hide", 3.2, |pose, phase| {
            self.ride(pose);
            horse.lie(pose, phase);
            man.twist(pose, 64.0, 0.0);
            for (side, out) in SIDES {
                man.hold(pose, side, [0.4 * out, -0.15, 0.55], rotation(0.0, 30.0 * out.max(0.0), 0.0));
            }
        });
        rig.clip("sit", 3.2, |pose, phase| {
            horse.graze(pose, phase);
            self.dismount(pose);
            man.sit(pose, phase, held);
        });
        rig.clip("sleep", 4.0, |pose, phase| {
            horse.lie(pose, phase);
            self.dismount(pose);
            man.sleep(pose, phase, held);
        });
        rig.clip("die", 1.1, |pose, phase| {
            self.ride(pose);
            let down = horse.fall(pose, phase);
            pose.pitch(man.torso, 35.0 * down);
            pose.pitch(man.legs[LEFT][0], 40.0);
            man.arm(pose, RIGHT, [40.0 * down, 40.0, 80.0 - 50.0 * down], 10.0 * down);
        });
    }
}
