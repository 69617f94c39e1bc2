//! The wolf, the griffon, the drake and the bat. The first three have a horse's joints, and so its gaits.

use bevy::math::vec3;

use crate::{
    horse::Horse,
    man::SIDES,
    monsters::eyes,
    pose::{Pose, curve, wave},
    postures::{strike_curve, swing},
    rig::{Joint, Paint, ROOT, Rig},
};

/// The shoulder and the wrist of each.
#[derive(Clone, Copy)]
struct Wings([[Joint; 2]; 2]);

impl Wings {
    /// Each half is `span` long. They are drawn spread, and the army's colour on them shows from above.
    fn build(rig: &mut Rig, body: Joint, at: [f32; 3], span: f32, edge: Paint) -> Self {
        Self(SIDES.map(|(side, out)| {
            let shoulder = rig.attach(&format!("wing_{side}"), body, [at[0] * out, at[1], at[2]]);
            let wrist = rig.attach(&format!("wing_tip_{side}"), shoulder, [span * out, 0.0, 0.2 * span]);
            let point = |x: f32, z: f32| [x * span * out, 0.0, z * span];
            let rib = |x: f32, z: f32, chord: f32| (point(x, z), [chord * span, 0.05 * span]);
            rig.on(shoulder, Paint::TEAM).solid(4, &[rib(0.0, -0.25, 0.75), rib(1.0, -0.22, 0.84)]);
            rig.on(shoulder, edge).rod(point(0.0, 0.1), point(1.0, 0.2), 0.1 * span);
            rig.on(wrist, Paint::TEAM_DARK)
                .solid(4, &[rib(0.0, -0.42, 0.84), rib(0.6, -0.45, 0.55), rib(1.15, -0.42, 0.1)]);
            rig.on(wrist, edge).spike(point(0.0, 0.0), point(1.2, -0.35), 0.1 * span);
            [shoulder, wrist]
        }))
    }

    fn beat(self, pose: &mut Pose, phase: f32) {
        for ([shoulder, wrist], (_, out)) in self.0.into_iter().zip(SIDES) {
            pose.turn(shoulder, 0.0, 0.0, out * (10.0 + 34.0 * wave(phase)));
            pose.turn(wrist, 0.0, 0.0, out * 28.0 * wave(phase - 0.2));
        }
    }

    fn fold(self, pose: &mut Pose) {
        for ([shoulder, wrist], (_, out)) in self.0.into_iter().zip(SIDES) {
            pose.turn(shoulder, 0.0, 58.0 * out, 38.0 * out);
            pose.turn(wrist, 0.0, 30.0 * out, -75.0 * out);
        }
    }
}

/// A deep chest, a narrow waist, and four legs of this thickness.
fn flesh(rig: &mut Rig, [coat, paws]: [Paint; 2], thick: f32) -> Horse {
    let beast = Horse::bare(rig);
    let trunk = [
        (-0.92, 0.08, [0.3, 0.34]),
        (-0.6, 0.06, [0.54, 0.56]),
        (-0.15, 0.08, [0.46, 0.46]),
        (0.5, 0.0, [0.66, 0.8]),
        (0.86, 0.06, [0.42, 0.5]),
    ];
    rig.on(beast.body, coat).solid(6, &trunk.map(|(z, y, size)| ([0.0, y, z], size)));
    for [top, knee] in beast.legs {
        rig.on(top, coat)
            .tube(4, &[([0.0, 0.1, 0.0], [0.24 * thick, 0.38 * thick]), ([0.0, -0.53, 0.0], [0.14 * thick; 2])]);
        rig.on(knee, paws)
            .solid(4, &[([0.0; 3], [0.13 * thick; 2]), ([0.0, -0.52, 0.04], [0.17 * thick, 0.26 * thick])]);
    }
    beast
}

