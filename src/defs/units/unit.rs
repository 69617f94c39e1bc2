//! A kind of soldier.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{
        Ability, AbilitySlot, Asks, Attack, Expectation, Formation, Keyword, Kit, MAX_OFFICERS, ModelRef, Modifiers,
        Namespace, Reaction, Stance, Status, TroopIcon, checks,
    },
    files::{
        Distinct, Example, Flatten, FreeText, Id, Length, OPTIONAL, Otherwise, SECONDS, SHARE, Span, StructName,
        by_default, finish, measured, metres, seconds,
    },
};

pub(crate) const MAX_SOLDIERS_IN_FLAG: u32 = 10_000;

/// A kind of Flag. Each file in `units/` holds one.
#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::unit))]
pub(crate) struct Unit {
    /// What players call it.
    pub name: String,
    /// Shown when a player points at it.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Points for a whole Flag. Where it is 0, custom battles and duels count 100.
    #[reflect(@by_default(0))]
    pub cost: u32,
    /// What modifiers know it by.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// A Flag's full strength.
    #[reflect(@1..=MAX_SOLDIERS_IN_FLAG)]
    pub soldiers: u32,
    /// Of one soldier.
    #[reflect(@0.001..=1e9)]
    pub health: f64,
    /// Its pace on the march.
    #[reflect(@measured(0.0..=1000.0, " m/s"))]
    pub speed: f64,
    /// It crosses anything. Only ranged attacks and other fliers reach it, until it comes down to fight.
    pub flies: bool,
    /// It makes the unit a siege tower: told to `Climb`, it stands against the wall and lets friends across.
    pub gangway: Option<Gangway>,
    /// Each is one more soldier, with his unit's model, health and accuracy, who falls last. His attacks, abilities,
    /// reactions and modifiers serve the Flag while he lives.
    #[reflect(@Length(0..=MAX_OFFICERS))]
    pub officers: Vec<Id<Unit>>,
    /// Between soldiers.
    #[reflect(@by_default(1.2), @metres(0.1..=100.0))]
    pub spacing: f32,
    /// Soldiers in the front rank.
    #[reflect(@Otherwise("√(2 × `soldiers`), rounded up"), @1..=MAX_SOLDIERS_IN_FLAG)]
    pub width: u32,
    /// Set against the enemy's defence.
    #[reflect(@by_default(0), @-1e6..=1e6)]
    pub accuracy: f64,
    /// Set against the enemy's accuracy.
    #[reflect(@by_default(10), @-1e6..=1e6)]
    pub defence: f64,
    /// Taken off each strike that it bears.
    #[reflect(@by_default(0), @-1e6..=1e6)]
    pub armour: f64,
    /// When two Flags meet, the higher strikes first.
    #[reflect(@by_default(0), @-1e6..=1e6)]
    pub initiative: f64,
    /// Losses and frights wear this down, and at 0 it routs.
    #[reflect(@by_default(70), @-1e6..=1e6)]
    pub morale: f64,
    /// How long it can run.
    #[reflect(@by_default(60), @seconds(0.1..=1e6))]
    pub stamina: f64,
    /// A multiplier for each damage type, which is 1 unless it is given. A negative one heals.
    #[reflect(@Example(r#"{"Fire": 0.5}"#), @Asks(Namespace::DamageTypes), @-1000..=1000)]
    pub resistances: Vec<(Keyword, f64)>,
    /// Each has its own timer.
    pub attacks: Vec<Attack>,
    /// What it can cast, and its auras.
    #[reflect(@Distinct)]
    pub abilities: Vec<Id<Ability>>,
    /// Abilities that act by themselves when something befalls it.
    pub reactions: Vec<Reaction>,
    /// What it pays for those with.
    pub resources: Vec<Reserve>,
    /// What it uses when it is hurt.
    pub supplies: Vec<Supply>,
    /// The one that it starts in.
    #[reflect(@Otherwise("the rules'"))]
    pub stance: Option<Id<Stance>>,
    /// The one that it starts in.
    #[reflect(@Otherwise("the rules'"))]
    pub formation: Option<Id<Formation>>,
    /// Borne by each Flag of it.
    pub modifiers: Modifiers,
    /// Of a soldier.
    #[reflect(@by_default("swordsman"))]
    pub model: ModelRef,
    /// The sign on its label and its card.
    #[reflect(@Otherwise("guessed from its numbers"))]
    pub icon: Option<TroopIcon>,
    /// The model of its banner.
    #[reflect(@Otherwise("the army's"))]
    pub banner: Option<ModelRef>,
    /// The model of the soldier who has the banner.
    #[reflect(@Otherwise("as `model` says"))]
    pub carrier: Option<ModelRef>,
    /// What is claimed of it. A unit that extends it does not inherit them.
    pub expectations: Vec<Expectation>,
    /// What it has learnt and what it carries, which are worked into the rest.
    #[reflect(@Flatten)]
    pub kit: Kit,
    /// One for each of `abilities`, to which those of its officers and its reactions have been added.
    #[reflect(ignore)]
    #[serde(skip)]
    pub ability_slots: Vec<AbilitySlot>,
    #[reflect(ignore)]
    #[serde(skip)]
    pub flies_origin: Span,
    #[reflect(ignore)]
    #[serde(skip)]
    pub gangway_origin: Span,
    #[reflect(ignore)]
    #[serde(skip)]
    pub perks_origin: Span,
    #[reflect(ignore)]
    #[serde(skip)]
    pub officers_origin: Span,
}

