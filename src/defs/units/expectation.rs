//! What a designer claims of a unit, for `check --expectations` to fight.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Rules, Terrain, Unit, checks},
    files::{Id, Span, Title, VariantNames, WrittenAs, by_default, finish},
};

/// What `check --expectations` fights.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@VariantNames(&["Beats", "LosesTo"]), @Title("Beats or LosesTo"), @finish(checks::expectation))]
pub(crate) struct Expectation {
    /// The opponent.
    #[reflect(@WrittenAs("unit"))]
    pub opponent: Id<Unit>,
    /// It must win, or lose, at least this many duels in a hundred.
    #[reflect(@by_default(80), @1..=100)]
    pub percent: f64,
    /// With `false`, each has its usual number of soldiers.
    #[reflect(@by_default(true))]
    pub equal_cost: bool,
    /// Those who shoot keep away while they do.
    pub skirmish: bool,
    /// The ground under both.
    #[reflect(@by_default("grass"))]
    pub terrain: Id<Terrain>,
    /// The rules to fight under.
    #[reflect(@by_default("standard"))]
    pub rules: Id<Rules>,
    /// It is written as `Beats`.
    #[reflect(ignore)]
    pub wins: bool,
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
}
