//! Stores the inspector's unsaved changes as they are made, and brings them back in the next run.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    HotReload,
    autosave::{StoredEdit, real_path},
};
use crate::defs::Kind;
use crate::{
    client::state::{ErrorNotice, GameData, Launch},
    defs::{Catalog, Draft},
    files::warn,
};

/// A drag changes a value in every frame.
const SECONDS_BETWEEN_WRITES: f64 = 1.0;

/// Text for a unit's file that is not in use: it has a fault, or the file has changed beneath it.
#[derive(Clone)]
pub(in crate::client) struct Pending {
    pub draft: Draft,
    pub cause: String,
}

/// Before the first battle begins, so that it is fought with them from its first tick.
pub(super) fn restore(world: &mut World) {
    let hot_reload = world.resource_mut::<HotReload>().into_inner();
    let disk = &hot_reload.disk;
    let home = &hot_reload.home;
    let open = |unsaved: &StoredEdit| {
        Draft::open(disk, (Kind::Unit, &unsaved.unit), home).ok().filter(|draft| real_path(&draft.path) == unsaved.file)
    };
    let stored = hot_reload.autosave.restore(|unsaved| open(unsaved).is_some());
    let stored: Vec<_> = stored.into_iter().filter_map(|unsaved| Some((open(&unsaved)?, unsaved))).collect();
    if stored.is_empty() {
        return;
    }
    for (draft, unsaved) in stored {
        let with_text = |text: String| {
            let mut draft = draft.clone();
            draft.text = text;
            draft
        };
        let is_current = draft.original_hash() == unsaved.original;
        if is_current && let Some(text) = unsaved.text.clone() {
            hot_reload.drafts.push(with_text(text));
        }
        let (text, cause) = match is_current {
            true => (unsaved.pending, "This text is from an earlier run, and is not in use."),
            false => (unsaved.pending.or(unsaved.text), "The file has changed since your unsaved changes to it."),
        };
        hot_reload.pending.extend(text.map(|text| Pending { draft: with_text(text), cause: cause.into() }));
    }
    let catalog = Catalog::load(&hot_reload.files()).ok().map(Arc::new);
    if catalog.is_none() {
        for draft in std::mem::take(&mut hot_reload.drafts) {
            if hot_reload.pending_of(&draft.id).is_none() {
                let cause = "Your unsaved changes no longer fit the rest of the data.".into();
                hot_reload.pending.push(Pending { draft, cause });
            }
        }
    }
    let news =
        format!("The inspector's Unit tab still has your unsaved changes to {}.", hot_reload.unsaved().join(", "));
    warn(&news);
    hot_reload.news = Some(news);
    let Some(catalog) = catalog else { return };
    if let Launch::Battle(battle) = &mut *world.resource_mut::<Launch>() {
        *battle = battle.afresh(&catalog.files);
    }
    world.resource_mut::<GameData>().catalog = catalog;
}

pub(super) fn autosave_periodically(
    time: Res<Time<Real>>,
    mut hot_reload: ResMut<HotReload>,
    mut notice: ResMut<ErrorNotice>,
    mut last_write: Local<f64>,
) {
    let now = time.elapsed_secs_f64();
    if !hot_reload.needs_autosave || now - *last_write < SECONDS_BETWEEN_WRITES {
        return;
    }
    *last_write = now;
    if let Err(fault) = hot_reload.bypass_change_detection().store() {
        notice.0 = Some(fault);
    }
}

/// However the game is closed, its world is dropped.
impl Drop for HotReload {
    fn drop(&mut self) {
        if let Err(fault) = self.store() {
            warn(&fault);
        }
    }
}

impl HotReload {
    /// The ids of the units that have unsaved changes.
    pub fn unsaved(&self) -> Vec<String> {
        let drafts = self.drafts.iter().chain(self.pending.iter().map(|pending| &pending.draft));
        let mut ids: Vec<_> = drafts.map(|draft| draft.id.clone()).collect();
        ids.sort();
        ids.dedup();
        ids
    }

    pub fn pending_of(&self, id: &str) -> Option<&Pending> {
        self.pending.iter().find(|pending| pending.draft.id == id)
    }

    pub fn set_pending(&mut self, id: &str, pending: Option<Pending>) {
        self.pending.retain(|pending| pending.draft.id != id);
        self.pending.extend(pending);
        self.needs_autosave = true;
    }

    fn store(&mut self) -> Result<(), String> {
        self.needs_autosave = false;
        let changes = self.unsaved().into_iter().filter_map(|id| {
            let in_use = self.drafts.iter().find(|draft| draft.id == id);
            let pending = self.pending_of(&id).map(|pending| &pending.draft);
            let first = in_use.or(pending)?;
            let mut unsaved = StoredEdit::new(&id, &first.path, first.original_hash());
            unsaved.text = in_use.map(|draft| draft.text.clone());
            unsaved.pending = pending.map(|draft| draft.text.clone());
            Some(unsaved)
        });
        let changes = changes.collect();
        (self.autosave.store(changes))
            .map_err(|error| format!("The inspector's unsaved changes cannot be kept for the next run: {error}"))
    }
}
