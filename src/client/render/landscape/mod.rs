//! What stands on the field: the ground, bridges, walls and scenery.

mod blocks;
mod bridges;
mod ground;
mod scenery;
mod walls;

pub(super) use {
    bridges::build_bridges,
    ground::{GroundMesh, GroundTexture},
    scenery::{Prop, draw_scenery, place_scenery},
    walls::{build_gate_leaf, build_walls, draw_gates},
};
