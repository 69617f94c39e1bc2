//! A* over the cells. It mends the stretches that the navmesh gets wrong.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::{
    math::{IVec2, Vec2},
    platform::collections::HashMap,
};

use super::Grid;

/// Costs are counted in hundredths, so that the heap orders them exactly.
const UNITS: f32 = 100.0;

/// The centres of the cells from `from`'s to `to`'s, or `None` when they are not connected.
pub(super) fn search(grid: &Grid, costs: &[f32], from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
    let (start, goal) = (grid.cell_of(from), grid.cell_of(to));
    let cost_of = |cell| costs[grid.paint_at(cell)];
    // Guessing the ground at the ends, not the cheapest anywhere, keeps a far road from widening the search.
    let guess = cost_of(start).min(cost_of(goal)) * UNITS;
    let mut best: HashMap<IVec2, (u64, IVec2)> = HashMap::from_iter([(start, (0, start))]);
    let mut open = BinaryHeap::from([Reverse((0, 0, start.to_array()))]);
    while let Some(Reverse((_, spent, cell))) = open.pop() {
        let cell = IVec2::from_array(cell);
        if cell == goal {
            let back = std::iter::successors(Some(goal), |cell| (*cell != start).then(|| best[cell].1));
            let mut path: Vec<Vec2> = back.map(|cell| grid.centre_of(cell)).collect();
            path.reverse();
            return Some(path);
        }
        if spent > best[&cell].0 {
            continue;
        }
        for step in (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1)) {
            let next = cell + step;
            if ![next, cell + step.with_x(0), cell + step.with_y(0)].into_iter().all(|cell| grid.is_open(cell)) {
                continue;
            }
            let total = spent + (step.as_vec2().length() * cost_of(next) * UNITS) as u64;
            if best.get(&next).is_none_or(|(known, _)| total < *known) {
                best.insert(next, (total, cell));
                let left = ((goal - next).as_vec2().length() * guess) as u64;
                open.push(Reverse((total + left, total, next.to_array())));
            }
        }
    }
    None
}
