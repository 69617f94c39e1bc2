//! How a Flag's soldiers stand.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Condition, Keyword, Modifiers, Party, Unit, checks},
    files::{Distinct, FreeText, OPTIONAL, Otherwise, by_default, finish},
};

/// How a Flag's soldiers stand. Each file in `assets/formations/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::formation))]
pub(crate) struct Formation {
    /// Shown on its button.
    pub name: String,
    /// Shown when a player points at that.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// A Flag in it has these, and its id.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// The shape of its ranks.
    #[reflect(@by_default(Layout::Block))]
    pub layout: Layout,
    /// A multiple of the unit's own, for a `Block`.
    #[reflect(@by_default(1), @0.01..=100.0)]
    pub width: f32,
    /// A multiple of the unit's own.
    #[reflect(@by_default(1), @0.5..=10.0)]
    pub spacing: f32,
    /// What the unit's keywords must meet.
    #[reflect(@Otherwise("any unit"))]
    only_for: Option<Condition>,
    /// Borne by a Flag in it.
    pub modifiers: Modifiers,
}

/// The shape of a formation.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    /// Even ranks, as wide as it is told.
    #[default]
    Block,
    /// Each rank has two more than the one before it.
    Wedge,
    /// It faces every way, and so has no flank or rear.
    Square,
}

impl Formation {
    pub fn suits(&self, unit: &Unit) -> bool {
        self.only_for.as_ref().is_none_or(|condition| condition.is_met_by(&unit.keywords as &dyn Party))
    }
}
