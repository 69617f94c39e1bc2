//! Triggers, and the plans that the AI is given.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use super::{ArmyRef, DivisionId, FlagId, Order, TriggerId, Troops};
use crate::{
    defs::{Weather, checks},
    files::{
        Deferred, FreeText, Id, Length, LoneFieldUnnamed, MayBeBare, OneOrMany, Otherwise, Required, SECONDS,
        StructName, Title, by_default, check, finish, metres,
    },
};

/// It fires once, as soon as its `when` holds.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Trigger"), @Title("Trigger, in a scenario"))]
pub(crate) struct StoryTrigger {
    /// What events and other triggers call it.
    #[reflect(@Otherwise("its number in the list"))]
    pub id: String,
    /// What it waits for.
    pub when: When,
    /// What it does, in this order.
    #[reflect(@Length(0..=100))]
    pub then: Vec<StoryAction>,
}

/// What a trigger waits for. One with a single field is written without that field's name, as `Time(90)`.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(no_field_bounds, @LoneFieldUnnamed)]
pub(crate) enum When {
    /// The battle has lasted so long.
    Time {
        #[reflect(@SECONDS)]
        seconds: f64,
    },
    /// A Flag has lost its last soldier.
    Destroyed { flag: FlagId },
    /// A Flag is routing, or has fled the field.
    Routs { flag: FlagId },
    /// One of an army's Flags is in a circle, and is not routing.
    Enters {
        army: ArmyRef,
        #[reflect(@check(checks::on_field))]
        at: Vec2,
        #[reflect(@by_default(15), @metres(1.0..=4000.0))]
        radius: f32,
    },
    /// This share of an army's soldiers have fallen or left the field. Those yet to arrive do not count.
    Losses {
        army: ArmyRef,
        #[reflect(@0.001..=1.0)]
        share: f64,
    },
    /// Another trigger fired so long ago.
    After {
        trigger: TriggerId,
        #[reflect(@by_default(0), @SECONDS)]
        seconds: f64,
    },
    /// Each of these holds, at one moment.
    All {
        #[reflect(@Required, @Length(1..=32))]
        of: Vec<When>,
    },
    /// At least one of these holds.
    Any {
        #[reflect(@Required, @Length(1..=32))]
        of: Vec<When>,
    },
    /// This does not hold.
    Not {
        #[reflect(@Required, @OneOrMany)]
        of: Vec<When>,
    },
}

/// What a trigger does. One with a single field is written without that field's name, as `Say("A horn sounds.")`.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Action"), @LoneFieldUnnamed, @finish(checks::story_action))]
pub(crate) enum StoryAction {
    /// Puts up to 500 letters on the screen and in the log.
    Say {
        #[reflect(@FreeText, @check(checks::speech))]
        text: String,
    },
    /// Brings on a Flag or a division that has yet to arrive.
    Arrive { troops: Troops },
    /// Replaces a Flag's orders. The AI leaves the Flag alone until it has carried them out.
    Orders {
        flag: FlagId,
        #[reflect(@Required, @Deferred)]
        orders: Vec<Order>,
    },
    /// Gives the AI another plan for an army and all its divisions, or for one of them.
    Plan { army: ArmyRef, division: Option<DivisionId>, plan: Directive },
    /// Replaces the scenario's `weather`.
    Weather { id: Id<Weather> },
    /// Ends the battle.
    Win { army: ArmyRef },
}

/// What the AI does with an army or a division.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(@StructName("Plan"), @MayBeBare, @LoneFieldUnnamed)]
pub(crate) enum Directive {
    /// Go for the enemy, or for the army's goal.
    #[default]
    Attack,
    /// Hold the ground in a circle, and follow nobody out of it. Troops that are elsewhere make their way there.
    Defend {
        #[reflect(@check(checks::on_field))]
        at: Vec2,
        #[reflect(@by_default(40), @metres(1.0..=4000.0))]
        radius: f32,
    },
    /// Go to a place, fight whoever is there, and stay.
    Take {
        #[reflect(@check(checks::on_field))]
        at: Vec2,
    },
    /// Keep by a friendly Flag for as long as it stands, and then attack.
    Guard { flag: FlagId },
    /// Stand, and fight only those who come.
    Wait,
}
