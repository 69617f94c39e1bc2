//! Where each soldier should stand. Every slot is on open ground.

use bevy::prelude::*;

use super::{lanes::LANES, squad::Squad};
use crate::{
    battle::{FlagView, Footprint},
    defs::StateTag,
    field::{GateSet, Grid, NavGrid},
};

/// Metres kept between a slot and blocked ground, where there is room.
const MARGIN: f32 = 0.45;

/// What a squad's slots are measured from. In the open it moves with the Flag, so that they need not be laid out again.
#[derive(Clone, Copy, Default)]
pub(super) struct SlotFrame {
    pub origin: Vec2,
    pub facing: Vec2,
    pub is_in_the_open: bool,
    /// What they were laid out for.
    shape: (Footprint, GateSet),
}

impl Squad {
    pub(super) fn slot_of(&self, slot: usize) -> Vec2 {
        self.slot_frame.origin + self.slot_frame.facing.rotate(self.blocks[slot / LANES].slot.get(slot % LANES))
    }

    pub(super) fn lay_out_slots(&mut self, flag: &FlagView, nav_grid: &NavGrid) {
        let footprint = flag.footprint;
        let grid = &nav_grid.grid;
        let scaling = flag.climb.scaling();
        // A small Flag can have room all round it on a walkway, but its places there do not turn with it.
        let is_in_the_open = !flag.narrowed
            && scaling.is_none()
            && grid.open_radius(footprint.centre) > flag.radius
            && nav_grid.walkway_at(footprint.centre).is_none();
        // Near blocked ground too, they go along with a Flag that has moved less than their margin.
        let (laid, shut) = self.slot_frame.shape;
        let drift = footprint.centre.distance(laid.centre) + footprint.facing.distance(laid.facing) * flag.radius;
        if !is_in_the_open
            && !self.is_stale
            && flag.velocity != Vec2::ZERO
            && drift < MARGIN
            && shut == nav_grid.shut
            && laid == (Footprint { centre: laid.centre, facing: laid.facing, ..footprint })
        {
            self.slot_frame.origin = footprint.centre - laid.centre;
            return self.wake();
        }
        let frame = if is_in_the_open {
            let shape = (Footprint { centre: Vec2::ZERO, facing: Vec2::ZERO, ..footprint }, default());
            SlotFrame { origin: footprint.centre, facing: footprint.facing, is_in_the_open, shape }
        } else {
            SlotFrame { origin: Vec2::ZERO, facing: Vec2::X, is_in_the_open, shape: (footprint, nav_grid.shut) }
        };
        if std::mem::replace(&mut self.slot_frame, frame).shape == frame.shape && !self.is_stale {
            return;
        }
        self.wake();
        // A column that is on the march follows its own way, which may go down the stairs.
        let is_marching = flag.narrowed && flag.velocity != Vec2::ZERO && !flag.is(StateTag::Engaged);
        match nav_grid.walkway_at(footprint.centre) {
            Some(spot) if !is_marching => self.set_slots(footprint.places_along(spot, grid)),
            _ => self.set_slots(footprint.strengths().enumerate().flat_map(|(rank, strength)| {
                let ahead = footprint.ahead_of(rank);
                let half_span = (strength - 1) as f32 * footprint.spacing / 2.0;
                let (left, right) = if is_in_the_open {
                    (Vec2::new(ahead, -half_span), Vec2::new(ahead, half_span))
                } else {
                    fit_rank(grid, &Spine::of(flag), ahead, half_span)
                };
                let step = (right - left) / (strength - 1).max(1) as f32;
                (0..strength).map(move |file| left + step * file as f32)
            })),
        }
    }

    fn set_slots(&mut self, mut places: impl Iterator<Item = Vec2>) {
        let mut last = Vec2::ZERO;
        for slot in 0..self.blocks.len() * LANES {
            last = places.next().unwrap_or(last);
            self.blocks[slot / LANES].slot.set(slot % LANES, last);
        }
    }
}

/// The two ends of a rank, slid sideways or squeezed to keep off blocked ground.
fn fit_rank(grid: &Grid, spine: &Spine, ahead: f32, half_span: f32) -> (Vec2, Vec2) {
    let middle = spine.point(grid, ahead);
    let side = (spine.unhindered(ahead + 1.5) - spine.unhindered(ahead - 1.5)).normalize_or(spine.facing).perp();
    if grid.open_radius(middle) > half_span + MARGIN {
        return (middle - side * half_span, middle + side * half_span);
    }
    let room = |direction| (grid.reach(middle, direction, 2.0 * half_span + MARGIN) - MARGIN).max(0.0);
    let left = room(-side);
    let right = room(side);
    let start = (half_span + (half_span - right).max(0.0)).min(left);
    (middle - side * start, middle + side * (2.0 * half_span - start).min(right))
}

