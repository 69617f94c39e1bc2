//! Where each soldier should stand. Every slot is on open ground.

use bevy::prelude::*;

use super::Squads;
use crate::{
    battle::{BattleView, FlagView},
    field::Grid,
};

/// Metres kept between a slot and blocked ground, where there is room.
const MARGIN: f32 = 0.45;

/// All the Flags' slots, one Flag after another.
#[derive(Resource, Default)]
pub(super) struct Slots(pub Vec<Vec2>);

pub(super) fn lay_out_slots(view: Res<BattleView>, mut squads: ResMut<Squads>, mut slots: ResMut<Slots>) {
    slots.0.clear();
    for (squad, flag) in squads.0.iter_mut().zip(&view.flags).filter(|(_, flag)| flag.living() > 0) {
        squad.first_slot = slots.0.len() as u32;
        let footprint = &flag.footprint;
        let grid = view.gates.grid(flag.army);
        let in_the_open = !flag.narrowed && grid.open_radius(footprint.centre) > footprint.radius();
        for (rank, strength) in footprint.strengths().enumerate() {
            let ahead = footprint.ahead_of(rank);
            let half_span = (strength - 1) as f32 * footprint.spacing / 2.0;
            let (left, right) = if in_the_open {
                let middle = footprint.centre + footprint.facing * ahead;
                let side = footprint.facing.perp() * half_span;
                (middle - side, middle + side)
            } else {
                fit_rank(grid, flag, ahead, half_span)
            };
            let step = (right - left) / (strength - 1).max(1) as f32;
            slots.0.extend((0..strength).map(|file| left + step * file as f32));
        }
    }
}

/// The two ends of a rank, slid sideways or squeezed to keep off blocked ground.
fn fit_rank(grid: &Grid, flag: &FlagView, ahead: f32, half_span: f32) -> (Vec2, Vec2) {
    let middle = spine(grid, flag, ahead);
    let heading = (spine(grid, flag, ahead + 1.5) - spine(grid, flag, ahead - 1.5)).normalize_or(flag.footprint.facing);
    let side = heading.perp();
    let room = |direction| (grid.reach(middle, direction, 2.0 * half_span + MARGIN) - MARGIN).max(0.0);
    let left = room(-side);
    let right = room(side);
    let start = (half_span + (half_span - right).max(0.0)).min(left);
    (middle - side * start, middle + side * (2.0 * half_span - start).min(right))
}

/// The point this far ahead of the Flag's centre, or behind it. A narrowed Flag bends along its path.
fn spine(grid: &Grid, flag: &FlagView, ahead: f32) -> Vec2 {
    let path: &[Vec2] = match flag.narrowed {
        true if ahead >= 0.0 => &flag.ahead,
        true => &flag.behind,
        false => &[],
    };
    let mut at = flag.footprint.centre;
    let mut left = ahead.abs();
    let mut onward = flag.footprint.facing * ahead.signum();
    for &point in path {
        let (direction, length) = (point - at).normalize_and_length();
        if length >= left {
            return at + direction * grid.reach(at, direction, left);
        }
        at = point;
        left = left - length;
        if length > 0.5 {
            onward = direction;
        }
    }
    at + onward * (grid.reach(at, onward, left + MARGIN) - MARGIN).max(0.0)
}
