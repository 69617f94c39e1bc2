//! A spatial grid of the living soldiers, rebuilt each tick by a counting sort.
//!
//! Rows wrap round one table, so its size follows the number of soldiers and not the field's.

use bevy::prelude::*;

use super::{Animator, Body, Squads, SubUnit, slots::Slots};
use crate::battle::Battle;

#[derive(Clone, Copy, Default)]
struct Disc {
    at: Vec2,
    radius: f32,
}

#[derive(Resource, Default)]
pub(super) struct Neighbours {
    origin: Vec2,
    cells_per_metre: f32,
    row_stride: u32,
    mask: u32,
    /// Where each cell's discs begin in `sorted`. Two cells past the mask save wrapping within a row.
    starts: Vec<u32>,
    unsorted: Vec<(u32, Disc)>,
    sorted: Vec<Disc>,
}

impl Neighbours {
    #[inline]
    fn cell_of(&self, point: Vec2) -> u32 {
        let cell = ((point - self.origin) * self.cells_per_metre).as_ivec2();
        (cell.y as u32).wrapping_mul(self.row_stride).wrapping_add(cell.x as u32) & self.mask
    }

    /// Metres by which a disc would have to move to overlap none of the others.
    #[inline]
    pub fn push_on(&self, at: Vec2, radius: f32) -> Vec2 {
        let cell = self.cell_of(at);
        let mut push = Vec2::ZERO;
        for row in [cell.wrapping_sub(self.row_stride), cell, cell.wrapping_add(self.row_stride)] {
            let middle = (row & self.mask) as usize;
            for other in &self.sorted[self.starts[middle] as usize..self.starts[middle + 3] as usize] {
                let (away, apart) = (at - other.at, radius + other.radius);
                let squared = away.length_squared();
                if (squared < apart * apart) & (squared > 1e-12) {
                    push += away * (apart / squared.sqrt() - 1.0);
                }
            }
        }
        push
    }
}

pub(super) fn sort_neighbours(
    battle: Res<Battle>,
    squads: Res<Squads>,
    slots: Res<Slots>,
    soldiers: Query<(&SubUnit, &Body, &Animator)>,
    mut grid: ResMut<Neighbours>,
) {
    let grid = &mut *grid;
    let cells = (slots.0.len() * 2).next_power_of_two().max(64);
    let largest =
        squads.0.iter().filter(|squad| !squad.members.is_empty()).map(|squad| squad.radius).fold(0.05, f32::max);
    grid.origin = battle.field.open.grid.origin;
    grid.cells_per_metre = 0.5 / largest;
    grid.mask = cells as u32 - 1;
    // The golden ratio spreads any run of rows evenly over the table.
    grid.row_stride = (cells as f32 * 0.618_034) as u32 | 1;
    grid.starts.clear();
    grid.starts.resize(cells + 3, 0);
    grid.unsorted.clear();
    grid.unsorted.reserve(slots.0.len());
    grid.sorted.resize(slots.0.len(), Disc::default());

    soldiers.iter().for_each(|(soldier, body, animator)| {
        if animator.is_alive() && body.is_placed() {
            let cell = grid.cell_of(body.at) + 1;
            grid.starts[cell as usize] += 1;
            grid.unsorted.push((cell, Disc { at: body.at, radius: squads.0[soldier.flag.index()].radius }));
        }
    });
    let mut total = 0;
    for start in &mut grid.starts {
        total += *start;
        *start = total;
    }
    for &(cell, disc) in &grid.unsorted {
        let start = &mut grid.starts[cell as usize];
        *start -= 1;
        grid.sorted[*start as usize] = disc;
    }
}
