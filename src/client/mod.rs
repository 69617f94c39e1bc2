//! The window, the picture, the menus, the player's input and the inspector.
//!
//! Each module imports only from those below it. `tests/layering.rs` has their order.

mod actions;
mod app;
mod audio;
mod describe;
mod editor;
mod error;
mod hot_reload;
mod hud;
mod input;
mod inspector;
mod job;
mod multiplayer;
mod offscreen;
mod order_buttons;
mod render;
mod replay;
mod screens;
mod settings;
mod sharing;
mod state;
mod widgets;

pub(crate) use app::{PlayOptions, fight_in_turn, play};
pub(crate) use editor::time_edits;
pub(crate) use error::ClientError;
pub(crate) use offscreen::{
    ClipLength, FrameBenchOptions, ShotPicture, ShotRequest, ShotSubject, take_shot, time_frames,
};
pub(crate) use render::{Framing, check_models, survey_models};
pub(crate) use screens::CampOptions;
pub(crate) use settings::Quality;
pub(crate) use state::{ArmyOverlay, GameData, Launch, with_player_mods};
