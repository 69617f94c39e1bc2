//! Where the user's data is, so that it can be read again.

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

use super::MANIFEST;
use crate::files::is_zip;
use crate::{
    defs::{DataFiles, Kind},
    files::{FileKind, WalkEntry, user_folders, walk_folder},
};

static USER_DATA: LazyLock<Option<PathBuf>> = LazyLock::new(|| Some(user_folders()?.data_dir().join("data")));

#[derive(Clone, Default)]
pub(crate) struct Folders {
    /// The player's mods, which lie beneath the rest.
    pub mods: Vec<PathBuf>,
    /// Folders and zips. With none, the current folder serves if it has `units/`, or else the user's own if that does.
    pub named: Vec<PathBuf>,
    /// A file that is laid over them all.
    pub scenario: Option<PathBuf>,
}

impl Folders {
    /// Every folder and zip, the lowest first.
    fn layers(&self) -> impl Iterator<Item = &Path> {
        let is_named = |path: &Path| {
            path.canonicalize().is_ok_and(|real| {
                self.in_use().any(|named| {
                    named.join(".").canonicalize().or(named.canonicalize()).is_ok_and(|named| named == real)
                })
            })
        };
        self.mods.iter().map(PathBuf::as_path).filter(move |path| !is_named(path)).chain(self.in_use())
    }

    fn unpacked(&self) -> impl Iterator<Item = &Path> {
        self.layers().filter(|path| !is_zip(path))
    }

    fn zips(&self) -> impl Iterator<Item = PathBuf> {
        self.layers().filter(|path| is_zip(path)).map(Path::to_owned)
    }

    fn last_folder(&self) -> Option<&Path> {
        self.in_use().filter(|path| !is_zip(path)).last()
    }

    /// A folder that is named twice counts once, in its last place, or its patches would be applied twice.
    pub fn in_use(&self) -> impl Iterator<Item = &Path> {
        let mut usual = [Some(Path::new("")), USER_DATA.as_deref()].into_iter().flatten();
        let usual = usual.find(|folder| self.named.is_empty() && folder.join("units").is_dir());
        let real: Vec<_> = self.named.iter().map(|folder| folder.canonicalize().unwrap_or(folder.clone())).collect();
        let named = self.named.iter().enumerate().filter(move |(index, _)| !real[index + 1..].contains(&real[*index]));
        named.map(|(_, folder)| folder.as_path()).chain(usual)
    }

    /// Where the game saves a new file, so that it is loaded again wherever the game is next started.
    pub fn save_folder(&self) -> &Path {
        self.last_folder().or(USER_DATA.as_deref()).unwrap_or(self.home())
    }

    /// Where a command puts a new file: with the data in use, which a new `units/` here would hide.
    pub fn home(&self) -> &Path {
        self.last_folder().unwrap_or(Path::new(""))
    }

    /// Each folder that a data folder may have.
    pub fn layout() -> Vec<&'static str> {
        let mut folders: Vec<_> = Kind::ALL.iter().map(|kind| kind.folder()).collect();
        folders.dedup();
        folders
    }

    pub fn read(&self) -> DataFiles {
        let mut files = DataFiles::shipped();
        self.layers().for_each(|folder| files.lay_over(folder));
        files.layers.faults.extend(files.layers.conflicts());
        files.layers.unread =
            self.unpacked().flat_map(|folder| files.find_misplaced(folder, !self.named.is_empty())).collect();
        self.scenario.iter().for_each(|path| files.layers.lay_file(Kind::Scenario, path));
        files
    }

    /// Of every file that is read, or that ought to be.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.unpacked().flat_map(walk_folder::<Kind>).filter_map(|found| match found {
            WalkEntry::File(.., path) | WalkEntry::Unreadable(path, _) => Some(path),
            WalkEntry::Other(..) => None,
        });
        let manifests = self.unpacked().map(|folder| folder.join(MANIFEST)).filter(|path| path.exists());
        paths.chain(manifests).chain(self.zips()).chain(self.scenario.clone())
    }

    /// The folders that data is read from, whether or not they exist yet, and the scenario's file.
    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots: Vec<_> = self
            .unpacked()
            .flat_map(|folder| Self::layout().into_iter().chain([MANIFEST]).map(|kind| folder.join(kind)))
            .chain(self.zips())
            .collect();
        if self.named.is_empty() {
            // Either would bring its folder into use.
            roots.push("units".into());
            roots.extend(USER_DATA.as_ref().map(|folder| folder.join("units")));
        }
        roots.extend(self.scenario.clone());
        roots
    }
}
