//! Flags and the tick. Everything that an outcome depends on is here.

mod combat;
mod command;
mod event;
mod flag;
mod footprint;
mod gates;
mod hash;
mod lineup;
mod morale;
mod movement;
mod orders;
mod perception;
mod powers;
mod random;
mod recovery;
mod reinforcements;
mod setup;
mod situation;
mod spawn;
mod stats;
mod tick;
mod victory;
mod view;

pub use combat::{AttackId, Manner};
pub use command::{Command, CommandQueue};
pub use event::{BattleEvent, Incident};
pub use flag::{ArmyId, FlagId};
pub use gates::GateId;
pub use movement::form_line;
pub use orders::{FormationId, Order, StanceId};
pub use setup::{Battle, UnknownScenario};
pub use tick::BattlePlugin;
pub use victory::Outcome;
pub use view::{BattleView, FlagView};

pub(crate) use {
    combat::{Cooldowns, Strike},
    event::What,
    flag::{Flag, Health, Presence, Roster, Side},
    footprint::{Drill, Footprint},
    gates::Gates,
    hash::state_hash,
    lineup::Standing,
    morale::Spirit,
    movement::{keep_shape, traveller},
    orders::Orders,
    perception::{Target, Targets},
    powers::worth_of_casting,
    random::Stream,
    situation::Situation,
    stats::Fighter,
    tick::{BattleTick, Opening, Phase, run_between_ticks, run_tick},
    victory::Means,
    view::{Activity, ArmyView},
};
