//! The body that every soldier shares, and how its arms are posed.

use bevy::math::{Quat, Vec3, vec3};

use crate::{
    pose::{Pose, rotation},
    rig::{Joint, Paint, Rig},
};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
/// Each side, and the sign of x there.
pub const SIDES: [(usize, f32); 2] = [(LEFT, 1.0), (RIGHT, -1.0)];

/// A body's proportions above the legs, which are the same for all so that they can share gaits.
#[derive(Clone, Copy)]
pub struct Proportions {
    /// From the waist, as is the left shoulder.
    pub neck: [f32; 3],
    pub shoulder: [f32; 3],
    /// The length of each half of an arm.
    pub forearm: f32,
    /// Its thickness, where a man's is 1.
    pub bulk: f32,
}

pub const HUMAN: Proportions =
    Proportions { neck: [0.0, 0.55, 0.0], shoulder: [0.29, 0.47, 0.0], forearm: 0.27, bulk: 1.0 };

#[derive(Clone, Copy)]
pub struct Man {
    pub frame: Proportions,
    /// Between his feet.
    pub root: Joint,
    pub torso: Joint,
    pub head: Joint,
    /// Shoulder, elbow and hand. Only what is held is drawn on the hand, so that it can be put down.
    pub arms: [[Joint; 3]; 2],
    /// Hip and knee.
    pub legs: [[Joint; 2]; 2],
    pub ankles: [Joint; 2],
    /// Shown only while he sleeps.
    pub blanket: Option<Joint>,
}

impl Man {
    /// The joints, with nothing drawn on them.
    pub fn bare(rig: &mut Rig, root: Joint, frame: Proportions) -> Self {
        let torso = rig.attach("torso", root, [0.0, 0.92, 0.0]);
        let head = rig.attach("head", torso, frame.neck);
        let sides = [("left", 1.0), ("right", -1.0)];
        let arms = sides.map(|(side, out)| {
            let [x, y, z] = frame.shoulder;
            let shoulder = rig.attach(&format!("{side}_shoulder"), torso, [x * out, y, z]);
            let elbow = rig.attach(&format!("{side}_elbow"), shoulder, [0.0, -frame.forearm, 0.0]);
            [shoulder, elbow, rig.attach(&format!("{side}_hand"), elbow, [0.0, -frame.forearm, 0.0])]
        });
        let legs = sides.map(|(side, out)| {
            let hip = rig.attach(&format!("{side}_hip"), root, [0.11 * frame.bulk * out, 0.88, 0.0]);
            [hip, rig.attach(&format!("{side}_knee"), hip, [0.0, -0.42, 0.0])]
        });
        let ankles =
            [LEFT, RIGHT].map(|side| rig.attach(&format!("{}_ankle", sides[side].0), legs[side][1], [0.0, -0.4, 0.0]));
        Self { frame, root, torso, head, arms, legs, ankles, blanket: None }
    }

    /// In a tunic of his army's colour.
    pub fn build(rig: &mut Rig, root: Joint, sleeves: Paint, hose: Paint) -> Self {
        let man = Self::above_the_legs(rig, root, Paint::TEAM, sleeves);
        for [hip, knee] in man.legs {
            rig.on(hip, hose).tube(4, &[([0.0, 0.0, 0.0], [0.18, 0.19]), ([0.0, -0.46, 0.0], [0.14, 0.15])]);
            rig.on(knee, Paint::LEATHER).solid(
                4,
                &[
                    ([0.0, 0.02, 0.0], [0.15, 0.16]),
                    ([0.0, -0.34, 0.0], [0.12, 0.13]),
                    ([0.0, -0.46, 0.05], [0.14, 0.27]),
                ],
            );
        }
        man
    }

