//! A large roster as divisions: a line of foot with its shooters, horse on the wings, and a reserve.

use bevy::prelude::*;

use crate::{
    battle::Footprint,
    defs::{Division, Role, Unit},
    files::Id,
};

/// The line is of this many divisions, and takes this share of the army's front.
const LINE: [&str; 3] = ["Left wing", "Centre", "Right wing"];
const LINE_SHARE: f32 = 0.7;
/// One in so many of the foot is in the reserve, and so is every leader.
const RESERVE_ONE_IN: usize = 4;
/// Metres between one division and the next, and between the line and the reserve.
const INTERVAL: Vec2 = Vec2::new(50.0, 10.0);
/// What a Flag takes up in a division, beyond its own footprint.
const ROOM: Vec2 = Vec2::new(7.0, 3.0);

pub(super) fn area_of(footprint: &Footprint) -> f32 {
    (2.0 * footprint.half_size() + ROOM).element_product()
}

/// `front` is the middle of the army's front, and `breadth` its length. Each Flag has its unit, role and footprint.
pub(super) fn divide(
    prefix: &str,
    flags: &[(Id<Unit>, Role, Footprint)],
    (front, facing, breadth): (Vec2, Vec2, f32),
    size: f32,
) -> Vec<Division> {
    const RESERVE: usize = LINE.len();
    const HORSE: usize = RESERVE + 1;
    let mut members: [Vec<&(Id<Unit>, Role, Footprint)>; HORSE + 2] = default();
    let mut dealt = [0; 3];
    for flag in flags {
        let mut next = |pile: usize| {
            dealt[pile] += 1;
            dealt[pile] - 1
        };
        let division = match flag.1 {
            Role::Line => Some(next(0))
                .filter(|number| number % RESERVE_ONE_IN != 0)
                .map_or(RESERVE, |number| number % RESERVE_ONE_IN - 1),
            Role::Shooter => next(1) % LINE.len(),
            Role::Horse | Role::Raider => HORSE + next(2) % 2,
            Role::Leader | Role::Support => RESERVE,
        };
        members[division].push(flag);
    }
    let width = breadth * LINE_SHARE / LINE.len() as f32;
    let wing = breadth * (1.0 - LINE_SHARE) / 2.0;
    let depth =
        |index: usize, width: f32| members[index].iter().map(|(.., footprint)| area_of(footprint)).sum::<f32>() / width;
    let outward = (breadth - wing) / 2.0;
    // Each one's name and members, how far back its front is, how far to the right its middle, and its width.
    let plan = [
        ("Left horse", HORSE, 0.0, -outward, wing),
        (LINE[0], 0, 0.0, -width, width),
        (LINE[1], 1, 0.0, 0.0, width),
        (LINE[2], 2, 0.0, width, width),
        ("Right horse", HORSE + 1, 0.0, outward, wing),
        ("Reserve", RESERVE, depth(1, width) + INTERVAL.x, 0.0, 1.5 * width),
    ];
    let division = |(name, index, back, right, width): (&str, usize, f32, f32, f32)| {
        let mut counts: Vec<(Id<Unit>, u32)> = Vec::new();
        for (unit, ..) in &members[index] {
            match counts.iter_mut().find(|(other, _)| other == unit) {
                Some((_, count)) => *count += 1,
                None => counts.push((*unit, 1)),
            }
        }
        Division {
            id: format!("{prefix}_{}", name.to_lowercase().replace(' ', "_")),
            name: name.into(),
            at: (front + facing.rotate(Vec2::new(-back - depth(index, width) / 2.0, right))).round(),
            facing: Footprint::degrees_of(facing),
            width: Some((width - INTERVAL.y).clamp(10.0, 4000.0).round()),
            arrives: 0.0,
            held_back: false,
            plan: None,
            size,
            flags: counts,
        }
    };
    plan.into_iter().map(division).filter(|division| !division.flags.is_empty()).collect()
}
