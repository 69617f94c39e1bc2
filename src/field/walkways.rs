//! The second level of ground: the tops of walls, and the stairs to them.
//!
//! Nothing lies under either, so they are open cells of the one grid, fenced from the ground by blocked ones. Paths, melee
//! and soldiers then keep to their level with no word of it, and height follows from place.

use bevy::{
    math::{IVec2, Rect, Vec2},
    platform::collections::HashMap,
};

use super::{Block, StretchId, WallLayout, rasterise::CELL_REACH};
use crate::defs::{Battlefield, Gate, Stair, Wall, nearest_on};

/// Two walkways that meet are joined if their heights differ by no more than this.
const HIGHEST_STEP: f32 = 1.0;

#[derive(Default)]
pub(crate) struct Walkways {
    /// The corner of cell (0, 0).
    origin: Vec2,
    cells: HashMap<IVec2, RaisedCell>,
    /// By wall.
    lines: Vec<Walkway>,
    /// Those that still stand.
    pub stairs: Vec<Stair>,
}

#[derive(Clone, Copy)]
struct RaisedCell {
    floor: Floor,
    is_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floor {
    Walkway { wall: u32, segment: u32 },
    Stair(u32),
}

/// The middle line of a wall.
pub(crate) struct Walkway {
    /// Each straight part's ends, and the metres along the wall at which it starts.
    segments: Vec<(Vec2, Vec2, f32)>,
    length: f32,
    is_ring: bool,
    pub thickness: f32,
    pub height: f32,
    /// 1 if the side away from its stairs is to the right, and otherwise -1.
    outer_side: f32,
}

/// A place on the middle line of a walkway.
#[derive(Clone, Copy)]
pub(crate) struct WalkwaySpot<'a> {
    pub walkway: &'a Walkway,
    metres: f32,
    pub at: Vec2,
    /// A unit vector.
    pub along: Vec2,
}

impl Walkway {
    fn of(wall: &Wall, first_stair: Option<&Stair>) -> Self {
        let mut length = 0.0;
        let measure = |(from, to): (Vec2, Vec2)| {
            let start = length;
            length += from.distance(to);
            (from, to, start)
        };
        let segments: Vec<_> = wall.segments().map(measure).collect();
        let outer_side = first_stair.and_then(|stair| {
            let distance = |(from, to, _): &&(Vec2, Vec2, f32)| nearest_on(*from, *to, stair.top).distance(stair.top);
            let (from, to, _) = segments.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
            Some(-(*to - *from).perp_dot(stair.down).signum())
        });
        let is_ring = wall.points.first() == wall.points.last();
        let Wall { thickness, height, .. } = *wall;
        Self { segments, length, is_ring, thickness, height, outer_side: outer_side.unwrap_or(1.0) }
    }

    fn segment_at(&self, metres: f32) -> usize {
        self.segments.partition_point(|(.., start)| *start <= metres).max(1) - 1
    }

    fn spot(&self, metres: f32) -> WalkwaySpot<'_> {
        let metres = if self.is_ring { metres.rem_euclid(self.length) } else { metres.clamp(0.0, self.length) };
        let (from, to, start) = self.segments[self.segment_at(metres)];
        let along = (to - from).normalize();
        WalkwaySpot { walkway: self, metres, at: from + along * (metres - start), along }
    }

    /// The breadth that soldiers have to stand on.
    pub fn room(&self) -> f32 {
        self.thickness - 1.2
    }
}

