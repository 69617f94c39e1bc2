//! Leads a soldier round whatever hides his slot from him.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    Squads,
    lanes::{LANES, Vec2Lanes},
    squad::Squad,
};
use crate::{
    battle::{Battle, BattleView},
    field::Grid,
};

/// Each Flag's soldiers look round once in this many ticks.
const TICKS_BETWEEN_SEARCHES: usize = 8;
/// Cells along the side of a search.
const WINDOW: i32 = 128;
/// Metres within which two soldiers can share a search.
const NEARBY: f32 = 6.0;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

pub(super) fn find_detours(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut squads: ResMut<Squads>,
    mut search: Local<DetourSearch>,
    mut turn: Local<usize>,
) {
    *turn = if battle.is_changed() { 0 } else { (*turn + 1) % TICKS_BETWEEN_SEARCHES };
    for (index, (squad, flag)) in squads.0.iter_mut().zip(&view.flags).enumerate() {
        // Detours are kept by slot, so they are wrong once the ranks have changed.
        let is_due = index % TICKS_BETWEEN_SEARCHES == *turn || (squad.is_stale && !squad.detours.is_empty());
        if flag.climb.scaling().is_some() {
            squad.detours.clear();
        } else if is_due && !squad.is_asleep() {
            squad.find_detours(view.gates.grid_of(flag), &mut search);
        }
    }
}

impl Squad {
    fn find_detours(&mut self, grid: &Grid, search: &mut DetourSearch) {
        self.detours.clear();
        search.found.clear();
        let centre = self.drill.footprint.centre;
        let open = grid.open_radius(centre);
        if self.slot_frame.is_in_the_open && self.is_within(centre, open) {
            return;
        }
        let is_in_the_open = |point: Vec2| point.distance_squared(centre) < open * open;
        for index in 0..self.blocks.len() * LANES {
            let at = self.position_of(index);
            let slot = self.slot_of(index);
            if (is_in_the_open(at) && is_in_the_open(slot)) || grid.is_clear(at, slot) {
                continue;
            }
            let is_repeat = index >= self.members.len() && !self.detours.is_empty();
            let repeated = is_repeat.then(|| self.detours[index / LANES].get(index % LANES - 1));
            match repeated.or_else(|| search.shared_waypoint(grid, at, slot)).filter(|waypoint| !waypoint.is_nan()) {
                Some(waypoint) => {
                    self.detours.resize(self.blocks.len(), Vec2Lanes::splat(Vec2::NAN));
                    self.detours[index / LANES].set(index % LANES, waypoint);
                }
                // He is cut off by more than a search can see. Better back in line than lost for good.
                None if grid.can_stand(slot) => self.blocks[index / LANES].at.set(index % LANES, slot),
                None => {}
            }
        }
    }
}

/// A breadth-first search, with its memory reused.
pub(super) struct DetourSearch {
    /// For each cell, the search that last reached it and the step it came by.
    marks: Vec<(u32, u8)>,
    search: u32,
    frontier: VecDeque<IVec2>,
    /// For the squad in hand: where each search began and ended, and its waypoint.
    found: Vec<[Vec2; 3]>,
}

impl Default for DetourSearch {
    fn default() -> Self {
        let cells = (WINDOW * WINDOW) as usize;
        Self {
            marks: vec![(0, 0); cells],
            search: 0,
            frontier: VecDeque::with_capacity(cells),
            found: Vec::with_capacity(64),
        }
    }
}

impl DetourSearch {
    /// One who stands by a comrade, and whose slot is by his, goes the same way.
    fn shared_waypoint(&mut self, grid: &Grid, from: Vec2, to: Vec2) -> Option<Vec2> {
        let is_by = |a: Vec2, b: Vec2| a.distance_squared(b) < NEARBY * NEARBY;
        let serves = |&&[start, end, waypoint]: &&[Vec2; 3]| {
            is_by(start, from)
                && is_by(end, to)
                && from.distance_squared(waypoint) > 1.0
                && grid.is_clear(from, waypoint)
                && grid.is_clear(end, to)
        };
        if let Some([.., waypoint]) = self.found.iter().rfind(serves) {
            return Some(*waypoint);
        }
        let waypoint = self.waypoint(grid, from, to)?;
        self.found.push([from, to, waypoint]);
        Some(waypoint)
    }

    /// The farthest point in sight on the way from `from` to `to`.
    fn waypoint(&mut self, grid: &Grid, from: Vec2, to: Vec2) -> Option<Vec2> {
        let start = grid.cell_of(from);
        let goal = grid.cell_of(to);
        let corner = (start + goal) / 2 - WINDOW / 2;
        let index = |cell: IVec2| {
            let local = cell - corner;
            (local.min_element() >= 0 && local.max_element() < WINDOW).then(|| (local.y * WINDOW + local.x) as usize)
        };
        self.search += 1;
        self.frontier.clear();
        self.frontier.push_back(goal);
        self.marks[index(goal)?].0 = self.search;
        while self.marks[index(start)?].0 != self.search {
            let cell = self.frontier.pop_front()?;
            for (step, number) in STEPS.into_iter().zip(0..) {
                if let Some(index) =
                    index(cell + step).filter(|index| self.marks[*index].0 != self.search && grid.is_open(cell + step))
                {
                    self.marks[index] = (self.search, number);
                    self.frontier.push_back(cell + step);
                }
            }
        }
        let onward = |cell: &IVec2| (*cell != goal).then_some(*cell - STEPS[usize::from(self.marks[index(*cell)?].1)]);
        let way = std::iter::successors(Some(start), onward).map(|cell| grid.centre_of(cell));
        let mut points = [Vec2::ZERO; 24];
        let mut count = 0;
        for point in way.take(points.len()) {
            points[count] = point;
            count += 1;
        }
        points[..count].iter().copied().rfind(|point| grid.is_clear(from, *point))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn following_the_waypoints_leads_to_any_slot_that_can_be_reached() {
        let mut search = DetourSearch::default();
        let mut detours = 0;
        for seed in 0..150 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 40);
            let [mut at, slot] = [(); 2].map(|()| random_open_point(&mut rng, &grid));
            if !flood_fill(&grid, grid.cell_of(at)).contains(&grid.cell_of(slot)) {
                assert_eq!(search.waypoint(&grid, at, slot), None, "seed {seed}");
                continue;
            }
            detours += usize::from(!grid.is_clear(at, slot));
            for _ in 0..40 {
                let next = search.waypoint(&grid, at, slot).unwrap();
                assert!(grid.is_clear(at, next), "seed {seed}");
                at = next;
            }
            assert_eq!(grid.cell_of(at), grid.cell_of(slot), "seed {seed}");
        }
        assert!(detours > 15, "only {detours} slots were hidden");
    }
}
