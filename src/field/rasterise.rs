//! Turns a battlefield's zones, slopes, rocks and walls into grid cells.

use bevy::math::{IVec2, Rect, Vec2};

use super::{Block, Colliders, Grid, Heights, Walkways, colliders::Obstacle, walkways::Floor};
use crate::{
    defs::{Battlefield, Catalog, Terrain},
    files::Id,
};

/// Rise over run: about 50°.
const MAX_SLOPE: f32 = 1.2;
/// A little more than from a cell's centre to its corner.
pub(super) const CELL_REACH: f32 = 0.71;
/// Where a cell is sampled, along each axis.
const SAMPLES: [f32; 3] = [0.001, 0.5, 0.999];
/// Cells along the side of a square that is tested for cliffs at once.
const PATCH: usize = 32;
/// Metres that a fallen wall spreads to each side.
pub(crate) const RUBBLE_SPREAD: f32 = 3.5;
const ALL_SAMPLES: u16 = 0x1ff;

/// A cell takes its terrain from its centre, but is blocked when any of nine samples in it is, so
/// that nobody stands with a foot in the river.
pub(super) fn rasterise(
    battlefield: &Battlefield,
    catalog: &Catalog,
    heights: &Heights,
    colliders: &Colliders,
    (walkways, rubble): (&Walkways, &[Block]),
    crossed: &[Id<Terrain>],
) -> Grid {
    let is_passable = |id: Id<Terrain>| catalog.terrain[id].passable || crossed.contains(&id);
    let size = battlefield.size.floor().as_ivec2();
    let origin = size.as_vec2() / -2.0;
    let cells_in = |bounds: Rect| {
        let first = (bounds.min - origin).floor().as_ivec2().max(IVec2::ZERO);
        let last = (bounds.max - origin).floor().as_ivec2().min(size - 1);
        let cell = move |x, z| ((z * size.x + x) as usize, origin + IVec2::new(x, z).as_vec2() + 0.5);
        (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| cell(x, z)))
    };

    let palette = battlefield.palette();
    let count = size.element_product() as usize;
    let mut terrain_indices = vec![0; count];
    let mut blocked = vec![if is_passable(battlefield.ground) { 0 } else { ALL_SAMPLES }; count];
    for zone in &battlefield.zones {
        let terrain_index = palette.iter().position(|terrain| *terrain == zone.terrain).unwrap_or_default() as u8;
        let passable = is_passable(zone.terrain);
        let bounds = zone.shape.bounds();
        let rows =
            ((bounds.min.y - origin.y).floor() as i32).max(0)..((bounds.max.y - origin.y).ceil() as i32).min(size.y);
        for (z, down) in rows.flat_map(|z| [0, 1, 2].map(|down| (z, down))) {
            let row = (z * size.x) as usize..((z + 1) * size.x) as usize;
            let spans = zone.shape.spans(origin.y + z as f32 + SAMPLES[down]);
            for (span, across) in spans.iter().flat_map(|span| [0, 1, 2].map(|across| (span, across))) {
                // The cells whose sample lies strictly inside the span.
                let [start, end] = [span.start, span.end].map(|x| x - origin.x - SAMPLES[across]);
                let end = (end.ceil() as usize).min(size.x as usize);
                let cells = ((start.floor() + 1.0) as usize).min(end)..end;
                let bit = 1 << (3 * down + across);
                let (kept, added) = if passable { (!bit, 0) } else { (ALL_SAMPLES, bit) };
                blocked[row.clone()][cells.clone()].iter_mut().for_each(|samples| *samples = *samples & kept | added);
                if (down, across) == (1, 1) {
                    terrain_indices[row.clone()][cells].fill(terrain_index);
                }
            }
        }
    }
    for obstacle in &colliders.fixed {
        for (index, centre) in cells_in(obstacle.bounds.inflate(1.0)) {
            if obstacle.distance(centre) < CELL_REACH {
                blocked[index] = ALL_SAMPLES;
            }
        }
    }
    let patches = (0..size.y).step_by(PATCH).flat_map(|z| (0..size.x).step_by(PATCH).map(move |x| IVec2::new(x, z)));
    let patches = patches.map(|corner| origin + corner.as_vec2()).map(|min| Rect { min, max: min + PATCH as f32 });
    for patch in patches.filter(|patch| heights.max_slope_in(patch.inflate(1.0)) > MAX_SLOPE) {
        for (index, centre) in cells_in(patch) {
            if heights.slope(centre).length() > MAX_SLOPE {
                blocked[index] = ALL_SAMPLES;
            }
        }
    }
    // These three follow the zones' terrains in the field's palette.
    let [walkway, stairs, fallen] = [0, 1, 2].map(|offset| palette.len() as u8 + offset);
    for heap in rubble.iter().map(|block| Block { size: block.size + Vec2::Y * 2.0 * RUBBLE_SPREAD, ..*block }) {
        let covered = cells_in(heap.bounds()).filter(|(_, centre)| heap.distance(*centre) == 0.0);
        covered.for_each(|(index, _)| terrain_indices[index] = fallen);
    }
    for (cell, floor) in walkways.open_cells().filter(|(cell, _)| cell.min_element() >= 0 && cell.cmplt(size).all()) {
        let index = (cell.y * size.x + cell.x) as usize;
        blocked[index] = 0;
        terrain_indices[index] = if matches!(floor, Floor::Stair(_)) { stairs } else { walkway };
    }
    Grid::new(size, terrain_indices, blocked.into_iter().map(|samples| samples == 0))
}

/// The open cells that an obstacle would block.
pub(super) fn cells_under(obstacle: &Obstacle, grid: &Grid) -> Vec<IVec2> {
    let bounds = obstacle.bounds.inflate(1.0);
    let first = grid.cell_of(bounds.min);
    let last = grid.cell_of(bounds.max);
    let cells = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    cells.filter(|cell| grid.is_open(*cell) && obstacle.distance(grid.centre_of(*cell)) < CELL_REACH).collect()
}
