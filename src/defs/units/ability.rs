//! Something a Flag can do besides its attacks: a spell, a war cry, an aura.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{defs::DamageType, files::written_like};
use crate::{
    defs::{
        Asks, Attack, Condition, Dice, Keyword, MAX_SOLDIERS_IN_FLAG, Missile, Namespace, Party, Status, Terrain, Unit,
        checks,
    },
    files::{
        Distinct, FreeText, Id, METRES, OPTIONAL, Otherwise, SECONDS, SHARE, Span, StructName, WrittenAs, by_default,
        finish, metres, seconds,
    },
};

/// A spell, a war cry or an aura. Each file in `assets/abilities/` holds one.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::ability))]
pub(crate) struct Ability {
    /// Shown on its button.
    pub name: String,
    /// Shown when a player points at that.
    #[reflect(@FreeText, @OPTIONAL)]
    pub description: String,
    /// Whom it is cast on.
    pub target: Aim,
    /// What each Flag must meet to be acted on.
    only_on: Option<Condition>,
    /// Between the two footprints, or to the place. A reaction heeds it only if it is written.
    #[reflect(@by_default(1), @METRES)]
    pub range: f32,
    /// The radius round its target in which it acts on others too.
    #[reflect(@metres(0.1..=1000.0))]
    pub area: Option<f32>,
    /// The caster does nothing else meanwhile.
    #[reflect(@by_default(0), @SECONDS)]
    pub casting_time: f64,
    /// From the end of one casting to the next.
    #[reflect(@seconds(0.001..=1e6))]
    pub cooldown: f64,
    /// Paid when the casting ends.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub cost: f64,
    /// What it is paid with.
    #[reflect(@WrittenAs("resource"), @by_default("Mana"))]
    pub resource_name: String,
    /// It acts on every target in range after each cooldown, with no order and no casting.
    pub aura: bool,
    /// A Flag with no orders casts it by itself.
    pub automatic: bool,
    /// For each caster. It never misses.
    pub damage: Option<Dice>,
    /// Of that damage, as in `Attack`.
    #[reflect(@written_like::<Id<DamageType>>())]
    pub damage_type: Option<String>,
    /// The caster has these as it deals that damage.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// That damage lands when this does.
    #[reflect(@Otherwise("it lands at once"))]
    pub missile: Option<Id<Missile>>,
    /// That damage passes over its own side, and so does the rest of one that is aimed at the `Ground`. A patch that it `leaves` spares nobody.
    pub spares_friends: bool,
    /// The caster is healed by this share of the health that it takes from enemies.
    #[reflect(@by_default(0), @0.0..=100.0)]
    pub drain: f64,
    /// Health for each caster. It brings back the wounded.
    #[reflect(@by_default(0), @0.0..=1e9)]
    pub heal: f64,
    /// Dead soldiers brought back, for each caster.
    #[reflect(@by_default(0), @0..=10_000)]
    pub raise: f64,
    /// One that it gives.
    pub status: Option<Id<Status>>,
    /// It ends the statuses that have any of these ids or keywords.
    #[reflect(@Distinct, @Asks(Namespace::Flags))]
    pub cures: Vec<Keyword>,
    /// A new Flag, put beside its target.
    pub summon: Option<Summon>,
    /// Ground that it lays round its target for a while.
    pub leaves: Option<PatchOfGround>,
    /// The share of the caster's health that it costs. With 1, the Flag is destroyed.
    #[reflect(@by_default(0), @SHARE)]
    pub sacrifice: f64,
    /// What is seen where it acts, or round an aura's bearer.
    #[reflect(@by_default(AbilityLook::Sparks))]
    pub look: AbilityLook,
    /// What is heard as it acts.
    #[reflect(@by_default(AbilitySound::Chime))]
    pub sound: AbilitySound,
    /// Of its look.
    #[reflect(@by_default("#ffe9a8"))]
    pub colour: [u8; 3],
    /// Of `resource_name`.
    #[reflect(ignore)]
    pub resource: Keyword,
    /// Its damage, as an attack.
    #[reflect(ignore)]
    pub harm: Option<Attack>,
    /// Its file gives a `range`.
    #[reflect(ignore)]
    pub has_range: bool,
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
}

/// Whom an ability is cast on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Aim {
    /// A Flag of another side.
    Enemy,
    /// A Flag of its own side, which may be the caster.
    Friend,
    /// The Flag that casts it.
    Caster,
    /// A place. It acts on all in its `area`, friend or foe, unless it `spares_friends`.
    Ground,
}

/// How an ability is drawn.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AbilityLook {
    /// Motes that rise from each soldier.
    Sparks,
    /// A wave that spreads over the ground.
    Ring,
    /// A bolt from the sky.
    Lightning,
    /// Tongues of fire, and smoke.
    Flames,
    /// Shafts of light.
    Rays,
    /// A cloud that swirls over the ground.
    Mist,
    /// Nothing.
    Unseen,
}

/// How an ability sounds.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum AbilitySound {
    /// Rising bells.
    Chime,
    /// A crack and a rumble.
    Thunder,
    /// A rush of flame.
    Fire,
    /// A call to arms.
    Horn,
    /// Low voices.
    Moan,
    /// A held chord.
    Choir,
    /// Nothing.
    Silent,
}

/// A new Flag, put beside an ability's target.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Summon {
    /// What it is.
    pub unit: Id<Unit>,
    /// How many come.
    #[reflect(@Otherwise("the unit's"), @1..=MAX_SOLDIERS_IN_FLAG)]
    pub soldiers: Option<u32>,
    /// Until it crumbles.
    #[reflect(@Otherwise("for ever"), @SECONDS)]
    pub lasts: Option<f64>,
    /// How many one caster can have at a time.
    #[reflect(@by_default(1), @1..=100)]
    pub most: u32,
}

/// Ground that lies over the field for a while.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Patch"))]
pub(crate) struct PatchOfGround {
    /// What it is. Its `passable` does not count.
    pub terrain: Id<Terrain>,
    /// Of the circle that it covers.
    #[reflect(@metres(0.5..=500.0))]
    pub radius: f32,
    /// Until it is gone.
    #[reflect(@seconds(0.001..=1e6))]
    pub lasts: f64,
}

impl Ability {
    pub fn suits(&self, target: &dyn Party) -> bool {
        self.only_on.as_ref().is_none_or(|condition| condition.is_met_by(target))
    }

    pub fn missile(&self) -> Option<Id<Missile>> {
        self.harm.as_ref()?.missile
    }
}