fn clips(rig: &mut Rig, beast: &Horse, wings: Option<Wings>) {
    let mut folded = |name, seconds, body: &dyn Fn(&mut Pose, f32)| {
        rig.clip(name, seconds, |pose, phase| {
            wings.inspect(|wings| wings.fold(pose));
            body(pose, phase);
        });
    };
    folded("idle", 3.2, &|pose, phase| beast.stand(pose, phase));
    folded("walk", 0.7, &|pose, phase| beast.trot(pose, phase));
    folded("run", 0.55, &|pose, phase| beast.gallop(pose, phase));
    folded("brace", 3.2, &|pose, phase| beast.brace(pose, phase));
    for name in ["hide", "sit", "sleep"] {
        folded(name, 4.0, &|pose, phase| beast.lie(pose, phase));
    }
    for name in ["cast", "cheer"] {
        folded(name, 1.6, &|pose, phase| {
            beast.rear(pose, 2.0 + 0.4 * wave(phase), 0.0);
            pose.pitch(beast.neck, 20.0);
        });
    }
    folded("die", 1.1, &|pose, phase| _ = beast.fall(pose, phase));
    folded("hit", 0.45, &|pose, phase| beast.rear(pose, 0.9 * wave(phase / 2.0), -0.2 * wave(phase / 2.0)));
    folded("attack", 1.3, &|pose, phase| {
        beast.rear(pose, 2.0 * swing(phase).0, 0.5 * strike_curve(phase) - 0.2);
        pose.pitch(beast.neck, -30.0 * strike_curve(phase));
        wings.inspect(|wings| wings.beat(pose, phase));
    });
    let Some(wings) = wings else { return };
    rig.clip("fly", 0.7, |pose, phase| {
        wings.beat(pose, phase);
        for ([top, knee], tuck) in beast.legs.into_iter().zip([35.0, 35.0, -60.0, -60.0]) {
            pose.pitch(top, tuck);
            pose.pitch(knee, if tuck > 0.0 { -110.0 } else { -15.0 });
        }
        pose.pitch(beast.neck, -20.0 + 4.0 * wave(phase));
        pose.pitch(beast.tail, 5.0 * wave(phase - 0.3));
    });
}

pub fn wolf() -> Rig {
    const FUR: Paint = Paint::new("fur", 0x77746f);
    const DARK: Paint = Paint::new("fur_dark", 0x4a4846);
    let mut rig = Rig::new();
    let wolf = flesh(&mut rig, [FUR, DARK], 1.1);
    // A collar and a harness show its side.
    rig.on(wolf.neck, Paint::TEAM).solid(6, &[([0.0, 0.0, -0.1], [0.74, 0.86]), ([0.0, 0.16, 0.34], [0.5, 0.54])]);
    rig.on(wolf.body, Paint::TEAM).solid(4, &[([0.0, 0.1, -0.15], [0.56, 0.8]), ([0.0, 0.4, -0.15], [0.34, 0.8])]);
    let head =
        [(0.3, 0.2, [0.44, 0.42]), (0.66, 0.2, [0.36, 0.34]), (0.72, 0.14, [0.2, 0.2]), (1.06, 0.1, [0.14, 0.13])];
    rig.on(wolf.neck, FUR).solid(4, &head.map(|(z, y, size)| ([0.0, y, z], size)));
    for (_, out) in SIDES {
        rig.on(wolf.neck, DARK).spike([0.13 * out, 0.36, 0.44], [0.17 * out, 0.68, 0.42], 0.13);
    }
    rig.on(wolf.tail, DARK)
        .tube(4, &[([0.0; 3], [0.1; 2]), ([0.0, -0.3, -0.36], [0.26; 2]), ([0.0, -0.6, -0.66], [0.0; 2])]);
    clips(&mut rig, &wolf, None);
    rig.enlarged(0.62)
}

