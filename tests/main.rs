//! Every test goes through real RON files, and nearly all through the real binary.

mod bad_files;
mod campaign;
mod command_line;
mod commanding;
mod crowd;
mod damage;
mod data_files;
mod designing;
mod determinism;
#[cfg(feature = "client")]
mod gltf;
mod heightmaps;
mod inheritance;
#[cfg(feature = "client")]
mod landscape;
mod language_server;
mod layering;
mod mechanics;
#[cfg(feature = "client")]
mod models;
mod movement;
mod multiplayer;
mod narration;
#[cfg(feature = "client")]
mod pictures;
mod plugins;
mod recordings;
mod sieges;
mod soak;
mod soldiers;
#[cfg(feature = "client")]
mod sound;
#[cfg(feature = "client")]
mod spectacle;
mod stories;
mod support;
mod terrain;
mod timers;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
