//! The recording of one who joins a battle that is under way. It begins at a snapshot, and is given its past later.

use bevy::prelude::*;

use super::{Recording, Replay, ReplayMode, Snapshot, recording::RecordingSetup, replay::headless_app};
use crate::battle::{Battle, SavedBattle};

/// A recording up to a snapshot, checked and with its first moment.
pub(crate) struct RecordedPast(Replay);

impl RecordedPast {
    /// `opening` is the battle that it must be of.
    pub fn decode(bytes: &[u8], opening: Battle) -> Result<Self, String> {
        let recording = Recording::decode(bytes)?;
        recording.check_track(&opening)?;
        if recording.has_reloads() || recording.setup.start.as_ref().is_some_and(|(_, saved)| !saved.fits(&opening)) {
            return Err("it is of another battle".into());
        }
        let mut app = headless_app();
        Replay::new(opening, recording, ReplayMode::Replaying).begin(app.world_mut());
        app.world_mut().remove_resource().map(Self).ok_or("it was taken away".into())
    }
}

impl Replay {
    /// Puts the snapshot in the world, and records from there.
    pub fn take_up(world: &mut World, opening: Battle, snapshot: Snapshot) {
        let start = Some((Vec::new(), SavedBattle::of(&snapshot.state)));
        let recording = Recording::blank(RecordingSetup { start, ..RecordingSetup::of(&opening) });
        snapshot.restore(world);
        Self { keyframes: vec![snapshot], ..Self::new(opening, recording, ReplayMode::Recording) }.insert(world);
        Self::sync(world);
    }

    /// Does nothing unless the past ends where this begins.
    pub fn prepend(&mut self, RecordedPast(past): RecordedPast) {
        let Self { recording: mut earlier, mut keyframes, .. } = past;
        let own = &mut self.recording;
        if earlier.last_tick() != own.first_tick() {
            return;
        }
        self.given += earlier.commands.len();
        own.setup.start = earlier.setup.start;
        own.commands.splice(..0, earlier.commands);
        own.digests.splice(..0, earlier.digests);
        // Both have a frame of the snapshot's tick.
        earlier.track.frames.pop();
        own.track.frames.splice(..0, earlier.track.frames);
        own.track.events.splice(..0, earlier.track.events);
        own.track.open_blows.clear();
        // The snapshot is no keyframe now: it may have had some of its tick's Commands, which a seek would give again.
        self.keyframes[0] = keyframes.remove(0);
    }
}