pub fn griffon() -> Rig {
    const PELT: Paint = Paint::new("pelt", 0xc69a55);
    let mut rig = Rig::new();
    let griffon = flesh(&mut rig, [PELT, Paint::GOLD], 1.25);
    let crest =
        [(-0.1, -0.05, [0.7, 0.8]), (0.45, 0.28, [0.4, 0.44]), (0.8, 0.42, [0.38, 0.46]), (0.94, 0.36, [0.16, 0.26])];
    rig.on(griffon.neck, Paint::LINEN).solid(5, &crest.map(|(y, z, size)| ([0.0, y, z], size)));
    rig.on(griffon.neck, Paint::GOLD)
        .tube(4, &[([0.0, 0.72, 0.6], [0.2, 0.22]), ([0.0, 0.7, 0.88], [0.12, 0.16]), ([0.0, 0.5, 0.98], [0.0; 2])]);
    rig.on(griffon.tail, PELT).rod([0.0; 3], [0.0, -0.3, -0.9], 0.07);
    rig.on(griffon.tail, Paint::BARK).ball(4, [0.0, -0.32, -0.95], 0.22);
    let wings = Wings::build(&mut rig, griffon.body, [0.22, 0.34, 0.42], 1.15, Paint::LINEN);
    clips(&mut rig, &griffon, Some(wings));
    rig.enlarged(1.05)
}

pub fn drake() -> Rig {
    const SCALES: Paint = Paint::new("scales", 0x7a2f22);
    let mut rig = Rig::new();
    let drake = flesh(&mut rig, [SCALES, Paint::SHADOW], 1.4);
    let neck = [(0.0, 0.0, [0.5, 0.56]), (0.5, 0.5, [0.26, 0.3]), (0.76, 0.85, [0.4, 0.36]), (0.66, 1.5, [0.18, 0.14])];
    rig.on(drake.neck, SCALES).solid(5, &neck.map(|(y, z, size)| ([0.0, y, z], size)));
    for (_, out) in SIDES {
        rig.on(drake.neck, Paint::BONE).spike([0.12 * out, 0.88, 0.86], [0.26 * out, 1.24, 0.4], 0.09);
    }
    rig.on(drake.tail, SCALES)
        .tube(4, &[([0.0, -0.14, 0.1], [0.36; 2]), ([0.0, -0.3, -0.9], [0.18; 2]), ([0.0, -0.2, -2.0], [0.0; 2])]);
    for z in [-0.7, -0.3, 0.1, 0.5] {
        rig.on(drake.body, Paint::GOLD).spike([0.0, 0.26, z], [0.0, 0.66, z - 0.16], 0.14);
    }
    let wings = Wings::build(&mut rig, drake.body, [0.24, 0.34, 0.42], 1.4, SCALES);
    clips(&mut rig, &drake, Some(wings));
    rig.enlarged(1.3)
}

/// It hovers at a man's chest even when it has come down.
pub fn bat() -> Rig {
    const FUR: Paint = Paint::new("shroud", 0x34303c);
    let mut rig = Rig::new();
    let body = rig.joint("body", ROOT, vec3(0.0, 1.3, 0.0));
    rig.on(body, FUR).solid(
        6,
        &[(-0.3, 0.04), (-0.05, 0.24), (0.14, 0.16), (0.3, 0.2)].map(|(z, width)| ([0.0, 0.0, z], [width; 2])),
    );
    eyes(&mut rig, body, Paint::GOLD, [0.05, 0.03, 0.305], 0.06);
    for (_, out) in SIDES {
        rig.on(body, FUR).spike([0.07 * out, 0.08, 0.22], [0.12 * out, 0.3, 0.22], 0.07);
    }
    let wings = Wings::build(&mut rig, body, [0.08, 0.05, 0.1], 0.34, FUR);
    for (name, beats) in [
        ("idle", 4.0),
        ("walk", 2.0),
        ("run", 2.0),
        ("fly", 2.0),
        ("attack", 4.0),
        ("cast", 4.0),
        ("hit", 2.0),
        ("cheer", 4.0),
    ] {
        rig.clip(name, 1.2, |pose, phase| {
            wings.beat(pose, beats * phase);
            let dart = if name == "attack" { strike_curve(phase) } else { 0.0 };
            pose.shift(body, 0.0, 0.12 * wave(phase), 0.6 * dart);
        });
    }
    rig.clip("die", 1.1, |pose, phase| {
        let down = curve(phase, &[(0.0, 0.0), (0.7, 1.0)]);
        pose.shift(body, 0.0, -1.2 * down, 0.0);
        pose.turn(body, 0.0, 70.0 * down, 180.0 * down);
    });
    rig
}
