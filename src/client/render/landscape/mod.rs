//! The ground, and what stands on it: bridges, walls and scenery.

mod blocks;
mod bridges;
mod country;
mod gates;
mod grain;
mod ground;
mod land;
mod map;
mod noise;
mod painter;
mod planting;
mod prop_meshes;
mod relief;
mod scenery;
mod seasons;
mod siege;
mod walls;

pub(super) use bridges::build_bridges;
pub(super) use country::Country;
pub(super) use gates::{build_gate_leaf, draw_gates};
pub(super) use grain::paint_grain;
pub(super) use ground::{GroundMesh, Texels};
pub(super) use land::{Repairs, build_land, changed_areas, repaint_land};
pub(in crate::client) use map::{paint_diorama, paint_map, picture, size_of_map};
pub(super) use noise::{cell_value, noise, ramp};
pub(super) use planting::army_starts;
pub(super) use prop_meshes::PropMeshes;
use relief::Relief;
pub(super) use scenery::{Scenery, draw_scenery};
pub(super) use seasons::mud_colour;
pub(super) use siege::{build_cubes, draw_siege};
pub(super) use walls::{build_walls, tower_posts};
