//! How the player had things as a battle was saved. No outcome depends on it.
//!
//! It is stored. A field may be added with a default, and never changed or taken away.

use serde::{Deserialize, Serialize};

use crate::battle::{FlagId, Seat};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Workspace {
    pub camera: Option<SavedCamera>,
    /// By number.
    pub groups: [Vec<FlagId>; 10],
    pub locked: Vec<FlagId>,
    /// How many marches have been given to locked Flags.
    pub marches: u32,
    /// He was looking on, so nothing was hidden from him.
    pub saw_all: bool,
    /// His part in a battle between people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// He was its host.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hosted: Option<GameId>,
}

/// Tells one hosted battle from another. It is no secret.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameId(pub u64);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedCamera {
    pub focus: [f32; 2],
    /// In metres.
    pub distance: f32,
    pub lift: f32,
    /// In radians.
    pub facing: f32,
    pub tilt: f32,
    pub follows: Option<FlagId>,
}
