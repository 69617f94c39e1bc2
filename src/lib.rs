//! Flagfall, a real-time squad battle simulator.
//!
//! A Flag is a squad. Flags decide a battle, and their soldiers only show it. Three plugins put one in your Bevy app:
//!
//! | plugin | it adds | you use |
//! | --- | --- | --- |
//! | [`BattlePlugin`] | the Flags, ticking in `FixedUpdate` | [`CommandQueue`], [`BattleView`], [`BattleEvent`] |
//! | [`CrowdPlugin`] | an entity for each soldier, for you to draw | [`SubUnit`], [`Body`], [`Animator`] |
//! | [`AiPlugin`] | a computer opponent | |
//!
//! ```
//! use std::sync::Arc;
//!
//! use bevy::prelude::*;
//! use flagfall::{Battle, BattlePlugin, BattleView, Catalog, Command, CommandQueue, DataFiles, March, Order};
//!
//! # fn main() -> Result {
//! let catalog = Arc::new(Catalog::load(&DataFiles::shipped())?);
//! let mut app = App::new();
//! app.add_plugins(BattlePlugin);
//! Battle::new(catalog, "pitched_battle", 0)?.begin(app.world_mut());
//!
//! let first = &app.world().resource::<BattleView>().flags()[0];
//! let start = first.at();
//! let order = Order::Move(March::to(start + first.facing() * 30.0));
//! let command = Command::Order { flag: first.id(), order };
//! app.world_mut().resource_mut::<CommandQueue>().send(command);
//!
//! // With Bevy's `DefaultPlugins`, the clock does this.
//! for _ in 0..100 {
//!     app.world_mut().run_schedule(FixedUpdate);
//! }
//! assert!(app.world().resource::<BattleView>().flags()[0].at().distance(start) > 5.0);
//! # Ok(())
//! # }
//! ```
//!
//! Places are `(x, z)` in metres from the middle of the field, and [`Battle::height_at`] gives `y`. A [`Snapshot`] keeps a
//! moment and restores it, and [`Battle::reload`] brings in changed files. `examples/embedded.rs` draws a whole battle.

#![warn(missing_docs)]
// Some of what the lower modules offer is read only by the client.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]

mod ai;
mod battle;
mod campaign;
mod cli;
#[cfg(feature = "client")]
mod client;
mod crowd;
mod defs;
mod field;
mod files;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod lab;
mod lsp;
mod narration;
mod net;
mod record;
mod setup;

pub use ai::AiPlugin;
pub use battle::{
    ArmyId, AttackId, Battle, BattleEvent, BattlePlugin, BattleView, Command, CommandQueue, DivisionId, DivisionOrder,
    Edit, FlagId, FlagView, FormationId, GateId, Incident, Issuer, Manner, MoraleState, Order, Outcome, StanceId,
    UnitId, UnknownScenario, form_line,
};
#[doc(hidden)]
pub use cli::main;
pub use crowd::{Animator, AnimatorState, Body, CrowdPlugin, SubUnit};
pub use defs::{Catalog, DataChange, DataFiles, GateState, Habit, March};
pub use files::DataError;
pub use record::Snapshot;
