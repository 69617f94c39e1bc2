//! Which open cells are connected, kept as runs along each row.

use bevy::math::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::Grid;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Region(usize);

struct CellRun {
    first: i32,
    last: i32,
    region: Region,
}

pub(super) struct Regions {
    rows: Vec<Vec<CellRun>>,
}

impl Regions {
    pub fn new(grid: &Grid) -> Self {
        // A union-find forest over the runs.
        let mut parents: Vec<usize> = Vec::new();
        let mut rows: Vec<Vec<CellRun>> = Vec::new();
        for z in 0..grid.size.y {
            let mut row: Vec<CellRun> = Vec::new();
            let mut x = 0;
            while x < grid.size.x {
                // So many cells from here on are open.
                let open = i32::from(grid.clearance(IVec2::new(x, z)));
                match row.last_mut() {
                    _ if open == 0 => {}
                    Some(run) if run.last == x - 1 => run.last += open,
                    _ => {
                        row.push(CellRun { first: x, last: x + open - 1, region: Region(parents.len()) });
                        parents.push(parents.len());
                    }
                }
                x += open.max(1);
            }
            let above = rows.last().map_or(&[][..], Vec::as_slice);
            for run in &row {
                let from = above.partition_point(|other| other.last < run.first);
                for other in above[from..].iter().take_while(|other| other.first <= run.last) {
                    let own = root(&mut parents, run.region.0);
                    parents[own] = root(&mut parents, other.region.0);
                }
            }
            rows.push(row);
        }
        for run in rows.iter_mut().flatten() {
            run.region = Region(root(&mut parents, run.region.0));
        }
        Self { rows }
    }

    pub fn of(&self, cell: IVec2) -> Option<Region> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        let run = row.get(row.partition_point(|run| run.last < cell.x))?;
        (run.first <= cell.x).then_some(run.region)
    }

    /// `point` if it lies in the region, or else the centre of the region's nearest cell. With no
    /// region given, any will do.
    pub fn nearest(&self, grid: &Grid, point: Vec2, region: Option<Region>) -> Vec2 {
        let wanted = |found: Region| region.is_none_or(|region| region == found);
        let cell = grid.cell_of(point);
        if self.of(cell).is_some_and(wanted) {
            return point;
        }
        let middle = cell.y.clamp(0, grid.size.y - 1);
        let mut best = (f32::INFINITY, point);
        // Outward from the point's row, until no row can hold a nearer cell.
        for offset in (0..grid.size.y).flat_map(|offset| [-offset, offset + 1]) {
            if (offset.abs() - 1) as f32 > best.0 {
                break;
            }
            let z = middle + offset;
            let row = usize::try_from(z).ok().and_then(|z| self.rows.get(z));
            for run in row.into_iter().flatten().filter(|run| wanted(run.region)) {
                let centre = grid.centre_of(IVec2::new(cell.x.clamp(run.first, run.last), z));
                if centre.distance(point) < best.0 {
                    best = (centre.distance(point), centre);
                }
            }
        }
        best.1
    }
}

fn root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn a_region_is_what_a_flood_fill_reaches() {
        let mut divided = 0;
        for seed in 0..60 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 40);
            let regions = Regions::new(&grid);
            let start = grid.cell_of(random_open_point(&mut rng, &grid));
            let mut reached = flood_fill(&grid, start);
            reached.sort_by_key(|cell| (cell.y, cell.x));
            let cells = cells_in(grid.bounds().inflate(1));
            let in_region: Vec<_> = cells.clone().filter(|cell| regions.of(*cell) == regions.of(start)).collect();
            assert_eq!(in_region, reached, "seed {seed}");
            assert!(cells.clone().all(|cell| regions.of(cell).is_some() == grid.is_open(cell)), "seed {seed}");
            divided += usize::from(cells.filter(|cell| grid.is_open(*cell)).count() > reached.len());
        }
        assert!(divided > 10, "only {divided} grids had several regions");
    }

    #[test]
    fn cells_that_touch_only_at_a_corner_are_not_connected() {
        let regions = Regions::new(&grid_where(IVec2::splat(10), |point| point.x != point.y));
        assert!(regions.of(IVec2::new(4, 5)) != regions.of(IVec2::new(5, 4)));
    }

    #[test]
    fn no_cell_of_the_region_is_nearer_than_the_nearest() {
        for seed in 0..150 {
            let mut rng = seeded(seed);
            let grid = random_grid(&mut rng, 30);
            let regions = Regions::new(&grid);
            let region = regions.of(grid.cell_of(random_open_point(&mut rng, &grid)));
            let is_inside = |point: Vec2| regions.of(grid.cell_of(point)) == region;
            let point = random_point(&mut rng, grid.size.as_vec2() * 1.3);
            let found = regions.nearest(&grid, point, region);
            assert!(is_inside(found), "seed {seed}");
            let centres = cells_of(grid.size).map(|cell| grid.centre_of(cell)).filter(|centre| is_inside(*centre));
            let least = centres.map(|centre| centre.distance(point)).fold(f32::MAX, f32::min);
            assert_eq!(found.distance(point), if is_inside(point) { 0.0 } else { least }, "seed {seed}");
        }
    }
}
