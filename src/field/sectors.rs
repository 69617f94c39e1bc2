//! A coarse graph of the grid, for long paths. Unlike the navmesh it misses no barrier, however thin.
//!
//! The field is cut into square sectors. A room is a connected part of one, and a portal joins two rooms.

use std::ops::Range;

use bevy::{
    math::{IRect, IVec2, Vec2},
    platform::collections::HashMap,
};
use pathfinding::directed::astar::astar;

use super::{
    Grid, Traveller,
    grid_search::{self, integer_cost},
};

/// Cells along a sector's side.
const SECTOR_SIZE: i32 = 32;
/// Metres between the samples of a stretch's cost.
const SAMPLE_STEP: f32 = 4.0;
/// A way by portals zigzags, so an estimate of the straight line would be too low, and widen the search.
const ZIGZAG_FACTOR: f32 = 1.08;

pub(super) struct Sectors {
    across: i32,
    all: Vec<Sector>,
}

struct Sector {
    rooms: Rooms,
    /// It is all open, and of one terrain.
    is_plain: bool,
    /// Each one's cell in this sector, and its cell in the next.
    portals: Vec<[IVec2; 2]>,
}

/// Each cell's room, counting from 1, or 0 where it is blocked. It is empty for a sector that is all open.
#[derive(Default)]
struct Rooms(Vec<u16>);

/// Where a search is going.
pub(super) enum RouteTarget<'a> {
    Point(Vec2),
    /// Any of many places. The function gives the nearest to a point.
    Nearest(&'a dyn Fn(Vec2) -> Vec2),
}

fn window_of(grid: &Grid, cell: IVec2) -> IRect {
    let first = cell / SECTOR_SIZE * SECTOR_SIZE;
    IRect::from_corners(first, first + SECTOR_SIZE - 1).intersect(grid.bounds())
}

/// A bit for each open cell of a sector, row by row.
type OpenRows = [u32; SECTOR_SIZE as usize];

fn open_rows(grid: &Grid, window: IRect) -> OpenRows {
    let mut rows = OpenRows::default();
    for (row, z) in rows.iter_mut().zip(window.min.y..=window.max.y) {
        *row = bits_where(window.min.x..window.max.x + 1, |x| grid.is_open(IVec2::new(x, z)));
    }
    rows
}

fn bits_where(cells: Range<i32>, holds: impl Fn(i32) -> bool) -> u32 {
    cells.zip(0..).fold(0, |bits, (x, bit)| bits | u32::from(holds(x)) << bit)
}

impl Rooms {
    /// A flood fill, by whole runs of a row.
    fn new(mut unfilled: OpenRows) -> Self {
        let mut rooms = vec![0; (SECTOR_SIZE * SECTOR_SIZE) as usize];
        let mut count = 0;
        // Each is a row, and the cells of it that touch the room.
        let mut stack = Vec::new();
        while let Some(first) = unfilled.iter().position(|row| *row != 0) {
            count += 1;
            stack.push((first, 1 << unfilled[first].trailing_zeros()));
            while let Some((z, touching)) = stack.pop() {
                while let Some(row) = unfilled.get_mut(z).filter(|row| **row & touching != 0) {
                    let seed = (*row & touching).trailing_zeros();
                    let start = seed + 1 - (*row << (u32::BITS - 1 - seed)).leading_ones();
                    let length = (*row >> start).trailing_ones();
                    let run = u32::MAX >> (u32::BITS - length) << start;
                    *row &= !run;
                    rooms[z * SECTOR_SIZE as usize + start as usize..][..length as usize].fill(count);
                    stack.extend([(z.wrapping_sub(1), run), (z + 1, run)]);
                }
            }
        }
        Self(rooms)
    }

    fn index(cell: IVec2) -> usize {
        (cell.y % SECTOR_SIZE * SECTOR_SIZE + cell.x % SECTOR_SIZE) as usize
    }

    fn of(&self, cell: IVec2) -> u16 {
        self.0.get(Self::index(cell)).copied().unwrap_or(1)
    }
}

impl Sectors {
    pub fn new(grid: &Grid) -> Self {
        let count = (grid.size + SECTOR_SIZE - 1) / SECTOR_SIZE;
        let corners = (0..count.y).flat_map(|z| (0..count.x).map(move |x| IVec2::new(x, z) * SECTOR_SIZE));
        let sector = |corner: IVec2| {
            let window = window_of(grid, corner);
            let is_all_open = i32::from(grid.clearance(window.center())) > SECTOR_SIZE / 2;
            let rooms = if is_all_open { Rooms::default() } else { Rooms::new(open_rows(grid, window)) };
            let is_plain = is_all_open && grid.even_radius(grid.centre_of(window.center())) >= (SECTOR_SIZE / 2) as f32;
            Sector { rooms, is_plain, portals: Vec::with_capacity(4) }
        };
        let mut sectors = Self { across: count.x, all: corners.clone().map(sector).collect() };
        for corner in corners {
            sectors.join(grid, corner, IVec2::X);
            sectors.join(grid, corner, IVec2::Y);
        }
        sectors
    }

