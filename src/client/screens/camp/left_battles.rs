//! The recordings of battles that the warband has left unfinished.

use bevy::prelude::*;

use super::state::{self, Camp};
use crate::{
    campaign::{Offer, Warband},
    client::{replay::ReplaySession, state::GameData},
    files::warn,
    lab::Simulation,
    record::{ListedRecording, Recording, RecordingLibrary},
};

/// The latest first.
pub(super) fn recordings_of(warband: &Warband, session: &ReplaySession) -> Vec<ListedRecording> {
    if warband.engagements.is_empty() {
        return Vec::new();
    }
    let mut all = session.library.as_ref().map(RecordingLibrary::list).unwrap_or_default();
    all.retain(|listed| listed.summary.as_ref().is_ok_and(|summary| warband.engagement(&summary.scenario).is_some()));
    all
}

/// The latest recording of a battle on this road that can be resumed.
pub(super) fn unfinished<'a>(
    recordings: &'a [ListedRecording],
    warband: &Warband,
    offer: &Offer,
) -> Option<&'a ListedRecording> {
    recordings.iter().find(|listed| {
        let summary = listed.summary.as_ref().ok().filter(|summary| summary.result.is_none());
        summary
            .and_then(|summary| warband.engagement(&summary.scenario))
            .is_some_and(|left| left.offer.seed == offer.seed)
    })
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
