//! Battlefields, what lies on them, and the weather over them.

mod battlefield;
mod rows;
mod shape;
mod terrain;
mod walls;
mod weather;

pub use walls::GateState;
pub(crate) use {
    battlefield::{Battlefield, Hill, Rock, Season, Zone},
    shape::{Shape, nearest_edge, nearest_on},
    terrain::{Surface, Terrain},
    walls::{Gate, Wall},
    weather::Weather,
};
