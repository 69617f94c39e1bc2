//! The order of battle: a line, shooters behind it, horse on its wings and the rest in the rear.

use bevy::prelude::*;

use super::Role;
use crate::battle::Footprint;

/// Metres between neighbours, and between one row and the next.
const INTERVAL: Vec2 = Vec2::new(6.0, 3.0);
/// Horse stand this far out from the line, and this far back.
const WING: Vec2 = Vec2::new(8.0, 7.0);
const MOST_ABREAST: usize = 8;

pub(super) fn rows_for(flags: usize) -> usize {
    flags.div_ceil(MOST_ABREAST)
}

/// The centre of each Flag's place, with the middle of the front at `anchor`. Each row keeps the order from
/// left to right in which its Flags now stand.
pub(crate) fn draw_up(flags: &[(Role, Footprint)], anchor: Vec2, facing: Vec2) -> Vec<Vec2> {
    let aside = |index: &usize| flags[*index].1.centre.dot(facing.perp());
    let half = |index: &usize| flags[*index].1.half_size();
    let of_roles = |roles: &[Role]| {
        let mut row: Vec<usize> = (0..flags.len()).filter(|index| roles.contains(&flags[*index].0)).collect();
        row.sort_by(|a, b| aside(a).total_cmp(&aside(b)));
        row
    };
    let mut places = vec![anchor; flags.len()];
    let mut back = 0.0;
    let mut widest = 0.0_f32;
    for kind in [&[Role::Line][..], &[Role::Shooter], &[Role::Leader, Role::Support]].map(of_roles) {
        let rows = rows_for(kind.len());
        for row in (0..rows).map(|first| kind.iter().skip(first).step_by(rows)) {
            let breadth = row.clone().map(|index| 2.0 * half(index).y + INTERVAL.y).sum::<f32>();
            let mut left = -breadth / 2.0 + INTERVAL.y / 2.0;
            for index in row.clone() {
                places[*index] = anchor + facing.rotate(Vec2::new(-back - half(index).x, left + half(index).y));
                left += 2.0 * half(index).y + INTERVAL.y;
            }
            back += row.map(|index| 2.0 * half(index).x).fold(0.0, f32::max) + INTERVAL.x;
            widest = widest.max(breadth / 2.0);
        }
    }
    let horse = of_roles(&[Role::Horse, Role::Raider]);
    let middle =
        flags.iter().map(|(_, footprint)| footprint.centre.dot(facing.perp())).sum::<f32>() / flags.len() as f32;
    let odd_one_is_left = horse.len() % 2 == 1 && aside(&horse[horse.len() / 2]) < middle;
    let (left, right) = horse.split_at(horse.len() / 2 + usize::from(odd_one_is_left));
    for (side, wing) in [(-1.0, left.iter().rev().collect::<Vec<_>>()), (1.0, right.iter().collect())] {
        let mut back = WING.x;
        for pair in wing.chunks(2) {
            let mut out = widest + WING.y;
            for index in pair {
                places[**index] =
                    anchor + facing.rotate(Vec2::new(-back - half(index).x, side * (out + half(index).y)));
                out += 2.0 * half(index).y + INTERVAL.y;
            }
            back += pair.iter().map(|index| 2.0 * half(index).x).fold(0.0, f32::max) + INTERVAL.x;
        }
    }
    places
}
