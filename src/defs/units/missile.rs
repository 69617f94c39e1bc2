//! What flies between a ranged attack and its target.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::ModelRef,
    files::{by_default, measured},
};

/// What flies between a ranged attack and its target. Each file in `assets/missiles/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Missile {
    /// Over the ground.
    #[reflect(@measured(1.0..=10_000.0, " m/s"))]
    pub speed: f64,
    /// The height of its flight as a share of the distance.
    #[reflect(@by_default(0), @0..=2)]
    pub arc: f32,
    /// One that points along +z.
    #[reflect(@by_default("arrow"))]
    pub model: ModelRef,
    /// How many are drawn for each soldier who shoots.
    #[reflect(@by_default(1), @1..=10)]
    pub drawn: u32,
    /// It is left lying where it lands.
    #[reflect(@by_default(true))]
    pub stays: bool,
    /// Turns a second, end over end.
    #[reflect(@by_default(0), @-100..=100)]
    pub spin: f32,
    /// It glows in this colour, sheds sparks and bursts.
    pub trail: Option<[u8; 3]>,
    /// It raises dust, and throws those in its way.
    pub throws: bool,
}