    /// Puts a portal in the middle of each open run of one terrain along a border, so that a road has its own.
    fn join(&mut self, grid: &Grid, corner: IVec2, outward: IVec2) {
        let along = IVec2::ONE - outward;
        let border = (0..SECTOR_SIZE).map(|offset| corner + outward * (SECTOR_SIZE - 1) + along * offset);
        let terrain =
            |cell: IVec2| (grid.is_open(cell) && grid.is_open(cell + outward)).then(|| grid.terrain_index(cell));
        let border: Vec<_> = border.map(|cell| (cell, terrain(cell))).collect();
        for run in border.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some()) {
            let inside = run[run.len() / 2].0;
            for portal in [[inside, inside + outward], [inside + outward, inside]] {
                let index = self.index_of(portal[0]);
                self.all[index].portals.push(portal);
            }
        }
    }

    fn index_of(&self, cell: IVec2) -> usize {
        (cell.y / SECTOR_SIZE * self.across + cell.x / SECTOR_SIZE) as usize
    }

    /// `from`, the portals on a cheap way, and the goal. Each stretch lies in one room, and need not be clear.
    pub fn route(&self, grid: &Grid, traveller: &Traveller, from: Vec2, goal: RouteTarget) -> Option<Vec<Vec2>> {
        let end_from = |at: Vec2| match goal {
            RouteTarget::Point(to) => to,
            RouteTarget::Nearest(nearest) => nearest(at),
        };
        let parted = self.rooms_with_shunned_ground(grid, traveller);
        let is_unshunned = parted.is_empty();
        let room = |cell: IVec2| {
            let index = self.index_of(cell);
            (index, parted.get(&index).unwrap_or(&self.all[index].rooms).of(cell))
        };
        // A node is the cell by which a room was entered. `None` is the goal.
        let neighbours = |node: &Option<IVec2>| {
            let cell = node.unwrap_or_default();
            let at = grid.centre_of(cell);
            let own = room(cell);
            let sector = &self.all[own.0];
            let plain = if traveller.is_hurried { 1.0 } else { traveller.cost_of(grid, cell) };
            let cost = move |to: Vec2| match sector.is_plain || traveller.is_hurried {
                true => integer_cost(at.distance(to) * plain),
                false => integer_cost(traveller.rough_cost(grid, at, to, SAMPLE_STEP)),
            };
            let is_open = move |[inside, beyond]: &&[IVec2; 2]| {
                (is_unshunned && sector.is_plain) || (room(*inside) == own && room(*beyond).1 > 0)
            };
            let end = end_from(at);
            // A portal may lie well off the way that goes through it.
            let is_worth_it = from.distance(at) + at.distance(end) <= traveller.most_cost + SECTOR_SIZE as f32;
            let open = sector.portals.iter().filter(move |portal| is_worth_it && is_open(portal));
            let last =
                (at.distance(end) < 1.5 * SECTOR_SIZE as f32 && grid.can_stand(end) && room(grid.cell_of(end)) == own)
                    .then(|| (None, cost(end)));
            open.map(move |[_, beyond]| (Some(*beyond), cost(grid.centre_of(*beyond)))).chain(last)
        };
        let estimated_cost = traveller.estimated_cost(grid, from, end_from(from)) * ZIGZAG_FACTOR;
        let heuristic = |node: &Option<IVec2>| {
            node.map(|cell| grid.centre_of(cell))
                .map_or(0, |at| integer_cost(at.distance(end_from(at)) * estimated_cost))
        };
        let start = Some(grid.cell_of(from)).filter(|cell| traveller.can_enter(grid, *cell))?;
        let (nodes, _) = astar(&Some(start), neighbours, heuristic, Option::is_none)?;

        let mut route = vec![from];
        let cells: Vec<IVec2> = nodes.into_iter().flatten().collect();
        for pair in cells.windows(2) {
            let portals = self.all[self.index_of(pair[0])].portals.iter();
            let portal =
                portals.copied().find(|[inside, beyond]| *beyond == pair[1] && room(*inside) == room(pair[0]))?;
            route.extend(portal.map(|cell| grid.centre_of(cell)));
        }
        route.push(end_from(grid.centre_of(*cells.last()?)));
        Some(route)
    }

    /// By sector.
    fn rooms_with_shunned_ground(&self, grid: &Grid, traveller: &Traveller) -> HashMap<usize, Rooms> {
        let mut parted = HashMap::new();
        for circle in &traveller.shunned {
            let cell = |sign: f32| {
                grid.cell_of(circle.center + sign * (circle.radius() + 1.0)).clamp(IVec2::ZERO, grid.size - 1)
            };
            let cells = IRect::from_corners(cell(-1.0), cell(1.0));
            let (first, last) = (cells.min / SECTOR_SIZE, cells.max / SECTOR_SIZE);
            for corner in
                (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z) * SECTOR_SIZE))
            {
                let window = window_of(grid, corner);
                let rows = parted.entry(self.index_of(corner)).or_insert_with(|| open_rows(grid, window));
                for z in window.min.y.max(cells.min.y)..=window.max.y.min(cells.max.y) {
                    let is_outside = |x| Traveller::keeps_off(circle, grid.centre_of(IVec2::new(x, z)));
                    rows[(z - corner.y) as usize] &= bits_where(window.min.x..window.max.x + 1, is_outside);
                }
            }
        }
        parted.into_iter().map(|(sector, rows)| (sector, Rooms::new(rows))).collect()
    }
}

