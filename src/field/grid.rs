//! One-metre cells of terrain. This, not the navmesh, is the truth about where one can stand.

use std::sync::Arc;

use bevy::math::{IRect, IVec2, Vec2};

use super::{distances::distance_transform, terrain_map::TerrainMap};

pub(crate) struct Grid {
    /// Cells along x and z.
    pub size: IVec2,
    /// The corner of cell (0, 0).
    pub origin: Vec2,
    terrain: Arc<TerrainMap>,
    /// King's moves to the nearest blocked cell or off the field; 0 when blocked itself.
    clearance: Vec<u8>,
}

impl Grid {
    pub(super) fn new(size: IVec2, terrain_indices: Vec<u8>, open: impl Iterator<Item = bool>) -> Self {
        let mut clearance: Vec<u8> = open.map(|open| if open { u8::MAX } else { 0 }).collect();
        let rows = (0..size.x).flat_map(|x| [x, (size.y - 1) * size.x + x]);
        let columns = (0..size.y).flat_map(|z| [z * size.x, (z + 1) * size.x - 1]);
        for edge in rows.chain(columns) {
            clearance[edge as usize] = clearance[edge as usize].min(1);
        }
        distance_transform(&mut clearance, size.x, IRect::from_corners(IVec2::ZERO, size - 1));
        Self {
            size,
            origin: size.as_vec2() / -2.0,
            terrain: Arc::new(TerrainMap::new(size, terrain_indices)),
            clearance,
        }
    }

