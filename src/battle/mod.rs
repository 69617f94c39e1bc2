//! Flags and the tick. Everything that an outcome depends on is here.

mod attacks;
mod command;
mod damage;
mod event;
mod flag;
mod footprint;
mod hash;
mod lineup;
mod movement;
mod perception;
mod random;
mod recruits;
mod routes;
mod setup;
mod stats;
mod strike;
mod tick;
mod victory;
mod view;

pub use command::{Command, CommandQueue, Order};
pub use event::BattleEvent;
pub use flag::{ArmyId, FlagId};
pub use setup::{Battle, UnknownScenario};
pub use tick::BattlePlugin;
pub use victory::Outcome;
pub use view::{BattleView, FlagView};

pub(crate) use {
    flag::{Cooldowns, Flag, Health, Orders, Roster, Targets},
    footprint::Footprint,
    hash::state_hash,
    stats::Fighter,
    strike::Strike,
    tick::{BattleTick, Phase, run_tick},
    view::Activity,
};
