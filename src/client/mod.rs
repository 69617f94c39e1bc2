//! The window, the picture, the menus, the player's input and the inspector.

mod adapter;
mod camera;
mod deeds;
mod hud;
mod input;
mod inspector;
mod job;
mod launch;
mod map;
mod offscreen;
mod reel;
mod screens;
mod session;
mod settings;
mod sound;
mod theme;
mod tooltip;
mod view;
mod widgets;
mod window;
mod workbench;

pub(crate) use {
    adapter::Quality,
    camera::Framing,
    launch::{GameData, Launch},
    offscreen::{ShotRequest, Trial, take_shot, time_frames},
    view::{check_models, survey_models},
    window::{PlayOptions, play},
};

use crate::data::DataError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("there is no display to open a window on; `flagfall simulate` and `flagfall shot` need none")]
    NoDisplay,
    #[error(
        "no usable graphics driver was found; install one for Vulkan (on Debian and Ubuntu, `mesa-vulkan-drivers` works with no GPU), or use `flagfall simulate`"
    )]
    NoAdapter,
    #[error("drawing failed; the lines above say why")]
    Drawing,
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
