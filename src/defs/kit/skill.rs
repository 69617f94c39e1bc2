//! Something that a Flag trains in, rank by rank.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Keyword, Limit, Modifiers},
    files::{Distinct, FreeText, OPTIONAL, Otherwise, by_default},
};

/// Something that a Flag trains in, rank by rank. Each file in `assets/skills/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Skill {
    /// What players call it.
    pub name: String,
    /// Shown when a player points at it.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Practice points for each rank.
    #[reflect(@by_default(1), @1..=1000)]
    pub cost: u32,
    /// However high the Flag's level.
    #[reflect(@by_default(100), @1..=1000)]
    pub most_ranks: u32,
    /// What the unit's own keywords must meet.
    #[reflect(@Otherwise("any unit"))]
    pub only_for: Option<Limit>,
    /// A Flag with any rank in it has these.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// They are multiplied by the rank.
    pub modifiers: Modifiers,
}
