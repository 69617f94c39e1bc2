//! Keeps a document's unsaved changes from one run to the next, in a file for each scenario.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::document::{Document, EditedFile, Version};
use crate::{
    client::hot_reload::real_path,
    defs::{DataFiles, Draft, Kind},
    files::{list_folder, read_at_most, user_folders, warn, write_atomically},
};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 128 << 20;

/// It is stored.
#[derive(Serialize, Deserialize)]
pub(super) struct UnsavedBattle {
    version: u32,
    /// Where Save would write the scenario. Absolute, so that a change to one mod is never laid over another.
    file: PathBuf,
    /// Of the scenario and of the battlefield: their ids, their texts on disk, and their changed texts.
    ids: [String; 2],
    saved: [String; 2],
    texts: [String; 2],
    /// The id of its heightmap and the PNG in Base64, if that has changed.
    ground: Option<(String, String)>,
}

fn folder() -> io::Result<PathBuf> {
    Ok(user_folders().ok_or(io::Error::other("there is no home folder"))?.data_dir().join("unsaved_battles"))
}

fn read(path: &Path) -> Result<UnsavedBattle, String> {
    let bytes = read_at_most(path, MAX_BYTES).map_err(|error| error.to_string())?;
    let unsaved: UnsavedBattle = serde_json::from_slice(&bytes).map_err(|error| error.to_string())?;
    if unsaved.version > VERSION { Err("it is from a later Flagfall".into()) } else { Ok(unsaved) }
}

impl UnsavedBattle {
    /// Those that belong to this data, the latest first.
    pub fn all(base: &DataFiles, home: &Path) -> Vec<Self> {
        let mut paths = folder().map(|folder| list_folder(&folder)).unwrap_or_default();
        paths.sort_by_cached_key(|path| {
            path.metadata().and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
        });
        let is_ours = |unsaved: &Self| {
            let key = (Kind::Scenario, unsaved.id());
            real_path(&Draft::open(base, key, home).unwrap_or_else(|_| Draft::fresh(key, home)).path) == unsaved.file
        };
        let read = |path: &PathBuf| {
            read(path).map_err(|cause| warn(&format!("{} is left as it is: {cause}", path.display()))).ok()
        };
        paths.iter().rev().filter_map(read).filter(is_ours).collect()
    }

    pub fn id(&self) -> &str {
        &self.ids[0]
    }

    /// With whether all its changes could be laid over the files as they now are.
    pub fn restore(self, base: DataFiles, home: &Path) -> (Document, bool) {
        let opened = Document::open(base.clone(), home, self.id());
        let mut document = opened.unwrap_or_else(|_| Document::blank(base, home, self.id(), Vec2::new(320.0, 240.0)));
        let ground = self.ground.and_then(|(id, text)| Some((id, BASE64_STANDARD.decode(text).ok()?.into())));
        let is_whole = document.lay_changes(&self.saved, Version { ids: self.ids, texts: self.texts, ground });
        (document, is_whole)
    }
}

/// The file that it last wrote.
#[derive(Default)]
pub(super) struct BattleAutosave(Option<PathBuf>);

impl BattleAutosave {
    pub fn keep(&mut self, document: &Document) -> io::Result<()> {
        // A blank one that has not been touched is no work to lose.
        let has_work = document.is_changed() && !(document.is_new() && document.earlier.is_empty());
        let file = real_path(&document.saved_draft(EditedFile::Scenario).path);
        let name = format!("{:016x}.json", xxh3_64(file.as_os_str().as_encoded_bytes()));
        let path = if has_work { Some(folder()?.join(&name)) } else { None };
        if let Some(path) = &path {
            let ground = document.now.ground.as_ref().filter(|_| document.changed_ground().is_some());
            let unsaved = UnsavedBattle {
                version: VERSION,
                file,
                ids: document.now.ids.clone(),
                saved: EditedFile::BOTH.map(|file| document.saved_draft(file).text),
                texts: document.now.texts.clone(),
                ground: ground.map(|(id, bytes)| (id.clone(), BASE64_STANDARD.encode(bytes))),
            };
            write_atomically(path, &serde_json::to_vec(&unsaved)?)?;
        }
        match std::mem::replace(&mut self.0, path) {
            Some(old) if Some(&old) != self.0.as_ref() && old.exists() => fs::remove_file(old),
            _ => Ok(()),
        }
    }
}
