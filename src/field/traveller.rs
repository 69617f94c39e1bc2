//! What a Flag needs of a path, and what each stretch would cost it.

use bevy::math::{IVec2, Vec2, bounding::BoundingCircle};

use super::Grid;
use crate::defs::nearest_on;

/// Ground on which a Flag cannot move at all counts as this many times the cheapest.
pub(super) const MAX_COST: f32 = 1000.0;
/// A rough stretch may cross what the real path goes round. A metre of that counts as this many.
const OBSTACLE_COST: f32 = 3.0;
/// The most room that a path leaves beside blocked ground, in metres.
const MAX_CLEARANCE: f32 = 12.0;

pub(crate) struct Traveller {
    /// Of a metre on each of the field's terrains. The cheapest is 1, as the navmesh requires.
    pub(super) costs: Vec<f32>,
    half_width: f32,
    /// Ground that it keeps off.
    pub shunned: Vec<BoundingCircle>,
    /// A search gives up on a way that would cost more.
    pub(super) most_cost: f32,
    /// It takes the shortest way from sector to sector, whatever the ground, which is far quicker to find.
    pub(super) is_hurried: bool,
}

impl Traveller {
    /// `speeds` follows the field's palette, with 0 for ground it cannot cross.
    pub fn new(speeds: &[f32], half_width: f32) -> Self {
        let fastest = speeds.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let costs = speeds.iter().map(|speed| (fastest / speed).clamp(1.0, MAX_COST)).collect();
        Self { costs, half_width, shunned: Vec::new(), most_cost: f32::INFINITY, is_hurried: false }
    }

    pub fn hurried(self) -> Self {
        Self { half_width: self.half_width.min(1.0), is_hurried: true, ..self }
    }

    pub fn within(self, most_cost: f32) -> Self {
        Self { most_cost, ..self }
    }

    /// Metres it would like between the path and blocked ground.
    pub(super) fn clearance(&self) -> f32 {
        (self.half_width + 0.5).min(MAX_CLEARANCE)
    }

    pub(super) fn cost_of(&self, grid: &Grid, cell: IVec2) -> f32 {
        self.costs[grid.terrain_index(cell)]
    }

    /// A metre's cost, for a search's estimate. Taking the ground at the ends, and not the cheapest anywhere, keeps a far
    /// road from widening the search.
    pub(super) fn estimated_cost(&self, grid: &Grid, from: Vec2, to: Vec2) -> f32 {
        self.cost_of(grid, grid.cell_of(from)).min(self.cost_of(grid, grid.cell_of(to)))
    }

    /// It keeps a cell's width from shunned ground, so that a step between two cells never cuts into that.
    #[inline]
    pub(super) fn keeps_off(shunned: &BoundingCircle, cell_centre: Vec2) -> bool {
        shunned.center.distance(cell_centre) > shunned.radius() + 1.0
    }

    pub(super) fn can_enter(&self, grid: &Grid, cell: IVec2) -> bool {
        grid.is_open(cell) && self.shunned.iter().all(|circle| Self::keeps_off(circle, grid.centre_of(cell)))
    }

    pub(super) fn can_walk(&self, grid: &Grid, from: Vec2, to: Vec2) -> bool {
        let is_outside =
            |circle: &BoundingCircle| nearest_on(from, to, circle.center).distance(circle.center) >= circle.radius();
        grid.is_clear(from, to) && self.shunned.iter().all(is_outside)
    }

    pub(super) fn cost(&self, grid: &Grid, from: Vec2, to: Vec2) -> f32 {
        self.rough_cost(grid, from, to, 1.0)
    }

    pub fn cost_along(&self, grid: &Grid, path: &[Vec2]) -> f32 {
        path.windows(2).map(|pair| self.cost(grid, pair[0], pair[1])).sum()
    }

    /// Where the terrain changes it is sampled each `step` metres, under the Flag's middle and its two wings.
    pub(super) fn rough_cost(&self, grid: &Grid, from: Vec2, to: Vec2, step: f32) -> f32 {
        let (heading, length) = (to - from).normalize_and_length();
        let to_wing = 0.7 * self.half_width;
        let samples = (length / step).ceil().max(1.0);
        let step = length / samples;
        let mut total = 0.0;
        let mut sample = 0.0;
        while sample < samples {
            let at = from + heading * (sample + 0.5) * step;
            let cost_at = |at: Vec2| grid.can_stand(at).then(|| self.cost_of(grid, grid.cell_of(at)));
            let even = grid.even_radius(at) - to_wing;
            let (cost, count) = match cost_at(at) {
                None => (OBSTACLE_COST, 1.0),
                Some(middle) if even > 0.0 => (middle, ((even / step).floor() + 1.0).min(samples - sample)),
                Some(middle) => {
                    let speed = |side: f32| 1.0 / cost_at(at + heading.perp() * side * to_wing).unwrap_or(middle);
                    (4.0 / (2.0 / middle + speed(-1.0) + speed(1.0)), 1.0)
                }
            };
            total += cost * count;
            sample += count;
        }
        total * step
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::cells_of;

    #[test]
    fn each_metre_costs_by_the_speed_on_its_ground() {
        let size = IVec2::new(100, 40);
        let marsh = cells_of(size).map(|cell| (cell.x >= 50).into()).collect();
        let grid = Grid::new(size, marsh, cells_of(size).map(|_| true));
        let cost =
            |speeds: [f32; 2]| Traveller::new(&speeds, 2.0).cost(&grid, Vec2::new(-30.0, 0.0), Vec2::new(20.0, 0.0));
        assert_eq!(cost([2.0, 2.0]), 50.0);
        assert_eq!(cost([2.0, 0.5]), 30.0 + 20.0 * 4.0);
        assert!((cost([2.0, 0.0]) - 30.0 - 20.0 * MAX_COST).abs() < 0.1);
    }
}