/// A route by portals, with the way round whatever lies inside each room.
pub(super) fn refine(grid: &Grid, traveller: &Traveller, route: &[Vec2]) -> Option<Vec<Vec2>> {
    let mut path = vec![route[0]];
    for pair in route.windows(2) {
        let from = pair[0];
        let to = pair[1];
        if !traveller.can_walk(grid, from, to) {
            path.extend(grid_search::search(grid, traveller, window_of(grid, grid.cell_of(from)), from, to)?);
        }
        path.push(to);
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    use bevy::math::bounding::BoundingCircle;
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::*;

    fn path(grid: &Grid, traveller: &Traveller, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let route = Sectors::new(grid).route(grid, traveller, from, RouteTarget::Point(to))?;
        Some(refine(grid, traveller, &route).expect("each stretch of a route lies in one room"))
    }

    #[test]
    fn there_is_a_route_exactly_when_a_flood_fill_gets_there() {
        let mut found = 0;
        for seed in 0..60 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 100);
            let [from, to] = [(); 2].map(|()| random_open_point(&mut rng, &grid));
            let path = path(&grid, &Traveller::new(&[1.0], 1.0), from, to);
            let is_connected = flood_fill(&grid, grid.cell_of(from)).contains(&grid.cell_of(to));
            assert_eq!(path.is_some(), is_connected, "seed {seed}");
            if let Some(path) = path {
                found += 1;
                assert_eq!([path[0], path[path.len() - 1]], [from, to]);
                assert_walkable(&grid, &path);
            }
        }
        assert!((25..60).contains(&found), "{found} routes were found");
    }

    #[test]
    fn two_cells_share_a_room_exactly_when_a_flood_fill_joins_them() {
        let mut most_rooms = 0;
        for seed in 0..40 {
            let mut rng = seeded(seed);
            // From all open to a maze, in a whole sector and in one that the field's edge cuts.
            let size = IVec2::new([SECTOR_SIZE, 19][seed as usize % 2], SECTOR_SIZE);
            let open = (0..size.element_product()).map(|_| rng.random_range(0..80) >= seed);
            let grid = Grid::new(size, vec![0; size.element_product() as usize], open);
            let rooms = Rooms::new(open_rows(&grid, grid.bounds()));
            most_rooms = most_rooms.max(*rooms.0.iter().max().unwrap());
            for _ in 0..5 {
                let start = grid.cell_of(random_open_point(&mut rng, &grid));
                let joined = flood_fill(&grid, start);
                for cell in cells_of(size) {
                    assert_eq!(rooms.of(cell) == rooms.of(start), joined.contains(&cell), "seed {seed}, {cell}");
                    assert_eq!(rooms.of(cell) > 0, grid.is_open(cell), "seed {seed}, {cell}");
                }
            }
        }
        assert!(most_rooms > 30, "at most {most_rooms} rooms");
    }

    #[test]
    fn a_gap_of_one_cell_is_found_unless_it_is_shunned() {
        let gap = Vec2::new(5.5, 40.5);
        let grid = grid_where(IVec2::splat(128), |point| point.x != gap.x || point == gap);
        let mut traveller = Traveller::new(&[1.0], 1.0);
        let [from, to] = [Vec2::new(-50.0, -50.0), Vec2::new(50.0, -50.0)];
        assert!(path(&grid, &traveller, from, to).unwrap().contains(&gap));
        traveller.shunned.push(BoundingCircle::new(gap, 3.0));
        assert_eq!(path(&grid, &traveller, from, to), None);
    }
}
