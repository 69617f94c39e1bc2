//! Which open cells are connected, kept as runs along each row.

use bevy::math::{IVec2, Vec2};

use super::Grid;

#[derive(Clone, Copy, PartialEq, Eq)]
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
