//! Walls to stand on, climb, shoot from and bring down.

mod breaches;
mod climbing;
mod structure;
mod towers;
mod walkways;

pub(crate) use breaches::{LiveStretch, Walls};
pub(in crate::battle) use breaches::{fell_walls, set_breaches};
pub(in crate::battle) use climbing::climb_walls;
pub(crate) use climbing::{Climb, Scaling, ScalingStage};
pub(crate) use structure::Structure;
pub(in crate::battle) use towers::man_towers;
pub(in crate::battle) use walkways::shape_on_walkway;
