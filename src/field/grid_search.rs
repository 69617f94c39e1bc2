//! A* over the cells of a small window. It finds the way round what a straight stretch would cross.

use bevy::math::{IRect, IVec2, Vec2};
use pathfinding::directed::astar::astar;

use super::{Grid, Traveller};

/// The estimate is this many times too high. That narrows the search, and smoothing takes back what the way loses.
const HEURISTIC_WEIGHT: f32 = 1.3;

/// Costs are counted in hundredths, so that a search orders them exactly.
pub(super) fn integer_cost(cost: f32) -> u64 {
    (cost * 100.0) as u64
}

/// The centres of the cells from `from`'s to `to`'s, or `None` when they are not connected inside the window.
pub(super) fn search(grid: &Grid, traveller: &Traveller, window: IRect, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let start = grid.cell_of(from);
    let goal = grid.cell_of(to);
    let is_open = |cell: IVec2| window.contains(cell) && traveller.can_enter(grid, cell);
    let neighbours = |&cell: &IVec2| {
        let [east, west, south, north] =
            [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| (step, is_open(cell + step)));
        // No corner is cut.
        let diagonal = |(a, b): ((IVec2, bool), (IVec2, bool))| (a.0 + b.0, a.1 && b.1 && is_open(cell + a.0 + b.0));
        let diagonals = [(east, south), (east, north), (west, south), (west, north)].map(diagonal);
        let steps = [east, west, south, north].into_iter().chain(diagonals).filter(|(_, is_open)| *is_open);
        steps.map(move |(step, _)| {
            (cell + step, integer_cost(step.as_vec2().length() * traveller.cost_of(grid, cell + step)))
        })
    };
    let estimated_cost = traveller.estimated_cost(grid, from, to) * HEURISTIC_WEIGHT;
    let heuristic = |cell: &IVec2| {
        let away = (goal - *cell).abs().as_vec2();
        integer_cost((away.max_element() + away.min_element() * (std::f32::consts::SQRT_2 - 1.0)) * estimated_cost)
    };
    let (cells, _) = astar(&start, neighbours, heuristic, |cell| *cell == goal)?;
    Some(cells.into_iter().map(|cell| grid.centre_of(cell)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn it_finds_a_way_whenever_there_is_one_and_cuts_no_corner() {
        let mut found = 0;
        for seed in 0..80 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 30);
            let [from, to] = [(); 2].map(|()| random_open_point(&mut rng, &grid));
            let path = search(&grid, &Traveller::new(&[1.0], 1.0), grid.bounds(), from, to);
            let is_connected = flood_fill(&grid, grid.cell_of(from)).contains(&grid.cell_of(to));
            assert_eq!(path.is_some(), is_connected, "seed {seed}");
            if let Some(path) = path {
                found += 1;
                assert_eq!(
                    [path[0], path[path.len() - 1]].map(|end| grid.cell_of(end)),
                    [from, to].map(|end| grid.cell_of(end))
                );
                assert_walkable(&grid, &path);
            }
        }
        assert!((30..80).contains(&found), "{found} ways were found");
    }

    #[test]
    fn it_does_not_leave_its_window() {
        let grid = grid_where(IVec2::splat(20), |point| point.x != 0.5 || point.y > 7.0);
        let within =
            |window| search(&grid, &Traveller::new(&[1.0], 1.0), window, Vec2::new(-3.0, 0.0), Vec2::new(3.0, 0.0));
        assert!(within(IRect::new(0, 0, 19, 17)).is_some());
        assert!(within(IRect::new(0, 0, 19, 16)).is_none());
    }
}
