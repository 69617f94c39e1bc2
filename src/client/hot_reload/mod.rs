//! Hot reload: the data on disk, with the inspector's unsaved changes over it, goes into the menus and the battle.

mod autosave;
mod balance_diff;
mod toast;
mod unsaved;
mod watcher;

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, time::TimeSystems};

use crate::{
    battle::{
        Battle, BattleEvent, BattleView, Command, CommandQueue, EventKind, Incident, run_between_ticks, run_tick,
    },
    client::{
        hud::rebuild_hud,
        render::BattleScene,
        state::{CatalogReplaced, GameData, LaunchBattle, OnBattleStart, Screen},
    },
    defs::{Catalog, DataChange, DataFiles, Draft, Folders, Kind},
    files::Diagnostics,
    net::Session,
    record::{Replay, ReplayMode},
};
use autosave::Autosave;
pub(super) use autosave::real_path;
pub(super) use balance_diff::BalanceDiff;
pub(super) use unsaved::Pending;
use watcher::DataWatcher;

#[derive(Resource)]
pub(super) struct HotReload {
    /// As last read, faults and all.
    pub disk: DataFiles,
    /// Only those that differ from their files.
    drafts: Vec<Draft>,
    pending: Vec<Pending>,
    autosave: Autosave,
    /// The drafts or the pending texts have changed since the autosave.
    needs_autosave: bool,
    /// Where a shipped unit is saved.
    home: PathBuf,
    /// The latest data on disk that had no faults.
    saved: Arc<Catalog>,
    /// What has changed since this battle began. One that came from a file keeps the rest of its own data.
    touched: DataChange,
    diagnostics: Diagnostics,
    news: Option<String>,
    is_due: bool,
}

pub(super) fn plugin(app: &mut App) {
    let GameData { folders, catalog: saved } = app.world().resource::<GameData>().clone();
    let disk = saved.files.clone();
    app.insert_resource(HotReload {
        disk,
        drafts: Vec::new(),
        pending: Vec::new(),
        autosave: default(),
        needs_autosave: false,
        home: folders.save_folder().into(),
        saved,
        touched: default(),
        diagnostics: default(),
        news: None,
        is_due: false,
    });
    unsaved::restore(app.world_mut());
    app.add_systems(Last, unsaved::autosave_periodically);
    app.insert_resource(DataWatcher::new(folders)).init_resource::<BalanceDiff>().add_plugins(toast::plugin);
    app.add_systems(OnBattleStart, |mut hot_reload: ResMut<HotReload>| {
        hot_reload.bypass_change_detection().touched = default()
    });
    // A game with others keeps the data that it began with.
    app.add_systems(First, reload_data.run_if(not(resource_exists::<Session>)).after(LaunchBattle).before(TimeSystems));
    app.add_systems(PreUpdate, show_new_data.after(run_between_ticks).run_if(has_reloaded));
    // In a replay, a reload comes in the middle of a frame's ticks.
    app.add_systems(FixedUpdate, BattleScene::keep_up.after(run_tick).run_if(has_reloaded));
}

impl HotReload {
    pub fn files(&self) -> DataFiles {
        self.drafts.iter().fold(self.disk.clone(), |files, draft| draft.laid_over(&files))
    }

    /// The unit's file as the inspector has it.
    pub fn draft_of(&self, id: &str) -> Result<Draft, String> {
        let changed = self.drafts.iter().find(|draft| draft.id == id).cloned();
        changed.map_or_else(|| Draft::open(&self.disk, (Kind::Unit, id), &self.home), Ok)
    }

    /// In place of any other of its unit. It takes effect in the next frame.
    pub fn keep(&mut self, draft: Draft) {
        self.discard(&draft.id);
        self.drafts.extend(draft.is_changed().then_some(draft));
    }

    pub fn discard(&mut self, id: &str) {
        self.drafts.retain(|draft| draft.id != id);
        self.is_due = true;
        self.needs_autosave = true;
    }

    /// Returns whether any file has been saved.
    fn announce_save(&mut self, is_behind: bool) -> bool {
        const MAX_NAMED: usize = 5;
        let saved = DataChange::between(&self.saved.files, &self.disk);
        let ids: Vec<_> = saved.ids().take(MAX_NAMED).collect();
        let more = if saved.ids().count() > MAX_NAMED { " and more" } else { "" };
        let caveat = match self.drafts.iter().find(|draft| saved.ids().any(|id| id == draft.id)) {
            Some(draft) => format!(" The inspector's unsaved changes to {} hide its file.", draft.id),
            None if is_behind => " This battle cannot take all of it now.".into(),
            None => String::new(),
        };
        self.news =
            (!saved.is_empty()).then(|| format!("Reloaded {}{more}.{caveat}", ids.join(", "))).or(self.news.take());
        !saved.is_empty()
    }