    /// A copy with each of these patches of cells blocked.
    pub(super) fn without<'a>(&self, patches: impl Iterator<Item = &'a Vec<IVec2>>) -> Self {
        let mut clearance = self.clearance.clone();
        for patch in patches.filter(|patch| !patch.is_empty()) {
            patch.iter().for_each(|cell| clearance[(cell.y * self.size.x + cell.x) as usize] = 0);
            let bounds = patch.iter().fold(IRect::EMPTY, |bounds, cell| bounds.union_point(*cell));
            distance_transform(&mut clearance, self.size.x, bounds.inflate(u8::MAX.into()).intersect(self.bounds()));
        }
        Self { terrain: self.terrain.clone(), clearance, ..*self }
    }

    /// A copy that is blocked wherever any of the others is too.
    pub(super) fn blocked_as<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Self {
        let mut clearance = self.clearance.clone();
        for other in others {
            clearance.iter_mut().zip(&other.clearance).for_each(|(own, other)| *own = (*own).min(*other));
        }
        Self { terrain: self.terrain.clone(), clearance, ..*self }
    }

    /// A copy with nothing blocked.
    pub(super) fn all_open(&self) -> Self {
        let to_edge =
            |x: i32, z: i32| (x + 1).min(z + 1).min(self.size.x - x).min(self.size.y - z).min(u8::MAX.into()) as u8;
        let clearance = (0..self.size.y).flat_map(|z| (0..self.size.x).map(move |x| to_edge(x, z))).collect();
        Self { terrain: self.terrain.clone(), clearance, ..*self }
    }

    /// Its first cell and its last.
    pub(super) fn bounds(&self) -> IRect {
        IRect::from_corners(IVec2::ZERO, self.size - 1)
    }

    pub(super) fn is_all_open(&self) -> bool {
        !self.clearance.contains(&0)
    }

    #[inline]
    pub fn cell_of(&self, point: Vec2) -> IVec2 {
        // Truncating is much faster than `floor`; the shift keeps what is just off the field off it.
        (point - self.origin + 1.0).as_ivec2().saturating_sub(IVec2::ONE)
    }

    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        self.origin + cell.as_vec2() + 0.5
    }

    /// The palette index of a cell, or of the nearest one on the field.
    #[inline]
    pub fn terrain_index(&self, cell: IVec2) -> usize {
        self.terrain.at(cell)
    }

    /// Everything within this many metres of `point` is of one terrain.
    #[inline]
    pub fn even_radius(&self, point: Vec2) -> f32 {
        self.terrain.even_radius(self.cell_of(point))
    }

    #[inline]
    pub(super) fn clearance(&self, cell: IVec2) -> u8 {
        let inside = (cell.x as u32) < self.size.x as u32 && (cell.y as u32) < self.size.y as u32;
        if inside { self.clearance[(cell.y * self.size.x + cell.x) as usize] } else { 0 }
    }

    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.clearance(cell) > 0
    }

    #[inline]
    pub fn can_stand(&self, point: Vec2) -> bool {
        self.is_open(self.cell_of(point))
    }

    /// Everything within this many metres of `point` is open.
    #[inline]
    pub fn open_radius(&self, point: Vec2) -> f32 {
        f32::from(self.clearance(self.cell_of(point)).saturating_sub(1))
    }

    /// How far one can walk from `start` along the unit vector `direction`, up to `limit`.
    pub fn reach(&self, start: Vec2, direction: Vec2, limit: f32) -> f32 {
        // Above the rounding of an `f32` at the edge of the largest field.
        const NUDGE: f32 = 0.002;
        let sign = direction.signum();
        let metres_per_cell = direction.abs().recip();
        let mut cell = self.cell_of(start);
        let mut walked = 0.0_f32;
        loop {
            let clearance = self.clearance(cell);
            if clearance == 0 {
                return (walked - 2.0 * NUDGE).max(0.0);
            }
            // It leaps to the edge of the square of open cells round this one.
            let to_edges = (self.centre_of(cell) - start) * sign + (f32::from(clearance) - 0.5);
            let edge = (to_edges.max(Vec2::splat(1e-6)) * metres_per_cell).min_element().max(walked);
            if walked >= limit || edge > limit + NUDGE {
                return limit;
            }
            walked = (edge + NUDGE).min(limit);
            let at = start + direction * walked;
            cell = self.cell_of(at);
            // Only by the corner of a cell can it have slipped between two blocked ones.
            let is_by_a_corner = ((at - self.centre_of(cell)) * sign).max_element() < 8.0 * NUDGE - 0.5;
            if !is_by_a_corner {
                continue;
            }
            let last = self.cell_of(start + direction * (edge - 4.0 * NUDGE).max(0.0));
            if last.cmpne(cell).all() && !(self.is_open(last.with_x(cell.x)) && self.is_open(last.with_y(cell.y))) {
                return (edge - NUDGE).max(0.0);
            }
        }
    }

    /// Metres of open ground on the line through `point` along the unit vector `side`, up to `limit`.
    pub fn room_across(&self, point: Vec2, side: Vec2, limit: f32) -> f32 {
        if 2.0 * self.open_radius(point) >= limit {
            return limit;
        }
        let one_side = self.reach(point, side, limit);
        let rest = limit - one_side;
        let other_side = self.reach(point, -side, rest);
        if other_side >= rest { limit } else { one_side + other_side }
    }

    /// Whether a step of less than a metre touches only open cells.
    #[inline]
    pub fn is_short_step_clear(&self, from: Vec2, to: Vec2) -> bool {
        let (first, last) = (self.cell_of(from), self.cell_of(to));
        (last - first).abs().max_element() <= 1
            && [first, last, first.with_x(last.x), first.with_y(last.y)].into_iter().all(|cell| self.is_open(cell))
    }

    /// As far from `from` toward `to` as one can walk straight.
    pub fn toward(&self, from: Vec2, to: Vec2) -> Vec2 {
        let (direction, length) = (to - from).normalize_and_length();
        from + direction * self.reach(from, direction, length)
    }

    #[inline]
    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let open = self.open_radius(from);
        from.distance_squared(to) < open * open || self.can_walk(from, to)
    }

    fn can_walk(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        self.can_stand(to) && self.reach(from, direction, length) >= length
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn a_point_just_off_the_field_is_in_no_open_cell() {
        let grid = grid_where(IVec2::new(10, 7), |_| true);
        for (inside, outside) in
            [(Vec2::new(4.99, 0.0), Vec2::new(5.01, 0.0)), (Vec2::new(0.0, 3.49), Vec2::new(0.0, 3.51))]
        {
            assert!(grid.can_stand(inside) && grid.can_stand(-inside));
            assert!(!grid.can_stand(outside) && !grid.can_stand(-outside));
        }
        assert!(!grid.can_stand(Vec2::MAX) && !grid.can_stand(Vec2::MIN));
        assert!(cells_of(grid.size).all(|cell| grid.cell_of(grid.centre_of(cell)) == cell));
    }

    #[test]
    fn clearance_is_the_distance_to_blocked_ground_or_off_the_field() {
        for seed in 0..10 {
            let grid = random_grid(&mut seeded(seed), 24);
            let blocked: Vec<_> = cells_in(grid.bounds().inflate(1)).filter(|cell| !grid.is_open(*cell)).collect();
            for cell in cells_of(grid.size) {
                let nearest = blocked.iter().map(|other| kings_moves(cell, *other)).min();
                assert_eq!(Some(grid.clearance(cell).into()), nearest, "seed {seed}, cell {cell}");
            }
        }
    }

    #[test]
    fn blocking_cells_afterwards_gives_the_grid_that_was_made_with_them_blocked() {
        for seed in 0..20 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 50);
            let mut patch = || (0..3).map(|_| random_cell(&mut rng, grid.size)).collect::<Vec<_>>();
            let patches = [patch(), Vec::new(), patch()];
            let is_open = |cell: IVec2| grid.is_open(cell) && !patches.iter().any(|patch| patch.contains(&cell));
            let expected = grid_where(grid.size, |point| is_open(grid.cell_of(point)));
            assert_eq!(grid.without(patches.iter()).clearance, expected.clearance, "seed {seed}");
        }
    }

    #[test]
    fn a_walk_stays_on_open_ground_and_stops_only_at_blocked_ground() {
        let mut stopped = 0;
        for seed in 0..300 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 40);
            let start = random_open_point(&mut rng, &grid);
            let direction = random_direction(&mut rng);
            let reach = grid.reach(start, direction, 8.0);
            assert!(reach <= 8.0);
            assert!(
                (0..=200).all(|step| grid.can_stand(start + direction * reach * step as f32 / 200.0)),
                "seed {seed}"
            );
            if reach < 8.0 {
                stopped += 1;
                let corners = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
                let end = start + direction * reach;
                assert!(corners.iter().any(|corner| !grid.can_stand(end + *corner * 0.02)), "seed {seed}");
            }
        }
        assert!((50..280).contains(&stopped), "{stopped} walks were stopped");
    }

    #[test]
    fn nobody_slips_between_two_cells_that_touch_at_a_corner() {
        let grid = grid_where(IVec2::splat(10), |point| point.x != -point.y);
        assert!(!grid.is_clear(Vec2::splat(-2.5), Vec2::splat(2.5)));
        assert!(grid.is_clear(Vec2::splat(-2.5), Vec2::splat(-0.5)));
        assert!(grid.toward(Vec2::splat(-2.5), Vec2::splat(2.5)).length() < 0.01);
    }
}
