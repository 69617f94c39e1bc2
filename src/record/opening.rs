//! Opens a recording: its first moment at once, and the rest by fighting it again.

use std::path::Path;

use bevy::prelude::*;
use indicatif::ProgressBar;

use super::{
    Difference, Recording, Replay, ReplayMode, Snapshot,
    playback::{catch_up, run_until, seek},
    recording::revise,
    replay::{at_start, headless_app},
};
use crate::{
    battle::{Battle, BattleView},
    defs::DataFiles,
};

impl Replay {
    /// With no `progress`, it is left unchecked.
    pub fn open_file(path: &Path, models: &DataFiles, progress: Option<&ProgressBar>) -> Result<Self, String> {
        let replay = Recording::read(path).and_then(|recording| match progress {
            Some(progress) => Self::open(recording, models, progress),
            None => Self::open_unchecked(recording, models),
        });
        replay.map_err(|cause| format!("cannot open {}: {cause}", path.display()))
    }

    pub fn open(recording: Recording, models: &DataFiles, progress: &ProgressBar) -> Result<Self, String> {
        Self::check(opening_of(&recording, models)?, recording, progress)
    }

    /// It can be played from its start while [`Self::check`] runs elsewhere.
    fn open_unchecked(recording: Recording, models: &DataFiles) -> Result<Self, String> {
        let opening = opening_of(&recording, models)?;
        recording.check_track(&recording.reloads().fold(opening.clone(), revise))?;
        let mut app = headless_app();
        Self { is_unchecked: true, ..Self::new(opening, recording, ReplayMode::Replaying) }.begin(app.world_mut());
        Ok(app.world_mut().remove_resource().ok_or("it was taken away")?)
    }

    /// Fights it again in a world of its own, to see whether it still comes out the same, and so that any moment of it
    /// is then near at hand.
    pub fn check(opening: Battle, recording: Recording, progress: &ProgressBar) -> Result<Self, String> {
        let mut app = headless_app();
        let world = app.world_mut();
        let first = recording.first_tick();
        let last = recording.last_tick();
        Self::new(opening.clone(), recording, ReplayMode::Replaying).begin(world);
        catch_up(world);
        progress.set_length(last - first);
        for tick in first + 1..=last {
            run_until(world, tick);
            progress.inc(1);
            let is_known =
                |difference: &Difference| !difference.flags.is_empty() || world.resource::<BattleView>().tick < tick;
            if world.resource::<Self>().difference.as_ref().is_some_and(is_known) || progress.is_finished() {
                break;
            }
        }

        let mut replay = world.remove_resource::<Self>().ok_or("it was taken away")?;
        let latest = match replay.difference {
            Some(_) => replay.recording.reloads().fold(opening, revise),
            None => world.resource::<Battle>().clone(),
        };
        replay.recording.check_track(&latest)?;
        replay.mode = if replay.difference.is_some() { ReplayMode::Tracking } else { ReplayMode::Replaying };
        if replay.mode == ReplayMode::Tracking {
            latest.begin(world);
            replay.keyframes = vec![Snapshot::of(world)];
            replay.log = default();
        }
        Ok(replay)
    }

    /// Takes the place of the world's replay, of which it is the checked copy. Returns whether the battle had to jump.
    pub fn replace_unchecked(self, world: &mut World) -> bool {
        let mut unchecked = world.resource_mut::<Self>();
        if self.difference.is_none() {
            unchecked.is_unchecked = false;
            unchecked.keyframes = self.keyframes;
            unchecked.thinnings = self.thinnings;
            unchecked.log = self.log;
            return false;
        }
        let tick = world.resource::<BattleView>().tick;
        self.insert(world);
        seek(world, tick);
        true
    }

    /// The latest moment that can be gone to with no ticks to run.
    pub fn last_keyframe_tick(&self) -> u64 {
        self.keyframes.last().map_or(0, |keyframe| keyframe.state.tick())
    }
}

fn opening_of(recording: &Recording, models: &DataFiles) -> Result<Battle, String> {
    let opening = recording.setup.battle(models).map_err(|cause| format!("it is damaged: {cause}"))?;
    let is_onlooker = opening.players.is_some() && recording.workspace.seat.is_none();
    let opening = opening.seated(recording.workspace.seat.clone()).watched(is_onlooker);
    match &recording.setup.start {
        Some((_, saved)) if !saved.fits(&at_start(&opening, &recording.setup)) => {
            Err("it is damaged: its start does not fit its scenario".into())
        }
        _ => Ok(opening),
    }
}

impl Recording {
    pub(super) fn check_track(&self, latest: &Battle) -> Result<(), String> {
        let fits = self.end.fits(latest) && self.track.frames.iter().all(|frame| frame.saved.fits(latest));
        if fits { Ok(()) } else { Err("it is damaged: its track does not fit its scenario".into()) }
    }
}
