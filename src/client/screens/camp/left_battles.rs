//! The recordings of battles that the warband has left unfinished.

use bevy::prelude::*;

use super::state::{self, Camp};
use crate::{
    campaign::Warband,
    client::{replay::ReplaySession, state::GameData},
    files::warn,
    lab::Simulation,
    record::{ListedRecording, Recording, RecordingLibrary},
};

/// The latest first.
fn recordings_of(warband: &Warband, session: &ReplaySession) -> Vec<ListedRecording> {
    if warband.engagements.is_empty() || warband.party.is_some() {
        return Vec::new();
    }
    let mut all = session.library.as_ref().map(RecordingLibrary::list).unwrap_or_default();
    all.retain(|listed| listed.summary.as_ref().is_ok_and(|summary| warband.engagement(&summary.scenario).is_some()));
    all
}

/// The latest that can be resumed.
pub(super) fn unfinished(warband: &Warband, session: &ReplaySession) -> Option<ListedRecording> {
    let is_unfinished =
        |listed: &ListedRecording| listed.summary.as_ref().is_ok_and(|summary| summary.result.is_none());
    recordings_of(warband, session).into_iter().find(is_unfinished)
}

/// The same, for a menu that may be shown before the camp has been.
pub(in crate::client::screens) fn unfinished_of_the_warband(world: &mut World) -> Option<ListedRecording> {
    world.resource_mut::<Camp>().read();
    unfinished(world.resource::<Camp>().warband().ok()?, world.resource())
}

/// A battle can be fought to its end while another warband is open, or none is. It counts once its own is opened.
pub(super) fn settle_finished(world: &mut World) {
    let Ok(warband) = world.resource::<Camp>().warband() else { return };
    let is_finished = |listed: &ListedRecording| listed.summary.as_ref().is_ok_and(|summary| summary.result.is_some());
    let Some(first) = recordings_of(warband, world.resource()).into_iter().rfind(is_finished) else { return };
    let models = &world.resource::<GameData>().catalog.files;
    match Recording::read(&first.path).and_then(|recording| Ok((recording.last_battle(models)?, recording.end))) {
        Ok((battle, end)) => {
            let simulation = Simulation::begin(false, |world| {
                battle.clone().begin(world);
                end.restore(world);
            });
            state::settle_battle(world, &battle, simulation.view());
        }
        Err(cause) => warn(&format!("cannot open {}: {cause}", first.path.display())),
    }
}
