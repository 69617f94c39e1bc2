//! Who fights, where, and with what orders.

mod army;
mod colours;
mod division;
mod ids;
mod lesson;
mod order;
mod pickup;
mod story;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::{
    defs::{Battlefield, GateState, Rules, Weather, checks},
    files::{
        Deferred, FreeText, Id, LONGEST, Length, OPTIONAL, Required, StructName, Title, WrittenAs, by_default, finish,
        seconds, written_like,
    },
};
pub(crate) use army::{Army, Commander, DeploymentArea, Difficulty, FlagSetup, Goal};
pub(crate) use colours::{USUAL_COLOURS, army_colours};
pub use division::DivisionId;
pub(crate) use division::{Division, ListedDivision};
pub(crate) use ids::{ArmyRef, Relation, TriggerId, Troops};
pub use ids::{FlagId, FormationId, GateId, StanceId};
pub(crate) use lesson::{Feat, Lesson};
pub use order::{Habit, March, Order};
pub(crate) use pickup::{Origin, Pickup, Takers};
pub(crate) use story::{Directive, StoryAction, StoryTrigger, When};

pub(crate) const MAX_FLAGS: usize = 20_000;
/// An army with more Flags than this, outside its divisions, has them formed into some.
pub(crate) const MOST_LOOSE_FLAGS: usize = 30;
pub(crate) const MAX_SOLDIERS: u64 = 2_000_000;

/// Each file in `assets/scenarios/` holds one.
#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::scenario))]
pub(crate) struct Scenario {
    /// Shown in the menu.
    pub name: String,
    /// Shown at the start.
    #[reflect(@FreeText, @OPTIONAL)]
    pub briefing: String,
    /// Where it is fought.
    pub battlefield: Id<Battlefield>,
    /// What it is fought under.
    #[reflect(@by_default("standard"))]
    pub rules: Id<Rules>,
    /// After so long, it is a draw.
    #[reflect(@by_default(1800), @seconds(0.001..=LONGEST))]
    pub time_limit: f64,
    /// A side that has broken can be pursued for so long, unless it has a `Player`. Its enemy may end the battle sooner.
    #[reflect(@by_default(0), @seconds(0.0..=LONGEST))]
    pub pursuit: f64,
    /// Such as `"rain"`.
    #[reflect(@WrittenAs("weather"))]
    pub sky: Option<Id<Weather>>,
    /// Such as `"night"`.
    pub time_of_day: Option<Id<Weather>>,
    /// From 1 to 64.
    #[reflect(@Required, @Deferred)]
    pub armies: Vec<Army>,
    /// How the battlefield's gates stand at the start.
    #[reflect(@Deferred)]
    pub gates: Vec<GateSetup>,
    /// They make it a tutorial.
    pub lessons: Vec<Lesson>,
    /// What lies on the field, or is dropped there.
    #[reflect(@Deferred, @Length(0..=1000))]
    pub pickups: Vec<Pickup>,
    /// They give it a story.
    #[reflect(@Deferred, @Length(0..=256))]
    pub triggers: Vec<StoryTrigger>,
    /// `sky` and `time_of_day`, each once.
    #[reflect(ignore)]
    pub weather: Vec<Id<Weather>>,
    /// Of every army, by [`DivisionId`].
    #[reflect(ignore)]
    pub divisions: Vec<ListedDivision>,
}

/// How one of the battlefield's gates stands at the start.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@StructName("Gate"), @Title("Gate, in a scenario"), @finish(checks::gate_setup))]
pub(crate) struct GateSetup {
    /// Which it is.
    pub id: GateId,
    /// Who can pass it.
    #[reflect(@by_default(GateState::Closed))]
    pub state: GateState,
    /// The name of the army that holds it.
    #[reflect(@WrittenAs("army"), @written_like::<ArmyRef>())]
    pub army_name: Option<String>,
    /// The index of `id`.
    #[reflect(ignore)]
    pub gate: usize,
    /// The index of that army.
    #[reflect(ignore)]
    pub army: Option<usize>,
}

// An army that is only renamed still holds it.
impl PartialEq for GateSetup {
    fn eq(&self, other: &Self) -> bool {
        (self.id, self.state, self.army) == (other.id, other.state, other.army)
    }
}

impl Scenario {
    /// Every Flag with the index of its army, in the order written.
    pub fn flags(&self) -> impl Iterator<Item = (usize, &FlagSetup)> + Clone {
        let armies = self.armies.iter().enumerate();
        armies.flat_map(|(index, army)| army.flags.iter().map(move |flag| (index, flag)))
    }
}
