//! Battlefields, what lies on them, and the weather over them.

mod battlefield;
mod height_picture;
mod heightmap;
mod rows;
mod shape;
mod terrain;
mod walls;
mod weather;

pub(crate) use battlefield::{Battlefield, Building, Hill, Rock, Season, Zone};
pub(crate) use height_picture::HeightPicture;
pub(crate) use heightmap::Heightmap;
pub(crate) use shape::{Shape, nearest_edge, nearest_on};
pub(crate) use terrain::{Surface, Terrain};
pub use walls::GateState;
pub(crate) use walls::{Gate, Stair, Tower, Wall, WallTerrains};
pub(crate) use weather::Weather;
