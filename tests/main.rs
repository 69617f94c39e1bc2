//! Every test goes through real RON files, and nearly all through the real binary.

mod command_line;
mod crowd;
mod damage;
mod determinism;
mod faults;
mod inheritance;
mod layering;
mod movement;
#[cfg(feature = "client")]
mod pictures;
mod plugins;
mod support;
mod terrain;
mod timers;
mod war;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
