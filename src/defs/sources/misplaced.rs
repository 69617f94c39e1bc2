//! Files that look meant as data, but lie where they are not read.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use super::MANIFEST;
use crate::{
    defs::{DataFiles, Kind},
    files::{
        Diagnostic, FileKind, Source, Span, Unread, WalkEntry, code_tokens, list_folder, nearest, normalise,
        walk_folder,
    },
};

/// How many folders down a mod or a stray file is looked for.
const DEEPEST: usize = 3;
/// A data folder may be a user's whole home.
const MOST_SEARCHED: usize = 1000;
/// Endings that a data file is given by mistake. A backup's is not among them.
const WRONG_ENDINGS: [&str; 6] = ["", "txt", "json", "rom", "rno", "rs"];

fn unread(path: &Path, help: &str) -> Unread {
    let name = normalise(&path.file_name().unwrap_or_default().to_string_lossy());
    let id = name.split_once(".ron").or(name.rsplit_once('.')).map_or(&*name, |(id, _)| id);
    let span = Span::of_file(&path.display().to_string());
    Unread { fault: Diagnostic::warning(&span, "this file is not read").help(help), ids: vec![id.into()] }
}

fn is_ron(path: &Path) -> bool {
    Kind::Unit.id_of(path).is_some()
}

/// The kind that a file names as it starts, as in `Unit(`.
fn kind_named_in(path: &Path) -> Option<Kind> {
    let mut start = Vec::new();
    path.is_file().then(|| fs::File::open(path)?.take(4096).read_to_end(&mut start))?.ok()?;
    let source = Source::decode(String::new(), &start).unwrap_or_else(|span| span.source);
    let mut tokens = code_tokens(&source.text).map(|token| token.text);
    let name = tokens.next()?;
    if tokens.next()? != "(" {
        return None;
    }
    Kind::ALL.iter().copied().find(|kind| kind.struct_name() == name)
}

/// Whatever lies under a folder, the nearest first. Nothing under a path that is `skipped` is listed.
fn search(folder: &Path, skipped: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut level = vec![folder.to_owned()];
    for _ in 0..DEEPEST {
        let paths: Vec<_> = level.iter().take(MOST_SEARCHED).flat_map(|folder| list_folder(folder)).collect();
        level = paths.iter().filter(|path| path.is_dir() && !skipped(path)).cloned().collect();
        found.extend(paths);
    }
    found
}

/// The data files of a folder, by kind and id.
fn data_in(folder: &Path) -> Vec<(Kind, String)> {
    let keys = walk_folder(folder).into_iter().filter_map(|found| match found {
        WalkEntry::File(kind, id, _) => Some((kind, id)),
        _ => None,
    });
    keys.collect()
}

fn has_data_folders(folder: &Path) -> bool {
    Kind::ALL.iter().any(|kind| folder.join(kind.folder()).is_dir())
}

/// The mods that were unpacked inside a folder.
pub(crate) fn mods_inside(folder: &Path) -> Vec<PathBuf> {
    let is_own = |path: &Path| path == folder.join("units") || path == folder.join("assets");
    let mut found = search(folder, |path| is_own(path) || has_data_folders(path));
    found.retain(|path| !is_own(path) && has_data_folders(path) && !data_in(path).is_empty());
    found
}

impl DataFiles {
    /// Call it once every folder has been laid, since a file whose id is loaded may be only a spare copy.
    pub(super) fn find_misplaced(&self, folder: &Path, is_named: bool) -> Vec<Unread> {
        let mut found = in_unknown_folders(folder);
        let mut has_own_data = false;
        for entry in walk_folder(folder) {
            match entry {
                WalkEntry::File(..) => has_own_data = true,
                WalkEntry::Other(kind, path) => found.extend(self.wrongly_named(kind, &path)),
                WalkEntry::Unreadable(..) => {}
            }
        }
        found.extend(self.loose_files(folder));
        // The current folder often has other mods in it, which are not meant to be read.
        if is_named {
            found.extend(mods_inside(folder).iter().filter_map(|inner| self.too_deep(inner, has_own_data)));
        }
        found
    }

