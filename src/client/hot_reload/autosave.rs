//! Keeps the inspector's unsaved changes from one run to the next, in a file for each unit.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::xxh3_64;

use crate::files::{read_at_most, user_folders, warn, write_atomically};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

/// It is stored.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredEdit {
    version: u32,
    pub unit: String,
    /// Where Save would write it. Absolute, so that a change to one mod is never laid over another.
    pub file: PathBuf,
    /// A hash of the file that it began as.
    pub original: u64,
    /// The changed text, if it was in use.
    pub text: Option<String>,
    /// Text that was not.
    pub pending: Option<String>,
}

impl StoredEdit {
    pub fn new(unit: &str, file: &Path, original: u64) -> Self {
        Self { version: VERSION, unit: unit.into(), file: real_path(file), original, text: None, pending: None }
    }
}

/// The same however its folder was named, and whether or not it exists yet.
pub(in crate::client) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let real = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(real).unwrap_or_else(|| path.clone())
}

/// It removes only the files that it has written or taken, so windows on other data are left alone.
#[derive(Default)]
pub(super) struct Autosave {
    written: BTreeMap<PathBuf, StoredEdit>,
}

fn folder() -> io::Result<PathBuf> {
    Ok(user_folders().ok_or(io::Error::other("there is no home folder"))?.data_dir().join("unsaved"))
}

fn read(path: &Path) -> Result<StoredEdit, String> {
    let bytes = read_at_most(path, MAX_BYTES).map_err(|error| error.to_string())?;
    let unsaved: StoredEdit = ron::de::from_bytes(&bytes).map_err(|error| error.to_string())?;
    if unsaved.version > VERSION { Err("it is from a later Flagfall".into()) } else { Ok(unsaved) }
}

impl Autosave {
    /// Takes over the stored changes that `is_ours` picks. Other files stay as they are.
    pub fn restore(&mut self, is_ours: impl Fn(&StoredEdit) -> bool) -> Vec<StoredEdit> {
        let entries = folder().into_iter().flat_map(|folder| WalkDir::new(folder).min_depth(1).max_depth(1)).flatten();
        for path in entries.map(DirEntry::into_path).filter(|path| path.extension().is_some_and(|end| end == "ron")) {
            match read(&path) {
                Ok(unsaved) if is_ours(&unsaved) => drop(self.written.insert(path, unsaved)),
                Ok(_) => {}
                Err(cause) => warn(&format!("{} is left as it is: {cause}", path.display())),
            }
        }
        self.written.values().cloned().collect()
    }

    /// Makes the files hold these changes and no others.
    pub fn store(&mut self, changes: Vec<StoredEdit>) -> io::Result<()> {
        let mut wanted = BTreeMap::new();
        for unsaved in changes {
            let name = format!("{:016x}.ron", xxh3_64(unsaved.file.as_os_str().as_encoded_bytes()));
            wanted.insert(folder()?.join(name), unsaved);
        }
        for (path, unsaved) in &wanted {
            if self.written.get(path) != Some(unsaved) {
                let layout = ron::ser::PrettyConfig::new().escape_strings(true);
                let text = ron::ser::to_string_pretty(unsaved, layout).map_err(io::Error::other)? + "\n";
                write_atomically(path, text.as_bytes())?;
                self.written.insert(path.clone(), unsaved.clone());
            }
        }
        for (path, old) in self.written.extract_if(.., |path, _| !wanted.contains_key(path)) {
            // Another window may have put its own change there since.
            if read(&path).is_ok_and(|stored| stored == old) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