/// The way up through a siege tower.
#[derive(Reflect, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Gangway {
    /// Of the highest wall that it serves.
    #[reflect(@by_default(9), @metres(0.1..=100.0))]
    pub height: f32,
    /// How many soldiers go up side by side.
    #[reflect(@by_default(4), @1..=20)]
    pub abreast: u32,
}

/// What abilities are paid with, such as mana.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Resource"), @finish(checks::resource))]
pub(crate) struct Reserve {
    /// What an ability's `resource` calls it.
    pub name: String,
    /// What the whole Flag starts with, and can hold.
    #[reflect(@0.001..=1e9)]
    pub most: f64,
    /// In a second.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub regain: f64,
    /// Of its name.
    #[reflect(ignore)]
    pub keyword: Keyword,
}

/// Something that a hurt Flag uses by itself.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Supply {
    /// Shown as it is used.
    pub name: String,
    /// How many it carries.
    #[reflect(@by_default(1), @0..=1_000_000)]
    pub uses: u32,
    /// The share of its full health below which it is used.
    #[reflect(@by_default(0.5), @SHARE)]
    pub below: f64,
    /// Health for each soldier of its full strength.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub heal: f64,
    /// One that it gives.
    pub status: Option<Id<Status>>,
    /// Between uses.
    #[reflect(@by_default(5), @SECONDS)]
    pub cooldown: f64,
}

impl Unit {
    pub fn is_a_siege_tower(&self) -> bool {
        self.gangway.is_some()
    }

    /// In a Flag that is so many times the usual size.
    pub fn soldiers_at(&self, size: f32) -> u32 {
        ((self.soldiers as f32 * size).round() as u32).clamp(1, MAX_SOLDIERS_IN_FLAG)
    }

    /// What a tower of it shoots with.
    pub fn first_shot(&self) -> Option<&Attack> {
        self.attacks.iter().find(|attack| !attack.is_melee() && attack.officer.is_none())
    }

    pub fn resistance(&self, damage_type: Option<Keyword>) -> f64 {
        let found = self.resistances.iter().find(|(key, _)| Some(*key) == damage_type);
        found.map_or(1.0, |(_, multiplier)| *multiplier)
    }

    /// Otherwise its banner's carrier is like the rest, unless it names one.
    pub fn has_a_man_to_spare(&self) -> bool {
        self.soldiers >= 8
    }

    /// Which of its resources pays for the ability.
    pub fn reserve_for(&self, ability: &Ability) -> Option<usize> {
        self.resources.iter().position(|reserve| reserve.keyword == ability.resource)
    }
}
