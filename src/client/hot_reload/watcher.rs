//! Notices that a data file has changed, and reads the data again.
//!
//! It uses notify's polling watcher, since the system's notifications miss network drives and the targets of links.

use std::{
    collections::HashSet,
    path::{self, Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use notify_debouncer_full::{
    Config, DebounceEventResult, DebouncedEvent, Debouncer, NoCache, new_debouncer_opt,
    notify::{self, PollWatcher, RecursiveMode},
};

use crate::{
    defs::{DataFiles, Folders},
    files::{MAX_TEXT_BYTES, is_zip, warn},
};

const POLL_INTERVAL: Duration = Duration::from_millis(120);
/// A file is read once it has stood still for more than one poll, so that a save is not caught half way.
const QUIET_TIME: Duration = Duration::from_millis(160);

type Pollers = [Debouncer<PollWatcher, NoCache>; 2];

#[derive(Resource)]
pub(super) struct DataWatcher {
    folders: Folders,
    has_changed: Arc<AtomicBool>,
    /// They stop when they are dropped.
    pollers: Option<Pollers>,
    reading: Option<Task<(notify::Result<Pollers>, DataFiles)>>,
}

impl DataWatcher {
    /// It starts by reading, since a file may have been saved while the game was starting.
    pub fn new(folders: Folders) -> Self {
        Self { folders, has_changed: Arc::new(true.into()), pollers: None, reading: None }
    }

    /// Returns the data if it has been read again since the last call.
    pub fn poll(&mut self) -> Option<DataFiles> {
        if self.reading.is_none() && self.has_changed.swap(false, Ordering::Relaxed) {
            let folders = self.folders.clone();
            let has_changed = self.has_changed.clone();
            // The change may have made or removed a folder, so the watches are set again. That comes before the
            // reading, so that no save falls between the two.
            self.reading = Some(IoTaskPool::get().spawn(async move { (watch(&folders, has_changed), folders.read()) }));
        }
        let (pollers, files) = check_ready(self.reading.as_mut()?)?;
        self.reading = None;
        match pollers {
            Ok(pollers) => self.pollers = Some(pollers),
            Err(error) => warn(&format!("the data folders cannot be watched: {error}")),
        }
        Some(files)
    }
}

fn absolute(paths: impl IntoIterator<Item = PathBuf>) -> HashSet<PathBuf> {
    paths.into_iter().filter_map(|path| path::absolute(path).ok()).collect()
}

fn has_a_large_file(folder: &Path) -> bool {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.metadata().ok()).any(|file| file.len() > MAX_TEXT_BYTES)
}

fn watch(folders: &Folders, has_changed: Arc<AtomicBool>) -> notify::Result<Pollers> {
    let roots = absolute(folders.roots());
    let is_relevant = relevance(folders.clone(), roots.clone());
    let on_events = move |events: DebounceEventResult| {
        // An error is a path that cannot be read, which reading the data reports.
        if events.is_ok_and(|events| is_relevant(&events)) {
            has_changed.store(true, Ordering::Relaxed);
        }
    };
    let poller = |compare_contents| {
        let polling =
            notify::Config::default().with_poll_interval(POLL_INTERVAL).with_compare_contents(compare_contents);
        let config = Config::default().with_timeout(QUIET_TIME).with_notify_config(polling);
        new_debouncer_opt::<_, PollWatcher, _>(config, on_events.clone(), NoCache)
    };
    // A copy or a checkout can keep a file's length and its time. Models and large heightmaps are too large to read at every poll.
    let mut by_contents = poller(true)?;
    let mut by_length_and_time = poller(false)?;
    for root in roots {
        if root.exists() {
            let poller = if root.ends_with("assets/models") || is_zip(&root) || has_a_large_file(&root) {
                &mut by_length_and_time
            } else {
                &mut by_contents
            };
            poller.watch(&root, RecursiveMode::Recursive)?;
        } else if let Some(parent) = root.ancestors().find(|parent| parent.exists()) {
            by_length_and_time.watch(parent, RecursiveMode::NonRecursive)?;
        }
    }
    Ok([by_contents, by_length_and_time])
}

/// Tells a change to a data file, or a folder for data that comes or goes, from an editor's swap file and the like.
fn relevance(folders: Folders, roots: HashSet<PathBuf>) -> impl Fn(&[DebouncedEvent]) -> bool + Clone {
    let files_before = absolute(folders.paths());
    move |events| {
        let files = absolute(folders.paths());
        let is_data = |path: &Path| files.contains(path) || files_before.contains(path);
        let leads_to_data = |path: &Path| roots.iter().any(|root| root.starts_with(path));
        events.iter().any(|event| {
            event.paths.iter().any(|path| is_data(path) || (!event.kind.is_modify() && leads_to_data(path)))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread, time::Instant};

    use bevy::tasks::TaskPool;
    use notify::{
        Event, EventKind,
        event::{CreateKind, ModifyKind},
    };
    use tempfile::TempDir;

    use super::*;
    use crate::defs::Catalog;

    fn write_ants(path: &Path, soldiers: u32) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"(extends: "spearmen", soldiers: {soldiers})"#)).unwrap();
    }

    /// `None` stands for data with no ants.
    #[track_caller]
    fn wait_for_ants(watcher: &mut DataWatcher, expected: Option<u32>) {
        IoTaskPool::get_or_init(TaskPool::new);
        for _ in 0..3000 {
            if let Some(Ok(catalog)) = watcher.poll().map(|files| Catalog::load(&files))
                && catalog.units.find("ants").ok().map(|ants| catalog.units[ants].soldiers) == expected
            {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("the data was never read with {expected:?} ants");
    }

    fn folders_of(data: &TempDir) -> Folders {
        Folders { named: vec![data.path().into()], ..Folders::default() }
    }

    #[test]
    fn every_way_to_save_is_noticed() {
        let data = TempDir::new().unwrap();
        let file = data.path().join("units/small/ants.ron");
        let mut watcher = DataWatcher::new(folders_of(&data));
        wait_for_ants(&mut watcher, None);

        // In a folder that is made later, and then in place.
        for soldiers in [11, 12] {
            write_ants(&file, soldiers);
            wait_for_ants(&mut watcher, Some(soldiers));
        }

        // Moved into place, with the same length and time.
        let copy = data.path().join("units/.ants.tmp");
        write_ants(&copy, 13);
        let time = file.metadata().unwrap().modified().unwrap();
        fs::File::options().write(true).open(&copy).unwrap().set_modified(time).unwrap();
        fs::rename(&copy, &file).unwrap();
        wait_for_ants(&mut watcher, Some(13));

        fs::remove_dir_all(data.path().join("units")).unwrap();
        wait_for_ants(&mut watcher, None);
        write_ants(&file, 14);
        wait_for_ants(&mut watcher, Some(14));
    }

    #[cfg(unix)]
    #[test]
    fn a_save_behind_a_link_is_noticed_even_beside_links_that_loop_or_dangle() {
        use std::os::unix::fs::symlink;
        let [data, elsewhere] = [(); 2].map(|()| TempDir::new().unwrap());
        let target = elsewhere.path().join("ants.txt");
        let units = elsewhere.path().join("linked");
        write_ants(&target, 11);
        fs::create_dir(&units).unwrap();
        symlink(&units, data.path().join("units")).unwrap();
        symlink(&target, units.join("ants.ron")).unwrap();
        symlink("nowhere", units.join(".#ants.ron")).unwrap();
        symlink(&units, units.join(".again")).unwrap();
        let mut watcher = DataWatcher::new(folders_of(&data));
        wait_for_ants(&mut watcher, Some(11));
        write_ants(&target, 12);
        wait_for_ants(&mut watcher, Some(12));
    }

    #[test]
    fn other_files_cause_no_reading() {
        let data = TempDir::new().unwrap();
        for file in ["units/ants.ron", "units/.ants.ron.swp", "units/notes.txt", "battle.png"] {
            write_ants(&data.path().join(file), 11);
        }
        let folders = folders_of(&data);
        let is_relevant = relevance(folders.clone(), absolute(folders.roots()));
        let counts = |kind, file: &str| {
            is_relevant(&[DebouncedEvent::new(Event::new(kind).add_path(data.path().join(file)), Instant::now())])
        };
        let [modified, created] = [EventKind::Modify(ModifyKind::Any), EventKind::Create(CreateKind::Any)];
        assert!(counts(modified, "units/ants.ron") && counts(created, "assets"));
        assert!(!counts(modified, "units") && !counts(modified, "units/.ants.ron.swp"));
        assert!(!counts(created, "units/notes.txt") && !counts(created, "battle.png"));
    }
}
