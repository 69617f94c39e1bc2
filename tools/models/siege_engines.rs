//! A ram and a siege tower, each on four wheels with two men to push it.

use crate::{
    gear::{HeldItem, cap},
    man::{Man, SIDES},
    pose::{Pose, curve, rotation, wave},
    rig::{Joint, Paint, ROOT, Rig},
};

const EMPTY_HANDS: [HeldItem; 2] = [HeldItem::Nothing; 2];
const HIDES: Paint = Paint::new("hides", 0x8a6a48);

struct Carriage {
    bed: Joint,
    /// All that stands on the bed, which falls when it is destroyed.
    frame: Joint,
    /// Each with the sign of x on its side.
    wheels: [(Joint, f32); 4],
    crew: [Man; 2],
}

impl Carriage {
    /// `half` is half its width and half its length.
    fn build(rig: &mut Rig, [x, z]: [f32; 2], wheel_radius: f32) -> Self {
        let bed = rig.attach("bed", ROOT, [0.0, wheel_radius, 0.0]);
        let frame = rig.attach("frame", bed, [0.0; 3]);
        for (_, out) in SIDES {
            rig.on(bed, Paint::BARK).beam([x * out, 0.0, -z], [x * out, 0.0, z], 0.3);
        }
        let corners =
            [("fore_left", 1.0, 1.0), ("fore_right", -1.0, 1.0), ("hind_left", 1.0, -1.0), ("hind_right", -1.0, -1.0)];
        let wheels = corners.map(|(name, out, ahead)| {
            let wheel = rig.attach(name, bed, [(x + 0.26) * out, 0.0, 0.66 * z * ahead]);
            let across = [2.0 * wheel_radius; 2];
            rig.on(wheel, Paint::BARK).solid(8, &[([-0.1, 0.0, 0.0], across), ([0.1, 0.0, 0.0], across)]);
            // Without a strap, its turning would not show.
            let strap = [[1.0, 0.1], [-1.0, 0.1], [-1.0, -0.1], [1.0, -0.1]];
            rig.on(wheel, Paint::MAIL).sheet(&strap.map(|[y, z]| [0.11 * out, y * 0.95 * wheel_radius, z]));
            (wheel, out)
        });
        let crew = [("left_man", 1.0), ("right_man", -1.0)].map(|(name, out)| {
            let post = rig.attach(&format!("{name}_post"), ROOT, [x * out, 0.0, -z - 0.6]);
            let root = rig.attach(name, post, [0.0; 3]);
            let man = Man::build(rig, root, Paint::LINEN, Paint::CLOTH);
            cap(rig, man.head, Paint::LEATHER);
            man
        });
        Self { bed, frame, wheels, crew }
    }

    fn push(&self, pose: &mut Pose, phase: f32) {
        for (wheel, _) in self.wheels {
            pose.pitch(wheel, -180.0 * phase);
        }
        pose.turn(self.bed, 0.2 * wave(2.0 * phase), 0.0, 0.4 * wave(phase));
        for man in self.crew {
            man.twist(pose, 26.0, 0.0);
            for (side, out) in SIDES {
                man.hold(pose, side, [0.14 * out, 0.15, 0.5], rotation(0.0, 0.0, 0.0));
            }
        }
    }

    /// `work` moves whatever it strikes with.
    fn add_clips(&self, rig: &mut Rig, work: impl Fn(&mut Pose, f32)) {
        let each = |pose: &mut Pose, act: &dyn Fn(&Man, &mut Pose)| self.crew.iter().for_each(|man| act(man, pose));
        rig.clip("idle", 3.2, |pose, phase| each(pose, &|man, pose| man.stand(pose, phase)));
        rig.clip("walk", 0.8, |pose, phase| {
            each(pose, &|man, pose| man.walk(pose, phase));
            self.push(pose, phase);
        });
        rig.clip("run", 0.65, |pose, phase| {
            each(pose, &|man, pose| man.run(pose, phase));
            self.push(pose, phase);
        });
        rig.clip("attack", 1.3, |pose, phase| {
            each(pose, &|man, pose| man.fight(pose, wave(phase).max(0.0)));
            work(pose, phase);
        });
        rig.clip("shoot", 3.2, |pose, phase| each(pose, &|man, pose| man.stand(pose, phase)));
        for name in ["cast", "cheer"] {
            rig.clip(name, 1.1, |pose, phase| {
                each(pose, &|man, pose| {
                    man.stand(pose, phase);
                    man.cheer(pose, phase, EMPTY_HANDS);
                })
            });
        }
        rig.clip("hit", 0.45, |pose, phase| each(pose, &|man, pose| man.flinch(pose, phase)));
        rig.clip("die", 1.1, |pose, phase| {
            let sag = curve(phase, &[(0.0, 0.0), (0.5, 1.0)]);
            pose.shift(self.bed, 0.0, -0.35 * sag, 0.0);
            for (wheel, out) in self.wheels {
                pose.turn(wheel, 0.0, 0.0, 75.0 * out * sag);
            }
            pose.turn(self.frame, 0.0, 0.0, 84.0 * curve(phase, &[(0.15, 0.0), (1.0, 1.0)]));
            each(pose, &|man, pose| man.fall(pose, phase, EMPTY_HANDS));
        });
    }
}

