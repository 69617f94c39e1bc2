//! How boldly a Flag fights.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Keyword, Modifiers, checks},
    files::{Distinct, FreeText, METRES, OPTIONAL, by_default, finish},
};

/// How boldly a Flag fights. Each file in `assets/stances/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::stance))]
pub(crate) struct Stance {
    /// Shown on its button.
    pub name: String,
    /// Shown when a player points at that.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// A Flag in it has these, and its id.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// With no orders, it goes for an enemy this near.
    #[reflect(@by_default(0), @METRES)]
    pub aggro: f32,
    /// With no orders, it follows an enemy no farther than this from its post.
    #[reflect(@by_default(20), @METRES)]
    pub leash: f32,
    /// Borne by a Flag in it.
    pub modifiers: Modifiers,
}
