//! Finds the files in one data folder.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::kind::{Kind, is_hidden};

pub(super) enum Found {
    File(Kind, String, PathBuf),
    Unreadable(PathBuf, io::Error),
    /// It is in the folder of this kind, but is not named as data.
    Other(Kind, PathBuf),
}

pub(super) fn walk(folder: &Path) -> Vec<Found> {
    let mut found = Vec::new();
    if let Err(error) = fs::read_dir(folder.join(".")) {
        return vec![Found::Unreadable(folder.into(), error)];
    }
    for kind in Kind::ALL {
        let root = folder.join(kind.names().0);
        if root.exists() {
            descend(kind, &root, &root, &mut HashSet::new(), &mut found);
        }
    }
    found
}

/// Sorted, and without what is hidden.
pub(super) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder.join("."))?.map(|entry| Ok(folder.join(entry?.file_name())));
    let mut paths: Vec<_> = names.collect::<io::Result<_>>()?;
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    Ok(paths)
}

fn descend(kind: Kind, root: &Path, folder: &Path, visited: &mut HashSet<PathBuf>, found: &mut Vec<Found>) {
    // A link may lead back to a folder above it.
    if folder.canonicalize().is_ok_and(|real| !visited.insert(real)) {
        return;
    }
    let paths = match list(folder) {
        Ok(paths) => paths,
        Err(error) => return found.push(Found::Unreadable(folder.into(), error)),
    };
    for path in paths {
        if path.is_dir() {
            descend(kind, root, &path, visited, found);
        } else if let Some(id) = path.strip_prefix(root).ok().and_then(|path| kind.id_of(path)) {
            found.push(Found::File(kind, id, path));
        } else if kind != Kind::Mesh {
            found.push(Found::Other(kind, path));
        }
    }
}
