//! Puts the app together, and goes from one battle to the next.

mod controls_file;
mod engine;
mod launch;
mod messages;
mod pace;
mod soak;
mod window;
mod window_place;

pub(super) use engine::{battle_app, engine_plugins};
pub(crate) use {
    soak::fight_in_turn,
    window::{PlayOptions, play},
};
