//! A choice with a price, between two battles of a campaign.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Equipment, MAX_LEVEL, Unit},
    files::{FreeText, Id, Length, Required, SHARE, StructName, by_default},
};

/// A choice with a price, between two battles. Each file in `assets/encounters/` holds one, and every campaign draws from all.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Encounter {
    /// Its heading.
    pub name: String,
    /// What the warband finds. `{name}` stands for the place, or for the captive.
    #[reflect(@FreeText)]
    pub text: String,
    /// Where it is met.
    #[reflect(@by_default(Occasion::Road))]
    pub at: Occasion,
    /// It is met only before this battle or a later one.
    #[reflect(@by_default(1), @1..=100)]
    pub from: usize,
    /// How likely it is beside the others. With 0 it is never met.
    #[reflect(@by_default(1), @0..=1000)]
    pub weight: f64,
    /// One must be made before the march goes on, unless the warband can pay for none.
    #[reflect(@Required, @Length(1..=4))]
    pub choices: Vec<EncounterChoice>,
}

/// Where an encounter is met.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occasion {
    /// By chance, after a victory.
    Road,
    /// At a town beside the road.
    Town,
    /// At a shrine beside the road.
    Shrine,
    /// At a fort beside the road.
    Fort,
    /// When a warlord has been taken.
    Captive,
}

/// One answer to an encounter. The player is shown all that it does.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Choice"))]
pub(crate) struct EncounterChoice {
    /// The words on its button.
    pub name: String,
    /// Gained, or if negative paid, as a multiple of the next stage's `reward`.
    #[reflect(@by_default(0), @-100..=100)]
    pub gold: f64,
    /// Gained on the host, or if negative lost.
    #[reflect(@by_default(0), @-100..=100)]
    pub days: f64,
    /// It goes in the baggage.
    pub item: Option<Id<Equipment>>,
    /// So does one of the campaign's `loot`, drawn by lot.
    pub any_item: bool,
    /// A Flag of it joins.
    pub unit: Option<Id<Unit>>,
    /// So does one of those that the warband can hire, drawn by lot.
    pub any_unit: bool,
    /// Those who join have so many levels more than new Flags.
    #[reflect(@by_default(0), @0..=MAX_LEVEL)]
    pub levels: u32,
    /// Of each kind, for every Flag.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub experience: f64,
    /// The share of the wounded who return.
    #[reflect(@by_default(0), @SHARE)]
    pub heals: f64,
    /// The share of each Flag's soldiers who are wounded.
    #[reflect(@by_default(0), @SHARE)]
    pub wounds: f64,
    /// The share of each Flag's empty places that are filled.
    #[reflect(@by_default(0), @SHARE)]
    pub recruits: f64,
    /// The share by which the levies grow or shrink, for the rest of the march.
    #[reflect(@by_default(0), @-1..=1)]
    pub levies: f64,
    /// Destroyed Flags are raised again.
    pub raises: bool,
    /// Cursed items go back in the baggage.
    pub lifts_curses: bool,
    /// The captive goes back to his army, as if he had got away.
    pub frees: bool,
}
