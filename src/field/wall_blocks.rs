//! Walls and gates as straight blocks, which the colliders and the picture share.

use bevy::math::Vec2;

use crate::defs::{Battlefield, Gate, Wall};

/// A wall is built of blocks this long at most, so that it follows the ground.
const MAX_BLOCK_LENGTH: f32 = 4.0;
/// How finely a gate's opening is cut.
const STEP: f32 = 0.25;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub centre: Vec2,
    /// A unit vector.
    pub along: Vec2,
    /// Its length and its thickness.
    pub size: Vec2,
    pub height: f32,
}

impl Block {
    /// It reaches into the wall on either side, so that nothing slips past its edge.
    pub(super) fn of_gate(gate: &Gate) -> Self {
        Self {
            centre: gate.at,
            along: gate.through.perp(),
            size: Vec2::new(gate.width + 1.0, 0.6),
            height: gate.height,
        }
    }

    pub fn of_walls(battlefield: &Battlefield) -> Vec<Self> {
        let mut blocks = Vec::new();
        for wall in &battlefield.walls {
            for pair in wall.points.windows(2) {
                add_blocks(wall, pair[0], pair[1], &battlefield.gates, &mut blocks);
            }
        }
        blocks
    }
}

fn add_blocks(wall: &Wall, from: Vec2, to: Vec2, gates: &[Gate], blocks: &mut Vec<Block>) {
    let Some(along) = (to - from).try_normalize() else { return };
    // Each stretch overshoots its ends, which fills the corners.
    let start = from - along * wall.thickness / 2.0;
    let length = from.distance(to) + wall.thickness;
    let steps = (length / STEP).ceil();
    let point = |step: f32| start + along * length * step / steps;
    let stands = |step: &u32| !gates.iter().any(|gate| gate.opens(point(*step as f32 + 0.5)));
    let standing: Vec<u32> = (0..steps as u32).filter(stands).collect();
    for run in standing.chunk_by(|a, b| a + 1 == *b) {
        for piece in run.chunks(run.len().div_ceil(run.len().div_ceil((MAX_BLOCK_LENGTH / STEP) as usize))) {
            let first = point(piece[0] as f32);
            let last = point(piece[0] as f32 + piece.len() as f32);
            let size = Vec2::new(first.distance(last), wall.thickness);
            blocks.push(Block { centre: first.midpoint(last), along, size, height: wall.height });
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::field::test_grids::*;

    #[test]
    fn short_blocks_cover_a_wall_from_end_to_end() {
        for seed in 0..50 {
            let mut rng = seeded(seed);
            let [from, to] = [(); 2].map(|()| random_point(&mut rng, Vec2::splat(100.0)));
            let wall = Wall { points: vec![from, to], height: 4.0, thickness: rng.random_range(0.2..5.0) };
            let mut blocks = Vec::new();
            add_blocks(&wall, from, to, &[], &mut blocks);
            let overshoot = (to - from).normalize() * wall.thickness / 2.0;
            let mut end = from - overshoot;
            for block in blocks {
                let half = block.along * block.size.x / 2.0;
                assert!(end.distance(block.centre - half) < 1e-3, "seed {seed}");
                assert!(block.size.x < MAX_BLOCK_LENGTH + 1e-3 && block.size.y == wall.thickness, "seed {seed}");
                end = block.centre + half;
            }
            assert!(end.distance(to + overshoot) < 1e-3, "seed {seed}");
        }
    }
}
