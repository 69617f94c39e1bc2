//! An ability that acts by itself when something befalls its Flag.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Ability, Condition, checks},
    files::{Id, SHARE, Span, by_default, finish},
};

/// An ability that acts at once when something befalls its Flag. It keeps its cooldown and its cost.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::reaction))]
pub(crate) struct Reaction {
    /// What sets it off.
    pub on: Trigger,
    /// Its `Enemy` is the other party, and so is its `Ground`. Its `Caster` and its `Friend` are the Flag itself.
    pub ability: Id<Ability>,
    /// That it acts.
    #[reflect(@by_default(1), @SHARE)]
    pub chance: f64,
    /// On the Flag's keywords, with those of its attack for a `Hit`.
    pub only: Option<Condition>,
    /// On the other party's keywords, with those of his attack when it is `Struck` or `Destroyed`.
    pub against: Option<Condition>,
    /// Its ability's place among the unit's.
    #[reflect(ignore)]
    pub slot: usize,
    /// Counts through the unit's officers, if it is one's.
    #[reflect(ignore)]
    pub officer: Option<usize>,
    /// Its conditions, as a player would say them.
    #[reflect(ignore)]
    pub words: String,
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
}

/// What sets off a reaction.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Trigger {
    /// It takes the field. There is no other party.
    Start,
    /// Its attack lands on an enemy.
    Hit,
    /// An enemy's attack lands on it.
    Struck,
    /// Its charge strikes home.
    Charge,
    /// It destroys an enemy Flag.
    Kill,
    /// It routs. The other party is its foe in melee, if it has one.
    Rout,
    /// It rallies. There is no other party.
    Rally,
    /// Damage fells its last soldier. The other party is whoever dealt it.
    Destroyed,
}

impl Trigger {
    pub fn words(self) -> &'static str {
        match self {
            Self::Start => "As it takes the field",
            Self::Hit => "When it hits",
            Self::Struck => "When it is struck",
            Self::Charge => "When it charges",
            Self::Kill => "When it destroys a Flag",
            Self::Rout => "When it routs",
            Self::Rally => "When it rallies",
            Self::Destroyed => "When it is destroyed",
        }
    }
}
