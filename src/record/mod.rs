//! Snapshots, recordings and rewinding.
//!
//! A recording holds no snapshot. It is fought again from its Commands, which are safe whoever wrote them, and which
//! mean the same in every release. Where that no longer gives the same battle, its track is shown instead.

mod compression;
mod digest;
mod file;
mod happening;
mod library;
mod packing;
mod puppetry;
mod recording;
mod snapshot;
mod tape;
mod track;
mod transport;

pub use snapshot::Snapshot;
pub(crate) use {
    digest::Difference,
    file::{Summary, is_recording},
    happening::Happening,
    library::{Library, Shelved},
    recording::Recording,
    tape::{Mode, Tape},
    track::Track,
    transport::{RecordPlugin, branch, seek},
};
