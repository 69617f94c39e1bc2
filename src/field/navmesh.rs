//! The navmesh, baked and searched by oxidized_navigation.
//!
//! That library is built on Bevy 0.15, so it runs here in a short-lived app of its own. No other
//! file names it.

use std::{collections::BTreeMap, time::Duration};

use bevy::math::{IVec2, Rect, Vec2};
use nav_bevy::{
    app::App,
    core::TaskPoolPlugin,
    ecs::component::{Component, StorageType},
    math::{UVec2 as NavUVec2, Vec2 as NavVec2, Vec3 as NavVec3},
    transform::components::GlobalTransform,
};
use nav_parry::{
    bounding_volume::Aabb,
    math::Point,
    shape::{TriMesh, TypedShape},
};
use oxidized_navigation::{
    ActiveGenerationTasks, Area, NavMesh, NavMeshAffector, NavMeshAreaType, NavMeshSettings, OxidizedNavigationPlugin,
    colliders::OxidizedCollider,
    query::find_path,
    tiles::{Link, NavMeshTiles},
};

use super::Grid;

/// Navmesh cells along a tile's side.
const TILE: i32 = 32;
/// A larger field gets coarser cells, to bound the time it takes to bake.
const MAX_CELLS: f32 = 800.0;

pub(super) struct Navmesh {
    tiles: NavMeshTiles,
    settings: NavMeshSettings,
    /// Where the library's origin lies on the field.
    centre: Vec2,
}

impl Navmesh {
    /// The mesh is flat, since the library links sloped tiles wrongly.
    pub fn bake(grid: &Grid, area_of: &dyn Fn(IVec2) -> u16) -> Self {
        let cell = (grid.size.as_vec2().element_product().sqrt() / MAX_CELLS).ceil() as i32;
        let tiles = (grid.size + cell * TILE - 1) / (cell * TILE);
        // A spare tile all round, because the library's tile indices cannot go below zero.
        let half_extent = ((tiles.max_element() + 2) * TILE * cell) as f32 / 2.0;
        let corner = (TILE * cell) as f32 - half_extent;
        let settings = NavMeshSettings {
            cell_width: cell as f32,
            cell_height: 0.5,
            tile_width: TILE as u16,
            world_half_extents: half_extent,
            world_bottom_bound: -2.0,
            max_traversable_slope_radians: 0.7,
            walkable_height: 4,
            walkable_radius: 1,
            step_height: 2,
            min_region_area: 1,
            max_region_area_to_merge_into: 400,
            max_edge_length: 80,
            max_contour_simplification_error: 1.1,
            max_tile_generation_tasks: None,
        };

        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), OxidizedNavigationPlugin::<FloorMesh>::new(settings.clone())));
        for tile in (0..tiles.y).flat_map(|z| (0..tiles.x).map(move |x| IVec2::new(x, z))) {
            for (area, floor) in floors(grid, area_of, tile, cell, corner) {
                app.world_mut().spawn((floor, GlobalTransform::IDENTITY, NavMeshAffector, NavMeshAreaType(Some(area))));
            }
        }
        app.update();
        while !app.world().resource::<ActiveGenerationTasks>().is_empty() {
            std::thread::sleep(Duration::from_millis(1));
            app.update();
        }
        let shared = app.world().resource::<NavMesh>().get();
        let mut tiles = shared.write().map(|mut tiles| std::mem::take(&mut *tiles)).unwrap_or_default();
        sort_links(&mut tiles);
        Self { tiles, settings, centre: grid.origin - corner }
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec2; 3]> {
        self.tiles.tiles.values().flat_map(move |tile| {
            let corner = move |index: u32| {
                Vec2::new(tile.vertices[index as usize].x, tile.vertices[index as usize].z) + self.centre
            };
            tile.polygons.iter().map(move |polygon| polygon.indices.map(corner))
        })
    }

    /// Those of the tiles that the rectangle touches.
    pub fn polygons_in(&self, bounds: Rect) -> usize {
        let [first, last] = [bounds.min, bounds.max]
            .map(|point| self.settings.get_tile_containing_position(NavVec2::from_array((point - self.centre).into())));
        let tiles = (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| NavUVec2::new(x, z)));
        tiles.filter_map(|tile| self.tiles.tiles.get(&tile)).map(|tile| tile.polygons.len()).sum()
    }

    /// Corners between the two ends. They may cross blocked ground or stop short of the goal, so
    /// the caller checks them. The cheapest of `costs` must be 1.
    pub fn corners(&self, from: Vec2, to: Vec2, costs: &[f32]) -> Vec<Vec2> {
        let inward = |point: Vec2| NavVec3::new(point.x - self.centre.x, 0.0, point.y - self.centre.y);
        let radius = 4.0 * self.settings.cell_width;
        let path = find_path(&self.tiles, &self.settings, inward(from), inward(to), Some(radius), Some(costs));
        path.unwrap_or_default().iter().map(|point| Vec2::new(point.x, point.z) + self.centre).collect()
    }
}

