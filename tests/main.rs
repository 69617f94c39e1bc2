//! Every test goes through real RON files, and nearly all through the real binary.

mod campaign;
mod command_line;
mod commanding;
mod crowd;
mod damage;
mod data_files;
mod determinism;
mod faults;
#[cfg(feature = "client")]
mod gltf;
mod inheritance;
#[cfg(all(feature = "client", target_os = "linux"))]
mod keyboards;
mod layering;
#[cfg(feature = "client")]
mod models;
mod movement;
mod narration;
#[cfg(feature = "client")]
mod pictures;
mod plugins;
mod recordings;
#[cfg(all(feature = "client", target_os = "linux"))]
mod screens;
mod soak;
mod soldiers;
#[cfg(feature = "client")]
mod sound;
mod support;
mod terrain;
mod timers;
mod war;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
mod workbench;
