//! Notices that the data folders have changed.
//!
//! It looks rather than listens. That sees every editor's way of saving, links, network drives and folders that do
//! not exist yet, each of which some system's notifications miss.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use crate::data::{DataFiles, Folders};

/// Files are read once they have stood still this long, so a save is not caught half way.
const BETWEEN_LOOKS: Duration = Duration::from_millis(120);

#[derive(Resource, Default)]
pub(super) struct Watcher(Arc<Mutex<Option<DataFiles>>>);

impl Watcher {
    pub fn start(folders: Folders) -> Self {
        let watcher = Self::default();
        let inbox = Arc::downgrade(&watcher.0);
        thread::spawn(move || {
            // The first look always reads, since a file may have been saved while the game was starting.
            let (mut seen, mut read) = (None, None);
            while let Some(inbox) = inbox.upgrade() {
                let start = Instant::now();
                let stamp = Some(folders.stamp());
                let cost = start.elapsed();
                if std::mem::replace(&mut seen, stamp) == stamp && read != stamp {
                    let files = folders.read();
                    if let Some(mut inbox) = inbox.lock().ok().filter(|_| Some(folders.stamp()) == stamp) {
                        (*inbox, read) = (Some(files), stamp);
                    }
                }
                thread::sleep(BETWEEN_LOOKS.max(4 * cost));
            }
        });
        watcher
    }

    pub fn news(&self) -> Option<DataFiles> {
        self.0.lock().ok()?.take()
    }
}
