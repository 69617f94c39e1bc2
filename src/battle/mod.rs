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
mod random;
mod reasons;
mod reload;
mod sandbox;
mod saved_state;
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

use {
    batch::BatchContext,
    components::FlagComponent,
    mechanics::shapes::{FlagBundle, FlagMut, FlagQuery},
    reload::Reload,
    step::StepContext,
};
pub(crate) use {
    command::{Journal, JournalEntry, Moment},
    divisions::{DivisionState, Frontline},
    event::{EventKind, Notice, Tone},
    flag::{CombatStats, Flag, FlagEntities, Health, Presence, Side},
    footprint::{Footprint, FormationShape},
    ground::Ground,
    mechanics::{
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
        victory::VictoryKind,
    },
    random::Rng,
    reasons::{name_of, reasons},
    saved_state::{SavedBattle, SavedFlag, at_most_max_flags},
    stat_breakdown::StatBreakdown,
    state::BattleState,
    stats::StatContext,
    stopwatch::Stopwatch,
    tags::ActiveTags,
    threads::Threads,
    tick::{BattleStart, BattleTick, TickOverride, TickPhase, run_between_ticks, run_tick, run_ticks},
    view::{Activity, ArmyView},
};
