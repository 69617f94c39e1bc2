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
mod walkways;
mod wall_blocks;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use bevy::{
    math::{IVec2, Vec2, Vec3},
    platform::collections::HashMap,
};

use crate::{
    defs::{Battlefield, Catalog, Terrain, WallTerrains},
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
#[cfg(feature = "client")]
pub(crate) use rasterise::RUBBLE_SPREAD;
pub(crate) use regions::Region;
pub(crate) use traveller::Traveller;
pub(crate) use walkways::{WalkwaySpot, Walkways};
pub(crate) use wall_blocks::{Block, Stretch, StretchId, WallLayout};

/// Immutable once baked, so battles share it. When a wall falls, the battle goes on on another.
pub(crate) struct Field {
    /// With every gate open.
    pub open: Arc<NavGrid>,
    pub heights: Arc<Heights>,
    pub walls: Arc<WallLayout>,
    pub walkways: Arc<Walkways>,
    /// The stretches that have fallen, in order.
    pub breaches: Vec<StretchId>,
    wall_terrains: Option<WallTerrains>,
    pub colliders: Colliders,
    /// The terrain that each value in the grid stands for.
    pub palette: Vec<Id<Terrain>>,
    /// The cells that each gate blocks when it is shut.
    gate_cells: Vec<Vec<IVec2>>,
    /// Absent on a field of one open terrain, where the straight line is always best.
    navmesh: Option<Arc<Navmesh>>,
    /// Those that some battle or snapshot still holds. Each is as large as the grid.
    nav_grids: Mutex<Vec<Weak<NavGrid>>>,
    restricted: mobility::RestrictedGround,
    /// As `open`, for those who do not only walk.
    open_for_others: Mutex<Vec<Arc<NavGrid>>>,
    /// This field with some stretches fallen, for as long as any battle or snapshot holds that.
    breached: Mutex<Vec<Weak<Self>>>,
}

impl Field {
    pub fn bake(battlefield: &Battlefield, catalog: &Catalog) -> Self {
        let ground = (Arc::new(Heights::new(battlefield)), Arc::new(WallLayout::of(battlefield)));
        let field = Self::without_navmesh(battlefield, catalog, ground, Vec::new());
        let grid = &field.open.grid;
        let plain = field.palette.len() == 1 && field.gate_cells.is_empty() && grid.is_all_open();
        // Each gate is an area of its own, after the terrains, so that a search can price it.
        let areas = field.gate_cells.iter().zip(field.palette.len()..);
        let gate_areas: HashMap<_, _> =
            areas.flat_map(|(cells, area)| cells.iter().map(move |cell| (*cell, area))).collect();
        let area_of = |cell| gate_areas.get(&cell).copied().unwrap_or_else(|| grid.terrain_index(cell)) as u16;
        Self { navmesh: (!plain).then(|| Arc::new(Navmesh::bake(grid, &area_of))), ..field }
    }

    fn without_navmesh(
        battlefield: &Battlefield,
        catalog: &Catalog,
        (heights, walls): (Arc<Heights>, Arc<WallLayout>),
        breaches: Vec<StretchId>,
    ) -> Self {
        let mut palette = battlefield.palette();
        palette.extend(battlefield.wall_terrains.iter().flat_map(|ids| [ids.walkway, ids.stairs, ids.rubble]));
        let walkways = Arc::new(Walkways::new(battlefield, &walls, &breaches));
        let colliders = Colliders::new(battlefield, &heights, (&walls, &breaches), &walkways);
        let rubble: Vec<_> = breaches.iter().map(|id| walls[*id].block).collect();
        let rasterise = |crossed: &[Id<Terrain>]| {
            rasterise::rasterise(battlefield, catalog, &heights, &colliders, (&walkways, &rubble), crossed)
        };
        let grid = rasterise(&[]);
        let restricted = mobility::RestrictedGround::new(battlefield, catalog, rasterise);
        let gate_cells = colliders.gates.iter().map(|gate| rasterise::cells_under(gate, &grid)).collect();
        let open = Arc::new(NavGrid::new(grid, GateSet::default(), walkways.clone()));
        Self {
            nav_grids: Mutex::new(vec![Arc::downgrade(&open)]),
            open,
            heights,
            walls,
            walkways,
            breaches,
            wall_terrains: battlefield.wall_terrains,
            colliders,
            palette,
            gate_cells,
            navmesh: None,
            restricted,
            open_for_others: Mutex::default(),
            breached: Mutex::default(),
        }
    }

    /// This field, which must be whole, with these stretches fallen. They must be in order. It keeps the navmesh, whose way
    /// is dropped wherever the grid has a shorter.
    pub fn with_breaches(
        self: &Arc<Self>,
        battlefield: &Battlefield,
        catalog: &Catalog,
        breaches: &[StretchId],
    ) -> Arc<Self> {
        if breaches.is_empty() {
            return self.clone();
        }
        let mut shared = self.breached.lock().unwrap_or_else(PoisonError::into_inner);
        shared.retain(|field| field.strong_count() > 0);
        shared.iter().filter_map(Weak::upgrade).find(|field| field.breaches == breaches).unwrap_or_else(|| {
            let field = Self::without_navmesh(
                battlefield,
                catalog,
                (self.heights.clone(), self.walls.clone()),
                breaches.to_vec(),
            );
            let field = Arc::new(Self { navmesh: self.navmesh.clone(), ..field });
            shared.push(Arc::downgrade(&field));
            field
        })
    }

    /// For an editor's picture of a field that has changed. Its heights within `reshaped` and its colliders are new, and the
    /// paths are still this one's. Also returns where the ground has moved.
    #[cfg(feature = "client")]
    pub fn sketch(
        &self,
        battlefield: &Battlefield,
        reshaped: Option<bevy::math::Rect>,
    ) -> (Self, Option<bevy::math::Rect>) {
        let mut heights = Heights::clone(&self.heights);
        let walls = WallLayout::of(battlefield);
        let walkways = Walkways::new(battlefield, &walls, &[]);
        let moved = reshaped.and_then(|area| heights.resample(battlefield, area));
        let sketch = Self {
            open: self.open.clone(),
            colliders: Colliders::new(battlefield, &heights, (&walls, &[]), &walkways),
            heights: Arc::new(heights),
            walls: Arc::new(walls),
            walkways: Arc::new(walkways),
            breaches: Vec::new(),
            wall_terrains: self.wall_terrains,
            breached: Mutex::default(),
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
                ..NavGrid::new(open.grid.without(gate_cells.map(|(_, cells)| cells)), shut, self.walkways.clone())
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
        self.navmesh.iter().flat_map(|navmesh| navmesh.triangles())
    }

    /// Where one who is at this place has his feet: on the ground, on a wall or on its stairs.
    #[inline]
    pub fn floor(&self, point: Vec2) -> Vec3 {
        self.heights.lift(point) + Vec3::Y * self.walkways.rise_at(point)
    }

    /// Whether it is the ground of a walkway or of stairs.
    pub fn is_on_walls(&self, terrain: Id<Terrain>) -> bool {
        self.wall_terrains.is_some_and(|ids| terrain == ids.walkway || terrain == ids.stairs)
    }

    pub fn has_fallen(&self, stretch: StretchId) -> bool {
        self.breaches.binary_search(&stretch).is_ok()
    }

    pub fn terrain_at(&self, point: Vec2) -> Id<Terrain> {
        self.palette[self.open.grid.terrain_index(self.open.grid.cell_of(point))]
    }
}
