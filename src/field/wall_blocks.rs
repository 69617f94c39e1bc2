//! Walls, gates, stairs, towers and buildings as straight blocks, which the colliders and the picture share.

use bevy::{
    math::{Rect, Vec2},
    reflect::Reflect,
};
use serde::{Deserialize, Serialize};

use super::{CircleGrid, GridCircle};
use crate::defs::{Battlefield, Building, Gate, Stair, Tower, Wall};

/// A wall is built of blocks this long at most, so that it follows the ground.
const MAX_BLOCK_LENGTH: f32 = 4.0;
/// A wall is fought over in stretches of about this length.
const STRETCH_LENGTH: f32 = 10.0;
/// How finely a gate's opening is cut.
const STEP: f32 = 0.25;
/// Stairs stop shots as a few blocks of this length.
const FLIGHT: f32 = 1.5;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub centre: Vec2,
    /// A unit vector.
    pub along: Vec2,
    /// Its length and its thickness.
    pub size: Vec2,
    pub height: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct WallBlock {
    pub block: Block,
    /// The index of its wall, and of the straight part of that.
    pub wall: usize,
    pub segment: usize,
    pub stretch: Option<StretchId>,
}

/// A stretch's place among those of its field.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StretchId(pub u32);

impl StretchId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A part of a wall that can be stood on or broken. What lies under a tower is in none.
pub(crate) struct Stretch {
    pub id: StretchId,
    pub block: Block,
    /// The index of its wall.
    pub wall: usize,
}

/// A field's walls, with none of them fallen.
#[derive(Default)]
pub(crate) struct WallLayout {
    pub blocks: Vec<WallBlock>,
    pub stretches: Vec<Stretch>,
    by_place: CircleGrid<u32>,
}

impl Block {
    /// It reaches into the wall on either side, so that nothing slips past its edge.
    pub fn of_gate(gate: &Gate) -> Self {
        Self {
            centre: gate.at,
            along: gate.through.perp(),
            size: Vec2::new(gate.width + 1.0, 0.6),
            height: gate.height,
        }
    }

    pub(super) fn of_building(building: &Building) -> Self {
        Self { centre: building.at, along: building.front(), size: building.size, height: building.height }
    }

    /// It is open above a walkway.
    pub fn of_tower(tower: &Tower) -> Self {
        let height = tower.walkway.unwrap_or(tower.height);
        Self { centre: tower.at, along: tower.along, size: Vec2::splat(tower.width), height }
    }

    /// Each is as high as its lower end, so that nobody on the stairs is inside one.
    pub(super) fn of_stair(stair: &Stair) -> impl Iterator<Item = Self> {
        let count = (stair.rise / FLIGHT).ceil();
        let length = stair.rise / count;
        (0..count as u32).map(move |flight| Self {
            centre: stair.top + stair.down * length * (flight as f32 + 0.5),
            along: stair.down,
            size: Vec2::new(length, stair.width),
            height: (stair.rise - length * (flight + 1) as f32).max(0.05),
        })
    }

    pub fn bounds(&self) -> Rect {
        let half = self.size / 2.0;
        Rect::from_center_half_size(self.centre, self.along.abs() * half.x + self.along.perp().abs() * half.y)
    }

    /// Metres over the ground to its side; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let offset = point - self.centre;
        let local = Vec2::new(offset.dot(self.along), offset.perp_dot(self.along));
        (local.abs() - self.size / 2.0).max(Vec2::ZERO).length()
    }

    /// A unit vector out of the face that looks toward `point`.
    pub fn face_toward(&self, point: Vec2) -> Vec2 {
        self.along.perp() * (point - self.centre).dot(self.along.perp()).signum()
    }

    /// The place that is `metres` before the middle of that face.
    pub fn before(&self, point: Vec2, metres: f32) -> Vec2 {
        self.centre + self.face_toward(point) * (self.size.y / 2.0 + metres)
    }
}