/// The line through the middles of a Flag's ranks.
struct Spine<'a> {
    centre: Vec2,
    facing: Vec2,
    /// The points that it bends through, outward from the centre.
    ahead: &'a [Vec2],
    behind: &'a [Vec2],
}

impl<'a> Spine<'a> {
    /// A narrowed Flag bends along its path.
    fn of(flag: &'a FlagView) -> Self {
        let straight = Self { centre: flag.footprint.centre, facing: flag.footprint.facing, ahead: &[], behind: &[] };
        if flag.narrowed { Self { ahead: &flag.ahead, behind: &flag.behind, ..straight } } else { straight }
    }

    /// The point this far ahead of the centre, or behind it.
    fn point(&self, grid: &Grid, ahead: f32) -> Vec2 {
        let (at, direction, left, margin) = self.last_leg(ahead);
        at + direction * (grid.reach(at, direction, left + margin) - margin).max(0.0)
    }

    /// The same, whatever is in the way.
    fn unhindered(&self, ahead: f32) -> Vec2 {
        let (at, direction, left, _) = self.last_leg(ahead);
        at + direction * left
    }

    /// The last bend before that point, the direction and the metres from there, and the margin to keep beyond it.
    fn last_leg(&self, ahead: f32) -> (Vec2, Vec2, f32, f32) {
        let mut at = self.centre;
        let mut left = ahead.abs();
        let mut onward = self.facing * ahead.signum();
        for &point in if ahead >= 0.0 { self.ahead } else { self.behind } {
            let (direction, length) = (point - at).normalize_and_length();
            if length >= left {
                return (at, direction, left, 0.0);
            }
            at = point;
            left -= length;
            if length > 0.5 {
                onward = direction;
            }
        }
        (at, onward, left, MARGIN)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::*;

    fn straight(centre: Vec2, facing: Vec2) -> Spine<'static> {
        Spine { centre, facing, ahead: &[], behind: &[] }
    }

    #[test]
    fn a_rank_slides_along_a_wall_and_is_squeezed_between_two() {
        let ends = |lowest: f32, highest: f32| {
            let grid = grid_where(IVec2::splat(60), |point| (lowest..highest).contains(&point.y));
            let (left, right) = fit_rank(&grid, &straight(Vec2::ZERO, Vec2::X), 0.0, 5.0);
            Vec2::new(left.y, right.y)
        };
        assert!(ends(-30.0, 30.0).abs_diff_eq(Vec2::new(-5.0, 5.0), 0.01));
        assert!(ends(-30.0, 2.0).abs_diff_eq(Vec2::new(-8.0, 2.0) - MARGIN, 0.01));
        assert!(ends(-3.0, 2.0).abs_diff_eq(Vec2::new(-3.0 + MARGIN, 2.0 - MARGIN), 0.01));
    }

    #[test]
    fn ranks_follow_a_path_round_a_corner() {
        let grid = grid_where(IVec2::splat(60), |_| true);
        let spine = Spine { ahead: &[Vec2::new(4.0, 0.0), Vec2::new(4.0, 20.0)], ..straight(Vec2::ZERO, Vec2::X) };
        assert_eq!(fit_rank(&grid, &spine, 10.0, 2.0), (Vec2::new(6.0, 6.0), Vec2::new(2.0, 6.0)));
        assert!(spine.point(&grid, -3.0).abs_diff_eq(Vec2::new(-3.0, 0.0), 1e-4));
    }

    #[test]
    fn every_slot_is_on_open_ground() {
        for seed in 0..300 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 30);
            let spine = straight(random_open_point(&mut rng, &grid), random_direction(&mut rng));
            let half_span = rng.random_range(0.0..8.0);
            let (left, right) = fit_rank(&grid, &spine, rng.random_range(-6.0..6.0), half_span);
            assert!(left.distance(right) < 2.0 * half_span + 1e-3, "seed {seed}");
            assert!((0..=20).all(|file| grid.can_stand(left.lerp(right, file as f32 / 20.0))), "seed {seed}");
        }
    }
}
