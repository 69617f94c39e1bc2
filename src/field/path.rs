//! Paths: the sectors and the navmesh propose, and the grid checks, repairs, shortens and rounds.

use bevy::math::{IRect, Rect, Vec2};

use super::{
    Field, Mobility, NavGrid, Navmesh, Traveller, grid_search,
    sectors::{RouteTarget, refine},
    smoothing::{add_clearance, smooth},
    traveller::MAX_COST,
};

/// The navmesh gives the finer way, but its search takes time by the square of the polygons that it meets. So it is
/// asked only for ways of up to so many metres, with up to so many polygons round them.
const MAX_NAVMESH_PATH: f32 = 500.0;
const MAX_NAVMESH_POLYGONS: usize = 300;
/// A way by portals is at most this many times as long as it is once it has been smoothed.
const MAX_ZIGZAG: f32 = 1.4;
/// The navmesh's way is dropped if it costs this many times the way by portals.
const MAX_COST_RATIO: f32 = 1.1;
/// A blocked stretch of the navmesh's way is repaired if it is at most so many metres long.
const MAX_REPAIR_LENGTH: f32 = 48.0;
/// The search for a repair looks so many cells beyond the stretch.
const REPAIR_MARGIN: i32 = 12;

impl Field {
    /// The points after `from` on a cheap way to `goal`, or to the nearest place that can be
    /// reached. No stretch of it crosses blocked ground.
    pub fn path(&self, nav_grid: &NavGrid, from: Vec2, goal: Vec2, traveller: &Traveller) -> Vec<Vec2> {
        let grid = &nav_grid.grid;
        let to = nav_grid.nearest_reachable(from, goal);
        let (Some(navmesh), false) = (&self.navmesh, nav_grid.mobility == Mobility::FLYING) else { return vec![to] };

        let straight = grid.is_clear(from, to).then(|| vec![from, to]);
        let cost = |path: &[Vec2]| traveller.cost_along(grid, path);
        let path = match straight {
            Some(straight) if cost(&straight) <= from.distance(to) * 1.001 => straight,
            _ => {
                let Some(proposed) = self.rough_path(navmesh, nav_grid, from, to, traveller) else { return vec![from] };
                let proposed = smooth(grid, &proposed, traveller);
                let direct = straight.map(|straight| smooth(grid, &straight, traveller));
                direct.filter(|direct| cost(direct) * 0.995 <= cost(&proposed)).unwrap_or(proposed)
            }
        };
        add_clearance(grid, &path, traveller.clearance()).split_off(1)
    }

    fn rough_path(
        &self,
        navmesh: &Navmesh,
        nav_grid: &NavGrid,
        from: Vec2,
        to: Vec2,
        traveller: &Traveller,
    ) -> Option<Vec<Vec2>> {
        let grid = &nav_grid.grid;
        let route = nav_grid.sectors().route(grid, traveller, from, RouteTarget::Point(to))?;
        let bounds = route.iter().fold(Rect::EMPTY, |bounds, point| bounds.union_point(*point));
        let is_quick = length(&route) <= MAX_NAVMESH_PATH && navmesh.polygons_in(bounds) <= MAX_NAVMESH_POLYGONS;
        // The navmesh has only the ground that all can cross.
        if is_quick && !nav_grid.mobility.swims() {
            let gates =
                (0..self.gate_cells.len()).map(|gate| if nav_grid.shut.contains(gate) { MAX_COST } else { 1.0 });
            let costs: Vec<f32> = traveller.costs.iter().copied().chain(gates).collect();
            let corners: Vec<_> = [from].into_iter().chain(navmesh.corners(from, to, &costs)).chain([to]).collect();
            // One that is far shorter has crossed a barrier, and no repair would do.
            let is_possible = length(&corners) * MAX_COST_RATIO + MAX_REPAIR_LENGTH >= length(&route);
            let repaired = if is_possible { nav_grid.repair(&corners, traveller) } else { None };
            let cost = |path: &[Vec2]| traveller.cost_along(grid, path);
            if let Some(path) = repaired.filter(|path| cost(path) <= cost(&route) * MAX_COST_RATIO) {
                return Some(path);
            }
        }
        refine(grid, traveller, &route)
    }
}

fn length(path: &[Vec2]) -> f32 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

impl NavGrid {
    /// The points after `from` on a cheap way to any of some places, or `None` if shunned ground bars them all.
    /// `nearest` gives the nearest of those places to a point.
    pub fn path_to_any(&self, from: Vec2, nearest: &dyn Fn(Vec2) -> Vec2, traveller: &Traveller) -> Option<Vec<Vec2>> {
        let route = self.sectors().route(&self.grid, traveller, from, RouteTarget::Nearest(nearest))?;
        if length(&route) > traveller.most_cost * MAX_ZIGZAG {
            return None;
        }
        let path = smooth(&self.grid, &refine(&self.grid, traveller, &route)?, traveller);
        (length(&path) <= traveller.most_cost)
            .then(|| add_clearance(&self.grid, &path, traveller.clearance()).split_off(1))
    }

    /// Returns `None` if the navmesh has crossed more than a small obstacle.
    fn repair(&self, corners: &[Vec2], traveller: &Traveller) -> Option<Vec<Vec2>> {
        let grid = &self.grid;
        let from = corners[0];
        let region = self.region(from);
        let mut path = vec![from];
        let mut last = from;
        for corner in corners[1..].iter().copied().filter(|corner| self.region(*corner) == region) {
            if !grid.is_clear(last, corner) {
                // Only the part between the first obstacle and the last is searched.
                let short_of = |start: Vec2, end: Vec2| {
                    let point = grid.toward(start, end).move_towards(start, 2.0);
                    if grid.is_clear(start, point) && grid.is_clear(point, start) { point } else { start }
                };
                let before = short_of(last, corner);
                let after = short_of(corner, last);
                if before.distance(after) > MAX_REPAIR_LENGTH {
                    return None;
                }
                let window = IRect::from_corners(grid.cell_of(before), grid.cell_of(after)).inflate(REPAIR_MARGIN);
                path.push(before);
                path.extend(grid_search::search(grid, traveller, window, before, after)?);
                path.push(after);
            }
            path.push(corner);
            last = corner;
        }
        Some(path)
    }
}