    pub fn above_the_legs(rig: &mut Rig, root: Joint, tunic: Paint, sleeves: Paint) -> Self {
        let man = Self::bare(rig, root, HUMAN);
        rig.on(man.torso, tunic).solid(
            4,
            &[([0.0, -0.24, 0.0], [0.46, 0.32]), ([0.0, 0.1, 0.0], [0.36, 0.24]), ([0.0, 0.55, 0.0], [0.48, 0.27])],
        );
        rig.on(man.torso, Paint::LEATHER)
            .tube(4, &[([0.0, 0.06, 0.0], [0.39, 0.27]), ([0.0, 0.14, 0.0], [0.39, 0.27])]);
        rig.on(man.head, Paint::SKIN).tube(4, &[([0.0, 0.0, 0.01], [0.19, 0.2]), ([0.0, 0.22, 0.01], [0.23, 0.23])]);
        for [shoulder, elbow, _] in man.arms {
            rig.on(shoulder, sleeves).solid(4, &[([0.0, 0.08, 0.0], [0.16, 0.18]), ([0.0, -0.3, 0.0], [0.12, 0.13])]);
            rig.on(elbow, Paint::SKIN).solid(4, &[([0.0, 0.0, 0.0], [0.1, 0.11]), ([0.0, -0.32, 0.0], [0.09, 0.1])]);
        }
        man.with_blanket(rig)
    }

    /// From afar, the blanket is what tells a sleeper from a corpse.
    pub fn with_blanket(self, rig: &mut Rig) -> Self {
        let blanket = rig.attach("blanket", self.root, [0.0; 3]);
        rig.bones[blanket.0].shown = false;
        let [feet, knees, chest, chin] = [
            ([-0.1, 0.1, -0.05], [0.0; 2]),
            ([0.0, 0.55, 0.1], [0.5, 0.62]),
            ([0.02, 1.1, 0.02], [0.62, 0.58]),
            ([0.02, 1.28, 0.06], [0.62, 0.54]),
        ];
        rig.on(blanket, Paint::TEAM_DARK).tube(4, &[feet, knees, chest]);
        rig.on(blanket, Paint::LINEN).solid(4, &[chest, chin]);
        Self { blanket: Some(blanket), ..self }
    }

    /// Hands the soles over from the shins to the ankles, so that they can lie flat.
    pub fn shoe(&self, rig: &mut Rig) {
        for (point, joint) in rig.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
            if point.y < 0.05
                && let Some(side) = self.legs.iter().position(|[_, knee]| knee == joint)
            {
                *joint = self.ankles[side];
            }
        }
    }

    pub fn hands(&self) -> [Joint; 2] {
        self.arms.map(|[.., hand]| hand)
    }

    /// `tilt` is the angle of what the hand holds, measured from the torso's level.
    pub fn arm(&self, pose: &mut Pose, side: usize, [raise, bend, tilt]: [f32; 3], yaw: f32) {
        let [shoulder, elbow, hand] = self.arms[side];
        pose.turn(shoulder, raise, yaw, 0.0);
        pose.pitch(elbow, bend);
        pose.pitch(hand, tilt - raise - bend);
    }

    /// Brings a hand as near as it will go to `at`, from his waist along the model's axes. Pose the torso first.
    pub fn hold(&self, pose: &mut Pose, side: usize, at: [f32; 3], aim: Quat) {
        let [shoulder, elbow, hand] = self.arms[side];
        let length = self.frame.forearm;
        let (waist, facing) = pose.locate(self.torso);
        let start = pose.locate(shoulder).0;
        let span = (waist + Vec3::from(at) - start).clamp_length_max(2.0 * length);
        let elbow_out = (facing * vec3(0.7 * SIDES[side].1, -0.6, -0.5)).reject_from(span).normalize();
        let slack = (length * length - span.length_squared() / 4.0).max(0.0).sqrt();
        pose.point(shoulder, start + span / 2.0 + elbow_out * slack);
        pose.point(elbow, start + span);
        pose.orient(hand, aim);
    }

    /// Holds a weapon in the right hand, with the left `spread` metres further along it.
    pub fn wield(&self, pose: &mut Pose, at: [f32; 3], [pitch, yaw]: [f32; 2], spread: f32) {
        let aim = rotation(pitch, yaw, 0.0);
        self.hold(pose, RIGHT, at, aim);
        let grip = pose.locate(self.arms[RIGHT][2]).0 - pose.locate(self.torso).0;
        self.hold(pose, LEFT, (grip + aim * Vec3::Z * spread).to_array(), aim);
    }

    /// Turns the shoulders to the left, while he still looks ahead.
    pub fn twist(&self, pose: &mut Pose, lean: f32, yaw: f32) {
        pose.turn(self.torso, -lean, yaw, 0.0);
        pose.orient(self.head, Quat::IDENTITY);
    }
}
