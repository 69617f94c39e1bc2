//! What a Flag can be given to wield, wear or carry.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Attack, Fitting, Keyword, Limit, ModelRef, Modifiers, Named, Skill, Supply, checks},
    files::{
        Deferred, Distinct, FreeText, Holds, Id, OPTIONAL, OneOrMany, Otherwise, Required, StructName, by_default,
        finish,
    },
};

/// Gear for a whole Flag. Each file in `assets/items/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Item"), @finish(checks::item))]
pub(crate) struct Equipment {
    /// What players call it.
    pub name: String,
    /// Shown when a player points at it.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Where it goes.
    pub slot: Slot,
    /// In gold. It is sold for a share of this.
    #[reflect(@by_default(0))]
    pub price: u32,
    /// What the unit's own keywords must meet.
    #[reflect(@Otherwise("any unit"))]
    pub only_for: Option<Limit>,
    /// The training that it needs.
    pub requires: Option<Rank>,
    /// A weapon's replaces the unit's first melee attack, or its first ranged one. An off hand's is added.
    pub attack: Option<Attack>,
    /// A weapon that leaves no hand for a shield.
    pub two_handed: bool,
    /// Once a Flag has taken it up, it cannot put it down until an encounter `lifts_curses`.
    pub cursed: bool,
    /// Its bearer has these.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// Its bearer bears these.
    pub modifiers: Modifiers,
    /// They are full at the start of each battle.
    pub supplies: Vec<Supply>,
    /// The banner that its bearer flies.
    pub banner: Option<ModelRef>,
    /// Seen on each soldier whose model has that joint.
    pub attachments: Vec<Fitting>,
    /// Joints on which the soldier's own model is not drawn.
    #[reflect(@OneOrMany)]
    pub replaces: Vec<Named>,
}

/// The training that an item needs.
#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::rank))]
pub(crate) struct Rank {
    /// What it is in.
    pub skill: Id<Skill>,
    /// The least that will do.
    #[reflect(@Deferred, @Holds("whole, 1 to the skill's `most_ranks`"))]
    pub rank: u32,
}

/// Where an item goes.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Slot {
    /// In the main hand, or in both.
    Weapon,
    /// A second weapon or a shield. The unit loses its own `Shield` keyword and `OffHand` attack.
    OffHand,
    /// Worn.
    Armour,
    /// Flown.
    Banner,
    /// Carried.
    Supplies,
}

/// A bonus for bearing several items together. Each file in `assets/sets/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::set))]
pub(crate) struct Set {
    /// What players call it.
    pub name: String,
    /// Two or more.
    #[reflect(@Required, @Distinct)]
    pub items: Vec<Id<Equipment>>,
    /// How many of them give the bonus.
    #[reflect(@Deferred, @Holds("whole, 1 to the number of `items`"), @Otherwise("all"))]
    pub pieces: usize,
    /// The bonus.
    pub modifiers: Modifiers,
}

impl Slot {
    pub const ALL: [Self; 5] = [Self::Weapon, Self::OffHand, Self::Armour, Self::Banner, Self::Supplies];

    pub fn name(self) -> &'static str {
        ["Weapon", "Off hand", "Armour", "Banner", "Supplies"][self as usize]
    }
}

impl Equipment {
    pub fn is_melee_weapon(&self) -> bool {
        self.slot == Slot::Weapon && self.attack.as_ref().is_some_and(Attack::is_melee)
    }
}

impl Set {
    /// How many of its pieces are among these.
    pub fn pieces_in(&self, items: &[Id<Equipment>]) -> usize {
        items.iter().filter(|item| self.items.contains(item)).count()
    }
}
