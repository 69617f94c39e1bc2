//! Flags and the tick. Everything that an outcome depends on is here.

mod barriers;
mod combat;
mod command;
mod event;
mod flag;
mod folded;
mod footprint;
mod gates;
mod ground;
mod lineup;
mod morale;
mod movement;
mod orders;
mod perception;
mod pickups;
mod powers;
mod random;
mod reasons;
mod recovery;
mod reinforcements;
mod reload;
mod sandbox;
mod setup;
mod situation;
mod spawn;
mod stalls;
mod state;
mod stats;
mod step;
mod stopwatch;
mod tableau;
mod tick;
mod victory;
mod view;

pub use crate::data::{FlagId, FormationId, GateId, Order, StanceId};
pub use combat::{AttackId, Manner};
pub use command::{Command, CommandQueue};
pub use event::{BattleEvent, Incident};
pub use flag::ArmyId;
pub use movement::form_line;
pub use sandbox::Edit;
pub use setup::{Battle, UnknownScenario};
pub use tick::BattlePlugin;
pub use victory::Outcome;
pub use view::{BattleView, FlagView};

pub(crate) use {
    combat::{Cooldowns, Strike, Toll, Working, Workings, can_hurt},
    command::{Entry, Journal, Moment},
    event::What,
    flag::{Flag, Health, Presence, Roster, Side, Tally},
    folded::Folded,
    footprint::{Drill, Footprint},
    gates::{Gates, Gateway},
    ground::Ground,
    lineup::Standing,
    morale::Spirit,
    movement::{keep_shape, traveller},
    orders::Orders,
    perception::{Target, Targets},
    pickups::Fate,
    powers::Targeting,
    random::Stream,
    reasons::{name_of, reasons},
    situation::Situation,
    state::State,
    stats::Fighter,
    stopwatch::Stopwatch,
    tableau::{Likeness, Tableau, at_most_max_flags},
    tick::{BattleTick, Opening, Phase, Puppeteer, run_between_ticks, run_tick, run_ticks},
    victory::Means,
    view::{Activity, ArmyView},
};
use {state::Own, step::Tick};