impl WalkwaySpot<'_> {
    /// So many metres farther along, round any corners, but not past the wall's end.
    pub fn moved(self, metres: f32) -> Self {
        self.walkway.spot(self.metres + metres)
    }

    /// A unit vector over the side away from the wall's stairs.
    pub fn outward(self) -> Vec2 {
        self.along.perp() * self.walkway.outer_side
    }

    /// Metres that one can walk along the wall, up to `limit`. `side` is 1 or -1.
    pub fn reach(self, grid: &super::Grid, side: f32, limit: f32) -> f32 {
        /// It stops so many metres short of what blocks it.
        const SHORT: f32 = 0.75;
        let Walkway { is_ring, length, ref segments, .. } = *self.walkway;
        let to_the_end = if side > 0.0 { length - self.metres } else { self.metres };
        let limit = limit.min(if is_ring { length / 2.0 } else { to_the_end });
        let first = self.walkway.segment_at(self.metres);
        let mut at = self.at;
        let mut walked = 0.0;
        for count in 0..=segments.len() {
            let index = if side > 0.0 { first + count } else { first + segments.len() - count };
            let (from, to, _) = segments[index % segments.len()];
            let corner = if side > 0.0 { to } else { from };
            let wanted = at.distance(corner).min(limit - walked);
            let reach = grid.reach(at, (to - from).normalize() * side, wanted);
            if reach < wanted {
                return (walked + reach - SHORT).max(0.0);
            }
            if wanted >= limit - walked - 0.01 {
                break;
            }
            at = corner;
            walked += wanted;
        }
        limit
    }
}

impl Walkways {
    pub(super) fn new(battlefield: &Battlefield, walls: &WallLayout, breaches: &[StretchId]) -> Self {
        if battlefield.walls.iter().all(|wall| !wall.walkway) {
            return Self::default();
        }
        let line = |(index, wall)| Walkway::of(wall, battlefield.stairs.iter().find(|stair| stair.wall == index));
        let stands = |stair: &&Stair| {
            let is_under_it = |id: &StretchId| walls[*id].block.distance(stair.top) < stair.width / 2.0;
            !breaches.iter().any(is_under_it)
        };
        let mut walkways = Self {
            origin: battlefield.size.floor() / -2.0,
            cells: HashMap::default(),
            lines: battlefield.walls.iter().enumerate().map(line).collect(),
            stairs: battlefield.stairs.iter().filter(stands).cloned().collect(),
        };
        let has_fallen = |stretch: Option<StretchId>| stretch.is_some_and(|id| breaches.contains(&id));
        for part in walls.blocks.iter().filter(|part| battlefield.walls[part.wall].walkway && !has_fallen(part.stretch))
        {
            walkways.lay_walkway(part.block, part.wall, part.segment);
        }
        (0..walkways.stairs.len()).for_each(|index| walkways.lay_stair(index));

        for part in &walls.blocks {
            let wall = &battlefield.walls[part.wall];
            let is_solid = has_fallen(part.stretch) || !wall.walkway;
            walkways.fence(
                part.block.bounds(),
                |point| part.block.distance(point),
                |rise| is_solid || rise < wall.height - HIGHEST_STEP,
            );
        }
        let thickest = battlefield.walls.iter().map(|wall| wall.thickness).fold(0.0, f32::max);
        let opening = |gate: &Gate| Block { size: Vec2::new(gate.width + 0.5, thickest), ..Block::of_gate(gate) };
        for block in battlefield.gates.iter().map(opening).chain(battlefield.buildings.iter().map(Block::of_building)) {
            walkways.fence(block.bounds(), |point| block.distance(point), |_| true);
        }
        for rock in &battlefield.rocks {
            let bounds = Rect::from_center_half_size(rock.at, Vec2::splat(rock.radius));
            walkways.fence(bounds, |point| point.distance(rock.at) - rock.radius, |_| true);
        }
        walkways
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        (point - self.origin).floor().as_ivec2()
    }

