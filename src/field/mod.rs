//! A battlefield baked for use: terrain grid, heights, colliders and navmesh.

mod colliders;
mod grid;
mod grid_search;
mod heights;
mod masonry;
mod navmesh;
mod paint;
mod passages;
mod path;
mod regions;
mod ways;

use std::sync::Arc;

use bevy::{
    math::{IVec2, Vec2},
    platform::collections::HashMap,
};

use crate::data::{Battlefield, Catalog, Id, Terrain};
use {colliders::Colliders, navmesh::Navmesh};
pub(crate) use {
    grid::Grid,
    heights::Heights,
    masonry::Block,
    passages::Passage,
    path::Traveller,
    ways::{GateSet, Ways},
};

/// Immutable once baked, so battles share it.
pub(crate) struct Field {
    /// With every gate open.
    pub open: Arc<Ways>,
    pub heights: Heights,
    pub colliders: Colliders,
    /// The terrain that each value in the grid stands for.
    pub palette: Vec<Id<Terrain>>,
    /// The cells that each gate blocks when it is shut.
    gateways: Vec<Vec<IVec2>>,
    /// Absent on a field of one open terrain, where the straight line is always best.
    navmesh: Option<Navmesh>,
}

impl Field {
    pub fn bake(battlefield: &Battlefield, catalog: &Catalog) -> Self {
        let palette = battlefield.palette();
        let heights = Heights::new(battlefield);
        let colliders = Colliders::new(battlefield, &heights);
        let grid = paint::paint(battlefield, catalog, &heights, &colliders);
        let gateways: Vec<_> = colliders.gates.iter().map(|gate| paint::cells_under(gate, &grid)).collect();
        let plain = palette.len() == 1 && gateways.is_empty() && grid.cells().all(|cell| grid.is_open(cell));
        // Each gate is an area of its own, after the terrains, so that a search can price it.
        let areas = gateways.iter().zip(palette.len()..);
        let gate_areas: HashMap<_, _> =
            areas.flat_map(|(cells, area)| cells.iter().map(move |cell| (*cell, area))).collect();
        let area_of = |cell| gate_areas.get(&cell).copied().unwrap_or_else(|| grid.paint_at(cell)) as u16;
        let navmesh = (!plain).then(|| Navmesh::bake(&grid, &area_of));
        Self { open: Arc::new(Ways::new(grid, GateSet::default())), heights, colliders, palette, gateways, navmesh }
    }

    /// It takes a pass over the whole grid, so keep the result.
    pub fn ways(&self, shut: GateSet) -> Arc<Ways> {
        if shut == self.open.shut {
            return self.open.clone();
        }
        let gateways = self.gateways.iter().enumerate().filter(|(gate, _)| shut.contains(*gate));
        Arc::new(Ways::new(self.open.grid.without(gateways.flat_map(|(_, cells)| cells.iter().copied())), shut))
    }

    pub fn navmesh_triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.navmesh.iter().flat_map(Navmesh::triangles)
    }

    pub fn terrain_at(&self, point: Vec2) -> Id<Terrain> {
        self.palette[self.open.grid.paint_at(self.open.grid.cell_of(point))]
    }
}
