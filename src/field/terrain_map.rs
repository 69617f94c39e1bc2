//! Which terrain lies on each cell, and how far it is from there to any other.

use bevy::math::{IRect, IVec2};

use super::distances::distance_transform;

/// Cells along the side of a block.
const BLOCK: i32 = 4;

pub(super) struct TerrainMap {
    size: IVec2,
    /// Indices into the field's palette.
    cells: Vec<u8>,
    blocks_across: i32,
    /// By block: king's moves to the nearest one in which the terrain changes.
    to_change: Vec<u8>,
}

impl TerrainMap {
    pub fn new(size: IVec2, cells: Vec<u8>) -> Self {
        let blocks = (size + BLOCK - 1) / BLOCK;
        let row = |z: i32, first: i32, last: i32| &cells[(z * size.x + first) as usize..=(z * size.x + last) as usize];
        // It reaches one cell into the next blocks, to notice a change that runs between two.
        let is_uniform = |block: IVec2| {
            let first = block * BLOCK;
            let last = (first + BLOCK).min(size - 1);
            let terrain = row(first.y, first.x, first.x)[0];
            (first.y..=last.y).all(|z| row(z, first.x, last.x).iter().all(|cell| *cell == terrain))
        };
        let all = (0..blocks.y).flat_map(|z| (0..blocks.x).map(move |x| IVec2::new(x, z)));
        let mut to_change: Vec<u8> = all.map(|block| if is_uniform(block) { u8::MAX } else { 0 }).collect();
        distance_transform(&mut to_change, blocks.x, IRect::from_corners(IVec2::ZERO, blocks - 1));
        Self { size, cells, blocks_across: blocks.x, to_change }
    }

    /// A cell that is off the field counts as the nearest one on it.
    #[inline]
    pub fn at(&self, cell: IVec2) -> usize {
        let cell = cell.clamp(IVec2::ZERO, self.size - 1);
        self.cells[(cell.y * self.size.x + cell.x) as usize].into()
    }

    #[inline]
    pub fn even_radius(&self, cell: IVec2) -> f32 {
        let block = cell.clamp(IVec2::ZERO, self.size - 1) / BLOCK;
        f32::from(self.to_change[(block.y * self.blocks_across + block.x) as usize].saturating_sub(1)) * BLOCK as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn no_other_terrain_lies_within_the_even_radius() {
        for seed in 0..20 {
            let mut rng = seeded(seed);
            let size = IVec2::new(61, 46);
            let corner = random_cell(&mut rng, size);
            let patch = IRect::from_corners(corner, corner + random_cell(&mut rng, IVec2::splat(8)));
            let map = TerrainMap::new(size, cells_of(size).map(|cell| patch.contains(cell).into()).collect());
            for cell in cells_of(size) {
                assert_eq!(map.at(cell) != 0, patch.contains(cell));
                let distance = kings_moves(cell, cell.clamp(patch.min, patch.max));
                // A point may lie anywhere in its cell.
                assert!(map.even_radius(cell) <= (distance - 1).max(0) as f32, "seed {seed}, cell {cell}");
                assert!(map.even_radius(cell) >= (distance - 3 * BLOCK) as f32, "seed {seed}, cell {cell}");
            }
        }
    }
}
