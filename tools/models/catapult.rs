//! A wheeled catapult and its crewman.

use crate::{
    gear::{HeldItem, cap},
    infantry::cut,
    man::{LEFT, Man, RIGHT, SIDES},
    pose::{Pose, curve, rotation, wave},
    postures::swing,
    rig::{Joint, Paint, ROOT, Rig},
};

const EMPTY_HANDS: [HeldItem; 2] = [HeldItem::Nothing; 2];
/// The arm's angle when it rests on the stop, in degrees from cocked.
const THROWN: f32 = -80.0;

struct Catapult {
    bed: Joint,
    /// The uprights and the beam that stops the arm.
    stop: Joint,
    arm: Joint,
    stone: Joint,
    winch: Joint,
    /// Each with the sign of x on its side.
    wheels: [(Joint, f32); 4],
    man: Man,
}

impl Catapult {
    fn build(rig: &mut Rig) -> Self {
        let bed = rig.attach("bed", ROOT, [0.0, 0.46, 0.25]);
        let stop = rig.attach("stop", bed, [0.0, 0.0, 0.5]);
        let arm = rig.attach("arm", bed, [0.0, 0.08, 0.2]);
        let stone = rig.attach("stone", arm, [0.0, 0.78, -1.78]);
        let winch = rig.attach("winch", bed, [0.0, 0.18, -1.4]);
        for (_, out) in SIDES {
            let x = 0.55 * out;
            rig.on(bed, Paint::WOOD).beam([x, 0.0, -1.65], [x, 0.0, 1.6], 0.2);
            rig.on(stop, Paint::WOOD).beam([x, 0.0, 0.0], [x, 1.4, 0.0], 0.17).beam(
                [x, 0.05, 1.0],
                [x, 1.15, 0.05],
                0.12,
            );
            rig.on(stop, Paint::TEAM).sheet(&[[x, 0.1, 0.0], [x, 1.1, 0.0], [x, 0.1, 0.95]]);
            rig.on(winch, Paint::WOOD).rod([1.3 * x, -0.32, 0.0], [1.3 * x, 0.32, 0.0], 0.05).rod(
                [1.3 * x, 0.0, -0.32],
                [1.3 * x, 0.0, 0.32],
                0.05,
            );
        }
        for z in [-1.55, 1.5] {
            rig.on(bed, Paint::BARK).beam([-0.5, 0.0, z], [0.5, 0.0, z], 0.16);
        }
        rig.on(bed, Paint::LINEN).tube(5, &[([-0.46, 0.08, 0.2], [0.26; 2]), ([0.46, 0.08, 0.2], [0.26; 2])]);
        rig.on(winch, Paint::BARK).beam([-0.74, 0.0, 0.0], [0.74, 0.0, 0.0], 0.13);
        rig.on(stop, Paint::TEAM).beam([-0.7, 1.3, 0.0], [0.7, 1.3, 0.0], 0.25).sheet(&[
            [-0.49, 0.3, 0.8],
            [0.49, 0.3, 0.8],
            [0.49, 1.15, 0.07],
            [-0.49, 1.15, 0.07],
        ]);
        rig.on(arm, Paint::WOOD).solid(4, &[([0.0, -0.04, 0.15], [0.18; 2]), ([0.0, 0.5, -1.7], [0.12; 2])]);
        rig.on(arm, Paint::LEATHER).solid(6, &[([0.0, 0.46, -1.86], [0.32; 2]), ([0.0, 0.68, -1.8], [0.56; 2])]);
        rig.on(stone, Paint::STONE).ball(5, [0.0; 3], 0.48);

        let corners =
            [("fore_left", 1.0, 1.1), ("fore_right", -1.0, 1.1), ("hind_left", 1.0, -0.8), ("hind_right", -1.0, -0.8)];
        let wheels = corners.map(|(name, out, z)| {
            let wheel = rig.attach(name, bed, [0.72 * out, -0.09, z]);
            rig.on(wheel, Paint::BARK).solid(8, &[([-0.06, 0.0, 0.0], [0.72; 2]), ([0.06, 0.0, 0.0], [0.72; 2])]);
            // Straps, without which its turning would not show.
            for [y, z] in [[0.34, 0.04], [0.04, 0.34]] {
                let strap = [[y, z], [-y, z], [-y, -z], [y, -z]];
                rig.on(wheel, Paint::MAIL).sheet(&strap.map(|[y, z]| [0.07 * out, y, z]));
            }
            (wheel, out)
        });

        let post = rig.attach("post", ROOT, [1.2, 0.0, -1.5]);
        let root = rig.attach("crewman", post, [0.0; 3]);
        let man = Man::build(rig, root, Paint::LINEN, Paint::CLOTH);
        cap(rig, man.head, Paint::LEATHER);
        Self { bed, stop, arm, stone, winch, wheels, man }
    }

    /// The wheels' straps look the same after each quarter turn, so any number of those loops.
    fn roll(&self, pose: &mut Pose, phase: f32, quarter_turns: f32) {
        for (wheel, _) in self.wheels {
            pose.pitch(wheel, -90.0 * quarter_turns * phase);
        }
        pose.turn(self.bed, 0.4 * wave(2.0 * phase), 0.0, 0.7 * wave(phase));
        self.man.twist(pose, 26.0, -24.0);
        self.reach(pose, [-0.36, 0.1, 0.5]);
    }

