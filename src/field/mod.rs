//! A battlefield baked for use: terrain grid, heights, colliders and navmesh.

mod circle_grid;
mod colliders;
mod distances;
mod grid;
mod grid_search;
mod heights;
mod mobility;
mod nav_grid;
mod navmesh;
mod passages;
mod path;
mod rasterise;
mod regions;
mod sectors;
mod smoothing;
mod terrain_map;
#[cfg(test)]
pub(crate) mod test_grids;
mod traveller;
mod wall_blocks;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use bevy::{
    math::{IVec2, Vec2, Vec3},
    platform::collections::HashMap,
};

use crate::{
    defs::{Battlefield, Catalog, Terrain},
    files::Id,
};
pub(crate) use circle_grid::{CircleGrid, GridCircle};
use colliders::Colliders;
pub(crate) use grid::Grid;
pub(crate) use heights::Heights;
pub(crate) use mobility::Mobility;
pub(crate) use nav_grid::{GateSet, NavGrid};
use navmesh::Navmesh;
pub(crate) use passages::Passage;
pub(crate) use traveller::Traveller;
pub(crate) use wall_blocks::Block;

/// Immutable once baked, so battles share it.
pub(crate) struct Field {
    /// With every gate open.
    pub open: Arc<NavGrid>,
    pub heights: Heights,
    pub colliders: Colliders,
    /// The terrain that each value in the grid stands for.
    pub palette: Vec<Id<Terrain>>,
    /// The cells that each gate blocks when it is shut.
    gate_cells: Vec<Vec<IVec2>>,
    /// Absent on a field of one open terrain, where the straight line is always best.
    navmesh: Option<Navmesh>,
    /// Those that some battle or snapshot still holds. Each is as large as the grid.
    nav_grids: Mutex<Vec<Weak<NavGrid>>>,
    restricted: mobility::RestrictedGround,
    /// As `open`, for those who do not only walk.
    open_for_others: Mutex<Vec<Arc<NavGrid>>>,
}

impl Field {
    pub fn bake(battlefield: &Battlefield, catalog: &Catalog) -> Self {
        let palette = battlefield.palette();
        let heights = Heights::new(battlefield);
        let colliders = Colliders::new(battlefield, &heights);
        let rasterise =
            |crossed: &[Id<Terrain>]| rasterise::rasterise(battlefield, catalog, &heights, &colliders, crossed);
        let grid = rasterise(&[]);
        let restricted = mobility::RestrictedGround::new(battlefield, catalog, rasterise);
        let gate_cells: Vec<_> = colliders.gates.iter().map(|gate| rasterise::cells_under(gate, &grid)).collect();
        let plain = palette.len() == 1 && gate_cells.is_empty() && grid.is_all_open();
        // Each gate is an area of its own, after the terrains, so that a search can price it.
        let areas = gate_cells.iter().zip(palette.len()..);
        let gate_areas: HashMap<_, _> =
            areas.flat_map(|(cells, area)| cells.iter().map(move |cell| (*cell, area))).collect();
        let area_of = |cell| gate_areas.get(&cell).copied().unwrap_or_else(|| grid.terrain_index(cell)) as u16;
        let navmesh = (!plain).then(|| Navmesh::bake(&grid, &area_of));
        let open = Arc::new(NavGrid::new(grid, GateSet::default()));
        let nav_grids = Mutex::new(vec![Arc::downgrade(&open)]);
        Self {
            open,
            heights,
            colliders,
            palette,
            gate_cells,
            navmesh,
            nav_grids,
            restricted,
            open_for_others: Mutex::default(),
        }
    }

    /// For an editor's picture of a field that has changed. Its heights within `reshaped` and its colliders are new, and the
    /// paths are still this one's. Also returns where the ground has moved.
    #[cfg(feature = "client")]
    pub fn sketch(
        &self,
        battlefield: &Battlefield,
        reshaped: Option<bevy::math::Rect>,
    ) -> (Self, Option<bevy::math::Rect>) {
        let mut heights = self.heights.clone();
        let moved = reshaped.and_then(|area| heights.resample(battlefield, area));
        let sketch = Self {
            open: self.open.clone(),
            colliders: Colliders::new(battlefield, &heights),
            heights,
            palette: self.palette.clone(),
            gate_cells: Vec::new(),
            navmesh: None,
            nav_grids: Mutex::default(),
            restricted: Default::default(),
            open_for_others: Mutex::new(self.open_for_others.lock().unwrap_or_else(PoisonError::into_inner).clone()),
        };
        (sketch, moved)
    }

    pub fn nav_grid(&self, shut: GateSet, mobility: Mobility) -> Arc<NavGrid> {
        let open = self.open_for(mobility);
        if shut == GateSet::default() || self.gate_cells.is_empty() || mobility == Mobility::FLYING {
            return open;
        }
        let mut shared = self.nav_grids.lock().unwrap_or_else(PoisonError::into_inner);
        shared.retain(|nav_grid| nav_grid.strong_count() > 0);
        let known = shared
            .iter()
            .filter_map(Weak::upgrade)
            .find(|nav_grid| nav_grid.shut == shut && nav_grid.mobility == mobility);
        known.unwrap_or_else(|| {
            let gate_cells = self.gate_cells.iter().enumerate().filter(|(gate, _)| shut.contains(*gate));
            let nav_grid = Arc::new(NavGrid {
                mobility,
                ..NavGrid::new(open.grid.without(gate_cells.map(|(_, cells)| cells)), shut)
            });
            shared.push(Arc::downgrade(&nav_grid));
            nav_grid
        })
    }

    /// Whether nothing that stops feet lies on the straight line. A gate in `shut` stops everyone, even its holder.
    pub fn is_unbroken(&self, from: Vec2, to: Vec2, shut: GateSet) -> bool {
        self.open.grid.is_clear(from, to) && !self.colliders.crosses_a_gate(from, to, shut)
    }

    /// Where a soldier stands whose `place` may lie beyond something that his Flag's `centre` is on this side of.
    pub fn foothold(&self, centre: Vec2, place: Vec2, shut: GateSet) -> Vec2 {
        self.foothold_on(&self.open.grid, centre, place, shut)
    }

    pub fn foothold_on(&self, grid: &Grid, centre: Vec2, place: Vec2, shut: GateSet) -> Vec2 {
        let place = grid.toward(centre, place);
        if self.colliders.crosses_a_gate(centre, place, shut) { centre } else { place }
    }

    /// Whether a hill, rock, wall or shut gate lies on the straight line.
    pub fn blocks(&self, from: Vec3, to: Vec3, shut: GateSet) -> bool {
        self.colliders.first_hit(from, to, shut).is_some() || self.heights.first_hit(from, to).is_some()
    }

    /// Where a ray first meets the ground or an obstacle.
    #[cfg(feature = "client")]
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, shut: GateSet) -> Option<Vec3> {
        const LONGEST: f32 = 2e4;
        let end = origin + direction * LONGEST;
        let is_on_the_field = |point: Vec3| Vec2::new(point.x, point.z).abs().cmple(self.heights.extent / 2.0).all();
        let ground = self.heights.first_hit(origin, end).filter(|share| is_on_the_field(origin.lerp(end, *share)));
        let share = ground.into_iter().chain(self.colliders.first_hit(origin, end, shut)).reduce(f32::min)?;
        Some(origin.lerp(end, share))
    }

    pub fn navmesh_triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.navmesh.iter().flat_map(Navmesh::triangles)
    }

    pub fn terrain_at(&self, point: Vec2) -> Id<Terrain> {
        self.palette[self.open.grid.terrain_index(self.open.grid.cell_of(point))]
    }
}
