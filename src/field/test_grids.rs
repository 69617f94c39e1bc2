//! Seeded grids for unit tests, and slow but plain answers to compare with.

use bevy::math::{IRect, IVec2, Vec2};
use pathfinding::directed::bfs::bfs_reach;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Grid;

pub fn seeded(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

/// Row by row, including `max`.
pub fn cells_in(window: IRect) -> impl Iterator<Item = IVec2> + Clone {
    (window.min.y..=window.max.y).flat_map(move |z| (window.min.x..=window.max.x).map(move |x| IVec2::new(x, z)))
}

pub fn cells_of(size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    cells_in(IRect::from_corners(IVec2::ZERO, size - 1))
}

/// It has one terrain. `is_open` is given each cell's centre, in metres from the middle of the field.
pub fn grid_where(size: IVec2, is_open: impl Fn(Vec2) -> bool) -> Grid {
    let open = cells_of(size).map(|cell| is_open(cell.as_vec2() + 0.5 - size.as_vec2() / 2.0));
    Grid::new(size, vec![0; size.element_product() as usize], open)
}

/// It has one terrain, sides of up to `longest` cells, and thin walls that close some parts off.
pub fn random_grid(rng: &mut Pcg64Mcg, longest: i32) -> Grid {
    let size = IVec2::new(rng.random_range(10..=longest), rng.random_range(10..=longest));
    let mut walls = Vec::new();
    for _ in 0..rng.random_range(2..12) {
        let corner = random_cell(rng, size);
        let half = IVec2::new(rng.random_range(0..longest / 2), rng.random_range(0..2));
        let half = if rng.random_bool(0.5) { half } else { IVec2::new(half.y, half.x) };
        walls.push(IRect::from_center_half_size(corner, half));
    }
    let open = cells_of(size).map(|cell| !walls.iter().any(|wall| wall.contains(cell)));
    Grid::new(size, vec![0; size.element_product() as usize], open)
}

pub fn random_cell(rng: &mut Pcg64Mcg, size: IVec2) -> IVec2 {
    IVec2::new(rng.random_range(0..size.x), rng.random_range(0..size.y))
}

/// Within `extent` metres along each axis, round the middle of the field.
pub fn random_point(rng: &mut Pcg64Mcg, extent: Vec2) -> Vec2 {
    (Vec2::new(rng.random(), rng.random()) - 0.5) * extent
}

pub fn random_open_point(rng: &mut Pcg64Mcg, grid: &Grid) -> Vec2 {
    let mut points = std::iter::repeat_with(|| random_point(rng, grid.size.as_vec2())).take(1000);
    points.find(|point| grid.can_stand(*point)).expect("the grid is nearly all blocked")
}

pub fn random_direction(rng: &mut Pcg64Mcg) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU))
}

/// Every cell that can be walked to from an open one.
pub fn flood_fill(grid: &Grid, start: IVec2) -> Vec<IVec2> {
    let steps = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
    bfs_reach(start, |&cell| steps.map(|step| cell + step).into_iter().filter(|next| grid.is_open(*next))).collect()
}

pub fn kings_moves(from: IVec2, to: IVec2) -> i32 {
    (from - to).abs().max_element()
}

#[track_caller]
pub fn assert_walkable(grid: &Grid, path: &[Vec2]) {
    for pair in path.windows(2) {
        assert!(grid.is_clear(pair[0], pair[1]), "{} to {} is blocked", pair[0], pair[1]);
    }
}

pub fn length_of(path: &[Vec2]) -> f32 {
    path.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}