    /// The watcher reads a file again that the inspector has saved, and that is no reason to drop the news of it.
    fn announce_no_save(&mut self, had_faults: bool, is_edited: bool) {
        if had_faults {
            self.news = Some("The data is sound again.".into());
        } else if is_edited {
            self.news = None;
        } else if self.diagnostics.warnings() > 0 {
            self.news.get_or_insert("The data has warnings.".into());
        }
    }

    pub fn save(&mut self, mut draft: Draft) -> Result<(), String> {
        draft.save()?;
        // Or the old values would be back until the watcher had noticed.
        self.disk = draft.laid_over(&self.disk);
        self.discard(&draft.id);
        Ok(())
    }
}

/// Puts other mods in use. `catalog` is of the folders, with no faults.
pub(super) fn switch_folders(world: &mut World, folders: Folders, catalog: Catalog) {
    let mut hot_reload = world.resource_mut::<HotReload>();
    hot_reload.disk = catalog.files.clone();
    hot_reload.saved = Arc::new(catalog);
    hot_reload.is_due = true;
    world.insert_resource(DataWatcher::new(folders.clone()));
    world.resource_mut::<GameData>().folders = folders;
}

/// After a save, so that the menus have it before the watcher has noticed.
pub(super) fn read_again(world: &mut World) {
    let disk = world.resource::<GameData>().folders.read();
    let mut hot_reload = world.resource_mut::<HotReload>();
    hot_reload.disk = disk;
    hot_reload.is_due = true;
}

fn is_replaying(world: &World) -> bool {
    world.get_resource::<Replay>().is_some_and(|replay| replay.mode != ReplayMode::Recording)
}

fn reload_data(world: &mut World, mut was_replaying: Local<bool>) {
    let read = world.resource_mut::<DataWatcher>().poll();
    let is_replaying = is_replaying(world);
    // Going back undid the reloads since, but the designer's files have not gone back.
    let is_live_again = std::mem::replace(&mut *was_replaying, is_replaying) && !is_replaying;
    let hot_reload = world.resource::<HotReload>();
    if read.is_none() && !hot_reload.is_due && (!is_live_again || hot_reload.touched.is_empty()) {
        return;
    }
    world.resource_scope(|world, mut hot_reload: Mut<HotReload>| {
        // What is being replayed keeps its own data, unless the inspector changes that.
        let reaches_battle = std::mem::take(&mut hot_reload.is_due) || !is_replaying;
        read.into_iter().for_each(|read| hot_reload.disk = read);
        let had_faults = hot_reload.diagnostics.errors() > 0;
        let (catalog, diagnostics) = Catalog::examine(&hot_reload.files(), None);
        let change = DataChange::between(&world.resource::<GameData>().catalog.files, &catalog.files);
        let touched = hot_reload.touched.then(&change);
        let sent = match diagnostics.errors() {
            0 if reaches_battle => send(world, &touched),
            0 => Ok(true),
            _ => Err(diagnostics.clone()),
        };
        hot_reload.diagnostics = sent.clone().err().unwrap_or(diagnostics);
        let Ok(is_behind) = sent else { return };
        let catalog = Arc::new(catalog);
        hot_reload.touched = touched;
        if !change.is_empty() {
            let old = std::mem::replace(&mut world.resource_mut::<GameData>().catalog, catalog.clone());
            world.trigger(CatalogReplaced { old });
        }
        if !hot_reload.announce_save(is_behind) {
            return hot_reload.announce_no_save(had_faults, !change.is_empty());
        }
        let saved =
            if hot_reload.drafts.is_empty() { Ok(catalog) } else { Catalog::load(&hot_reload.disk).map(Arc::new) };
        if let Ok(new) = saved {
            world.insert_resource(BalanceDiff::between(std::mem::replace(&mut hot_reload.saved, new.clone()), new));
        }
    });
}

/// Returns whether the battle will be unable to follow some of it.
fn send(world: &mut World, touched: &DataChange) -> Result<bool, Diagnostics> {
    let battle = world.resource::<Battle>();
    let scene = world.resource::<BattleScene>();
    let change = DataChange::between(&battle.catalog.files, &battle.catalog.files.with(touched));
    // The editor makes its own battle again.
    if change.is_empty() || world.resource::<BattleView>().outcome.is_some() || Screen::current(world) == Screen::Editor
    {
        return Ok(false);
    }
    // Sound data may not suit a battle that has files of its own, and must still reach the menus.
    let Ok(revised) = battle.revised(&change) else { return Ok(true) };
    if let Some(next) = scene.successor(&revised) {
        next.faults_beyond(scene).map_or(Ok(()), Err)?;
        next.set(world);
    }
    world.resource_mut::<CommandQueue>().send(Command::Reload(change));
    Ok(revised.is_behind_its_data())
}

fn has_reloaded(mut events: MessageReader<BattleEvent>) -> bool {
    events
        .read()
        .filter(|event| matches!(event, BattleEvent::Incident(Incident { kind: EventKind::Reloaded, .. })))
        .count()
        > 0
}

fn show_new_data(world: &mut World) {
    BattleScene::keep_up(world);
    rebuild_hud(world);
}
