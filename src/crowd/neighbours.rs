//! How hard each soldier is shoved by those whom he overlaps, from a grid that is rebuilt by a counting sort.
//!
//! It needs only where they stood at the end of a tick, so another thread can work it out during the next.
//! Rows wrap round one table, so its size follows the number of soldiers and not the field's.

use bevy::prelude::*;

/// Neighbours weighed at once, with no branch. A row of three cells seldom holds more.
const LANES: usize = 8;

/// One who overlapped by less than this many metres looks again only once in `CALM_TICKS`.
const CALM_OVERLAP: f32 = 0.03;
const CALM_TICKS: usize = 3;

/// With no radius, it is not there.
#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub at: Vec2,
    pub radius: f32,
}

#[derive(Default)]
pub(super) struct Neighbours {
    pub discs: Vec<Disc>,
    /// For each disc, the metres by which it would have to move to overlap none of the others.
    pub pushes: Vec<Vec2>,
    /// No disc lies below this corner, or has a greater radius.
    pub origin: Vec2,
    pub largest: f32,
    /// Where each cell's discs begin among those sorted. Two cells past the last save wrapping within a row.
    starts: Vec<u32>,
    /// Each disc's cell.
    cells: Vec<u32>,
    /// The x, z and radius of the sorted discs.
    sorted: [Vec<f32>; 3],
    ticks: usize,
}

impl Neighbours {
    pub fn compute_pushes(&mut self) {
        let cells = (self.discs.len() * 2).next_power_of_two().max(64);
        // The golden ratio spreads any run of rows evenly over the table.
        let mask = cells as u32 - 1;
        let row_stride = (cells as f32 * 0.618_034) as u32 | 1;
        self.sort(mask, row_stride);
        self.ticks += 1;
        self.pushes.resize(self.discs.len(), Vec2::ZERO);
        let [xs, zs, radii] = &self.sorted;
        for (((disc, &cell), push), index) in self.discs.iter().zip(&self.cells).zip(&mut self.pushes).zip(0_usize..) {
            let is_calm = push.length_squared() < CALM_OVERLAP * CALM_OVERLAP;
            if disc.radius == 0.0 || is_calm && !(self.ticks + index / 256).is_multiple_of(CALM_TICKS) {
                continue;
            }
            let own = [disc.at.x, disc.at.y, disc.radius];
            let mut sum = [Vec4::ZERO; 2];
            let mut add_cells = |start: usize, cells: usize| {
                let end = self.starts[start + cells] as usize;
                for first in (self.starts[start] as usize..end).step_by(LANES) {
                    let others = [&xs[first..][..LANES], &zs[first..][..LANES], &radii[first..][..LANES]];
                    add_pushes(&mut sum, own, others, (end - first) as i32 as f32);
                }
            };
            for row in [cell.wrapping_sub(row_stride), cell, cell.wrapping_add(row_stride)] {
                let middle = (row & mask) as usize;
                add_cells(middle, 3);
                // The table's two ends are neighbours.
                if middle == 0 {
                    add_cells(mask as usize + 1, 1);
                } else if middle == mask as usize {
                    add_cells(1, 1);
                }
            }
            *push = Vec2::new(sum[0].element_sum(), sum[1].element_sum());
        }
    }

