//! A kind of ground: what it does to those on it, and how it looks.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::defs::AbilitySound;
use crate::files::Id;
use crate::{defs::DamageType, files::written_like};
use crate::{
    defs::{AbilityLook, Attack, Gives, Keyword, Limit, ModelRef, Modifiers, Namespace, Unit, checks},
    files::{Distinct, FreeText, OPTIONAL, Otherwise, SHARE, Span, by_default, finish, metres},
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
    /// Units whose keywords meet this can cross it, though it is not `passable`.
    pub passable_for: Option<Limit>,
    /// To each soldier on it, in each second. It ignores armour.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub damage: f64,
    /// Of that damage, as in `Attack`.
    #[reflect(@written_like::<Id<DamageType>>())]
    pub damage_type: Option<String>,
    /// What a Flag must meet to take that damage.
    #[reflect(@Otherwise("all who are on the ground"))]
    pub harms: Option<Limit>,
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
    /// What is seen over a patch of it, in its `colour`.
    #[reflect(@by_default(AbilityLook::Unseen))]
    pub look: AbilityLook,
    /// What is heard from a patch of it.
    #[reflect(@by_default(AbilitySound::Silent))]
    pub sound: AbilitySound,
    /// A second's damage, as an attack.
    #[reflect(ignore)]
    pub harm: Attack,
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
}

impl Terrain {
    /// Whether a unit can walk on it.
    pub fn admits(&self, unit: &Unit) -> bool {
        self.passable || self.passable_for.as_ref().is_some_and(|limit| limit.admits(&unit.keywords))
    }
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
