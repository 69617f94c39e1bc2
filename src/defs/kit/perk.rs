//! A way of fighting that a Flag learns with a level.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Ability, Limit, Modifiers, Reaction},
    files::{Distinct, FreeText, Id, OPTIONAL, Otherwise},
};

/// A way of fighting that a Flag learns with a level. Each file in `assets/perks/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Perk {
    /// What players call it.
    pub name: String,
    /// What it does, and in which fight. Shown where it is offered.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// What the unit's own keywords must meet.
    #[reflect(@Otherwise("any unit"))]
    pub only_for: Option<Limit>,
    /// Its Flag has these.
    #[reflect(@Distinct)]
    pub abilities: Vec<Id<Ability>>,
    /// Its Flag has these too.
    pub reactions: Vec<Reaction>,
    /// Its Flag bears these.
    pub modifiers: Modifiers,
}

impl Perk {
    /// Those that it casts, and those that it reacts with.
    pub fn all_abilities(&self) -> impl Iterator<Item = Id<Ability>> {
        self.abilities.iter().copied().chain(self.reactions.iter().map(|reaction| reaction.ability))
    }
}
