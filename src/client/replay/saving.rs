//! Writing the battle's recording: by itself now and then, and when the player asks.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{ReplaySession, complain, now, say};
use crate::{
    battle::{Battle, BattleView, Journal, JournalEntry},
    record::{RecordingLibrary, Replay, ReplayMode},
};

/// By the battle's clock or the wall's, whichever is the faster.
const SECONDS_BETWEEN_SAVES: f64 = 15.0;

/// An automatic save that fails will fail again.
fn complain_once(world: &mut World, fault: String) {
    if !std::mem::replace(&mut world.resource_mut::<ReplaySession>().has_complained, true) {
        complain(world, fault);
    }
}

/// Waits for an automatic save. The battle goes on whatever came of it.
fn finish_saving(world: &mut World) {
    if let Err(fault) = world.resource_mut::<ReplaySession>().writer.finish() {
        complain_once(world, fault);
    }
}

/// The tick and the number of Commands that there are to save, unless they have been saved.
pub(super) fn unsaved_extent(world: &World) -> Option<(u64, usize)> {
    let replay = world.get_resource::<Replay>().filter(|replay| replay.mode == ReplayMode::Recording)?;
    let journal = &world.resource::<Journal>().0;
    if replay.recording.is_blank() && !journal.iter().any(JournalEntry::is_players_work) {
        return None;
    }
    let (tick, commands) = replay.extent();
    Some((tick, commands + journal.len())).filter(|extent| *extent != world.resource::<ReplaySession>().saved.0)
}

pub(super) fn start_saving(world: &mut World) {
    let Some(extent) = unsaved_extent(world) else { return };
    finish_saving(world);
    let (contents, now) = (Replay::so_far(world), now(world));
    let session = world.resource_mut::<ReplaySession>().into_inner();
    session.saved = (extent, now);
    match session.library.clone() {
        Ok(library) => session.writer.start(
            library.clone(),
            session.path.get_or_insert_with(|| library.fresh_path()).clone(),
            contents,
        ),
        Err(cause) => complain_once(world, format!("Battles cannot be recorded: {cause}.")),
    }
}

pub(super) fn save_now_and_then(world: &mut World) {
    let (session, view) = (world.resource::<ReplaySession>(), world.resource::<BattleView>());
    let fought = view.seconds - world.resource::<Battle>().seconds_at(session.saved.0.0);
    let is_due = fought.max(now(world) - session.saved.1) >= SECONDS_BETWEEN_SAVES || view.outcome.is_some();
    if !session.writer.is_busy() {
        finish_saving(world);
        is_due.then(|| start_saving(world));
    }
}

pub(super) fn save_and_wait(world: &mut World) {
    start_saving(world);
    finish_saving(world);
}

/// Before another battle takes its place.
pub(in crate::client) fn put_away(world: &mut World) {
    save_and_wait(world);
    Replay::eject(world);
    let (now, session) = (now(world), world.resource_mut::<ReplaySession>().into_inner());
    session.path = default();
    session.has_complained = default();
    session.is_watching = default();
    session.checking = None;
    session.sought = default();
    session.note = default();
    session.saved = (default(), now);
}

/// Returns whether `save` succeeded. The player is told if it did not.
fn save_to_library(world: &mut World, save: impl FnOnce(&mut World, RecordingLibrary) -> Result<(), String>) -> bool {
    finish_saving(world);
    let library =
        world.resource::<ReplaySession>().library.clone().map_err(|cause| format!("It cannot be saved: {cause}."));
    library.and_then(|library| save(world, library)).map_err(|fault| complain(world, fault)).is_ok()
}

fn write_to(world: &mut World, path: PathBuf, library: RecordingLibrary) -> Result<(), String> {
    let (contents, writer) = (Replay::so_far(world), &mut world.resource_mut::<ReplaySession>().into_inner().writer);
    writer.start(library, path, contents);
    writer.finish()
}

/// `file` is renamed; with none, the battle in hand is saved.
pub(in crate::client) fn keep_as(world: &mut World, name: &str, file: Option<PathBuf>) {
    let is_kept = save_to_library(world, |world, library| match (library.path_named(name), file) {
        (path, Some(file)) => {
            std::fs::rename(file, &path).map_err(|error| format!("It cannot be saved to {}: {error}", path.display()))
        }
        (path, None) => write_to(world, path, library),
    });
    if is_kept {
        say(world, "Saved.");
    }
}

pub(in crate::client) fn delete(world: &mut World, file: &Path) {
    if let Err(error) = std::fs::remove_file(file) {
        complain(world, format!("{} cannot be deleted: {error}", file.display()));
    }
}

pub(super) fn quick_save(world: &mut World) {
    if save_to_library(world, |world, library| write_to(world, library.quick_save(), library)) {
        say(world, "Quick save made.");
    }
}
