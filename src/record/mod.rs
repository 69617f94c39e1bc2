//! Snapshots, recordings and rewinding.
//!
//! A recording holds no snapshot. It is fought again from its Commands, which are safe whoever wrote them, and which
//! mean the same in every release. Where that no longer gives the same battle, its track is shown instead.

mod compression;
mod digest;
mod file;
mod joining;
mod library;
mod opening;
mod packing;
mod playback;
mod recorded_event;
mod recording;
mod replay;
mod snapshot;
mod track;
mod track_playback;
mod workspace;

pub use snapshot::Snapshot;
pub(crate) use {
    digest::Difference,
    file::{Summary, is_recording},
    joining::RecordedPast,
    library::{ListedRecording, RecordingLibrary},
    playback::{RecordPlugin, branch, seek},
    recorded_event::RecordedEvent,
    recording::Recording,
    replay::{Replay, ReplayMode},
    track::Track,
    workspace::{GameId, SavedCamera, Workspace},
};
