//! Finds the files in one data folder.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::{
    fault::nearest,
    kind::{Kind, is_hidden},
};

pub(super) enum Found {
    File(Kind, String, PathBuf),
    Unreadable(PathBuf, io::Error),
    /// It looks meant as data, but is not read. The text says what to do.
    Stray(PathBuf, String),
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
    found.extend(strays(folder));
    found
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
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
        } else if kind != Kind::Mesh && path.to_string_lossy().to_lowercase().ends_with(".ron.txt") {
            found.push(Found::Stray(path, "take `.txt` off its name".into()));
        }
    }
}

/// RON files in `assets/` but in none of its folders, or in a folder whose name is nearly right.
fn strays(folder: &Path) -> Vec<Found> {
    let homes = Kind::ALL.map(|kind| kind.names().0);
    let is_ron = |path: &PathBuf| Kind::Unit.id_of(path).is_some();
    let is_home = |path: &Path| {
        let real = path.canonicalize().ok();
        homes.iter().any(|home| folder.join(home).canonicalize().ok() == real)
    };
    let (assets, mut found) = (folder.join("assets"), Vec::new());
    for path in [folder, &assets].into_iter().filter_map(|folder| list(folder).ok()).flatten() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let meant = nearest(&name, homes.iter().map(|home| home.trim_start_matches("assets/")));
        let help = match homes.iter().find(|home| meant.is_some_and(|meant| home.ends_with(meant))) {
            Some(home) => format!("did you mean to put it in `{home}/`?"),
            None if path.starts_with(&assets) => "`flagfall new mod DIR` shows the folders that are read".into(),
            None => continue,
        };
        let files = match path.is_dir() {
            true if is_home(&path) || path == assets => continue,
            true => list(&path).unwrap_or_default(),
            false if path.starts_with(&assets) => vec![path],
            false => continue,
        };
        found.extend(files.into_iter().filter(is_ron).map(|file| Found::Stray(file, help.clone())));
    }
    found
}
