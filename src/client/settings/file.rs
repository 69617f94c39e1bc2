//! The settings file.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use ron::{extensions::Extensions, ser::PrettyConfig};

use super::Settings;
use crate::files::{user_folders, write_atomically};

#[derive(Resource)]
pub(in crate::client) struct SettingsFile {
    /// Absent for a user with no home folder.
    path: Option<PathBuf>,
    /// The file could not be understood, and is set aside before another is written.
    is_faulty: bool,
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

impl SettingsFile {
    /// A fault in the file gives a message for the player, in place of the settings.
    pub fn open() -> (Self, Result<Settings, String>) {
        let path = user_folders().map(|dirs| dirs.config_dir().join("settings.ron"));
        let settings = path.as_deref().map_or(Ok(Settings::default()), read);
        let advice = "The usual settings are used. If you change one, that file is kept beside the new one.";
        (Self { path, is_faulty: settings.is_err() }, settings.map_err(|fault| format!("{fault}\n{advice}")))
    }

    pub fn save(&mut self, settings: &Settings) -> Result<(), String> {
        let path = self.path.clone().ok_or("The settings cannot be saved: there is no home folder.")?;
        self.write(&path, settings)
            .map_err(|error| format!("The settings cannot be saved to {}: {error}", path.display()))
    }

    fn write(&mut self, path: &Path, settings: &Settings) -> io::Result<()> {
        let text = dialect().to_string_pretty(settings, PrettyConfig::new()).map_err(io::Error::other)? + "\n";
        if self.is_faulty && path.exists() {
            let mut names = (1..).map(|number| path.with_extension(format!("{number}.ron")));
            fs::rename(path, names.find(|name| !name.exists()).unwrap_or_default())?;
        }
        self.is_faulty = false;
        write_atomically(path, text.as_bytes())
    }
}

fn read(path: &Path) -> Result<Settings, String> {
    let name = path.display();
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
        text => text.map_err(|error| format!("{name}: {error}"))?,
    };
    let settings: Settings = dialect()
        .from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| format!("{name}:{}:{}: {}", error.span.start.line, error.span.start.col, error.code))?;
    settings.check().map(|()| settings).map_err(|(field, cause)| {
        format!("{name}:{}: {cause}", text.lines().position(|line| line.contains(field)).unwrap_or(0) + 1)
    })
}
