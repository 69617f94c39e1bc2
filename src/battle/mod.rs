//! Flags and the tick. Everything that an outcome depends on is here.

mod batch;
mod command;
mod components;
mod divisions;
mod event;
mod flag;
mod flag_index;
mod footprint;
mod ground;
mod mechanics;
mod number_check;
mod random;
mod reasons;
mod received;
mod reload;
mod sandbox;
mod saved_state;
mod seats;
mod setup;
mod spawn;
mod stat_breakdown;
mod state;
mod stats;
mod step;
mod stopwatch;
mod tags;
mod threads;
mod tick;
mod view;

pub use command::{Command, CommandQueue, Issuer};
pub use divisions::DivisionOrder;
pub use event::{BattleEvent, Incident};
pub use flag::{ArmyId, UnitId};
pub use mechanics::{
    combat::{AttackId, Manner},
    morale::MoraleState,
    movement::form_line,
    shapes::FlagView,
    victory::Outcome,
};
pub use sandbox::Edit;
pub use setup::{Battle, UnknownScenario};
pub use tick::BattlePlugin;
pub use view::BattleView;

pub use crate::defs::{DivisionId, FlagId, FormationId, GateId, Order, StanceId};

use batch::BatchContext;
pub(crate) use command::{Journal, JournalEntry, Moment};
use components::FlagComponent;
pub(crate) use divisions::{DivisionState, Frontline};
pub(crate) use event::{EventKind, Notice, Tone};
pub(crate) use flag::{CombatStats, Flag, FlagEntities, Health, Presence, Side};
pub(crate) use footprint::{Footprint, FormationShape};
pub(crate) use ground::Ground;
use mechanics::shapes::{FlagBundle, FlagMut, FlagQuery};
pub(crate) use mechanics::{
    abilities::{CastTarget, Targeting},
    combat::{Cooldowns, DamageBreakdown, DamageLog, ExpectedDamage, Strike, can_hurt},
    flight::FLYING_HEIGHT,
    gates::{Gates, LiveGate},
    movement::{Intent, form_ranks, keep_shape, traveller},
    orders::Orders,
    patches::{LivePatch, Patches},
    perception::{Target, Targets},
    pickups::PickupState,
    shapes::FlagSnapshot,
    siege::{LiveStretch, Scaling, ScalingStage, Structure, Walls},
    story::{Conditions, NEVER, Story},
    victory::{GoalProgress, VictoryKind},
};
pub(crate) use random::Rng;
pub(crate) use reasons::{name_of, reasons};
use reload::Reload;
pub(crate) use saved_state::{SavedBattle, SavedFlag, at_most_max_flags};
pub(crate) use seats::{ArmySet, Seat};
pub(crate) use stat_breakdown::StatBreakdown;
pub(crate) use state::BattleState;
pub(crate) use stats::StatContext;
use step::StepContext;
pub(crate) use stopwatch::Stopwatch;
pub(crate) use tags::ActiveTags;
pub(crate) use threads::Threads;
pub(crate) use tick::{BattleStart, BattleTick, TickOverride, TickPhase, run_between_ticks, run_tick, run_ticks};
pub(crate) use view::{Activity, ArmyView};