    /// Each with its centre.
    fn cells_round(&self, bounds: Rect) -> impl Iterator<Item = (IVec2, Vec2)> + use<> {
        let origin = self.origin;
        let first = self.cell_of(bounds.min - 1.0);
        let last = self.cell_of(bounds.max + 1.0);
        let cells = (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
        cells.map(move |cell| (cell, origin + cell.as_vec2() + 0.5))
    }

    fn lay_walkway(&mut self, block: Block, wall: usize, segment: usize) {
        let floor = Floor::Walkway { wall: wall as u32, segment: segment as u32 };
        for (cell, centre) in self.cells_round(block.bounds()).filter(|(_, centre)| block.distance(*centre) < 0.01) {
            let aside = |floor| self.spot_on(floor, centre).map_or(f32::MAX, |spot| spot.at.distance(centre));
            let is_open = aside(floor) < block.size.y / 2.0 - CELL_REACH;
            let is_better = |old: &RaisedCell| match block.height - self.rise_of(old.floor, centre) {
                step if step.abs() > HIGHEST_STEP => step > 0.0,
                _ if is_open != old.is_open => is_open,
                _ => aside(floor) < aside(old.floor),
            };
            if self.cells.get(&cell).is_none_or(is_better) {
                self.cells.insert(cell, RaisedCell { floor, is_open });
            }
        }
    }

    fn lay_stair(&mut self, index: usize) {
        let stair = self.stairs[index].clone();
        let bounds = Rect::from_corners(stair.top, stair.top + stair.down * stair.rise).inflate(stair.width);
        for (cell, centre) in self.cells_round(bounds) {
            let local = stair.to_local(centre);
            // It cuts the parapet at its top, and the blocked cells round its foot.
            let is_open = (-1.0..stair.rise + 0.75).contains(&local.x) && local.y < stair.width / 2.0 - CELL_REACH;
            let is_free = self.cells.get(&cell).is_none_or(|old| !old.is_open && is_open && local.x < 1.0);
            if is_free && (is_open || stair.covers(centre)) {
                self.cells.insert(cell, RaisedCell { floor: Floor::Stair(index as u32), is_open });
            }
        }
    }

    /// Blocks the cells that touch something, if it stops one who stands so high.
    fn fence(&mut self, bounds: Rect, distance: impl Fn(Vec2) -> f32, stops: impl Fn(f32) -> bool) {
        for (cell, centre) in self.cells_round(bounds) {
            if let Some(&RaisedCell { floor, is_open: true }) = self.cells.get(&cell)
                && distance(centre) < CELL_REACH
                && stops(self.rise_of(floor, centre))
            {
                self.cells.insert(cell, RaisedCell { floor, is_open: false });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// In no order.
    pub(super) fn open_cells(&self) -> impl Iterator<Item = (IVec2, Floor)> {
        self.cells.iter().filter(|(_, raised)| raised.is_open).map(|(cell, raised)| (*cell, raised.floor))
    }

    #[inline]
    fn floor_at(&self, point: Vec2) -> Option<Floor> {
        if self.is_empty() { None } else { self.cells.get(&self.cell_of(point)).map(|raised| raised.floor) }
    }

    fn rise_of(&self, floor: Floor, point: Vec2) -> f32 {
        match floor {
            Floor::Walkway { wall, .. } => self.lines[wall as usize].height,
            Floor::Stair(index) => {
                let stair = &self.stairs[index as usize];
                (stair.rise - stair.to_local(point).x).clamp(0.0, stair.rise)
            }
        }
    }

    fn spot_on(&self, floor: Floor, point: Vec2) -> Option<WalkwaySpot<'_>> {
        let Floor::Walkway { wall, segment } = floor else { return None };
        let walkway = &self.lines[wall as usize];
        let (from, to, start) = walkway.segments[segment as usize];
        let at = nearest_on(from, to, point);
        Some(WalkwaySpot { walkway, metres: start + from.distance(at), at, along: (to - from).normalize() })
    }

    /// Metres above the ground of one who stands here.
    #[inline]
    pub fn rise_at(&self, point: Vec2) -> f32 {
        self.floor_at(point).map_or(0.0, |floor| self.rise_of(floor, point))
    }

    /// Returns `None` unless the point is on top of a wall.
    #[inline]
    pub fn spot_at(&self, point: Vec2) -> Option<WalkwaySpot<'_>> {
        self.spot_on(self.floor_at(point)?, point)
    }
}
