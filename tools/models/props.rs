//! The banner, and the marks drawn on the ground.

use std::f32::consts::TAU;

use bevy::math::{Vec3, ops, vec3};

use crate::{
    pose::wave,
    rig::{Joint, Paint, ROOT, Rig, Triangle},
};

const TOP: f32 = 5.6;
/// The length of each of the cloth's four panels.
const PANEL: f32 = 0.55;

/// A rig that waves in the wind, and the joint that carries each seam of the cloth.
fn waving() -> (Rig, Vec<Joint>) {
    let mut rig = Rig::new();
    let mut joints = vec![ROOT];
    for index in 0..4 {
        joints.push(rig.joint(&format!("cloth_{index}"), joints[index], vec3(0.0, TOP, -PANEL * index as f32)));
    }
    rig.clip("idle", 1.8, |pose, phase| {
        for (index, joint) in joints.iter().enumerate().skip(1) {
            pose.turn(*joint, 0.0, (4.0 + 6.0 * index as f32) * wave(phase - 0.22 * index as f32), 0.0);
        }
    });
    (rig, joints)
}

/// Seen from both sides.
fn sew(rig: &mut Rig, paint: Paint, [a, b, c, d]: [(Vec3, Joint); 4]) {
    rig.triangles.extend([[a, b, c], [a, c, d], [c, b, a], [d, c, a]].map(|corners| Triangle { paint, corners }));
}

/// One chevron, on both faces of a banner. It waves as the cloth does.
pub fn rank() -> Rig {
    let (mut rig, joints) = waving();
    for (paint, lift, margin) in [(Paint::SHADOW, 0.015, 0.035), (Paint::GOLD, 0.03, 0.0)] {
        for (x, (end, joint)) in [-lift, lift].into_iter().flat_map(|x| [(0.08, 1), (1.02, 2)].map(|arm| (x, arm))) {
            let corner = |z: f32, drop: f32, joint: usize| (vec3(x, TOP - drop, -z), joints[joint]);
            let top = 0.08 - margin;
            let bottom = 0.2 + margin;
            sew(
                &mut rig,
                paint,
                [
                    corner(PANEL, top, 1),
                    corner(PANEL, bottom, 1),
                    corner(end, bottom + 0.24, joint),
                    corner(end, top + 0.24, joint),
                ],
            );
        }
    }
    rig
}

pub fn banner() -> Rig {
    banner_of(Paint::LINEN, 0.17)
}

pub fn raven_banner() -> Rig {
    banner_of(Paint::SHADOW, 0.3)
}

pub fn sun_banner() -> Rig {
    banner_of(Paint::GOLD, 0.45)
}

/// A square of cloth under a pair of horns.
pub fn clan_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.5, [-0.5; 2]),
            (Paint::BARK, 0.5, 0.75, [-0.5; 2]),
            (Paint::TEAM, 0.75, 1.25, [-0.5; 2]),
            (Paint::LINEN, 1.25, 1.5, [-0.5; 2]),
        ],
        0.08,
    );
    for out in [1.0, -1.0] {
        rig.on(ROOT, Paint::BONE).tube(
            3,
            &[(0.0, 0.1, 0.14), (0.4, 0.3, 0.1), (0.35, 0.85, 0.0)]
                .map(|(z, y, thick)| ([0.0, TOP + y, z * out], [thick; 2])),
        );
    }
    rig
}

/// Tatters under a skull.
pub fn barrow_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.45, [0.5, -0.4]),
            (Paint::SHADOW, 0.45, 0.85, [0.2, -0.5]),
            (Paint::TEAM, 0.85, 1.35, [0.4, -0.5]),
        ],
        0.08,
    );
    rig.on(ROOT, Paint::BONE).ball(5, [0.0, TOP + 0.3, 0.0], 0.45);
    rig
}

/// A long streamer under a flame.
pub fn ember_banner() -> Rig {
    let mut rig = flag_of(
        &[
            (Paint::TEAM, 0.0, 0.42, [0.0, 1.2]),
            (Paint::new("ember", 0xb5321a), 0.42, 0.58, [1.2; 2]),
            (Paint::TEAM, 0.58, 1.0, [1.2, 0.0]),
        ],
        0.08,
    );
    rig.on(ROOT, Paint::new("flame", 0xff9a1f))
        .tube(5, &[(0.1, 0.1), (0.35, 0.4), (1.0, 0.0)].map(|(y, width)| ([0.0, TOP + y, 0.0], [width; 2])));
    rig
}

/// It is given a place on the cloth, from −1 to 1 outward and downward, and says whether it is there.
type Device = fn(f32, f32) -> bool;

