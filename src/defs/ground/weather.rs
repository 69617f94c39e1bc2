//! The weather or the time of day: what it does to every Flag, and how it looks.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Keyword, Modifiers, checks},
    files::{Distinct, FreeText, OPTIONAL, SHARE, by_default, finish},
};

/// The weather or the time of day. Each file in `assets/weather/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::weather))]
pub(crate) struct Weather {
    /// Shown in the briefing.
    pub name: String,
    /// Shown there too.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Every Flag has these, and its id.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// Borne by every Flag.
    pub modifiers: Modifiers,
    /// It tints the picture.
    #[reflect(@by_default("#ffffff"))]
    pub light: [u8; 3],
    /// It is only drawn.
    #[reflect(@by_default(0), @SHARE)]
    pub mist: f32,
    /// It is only drawn.
    #[reflect(@by_default(0), @SHARE)]
    pub rain: f32,
}
