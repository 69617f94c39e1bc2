//! Saves the battle when the game is closed with no last frame.
//!
//! On macOS, Cmd+Q, the Dock's Quit and logging out all end the event loop, and Bevy then only drops the world. So
//! between frames the replay is held by a resource that saves it when it is dropped.

use bevy::prelude::*;

use super::{ReplaySession, saving::unsaved_extent};
use crate::{files::warn, record::Replay};

/// Runs last in a frame.
pub(super) fn hold_replay(world: &mut World) {
    if unsaved_extent(world).is_some() {
        let replay = Replay::take(world);
        world.resource_mut::<ReplaySession>().unsaved = replay;
    }
}

/// Runs first in a frame.
pub(super) fn return_replay(world: &mut World) {
    if let Some(replay) = world.resource_mut::<ReplaySession>().unsaved.take() {
        world.insert_resource(replay);
    }
}

impl Drop for ReplaySession {
    fn drop(&mut self) {
        let mut saved = self.writer.finish();
        if let (Some(replay), Ok(library)) = (self.unsaved.take(), &self.library) {
            let path = self.path.take().unwrap_or_else(|| library.fresh_path());
            self.writer.start(library.clone(), path, replay.into_recording());
            saved = self.writer.finish();
        }
        if let Err(fault) = saved {
            warn(&fault);
        }
    }
}
