//! Turns a battlefield's zones, slopes, rocks and walls into grid cells.

use bevy::math::{IVec2, Rect, Vec2};

use super::{Colliders, Grid, Heights, colliders::Obstacle};
use crate::data::{Battlefield, Catalog, Shape};

/// Rise over run: about 50°.
const STEEPEST: f32 = 1.2;
/// A little more than from a cell's centre to its corner.
const CELL_REACH: f32 = 0.71;
const ALL_SAMPLES: u16 = 0x1ff;

/// A cell takes its terrain from its centre, but is blocked when any of nine samples in it is, so
/// that nobody stands with a foot in the river.
pub(super) fn paint(battlefield: &Battlefield, catalog: &Catalog, heights: &Heights, colliders: &Colliders) -> Grid {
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
    let mut paint = vec![0; count];
    let mut blocked = vec![if catalog.terrain[battlefield.ground].passable { 0 } else { ALL_SAMPLES }; count];
    for zone in &battlefield.zones {
        let colour = palette.iter().position(|terrain| *terrain == zone.terrain).unwrap_or_default() as u8;
        let passable = catalog.terrain[zone.terrain].passable;
        for (index, centre) in cells_in(zone.shape.bounds()) {
            let distance = zone.shape.distance(centre);
            if distance < 0.0 {
                paint[index] = colour;
            }
            let covered = samples_inside(&zone.shape, centre, distance);
            blocked[index] = if passable { blocked[index] & !covered } else { blocked[index] | covered };
        }
    }
    for obstacle in colliders.rocks.iter().chain(&colliders.walls) {
        for (index, centre) in cells_in(obstacle.bounds.inflate(1.0)) {
            if obstacle.distance(centre) < CELL_REACH {
                blocked[index] = ALL_SAMPLES;
            }
        }
    }
    if !battlefield.hills.is_empty() {
        for (index, centre) in cells_in(Rect::from_corners(origin, -origin)) {
            if heights.slope(centre).length() > STEEPEST {
                blocked[index] = ALL_SAMPLES;
            }
        }
    }
    Grid::new(size, paint, blocked.into_iter().map(|samples| samples == 0))
}

/// The open cells that an obstacle would block.
pub(super) fn cells_under(obstacle: &Obstacle, grid: &Grid) -> Vec<IVec2> {
    let bounds = obstacle.bounds.inflate(1.0);
    let (first, last) = (grid.cell_of(bounds.min), grid.cell_of(bounds.max));
    let cells = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    cells.filter(|cell| grid.is_open(*cell) && obstacle.distance(grid.centre_of(*cell)) < CELL_REACH).collect()
}

/// A bit for each of the cell's samples that lies in the shape.
fn samples_inside(shape: &Shape, centre: Vec2, distance: f32) -> u16 {
    if distance.abs() > CELL_REACH {
        return if distance < 0.0 { ALL_SAMPLES } else { 0 };
    }
    let sample = |bit: i32| centre + IVec2::new(bit % 3 - 1, bit / 3 - 1).as_vec2() * 0.499;
    (0..9).filter(|&bit| shape.distance(sample(bit)) < 0.0).fold(0, |bits, bit| bits | 1 << bit)
}
