//! The save file, and the one before it.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::{Company, Warband, party::PartyPlace};
use crate::files::{decode_text, read_at_most, user_folders, write_atomically};

pub(super) const VERSION: u32 = 3;
const MAX_BYTES: u64 = 4 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<W> {
    version: u32,
    warband: W,
}

#[derive(Deserialize)]
struct SaveHeader {
    version: u32,
}

pub(crate) struct SaveFile {
    path: PathBuf,
    /// What the file held when it was last read or written, and whether that was a sound save.
    known: Option<(Vec<u8>, bool)>,
}

pub(crate) enum LoadedWarband {
    Nothing,
    Warband(Warband),
    /// Saving sets the damaged file aside.
    Damaged {
        cause: String,
        previous: Option<Warband>,
    },
    /// It may be sound, so it is never written over.
    Barred(String),
}

impl SaveFile {
    pub fn usual_path(campaign: &str) -> Result<PathBuf, String> {
        let folders = user_folders().ok_or("there is no home folder to save in")?;
        Ok(folders.data_dir().join("warbands").join(format!("{campaign}.ron")))
    }

    pub fn open(path: PathBuf) -> (Self, LoadedWarband) {
        let mut store = Self { path, known: None };
        let previous = || read(&store.sibling_path("previous")).ok().flatten().and_then(|bytes| parse(&bytes).ok());
        let name = store.path.display();
        let bytes = read(&store.path);
        let found = match &bytes {
            Err(error) => LoadedWarband::Barred(format!("{name} cannot be read: {error}")),
            Ok(None) if previous().is_none() => LoadedWarband::Nothing,
            Ok(None) => LoadedWarband::Damaged { cause: format!("{name} is missing"), previous: previous() },
            Ok(Some(bytes)) => match (parse(bytes), version_of(bytes)) {
                (_, Some(version)) if version > VERSION => LoadedWarband::Barred(format!(
                    "{name} is of format version {version}, and this Flagfall reads up to {VERSION}: a later one saved it"
                )),
                (Ok(warband), _) => LoadedWarband::Warband(warband),
                (Err(fault), _) => LoadedWarband::Damaged { cause: format!("{name}{fault}"), previous: previous() },
            },
        };
        store.known = bytes.ok().flatten().map(|bytes| (bytes, matches!(found, LoadedWarband::Warband(_))));
        (store, found)
    }

    /// Another program has written the file since this one did.
    pub fn is_stale(&self) -> bool {
        read(&self.path).is_ok_and(|now| now.is_some() && now.as_ref() != self.known.as_ref().map(|(bytes, _)| bytes))
    }

    pub fn save(&mut self, warband: &Warband) -> Result<(), String> {
        self.write(warband).map_err(|error| format!("the warband cannot be saved to {}: {error}", self.path.display()))
    }

    /// Keeps the save under another name, before a new warband takes its place.
    pub fn retire(&self) -> Result<PathBuf, String> {
        self.keep_copy("retired").map_err(|error| format!("{} cannot be kept: {error}", self.path.display()))
    }

    fn write(&mut self, warband: &Warband) -> io::Result<()> {
        if self.is_stale() {
            return Err(io::Error::other("another program has changed it"));
        }
        let text = warband.to_text();
        match &self.known {
            Some((bytes, true)) => write_atomically(&self.sibling_path("previous"), bytes)?,
            Some((_, false)) => drop(self.keep_copy("damaged")?),
            None => {}
        }
        write_atomically(&self.path, text.as_bytes())?;
        self.known = Some((text.into_bytes(), true));
        Ok(())
    }

    fn keep_copy(&self, why: &str) -> io::Result<PathBuf> {
        let mut names = (1..).map(|number| self.sibling_path(&format!("{why}-{number}")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        self.known.iter().try_for_each(|(bytes, _)| fs::write(&path, bytes)).map(|()| path)
    }

    fn sibling_path(&self, word: &str) -> PathBuf {
        // Any other ending is part of the name, or `slot.1` and `slot.2` would share these.
        let is_ron = self.path.extension().is_some_and(|extension| extension == "ron");
        let stem = if is_ron { self.path.with_extension("") } else { self.path.with_added_extension("save") };
        stem.with_added_extension(format!("{word}.ron"))
    }
}

impl Warband {
    /// As its save has it.
    pub fn to_text(&self) -> String {
        let layout = PrettyConfig::new().depth_limit(4).escape_strings(true);
        ron::ser::to_string_pretty(&Save { version: VERSION, warband: self }, layout).expect("it is plain data") + "\n"
    }

    pub fn from_text(text: &str) -> Result<Self, String> {
        parse(text.as_bytes())
    }
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match read_at_most(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}

fn version_of(bytes: &[u8]) -> Option<u32> {
    ron::from_str::<SaveHeader>(&decode_text(bytes).ok()?).ok().map(|header| header.version)
}

/// The error follows the file's name.
fn parse(bytes: &[u8]) -> Result<Warband, String> {
    let Save::<Warband> { version, warband } = ron::from_str(&decode_text(bytes).map_err(|_| ": it is not text")?)
        .map_err(|error| format!(":{}:{}: {}", error.span.start.line, error.span.start.col, error.code))?;
    warband.checked(version)
}

impl Warband {
    /// One that has just been read. The error follows the file's name.
    pub(super) fn checked(self, version: u32) -> Result<Self, String> {
        let is_valid = |experience: &f64| (0.0..1e300).contains(experience);
        let is_senseless =
            |company: &&Company| company.name.trim().is_empty() || !company.experience.each().into_iter().all(is_valid);
        match self.companies.iter().find(is_senseless) {
            _ if !(1..=VERSION).contains(&version) => Err(format!(": there is no format version {version}")),
            _ if !self.extra_levies.is_finite() => Err(": its `extra_levies` is not a number".into()),
            _ if !self.party.is_none_or(PartyPlace::is_valid) => Err(": its place in its party makes no sense".into()),
            Some(company) => Err(format!(": the name or experience of its Flag `{}` makes no sense", company.name)),
            None => Ok(self.upgraded(version)),
        }
    }
}
