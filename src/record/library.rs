//! The recordings in the user's data folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    Summary,
    file::{EXTENSION, has_header},
};
use crate::files::{is_device_name, user_folders};

const AUTOMATIC: &str = "automatic";
const QUICK_SAVE: &str = "quick save";
const PREFIX: &str = "battle-";

#[derive(Clone)]
pub(crate) struct RecordingLibrary(PathBuf);

#[derive(Clone)]
pub(crate) struct ListedRecording {
    pub path: PathBuf,
    /// Absent for one that was kept automatically.
    pub name: Option<String>,
    pub written: SystemTime,
    pub summary: Result<Summary, String>,
}

impl RecordingLibrary {
    /// Of finished battles that nobody has named, so many are kept, and so many retries of each.
    pub const KEPT: usize = 30;

    pub fn of_user() -> Result<Self, String> {
        let folders = user_folders().ok_or("there is no home folder")?;
        Ok(Self(folders.data_dir().join("recordings")))
    }

    pub fn at(folder: &Path) -> Self {
        Self(folder.into())
    }

    pub fn fresh_path(&self) -> PathBuf {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        self.0.join(AUTOMATIC).join(format!("{PREFIX}{now}.{EXTENSION}"))
    }

    pub fn quick_save(&self) -> PathBuf {
        self.0.join(format!("{QUICK_SAVE}.{EXTENSION}"))
    }

    /// Whatever is typed stays one file's name, and takes a number rather than another's place.
    pub fn path_named(&self, name: &str) -> PathBuf {
        let safe = |letter: char| if letter.is_alphanumeric() || " -_,'()!&+".contains(letter) { letter } else { '_' };
        let name: String = name.trim().chars().take(50).map(safe).collect();
        // Some systems do not tell the cases apart.
        let is_free = !name.is_empty() && !name.trim().eq_ignore_ascii_case(QUICK_SAVE) && !is_device_name(&name);
        let stems = (1..).map(|number| if number == 1 && is_free { name.clone() } else { format!("{name} {number}") });
        let mut paths = stems.map(|stem| self.0.join(format!("{}.{EXTENSION}", stem.trim())));
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// One that has been renamed by hand counts as named, wherever it is.
    pub fn is_automatic(&self, path: &Path) -> bool {
        let number = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix(PREFIX));
        path.parent() == Some(&self.0.join(AUTOMATIC))
            && number.is_some_and(|digits| digits.len() >= 16 && digits.bytes().all(|digit| digit.is_ascii_digit()))
    }

    /// The latest first.
    fn files(&self) -> Vec<(SystemTime, PathBuf)> {
        let entries = [self.0.clone(), self.0.join(AUTOMATIC)].into_iter().flat_map(fs::read_dir).flatten().flatten();
        let paths = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let mut files: Vec<_> = paths.filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path))).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    pub fn list(&self) -> Vec<ListedRecording> {
        let describe = |(written, path): (_, PathBuf)| {
            let name = if self.is_automatic(&path) {
                None
            } else {
                path.file_stem().map(|stem| stem.to_string_lossy().into_owned())
            };
            ListedRecording { name, written, summary: Summary::read(&path), path }
        };
        self.files().into_iter().map(describe).collect()
    }

    /// Removes the oldest finished battles that nobody has named. `latest` is spared, whatever the clock says of it.
    pub fn prune(&self, latest: &Path) -> io::Result<()> {
        let mut automatic = self.list();
        automatic.retain(|listed| listed.name.is_none());
        automatic.sort_by_key(|listed| listed.path != latest);
        // Each battle that is kept, and how many of its retries are.
        let mut kept: Vec<(Option<(String, u64)>, usize)> = Vec::new();
        for ListedRecording { path, summary, .. } in automatic {
            let may_be_unfinished = match &summary {
                Ok(summary) => summary.result.is_none(),
                Err(_) => has_header(&path).unwrap_or(true),
            };
            if may_be_unfinished && path != latest {
                continue;
            }
            let battle = summary.ok().map(|summary| (summary.scenario, summary.seed)).filter(|(id, _)| !id.is_empty());
            match kept.iter().position(|(other, _)| other.is_some() && *other == battle) {
                Some(index) if kept[index].1 < Self::KEPT => kept[index].1 += 1,
                None if kept.len() < Self::KEPT => kept.push((battle, 1)),
                _ => fs::remove_file(path)?,
            }
        }
        Ok(())
    }
}
