//! A file in the user's config folder. One that cannot be understood is never written over.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use ron::{extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};

use crate::files::{user_folders, write_atomically};

pub(in crate::client) trait UserFile: Default + Serialize + DeserializeOwned {
    /// The file is called this, with `.ron`.
    const NAME: &str;
    /// What the player is told after a fault.
    const ADVICE: &str;

    /// The field that is wrong, and how.
    fn check(&self) -> Result<(), (&'static str, String)>;

    /// A fault in the file gives a message for the player.
    fn load() -> Result<Self, String> {
        path_of(Self::NAME)
            .map_or(Ok(Self::default()), |path| read(&path))
            .map_err(|fault| format!("{fault}\n{}", Self::ADVICE))
    }

    fn save(&self) -> Result<(), String> {
        let name = Self::NAME;
        let path = path_of(name).ok_or(format!("The {name} cannot be saved: there is no home folder."))?;
        write(&path, self).map_err(|error| format!("The {name} cannot be saved to {}: {error}", path.display()))
    }
}

fn path_of(name: &str) -> Option<PathBuf> {
    user_folders().map(|dirs| dirs.config_dir().join(name).with_extension("ron"))
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn write<T: UserFile>(path: &Path, contents: &T) -> io::Result<()> {
    let text = dialect().to_string_pretty(contents, PrettyConfig::new()).map_err(io::Error::other)? + "\n";
    if read::<T>(path).is_err() && path.exists() {
        let mut names = (1..).map(|number| path.with_extension(format!("{number}.ron")));
        fs::rename(path, names.find(|name| !name.exists()).unwrap_or_default())?;
    }
    write_atomically(path, text.as_bytes())
}

fn read<T: UserFile>(path: &Path) -> Result<T, String> {
    let name = path.display();
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        text => text.map_err(|error| format!("{name}: {error}"))?,
    };
    let contents: T = dialect()
        .from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{name}:{}:{}: {}", error.span.start.line, error.span.start.col, error.code))?;
    contents.check().map(|()| contents).map_err(|(field, cause)| {
        format!("{name}:{}: {cause}", text.lines().position(|line| line.contains(field)).unwrap_or(0) + 1)
    })
}