    fn wrongly_named(&self, kind: Kind, path: &Path) -> Option<Unread> {
        if path.to_string_lossy().to_lowercase().ends_with(".ron.txt") {
            return Some(unread(path, "take `.txt` off its name"));
        }
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let found = unread(path, "a data file's name ends in `.ron`");
        let is_meant = WRONG_ENDINGS.contains(&ending.trim()) && kind_named_in(path) == Some(kind);
        (is_meant && self.layers.top(kind, &found.ids[0]).is_none()).then_some(found)
    }

    /// RON files at the top of a data folder. A scenario there may be meant to be named by its path.
    fn loose_files(&self, folder: &Path) -> Vec<Unread> {
        let is_laid_out = folder.join("units").is_dir() || folder.join("assets").is_dir();
        let loose = list_folder(folder).into_iter().filter(|path| is_ron(path) && !path.ends_with(MANIFEST));
        let describe = |path: PathBuf| match kind_named_in(&path) {
            _ if !is_laid_out => Some(unread(&path, "`--data` names the folder that has `units/` or `assets/` in it")),
            None | Some(Kind::Scenario) => None,
            Some(kind) => {
                let found = unread(&path, &format!("did you mean to put it in `{}/`?", kind.folder()));
                let is_copy = self.layers.top(kind, &found.ids[0]).is_some_and(|file| file.path.is_some());
                (!is_copy).then_some(found)
            }
        };
        loose.filter_map(describe).collect()
    }

    fn too_deep(&self, inner: &Path, has_own_data: bool) -> Option<Unread> {
        let data = data_in(inner);
        let is_new = |key| !self.layers.stacks.contains_key(key);
        let real = inner.canonicalize().ok()?;
        let is_read = data.iter().filter_map(|key| self.layers.stacks.get(key)).flatten().any(|file| {
            file.path.as_ref().and_then(|path| path.canonicalize().ok()).is_some_and(|path| path.starts_with(&real))
        });
        if is_read || (has_own_data && !data.iter().any(is_new)) {
            return None;
        }
        let name = inner.display().to_string();
        let fault =
            Diagnostic::warning(&Span::of_file(&name), "this mod is not read, as it lies too deep in the data folder");
        let fault = fault.help(format!("did you mean `--data {name}`?"));
        Some(Unread { fault, ids: data.into_iter().map(|(_, id)| id).collect() })
    }
}

/// RON files in `assets/` but in none of its folders, or in a folder whose name is nearly right.
fn in_unknown_folders(folder: &Path) -> Vec<Unread> {
    let homes: Vec<_> = Kind::ALL.iter().map(|kind| kind.folder()).collect();
    let real_homes: Vec<_> = homes.iter().filter_map(|home| folder.join(home).canonicalize().ok()).collect();
    let is_home = |path: &Path| path.canonicalize().is_ok_and(|real| real_homes.contains(&real));
    let assets = folder.join("assets");
    let mut found = Vec::new();
    for path in [folder, &assets].into_iter().flat_map(list_folder) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_in_assets = path.starts_with(&assets);
        let meant = nearest(&name, homes.iter().map(|home| home.trim_start_matches("assets/")).chain(["assets"]));
        // Or `tests/` would be taken for `sets/`.
        let meant = meant.filter(|meant| is_in_assets || name.to_lowercase().starts_with(&meant[..1]));
        let help = match homes
            .iter()
            .chain(&["assets"])
            .find(|home| meant.is_some_and(|meant| home.rsplit('/').next() == Some(meant)))
        {
            Some(home) if !(is_in_assets && *home == "assets") => format!("did you mean to put it in `{home}/`?"),
            _ if is_in_assets => "`flagfall new mod DIR` shows the folders that are read".into(),
            _ => continue,
        };
        let files = match path.is_dir() {
            true if is_home(&path) || path.canonicalize().ok() == assets.canonicalize().ok() => continue,
            true if !is_in_assets && has_data_folders(&path) => continue,
            true => search(&path, is_home),
            false if is_in_assets => vec![path],
            false => continue,
        };
        found.extend(files.iter().filter(|file| is_ron(file)).map(|file| unread(file, &help)));
    }
    found
}