/// Tiles finish in any order and append their links as they do, which would make two bakes differ.
fn sort_links(tiles: &mut NavMeshTiles) {
    for polygon in tiles.tiles.values_mut().flat_map(|tile| &mut tile.polygons) {
        polygon.links.sort_by_key(|link| match *link {
            Link::Internal { edge, neighbour_polygon } => (edge, false, neighbour_polygon),
            Link::External { edge, neighbour_polygon, .. } => (edge, true, neighbour_polygon),
        });
    }
}

/// One tile's walkable cells, as a mesh for each area.
fn floors(
    grid: &Grid,
    area_at: &dyn Fn(IVec2) -> u16,
    tile: IVec2,
    cell: i32,
    corner: f32,
) -> impl Iterator<Item = (Area, FloorMesh)> {
    // The library eats a cell from every edge. Coarse cells are spread by as much, or a narrow
    // bridge would vanish.
    let spread = if cell > 1 { cell } else { 0 };
    let area_of = |coarse: IVec2| {
        let span = -spread..cell + spread;
        let fine = span.clone().flat_map(|z| span.clone().map(move |x| coarse * cell + IVec2::new(x, z)));
        let mut middle_first = std::iter::once(coarse * cell + cell / 2).chain(fine);
        middle_first.find(|cell| grid.is_open(*cell)).map(area_at)
    };
    let mut meshes: BTreeMap<u16, (Vec<Point<f32>>, Vec<[u32; 3]>)> = BTreeMap::new();
    let row = |z: i32| (0..TILE).map(|x| (x, area_of(tile * TILE + IVec2::new(x, z)))).collect::<Vec<_>>();
    let rows: Vec<_> = (0..TILE).map(|z| (z, row(z))).collect();
    // The library takes time by the cells that each triangle touches, so rows that are alike share theirs.
    for alike in rows.chunk_by(|a, b| a.1 == b.1) {
        let (z, ref row) = alike[0];
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let (x, Some(area)) = run[0] else { continue };
            let first = tile * TILE + IVec2::new(x, z);
            // Inset, so that no cell is claimed by two areas.
            let min = (first * cell).as_vec2() + corner + 0.1;
            let max = ((first + IVec2::new(run.len() as i32, alike.len() as i32)) * cell).as_vec2() + corner - 0.1;
            let (vertices, triangles) = meshes.entry(area).or_default();
            let base = vertices.len() as u32;
            vertices.extend(
                [(min.x, min.y), (min.x, max.y), (max.x, max.y), (max.x, min.y)].map(|(x, z)| Point::new(x, 0.0, z)),
            );
            triangles.extend([[base, base + 1, base + 2], [base, base + 2, base + 3]]);
        }
    }
    meshes.into_iter().map(|(area, (vertices, triangles))| (Area(area), FloorMesh(TriMesh::new(vertices, triangles))))
}

struct FloorMesh(TriMesh);

// The derive looks for a crate named `bevy`, which here is the other Bevy.
impl Component for FloorMesh {
    const STORAGE_TYPE: StorageType = StorageType::Table;
}

impl OxidizedCollider for FloorMesh {
    fn oxidized_into_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::TriMesh(&self.0)
    }

    fn oxidized_compute_local_aabb(&self) -> Aabb {
        *self.0.local_aabb()
    }
}
