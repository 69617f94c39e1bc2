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
mod messages;
mod offscreen;
mod reel;
mod screens;
mod session;
mod settings;
mod soak;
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
    screens::CampOptions,
    soak::{fight_in_turn, label_reader},
    view::{check_models, survey_models},
    window::{PlayOptions, play},
};

use crate::data::{DataError, warn};

#[derive(Debug, thiserror::Error)]
pub(crate) enum ClientError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("there is no display to open a window on; `flagfall simulate` and `flagfall shot` need none")]
    NoDisplay,
    #[error("the display that DISPLAY or WAYLAND_DISPLAY names does not answer; `flagfall simulate` needs none")]
    DeadDisplay,
    #[error(
        "a library that the window needs is missing; on Debian and Ubuntu, install libxkbcommon-x11-0, libxcursor1, \
         libxi6 and libx11-xcb1, or use `flagfall simulate`"
    )]
    NoLibrary,
    #[error(
        "no usable graphics driver was found; install one for Vulkan (on Debian and Ubuntu, `mesa-vulkan-drivers` works with no GPU), or use `flagfall simulate`"
    )]
    NoAdapter,
    #[error("drawing failed; the lines above say why")]
    Drawing,
    #[error("cannot make a temporary folder: {0}")]
    Scratch(std::io::Error),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}
