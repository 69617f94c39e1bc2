//! A battlefield baked for use: terrain grid, heights, colliders and navmesh.

mod colliders;
mod grid;
mod grid_search;
mod heights;
mod navmesh;
mod paint;
mod path;
mod regions;

use bevy::math::Vec2;

use crate::data::{Battlefield, Catalog, Id, Terrain};
pub(crate) use grid::Grid;
pub(crate) use heights::Heights;
pub(crate) use path::Traveller;
use {colliders::Colliders, navmesh::Navmesh, regions::Regions};

/// Immutable once baked, so battles share it.
pub(crate) struct Field {
    pub grid: Grid,
    pub heights: Heights,
    pub colliders: Colliders,
    /// The terrain that each value in the grid stands for.
    pub palette: Vec<Id<Terrain>>,
    regions: Regions,
    /// Absent on a field of one open terrain, where the straight line is always best.
    navmesh: Option<Navmesh>,
}

impl Field {
    pub fn bake(battlefield: &Battlefield, catalog: &Catalog) -> Self {
        let palette = battlefield.palette();
        let heights = Heights::new(battlefield);
        let colliders = Colliders::new(battlefield, &heights);
        let grid = paint::paint(battlefield, catalog, &heights, &colliders);
        let regions = Regions::new(&grid);
        let plain = palette.len() == 1 && grid.cells().all(|cell| grid.is_open(cell));
        let navmesh = (!plain).then(|| Navmesh::bake(&grid));
        Self { grid, heights, colliders, palette, regions, navmesh }
    }

    pub fn terrain_at(&self, point: Vec2) -> Id<Terrain> {
        self.palette[self.grid.paint_at(self.grid.cell_of(point))]
    }

    /// `point` itself when it can be stood on, and otherwise the nearest place that can.
    pub fn nearest_open(&self, point: Vec2) -> Vec2 {
        self.regions.nearest(&self.grid, point, None)
    }

    /// The place nearest to `goal` that can be walked to from `start`.
    pub fn nearest_reachable(&self, start: Vec2, goal: Vec2) -> Vec2 {
        let region = self.regions.of(self.grid.cell_of(start));
        region.map_or(start, |region| self.regions.nearest(&self.grid, goal, Some(region)))
    }
}