impl WallLayout {
    pub fn of(battlefield: &Battlefield) -> Self {
        let mut layout = Self::default();
        for (index, wall) in battlefield.walls.iter().enumerate() {
            for (segment, ends) in wall.segments().enumerate() {
                layout.add_segment((index, segment), ends, battlefield);
            }
        }
        let circle = |stretch: &Stretch| GridCircle {
            centre: stretch.block.centre,
            radius: stretch.block.size.length() / 2.0,
            item: stretch.id.0,
        };
        layout.by_place.rebuild(layout.stretches.iter().map(circle));
        layout
    }

    fn add_segment(&mut self, (index, segment): (usize, usize), (from, to): (Vec2, Vec2), battlefield: &Battlefield) {
        let wall = &battlefield.walls[index];
        let Some(along) = (to - from).try_normalize() else { return };
        // Each segment overshoots its ends, which fills the corners.
        let start = from - along * wall.thickness / 2.0;
        let length = from.distance(to) + wall.thickness;
        let steps = (length / STEP).ceil();
        let point = |step: f32| start + along * length * step / steps;
        let block_of = |piece: &[(u32, bool)]| {
            let first = point(piece[0].0 as f32);
            let last = point(piece[0].0 as f32 + piece.len() as f32);
            let size = Vec2::new(first.distance(last), wall.thickness);
            Block { centre: first.midpoint(last), along, size, height: wall.height }
        };

        let is_fought_over = wall.walkway || wall.health.is_some();
        let middles = (0..steps as u32).map(|step| (step, point(step as f32 + 0.5)));
        let standing = middles.filter(|(_, at)| !battlefield.gates.iter().any(|gate| gate.opens(*at)));
        let is_in_a_stretch = |at| is_fought_over && !battlefield.towers.iter().any(|tower| tower.covers(at));
        let standing: Vec<_> = standing.map(|(step, at)| (step, is_in_a_stretch(at))).collect();
        for run in standing.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
            let is_stretch = run[0].1;
            let count = if is_stretch { (run.len() as f32 * STEP / STRETCH_LENGTH).round().max(1.0) } else { 1.0 };
            for part in run.chunks(run.len().div_ceil(count as usize)) {
                let stretch = is_stretch.then_some(StretchId(self.stretches.len() as u32));
                self.stretches.extend(stretch.map(|id| Stretch { id, block: block_of(part), wall: index }));
                let pieces = part.chunks(part.len().div_ceil(part.len().div_ceil((MAX_BLOCK_LENGTH / STEP) as usize)));
                self.blocks.extend(pieces.map(|piece| WallBlock {
                    block: block_of(piece),
                    wall: index,
                    segment,
                    stretch,
                }));
            }
        }
    }

    /// Those that may lie within so many metres of a point.
    pub fn stretches_near(&self, point: Vec2, metres: f32) -> impl Iterator<Item = &Stretch> {
        self.by_place.around(point, metres).map(|index| &self.stretches[index as usize])
    }

    /// The one that an order's place stands for.
    pub fn stretch_at(&self, point: Vec2) -> Option<&Stretch> {
        let measured = self.stretches_near(point, Wall::REACH).map(|stretch| (stretch.block.distance(point), stretch));
        let near = measured.filter(|(metres, _)| *metres <= Wall::REACH);
        near.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id.cmp(&b.1.id))).map(|(_, stretch)| stretch)
    }
}

impl std::ops::Index<StretchId> for WallLayout {
    type Output = Stretch;

    fn index(&self, id: StretchId) -> &Stretch {
        &self.stretches[id.index()]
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
            let wall = Wall {
                points: vec![from, to],
                thickness: rng.random_range(0.2..5.0),
                walkway: seed % 2 == 0,
                ..Wall::default()
            };
            let layout = WallLayout::of(&Battlefield { walls: vec![wall.clone()], ..Battlefield::default() });
            let blocks = layout.blocks.iter().map(|part| part.block);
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
