//! The designer's tools.

mod armies;
mod check;
mod duels;
mod explanations;
#[cfg(all(feature = "client", target_os = "linux"))]
pub mod in_game;
mod manual;
mod matrix;
mod reload;
mod sandbox;
mod saved_files;
mod writing;