pub fn ram() -> Rig {
    let mut rig = Rig::new();
    let carriage = Carriage::build(&mut rig, [1.2, 2.0], 0.55);
    let frame = carriage.frame;
    for (_, out) in SIDES {
        let x = 1.2 * out;
        for z in [-1.9, 0.0, 1.9] {
            rig.on(frame, Paint::WOOD).beam([x, 0.0, z], [x, 1.3, z], 0.2).beam([x, 1.3, z], [0.0, 2.4, z], 0.16);
        }
        let slope = |near: f32, far: f32, lift: f32| {
            [[1.3 * x, 1.1 + lift, near], [1.3 * x, 1.1 + lift, far], [0.0, 2.55 + lift, far], [0.0, 2.55 + lift, near]]
        };
        rig.on(frame, HIDES).sheet(&slope(-2.2, 2.2, 0.0));
        rig.on(frame, Paint::TEAM).sheet(&slope(-1.5, -0.6, 0.03)).sheet(&slope(0.6, 1.5, 0.03));
    }
    rig.on(frame, Paint::BARK).beam([0.0, 2.55, -2.3], [0.0, 2.55, 2.3], 0.22);
    let trunk = rig.attach("trunk", frame, [0.0, 0.8, 0.0]);
    rig.on(trunk, Paint::BARK).solid(6, &[([0.0, 0.0, -2.0], [0.5; 2]), ([0.0, 0.0, 2.4], [0.56; 2])]);
    rig.on(trunk, Paint::MAIL)
        .solid(6, &[([0.0, 0.0, 2.3], [0.68; 2]), ([0.0, 0.0, 2.8], [0.68; 2]), ([0.0, 0.0, 3.1], [0.3; 2])]);
    carriage.add_clips(&mut rig, |pose, phase| {
        let out = curve(phase, &[(0.0, 0.0), (0.55, -1.0), (0.75, 0.9), (1.0, 0.0)]);
        pose.shift(trunk, 0.0, 0.15 * out * out, out);
    });
    rig
}

/// It is open behind, and in front at the height of a wall.
pub fn siege_tower() -> Rig {
    const TOP: f32 = 10.2;
    let mut rig = Rig::new();
    let carriage = Carriage::build(&mut rig, [2.2, 2.4], 0.8);
    let frame = carriage.frame;
    let corner = |out: f32, y: f32, ahead: f32| {
        [out * (2.2 - 0.035 * y), y, ahead * (2.4 - if ahead < 0.0 { 0.07 * y } else { 0.0 })]
    };
    for (_, out) in SIDES {
        let side = |foot: f32, top: f32| {
            [corner(out, foot, -1.0), corner(out, foot, 1.0), corner(out, top, 1.0), corner(out, top, -1.0)]
        };
        rig.on(frame, Paint::WOOD).sheet(&side(0.0, 3.0)).sheet(&side(6.4, TOP - 1.6));
        rig.on(frame, HIDES).sheet(&side(3.0, 6.4));
        rig.on(frame, Paint::TEAM).sheet(&side(TOP - 1.6, TOP));
        for ahead in [1.0, -1.0] {
            rig.on(frame, Paint::BARK).beam(corner(out, 0.0, ahead), corner(out, TOP + 0.5, ahead), 0.34);
        }
        for y in [3.0, 6.4] {
            rig.on(frame, Paint::BARK).beam(corner(out, y, -1.0), corner(out, y, 1.0), 0.24);
        }
        rig.on(frame, Paint::BARK).rod(corner(out * 1.02, 0.0, -1.0), corner(out * 1.02, 3.0, 1.0), 0.2);
    }
    let across = |foot: f32, top: f32, ahead: f32| {
        [corner(1.0, foot, ahead), corner(-1.0, foot, ahead), corner(-1.0, top, ahead), corner(1.0, top, ahead)]
    };
    rig.on(frame, HIDES).sheet(&across(0.0, 5.0, 1.0));
    rig.on(frame, Paint::TEAM).sheet(&across(TOP - 1.2, TOP, 1.0)).sheet(&across(TOP - 1.2, TOP, -1.0));
    let floor = |y: f32| [corner(1.0, y, -1.0), corner(1.0, y, 1.0), corner(-1.0, y, 1.0), corner(-1.0, y, -1.0)];
    rig.on(frame, Paint::WOOD).sheet(&floor(TOP - 0.9));
    for rung in 0..9 {
        let [y, z] = [rung as f32 * 0.7 - 0.3, rung as f32 * 0.27 - 2.3];
        rig.on(frame, Paint::WOOD).rod([-1.9, y, z], [1.9, y, z], 0.14);
    }
    carriage.add_clips(&mut rig, |_, _| {});
    rig
}