    fn sort(&mut self, mask: u32, row_stride: u32) {
        let origin = self.origin;
        let cells_per_metre = 0.5 / self.largest;
        let cell_of = |disc: &Disc| {
            let cell = ((disc.at - origin) * cells_per_metre).as_ivec2();
            (cell.y as u32).wrapping_mul(row_stride).wrapping_add(cell.x as u32) & mask
        };
        self.cells.clear();
        self.cells.extend(self.discs.iter().map(cell_of));
        self.starts.clear();
        self.starts.resize(mask as usize + 4, 0);
        for (disc, cell) in self.discs.iter().zip(&self.cells) {
            self.starts[*cell as usize + 1] += u32::from(disc.radius > 0.0);
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.iter_mut().for_each(|part| part.resize(self.discs.len() + LANES, 0.0));
        let [xs, zs, radii] = &mut self.sorted;
        for (disc, cell) in self.discs.iter().zip(&self.cells).filter(|(disc, _)| disc.radius > 0.0) {
            let start = &mut self.starts[*cell as usize + 1];
            *start -= 1;
            let place = *start as usize;
            xs[place] = disc.at.x;
            zs[place] = disc.at.y;
            radii[place] = disc.radius;
        }
    }
}

/// From the first `count` of the others.
#[inline(always)]
fn add_pushes(sum: &mut [Vec4; 2], [x, z, radius]: [f32; 3], others: [&[f32]; 3], count: f32) {
    for first in [0, 4] {
        let four = |part: usize| Vec4::from_slice(&others[part][first..]);
        let xs = four(0);
        let zs = four(1);
        let radii = four(2);
        let away = [x - xs, z - zs];
        let apart = radius + radii;
        let squared = away[0] * away[0] + away[1] * away[1];
        let is_there = Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(count - first as f32));
        // Close to `apart / distance - 1`, with no root to take and no pole where he meets himself.
        let depth = Vec4::select(is_there, (1.0 - squared / (apart * apart)).max(Vec4::ZERO), Vec4::ZERO);
        let square = depth * depth;
        let strength = 0.5 * depth + 0.45 * square + 4.0 * (square * square) * (square * square);
        *sum = [sum[0] + away[0] * strength, sum[1] + away[1] * strength];
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::{random_point, seeded};

    fn pushes_of(discs: &[Disc]) -> Vec<Vec2> {
        let mut neighbours =
            Neighbours { discs: discs.to_vec(), origin: Vec2::splat(-500.0), largest: 0.5, ..default() };
        // A calm disc looks only once in so many ticks.
        (0..CALM_TICKS).for_each(|_| neighbours.compute_pushes());
        neighbours.pushes
    }

    #[test]
    fn two_discs_push_each_other_apart_only_if_they_overlap() {
        let pair =
            |x: f32, radius: f32| pushes_of(&[Disc { at: Vec2::ZERO, radius: 0.5 }, Disc { at: Vec2::X * x, radius }]);
        let overlapping = pair(0.8, 0.5);
        assert!(overlapping[1].distance(Vec2::X * 0.2) < 0.02, "{overlapping:?}");
        assert_eq!(overlapping[0], -overlapping[1]);
        for (x, radius) in [(1.01, 0.5), (0.0, 0.5), (0.2, 0.0)] {
            assert_eq!(pair(x, radius), [Vec2::ZERO; 2], "at {x}, with a radius of {radius}");
        }
    }

    #[test]
    fn the_grid_finds_every_pair_that_overlaps() {
        let mut pushed = 0;
        for seed in 0..12 {
            let mut rng = seeded(seed);
            // From a crush that fills a cell beyond `LANES`, to a column whose rows wrap round the table.
            let extent = [Vec2::splat(3.0), Vec2::splat(12.0), Vec2::new(1.0, 60.0)][seed as usize % 3];
            let middle = random_point(&mut rng, Vec2::splat(800.0));
            let disc = |_| Disc { at: middle + random_point(&mut rng, extent), radius: rng.random_range(0.2..0.5) };
            let discs: Vec<_> = (0..60).map(disc).collect();
            for (disc, push) in discs.iter().zip(pushes_of(&discs)) {
                let mut sum = [Vec4::ZERO; 2];
                for other in &discs {
                    let [x, z, radius] = [other.at.x, other.at.y, other.radius].map(|part| [part; LANES]);
                    add_pushes(&mut sum, [disc.at.x, disc.at.y, disc.radius], [&x, &z, &radius], 1.0);
                }
                assert!(push.distance(Vec2::new(sum[0].x, sum[1].x)) < 1e-3, "seed {seed}, at {}", disc.at);
                pushed += usize::from(push != Vec2::ZERO);
            }
        }
        assert!(pushed > 400, "only {pushed} discs were pushed");
    }
}
