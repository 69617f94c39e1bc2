//! Where the user's data is, so that it can be read again.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use super::{
    DataFiles,
    kind::Kind,
    walk::{Found, walk},
};

#[derive(Clone, Default)]
pub(crate) struct Folders {
    /// With none, the current folder serves if it has `units/`.
    pub named: Vec<PathBuf>,
    /// A file that is laid over them all.
    pub scenario: Option<PathBuf>,
}

impl Folders {
    pub fn in_use(&self) -> impl Iterator<Item = &Path> {
        let current = (self.named.is_empty() && Path::new("units").is_dir()).then_some(Path::new(""));
        self.named.iter().map(PathBuf::as_path).chain(current)
    }

    /// Where a new file goes.
    pub fn home(&self) -> &Path {
        self.named.last().map_or(Path::new(""), PathBuf::as_path)
    }

    /// Each folder that a data folder may have.
    pub fn layout() -> Vec<&'static str> {
        let mut folders = Kind::ALL.map(|kind| kind.names().0).to_vec();
        folders.dedup();
        folders
    }

    pub fn read(&self) -> DataFiles {
        let mut files = DataFiles::shipped();
        self.in_use().for_each(|folder| files.lay_over(folder));
        self.scenario.iter().for_each(|path| files.lay_scenario_file(path));
        files
    }

    /// It changes whenever a file is written, made or removed.
    pub fn stamp(&self) -> u64 {
        let paths = self.in_use().flat_map(walk).map(|found| match found {
            Found::File(.., path) | Found::Unreadable(path, _) | Found::Stray(path, _) => path,
        });
        let mut stamp = DefaultHasher::new();
        for path in paths.chain(self.scenario.clone()) {
            let facts = fs::metadata(&path).ok();
            (path, facts.as_ref().map(|facts| (facts.len(), facts.modified().ok()))).hash(&mut stamp);
            // A copy or a checkout can keep both its length and its time.
            #[cfg(unix)]
            {
                use std::os::unix::fs::MetadataExt;
                facts.map(|facts| (facts.ino(), facts.ctime(), facts.ctime_nsec())).hash(&mut stamp);
            }
        }
        stamp.finish()
    }
}
