//! Finds the files in one data folder.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::files::FileKind;

pub(crate) enum WalkEntry<K> {
    File(K, String, PathBuf),
    Unreadable(PathBuf, io::Error),
    /// It is in the folder of this kind, but is not named as data.
    Other(K, PathBuf),
}

pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(['.', '#', '~']))
}

pub(crate) fn walk_folder<K: FileKind>(folder: &Path) -> Vec<WalkEntry<K>> {
    if let Err(error) = fs::read_dir(folder.join(".")) {
        return vec![WalkEntry::Unreadable(folder.into(), error)];
    }
    K::ALL.iter().flat_map(|kind| walk_kind(*kind, &folder.join(kind.folder()))).collect()
}

fn walk_kind<K: FileKind>(kind: K, root: &Path) -> Vec<WalkEntry<K>> {
    if !root.exists() {
        return Vec::new();
    }
    if let Err(error) = fs::read_dir(root) {
        return vec![WalkEntry::Unreadable(root.into(), error)];
    }
    // A folder that two links lead to counts once.
    let mut visited = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let mut is_seen = || entry.path().canonicalize().is_ok_and(|real| !visited.insert(real));
        !(is_hidden(entry.path()) || (entry.file_type().is_dir() && is_seen()))
    };
    let classify = |path: PathBuf| match path.strip_prefix(root).ok().and_then(|path| kind.id_of(path)) {
        Some(id) => Some(WalkEntry::File(kind, id, path)),
        None => kind.is_text().then_some(WalkEntry::Other(kind, path)),
    };
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    let entries = entries.filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => classify(entry.into_path()),
        Err(error) => match error.path().unwrap_or(root).to_owned() {
            path if is_hidden(&path) => None,
            // A link back to a folder above it has no I/O error.
            path if path.is_dir() => Some(WalkEntry::Unreadable(path, error.into_io_error()?)),
            // A broken link is reported when it is read.
            path => classify(path),
        },
    });
    entries.collect()
}

/// Sorted, and without what is hidden or cannot be listed.
pub(crate) fn list_folder(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder.join(".")).min_depth(1).max_depth(1).sort_by_file_name().into_iter().flatten();
    entries.map(|entry| folder.join(entry.file_name())).filter(|path| !is_hidden(path)).collect()
}