/// The banners of a warband's Flags: each a white or black device, which shows on any army's colour.
pub fn heraldic_banners() -> Vec<(&'static str, Rig)> {
    let devices: [(&str, Paint, Device); 12] = [
        ("cross_banner", Paint::LINEN, |x, y| (x + 0.25).abs() < 0.25 || y.abs() < 0.33),
        ("pale_banner", Paint::SHADOW, |x, _| x.abs() < 0.5),
        ("quartered_banner", Paint::LINEN, |x, y| x * y > 0.0),
        ("lozenge_banner", Paint::LINEN, |x, y| x.abs() / 0.75 + y.abs() < 1.0),
        ("chequered_banner", Paint::SHADOW, |x, y| {
            (((x + 1.0) * 2.0) as u32 + ((y + 1.0) * 1.5) as u32).is_multiple_of(2)
        }),
        ("barred_banner", Paint::LINEN, |_, y| ((y + 1.0) * 3.0) as u32 % 2 == 1),
        ("pile_banner", Paint::SHADOW, |x, y| (x + 1.0) / 0.75 + y.abs() < 2.0 && y.abs() < 0.67),
        ("bordered_banner", Paint::LINEN, |x, y| x.abs() > 0.75 || y.abs() > 0.67),
        ("halved_banner", Paint::SHADOW, |_, y| y > 0.0),
        ("saltire_banner", Paint::LINEN, |x, y| (x.abs() / 0.75 - y.abs()).abs() < 0.34),
        ("canton_banner", Paint::SHADOW, |x, y| x < 0.0 && y < 0.0),
        ("hourglass_banner", Paint::SHADOW, |x, y| x.abs() / 0.75 < y.abs()),
    ];
    devices.into_iter().map(|(name, paint, device)| (name, heraldic(paint, device))).collect()
}

/// The cloth is a grid, whose diagonals are turned so that a device's edges can follow them.
fn heraldic(paint: Paint, device: Device) -> Rig {
    const CELLS: (usize, usize) = (8, 6);
    const DROP: f32 = 1.35;
    let mut rig = flag_of(&[], 0.17);
    let (_, joints) = waving();
    for (column, row) in (0..CELLS.0).flat_map(|column| (0..CELLS.1).map(move |row| (column, row))) {
        let [a, b, c, d] = [(column, row), (column, row + 1), (column + 1, row + 1), (column + 1, row)];
        let paint_of = |half: [(usize, usize); 3]| {
            let (x, y) = half.into_iter().fold((0, 0), |sum, corner| (sum.0 + corner.0, sum.1 + corner.1));
            device(x as f32 / (1.5 * CELLS.0 as f32) - 1.0, y as f32 / (1.5 * CELLS.1 as f32) - 1.0)
        };
        let is_cut = paint_of([a, b, d]) != paint_of([b, c, d]) && paint_of([a, b, c]) == paint_of([a, c, d]);
        for half in if is_cut { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] } {
            let paint = if paint_of(half) { paint } else { Paint::TEAM };
            let [p, q, r] = half.map(|(x, y)| {
                (vec3(0.0, TOP - DROP * y as f32 / CELLS.1 as f32, -PANEL * x as f32 / 2.0), joints[x.div_ceil(2)])
            });
            rig.triangles.extend([[p, q, r], [r, q, p]].map(|corners| Triangle { paint, corners }));
        }
    }
    rig
}

/// Three bands run from the pole, and the outer two make a swallow's tail.
fn banner_of(stripe: Paint, finial: f32) -> Rig {
    flag_of(
        &[
            (Paint::TEAM, 0.0, 0.55, [0.45, 0.0]),
            (stripe, 0.55, 0.8, [0.0, 0.0]),
            (Paint::TEAM, 0.8, 1.35, [0.0, 0.45]),
        ],
        finial,
    )
}

/// Each band has its paint, how far down its two edges are, and how much longer than usual each is.
fn flag_of(bands: &[(Paint, f32, f32, [f32; 2])], finial: f32) -> Rig {
    let (mut rig, joints) = waving();
    rig.on(ROOT, Paint::WOOD).tube(4, &[([0.0; 3], [0.07; 2]), ([0.0, TOP + 0.1, 0.0], [0.06; 2])]);
    rig.on(ROOT, Paint::GOLD).tube(
        4,
        &[
            ([0.0, TOP + 0.05, 0.0], [0.0; 2]),
            ([0.0, TOP + 0.18, 0.0], [finial; 2]),
            ([0.0, TOP + 0.45, 0.0], [0.0; 2]),
        ],
    );
    for &(paint, top, bottom, fly) in bands {
        for index in 0..4 {
            let corner = |column: usize, drop: f32, tail: f32| {
                (vec3(0.0, TOP - drop, -PANEL * column as f32 - if column == 4 { tail } else { 0.0 }), joints[column])
            };
            sew(
                &mut rig,
                paint,
                [
                    corner(index, top, 0.0),
                    corner(index, bottom, 0.0),
                    corner(index + 1, bottom, fly[1]),
                    corner(index + 1, top, fly[0]),
                ],
            );
        }
    }
    rig
}

/// One metre in radius.
pub fn ring() -> Rig {
    const SIDES: usize = 10;
    let mut rig = Rig::new();
    let spoke = |index: usize| {
        let (sin, cos) = ops::sin_cos(index as f32 * TAU / SIDES as f32);
        vec3(sin, 0.0, cos)
    };
    for (this, next) in (0..SIDES).map(|index| (spoke(index), spoke(index + 1))) {
        rig.on(ROOT, Paint::TEAM).face(&[this * 0.74, this, next, next * 0.74]);
    }
    rig
}

pub fn chevron() -> Rig {
    let mut rig = Rig::new();
    let tip = Vec3::Z * 0.5;
    let notch = Vec3::ZERO;
    rig.on(ROOT, Paint::TEAM).face(&[tip, vec3(0.55, 0.0, -0.4), notch]).face(&[tip, notch, vec3(-0.55, 0.0, -0.4)]);
    rig
}
