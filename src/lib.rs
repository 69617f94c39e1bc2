//! Flagfall, a real-time squad battle simulator.
//!
//! Load a [`Catalog`], make a [`Battle`] from one of its scenarios, and begin it in a Bevy app
//! that has the [`BattlePlugin`]. Send it [`Command`]s through the [`CommandQueue`], and read the
//! [`BattleView`] and [`BattleEvent`]s. The [`CrowdPlugin`] adds an entity for each soldier, and
//! the [`AiPlugin`] a computer opponent.

// Some of what the lower modules offer is read only by the client.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]

mod ai;
mod battle;
mod campaign;
mod cli;
#[cfg(feature = "client")]
mod client;
mod crowd;
mod data;
mod field;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod lab;
mod record;

pub use ai::AiPlugin;
pub use battle::{
    ArmyId, AttackId, Battle, BattleEvent, BattlePlugin, BattleView, Command, CommandQueue, Edit, FlagId, FlagView,
    FormationId, GateId, Incident, Manner, Order, Outcome, StanceId, UnknownScenario, form_line,
};
#[doc(hidden)]
pub use cli::main;
pub use crowd::{Animator, AnimatorState, Body, CrowdPlugin, SubUnit};
pub use data::{Catalog, DataChange, DataError, DataFiles, GateState, Habit, March};
pub use record::Snapshot;