    fn reach(&self, pose: &mut Pose, [x, y, z]: [f32; 3]) {
        for (side, out) in SIDES {
            self.man.hold(pose, side, [x + 0.1 * out, y, z], rotation(0.0, 0.0, 0.0));
        }
    }

    fn unload(&self, pose: &mut Pose) {
        pose.pitch(self.arm, THROWN);
        pose.show(self.stone, false);
    }

    /// The arm flies up at once, is wound down, and is loaded.
    fn throw(&self, pose: &mut Pose, phase: f32) {
        let raised = curve(phase, &[(0.0, 0.55), (0.04, 1.0), (0.08, 0.92), (0.12, 1.0), (0.22, 1.0), (0.78, 0.0)]);
        let kick = curve(phase, &[(0.0, 0.0), (0.04, 1.0), (0.12, 0.0)]);
        let winding = curve(phase, &[(0.12, 0.0), (0.22, 1.0), (0.78, 1.0), (0.88, 0.0)]);
        let turns = 4.0 * ((phase - 0.22) / 0.56).clamp(0.0, 1.0);
        pose.pitch(self.arm, THROWN * raised);
        pose.pitch(self.bed, -3.0 * kick);
        pose.shift(self.bed, 0.0, 0.06 * kick, 0.0);
        pose.pitch(self.winch, 90.0 * turns);
        pose.show(self.stone, phase > 0.85);
        self.man.fight(pose, 0.0);
        self.man.twist(pose, 6.0 + winding * (30.0 + 10.0 * wave(turns)), -50.0 * winding);
        self.reach(pose, [-0.42 * winding, 0.04 + 0.1 * wave(turns), 0.28 + 0.1 * wave(turns + 0.25) * winding]);
    }

    fn collapse(&self, pose: &mut Pose, phase: f32) {
        let sag = curve(phase, &[(0.0, 0.0), (0.5, 1.0)]);
        let topple = curve(phase, &[(0.2, 0.0), (0.85, 1.0), (0.92, 0.95), (1.0, 1.0)]);
        pose.shift(self.bed, 0.0, -0.3 * sag, 0.0);
        pose.turn(self.bed, 0.0, 7.0 * sag, 5.0 * sag);
        for (wheel, out) in self.wheels {
            pose.turn(wheel, 0.0, 0.0, 78.0 * out * sag);
            pose.shift(wheel, 0.3 * out * sag, (0.04 - 0.07 * out) * sag, 0.0);
        }
        pose.turn(self.stop, -68.0 * topple, -16.0 * topple, 0.0);
        pose.turn(self.arm, 14.0 * topple, 38.0 * topple, 50.0 * topple);
        pose.show(self.stone, phase < 0.5);
        self.man.fall(pose, phase, EMPTY_HANDS);
    }
}

pub fn catapult() -> Rig {
    let mut rig = Rig::new();
    let engine = Catapult::build(&mut rig);
    let man = engine.man;
    man.shoe(&mut rig);
    rig.clip("idle", 3.2, |pose, phase| {
        man.stand(pose, phase);
        for (side, _) in SIDES {
            man.arm(pose, side, [2.0, 16.0, 0.0], 0.0);
        }
    });
    rig.clip("walk", 0.8, |pose, phase| {
        man.walk(pose, phase);
        engine.roll(pose, phase, 3.0);
    });
    rig.clip("run", 0.65, |pose, phase| {
        man.run(pose, phase);
        engine.roll(pose, phase, 5.0);
    });
    rig.clip("attack", 1.3, |pose, phase| {
        man.fight(pose, swing(phase).1);
        man.arm(pose, LEFT, [40.0, 90.0, 0.0], -10.0);
        cut(&man, pose, RIGHT, phase);
    });
    rig.clip("shoot", 6.0, |pose, phase| engine.throw(pose, phase));
    rig.clip("brace", 3.2, |pose, phase| {
        man.kneel(pose, phase);
        engine.reach(pose, [-0.3, 0.25, 0.36]);
    });
    rig.clip("cast", 1.6, |pose, phase| {
        man.stand(pose, phase);
        man.invoke(pose, phase, EMPTY_HANDS);
    });
    rig.clip("hit", 0.45, |pose, phase| man.flinch(pose, phase));
    rig.clip("cheer", 1.1, |pose, phase| {
        man.stand(pose, phase);
        man.cheer(pose, phase, EMPTY_HANDS);
    });
    rig.clip("hide", 3.2, |pose, phase| man.crouch(pose, phase, EMPTY_HANDS));
    rig.clip("sit", 3.2, |pose, phase| {
        engine.unload(pose);
        man.sit(pose, phase, EMPTY_HANDS);
    });
    rig.clip("sleep", 4.0, |pose, phase| {
        engine.unload(pose);
        man.sleep(pose, phase, EMPTY_HANDS);
    });
    rig.clip("die", 1.1, |pose, phase| engine.collapse(pose, phase));
    rig
}
