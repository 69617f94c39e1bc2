//! A kind of ground: what it does to those on it, and how it looks.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Gives, Keyword, ModelRef, Modifiers, Namespace, checks},
    files::{Distinct, FreeText, OPTIONAL, Otherwise, SHARE, by_default, finish, metres},
};

/// A kind of ground. Each file in `assets/terrain/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::terrain))]
pub(crate) struct Terrain {
    /// Shown when a player points at it.
    pub name: String,
    /// Shown there too.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// A `terrain` condition matches these, and its id.
    #[reflect(@Distinct, @Gives(Namespace::Ground))]
    pub keywords: Vec<Keyword>,
    /// A Flag can stand on it.
    #[reflect(@by_default(true))]
    pub passable: bool,
    /// A Flag can hide with most of its soldiers on it.
    pub conceals: bool,
    /// Health a second, for each soldier of a Flag's full strength. Nobody bleeds out where there is any.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub healing: f64,
    /// A Flag bears them by the share of its soldiers on it.
    pub modifiers: Modifiers,
    /// Such as `"#7fa24e"`.
    #[reflect(@Otherwise("green, or grey if impassable"))]
    pub colour: [u8; 3],
    /// How it is drawn.
    #[reflect(@by_default(Surface::Earth))]
    pub surface: Surface,
    /// The share of it that is drawn under standing water.
    #[reflect(@by_default(0), @SHARE)]
    pub pools: f32,
    /// Scenery strewn over it.
    pub scatter: Vec<Scatter>,
    /// It stands in the middle of each zone of this ground.
    pub landmark: Option<ModelRef>,
}

/// How the ground is drawn. It has no effect on a battle.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Surface {
    /// Dry land.
    Earth,
    /// A river, a ford or a lake.
    Water,
    /// Planks over a `Rect` or a `Path`, laid over whatever lies beneath.
    Deck,
}

/// Scenery strewn over the ground. It has no effect on a battle.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Scatter {
    /// What is strewn.
    pub model: ModelRef,
    /// The mean distance between two of them.
    #[reflect(@metres(1.0..=1000.0))]
    pub spacing: f32,
    /// It stays green in autumn.
    pub evergreen: bool,
    /// It gives light of its own, as a fire does.
    pub glows: bool,
}
