//! The ground, and what stands on it: bridges, walls and scenery.

mod blocks;
mod bridges;
mod country;
mod grain;
mod ground;
mod map;
mod noise;
mod painter;
mod planting;
mod relief;
mod scenery;
mod seasons;
mod walls;

pub(in crate::client) use map::{paint_diorama, paint_map, picture, size_of_map};
use relief::Relief;
pub(super) use {
    bridges::build_bridges,
    country::Country,
    grain::paint_grain,
    ground::{GroundMesh, Texels},
    noise::ramp,
    planting::{army_starts, place_scenery},
    scenery::{Scenery, draw_scenery},
    seasons::mud_colour,
    walls::{build_gate_leaf, build_walls, draw_gates},
};
