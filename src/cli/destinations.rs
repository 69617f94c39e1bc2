//! Checks the files that a command is to write, before it does any work. Nothing is changed by that.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
};

use super::Failure;
use crate::{defs::Folders, files::user_folders, record::is_recording};

/// Links to files that do not exist are followed only so far, since they may go round in a circle.
const MAX_LINKS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum OutputFormat {
    /// Written in place, so it may also be a pipe or a device.
    Plain,
    /// This and `Warband` replace the file whole, and make its folder.
    Recording,
    Warband,
}

#[derive(Clone, Copy)]
pub(super) struct Destination<'a> {
    pub option: &'static str,
    pub path: Option<&'a Path>,
    pub format: OutputFormat,
}

impl<'a> Destination<'a> {
    pub fn plain(option: &'static str, path: &'a Option<PathBuf>) -> Self {
        Self { option, path: path.as_deref(), format: OutputFormat::Plain }
    }
}

/// `recording` is one that the command reads. Only an output that is itself a recording may replace it.
pub(super) fn check(outputs: &[Destination], folders: &Folders, recording: Option<&Path>) -> Result<(), Failure> {
    let given: Vec<_> = outputs.iter().filter_map(|output| Some((output, output.path?))).collect();
    for (index, &(output, path)) in given.iter().enumerate() {
        if let Some((other, _)) = given[..index].iter().find(|(_, other)| is_same_file(path, other)) {
            let options = format!("`{}` and `{}`", other.option, output.option);
            return Err(format!("{options} name the same file, {}", path.display()).into());
        }
    }
    for (output, path) in given {
        let recording = if output.format == OutputFormat::Recording { None } else { recording };
        if let Some(cause) = refusal(path, output.format, folders, recording) {
            return Err(format!("{} {cause}, so `{}` needs another name", path.display(), output.option).into());
        }
        try_writing(path, output.format).map_err(|error| Failure::Write(path.into(), error))?;
    }
    Ok(())
}

fn refusal(path: &Path, format: OutputFormat, folders: &Folders, recording: Option<&Path>) -> Option<&'static str> {
    let real = real_path(path, MAX_LINKS);
    let is_named_ron = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let mut inputs = folders.paths().chain(recording.map(Path::to_owned));
    let settings =
        user_folders().map(|folders| ["settings.ron", "profile.ron"].map(|name| folders.config_dir().join(name)));
    let mut data_folders =
        folders.in_use().flat_map(|folder| Folders::layout().into_iter().map(|kind| folder.join(kind)));
    if path.exists() && inputs.any(|input| is_same_file(path, &input)) {
        Some("is being read, and would be written over")
    } else if format != OutputFormat::Recording && (is_recording(path) || is_recording(&real)) {
        Some("is a recording, or is named like one")
    } else if settings.is_some_and(|files| files.iter().any(|file| is_same_file(path, file))) {
        Some("is where the settings are kept")
    } else if format != OutputFormat::Warband && (is_named_ron(path) || is_named_ron(&real)) {
        Some("is named like a data file or a save")
    } else if format == OutputFormat::Warband && data_folders.any(|data| real.starts_with(real_path(&data, MAX_LINKS)))
    {
        Some("would be read as data")
    } else if path.is_file() && is_same_file(path, Path::new("/dev/stdout")) {
        Some("is where the standard output goes")
    } else {
        None
    }
}

/// By any spelling or link, whether they exist or not. A device or a pipe can take any number of outputs.
pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    let [one_real, other_real] = [one, other].map(|path| real_path(path, MAX_LINKS));
    let facts = |path: &Path, real: &Path| fs::metadata(path).or_else(|_| fs::metadata(real));
    match (facts(one, &one_real), facts(other, &other_real)) {
        (Ok(one), _) if !one.is_file() => false,
        #[cfg(unix)]
        (Ok(one), Ok(other)) => {
            use std::os::unix::fs::MetadataExt;
            (one.dev(), one.ino()) == (other.dev(), other.ino())
        }
        _ if cfg!(any(windows, target_os = "macos")) => one_real.as_os_str().eq_ignore_ascii_case(other_real),
        _ => one_real == other_real,
    }
}

/// As `canonicalize`, but for a path that need not exist yet.
fn real_path(path: &Path, links_left: u32) -> PathBuf {
    if let Ok(real) = path.canonicalize() {
        return real;
    }
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(part);
        match (fs::read_link(&next), links_left) {
            (Ok(target), 1..) => real = real_path(&real.join(target), links_left - 1),
            _ => real = next,
        }
    }
    real
}

fn try_writing(path: &Path, format: OutputFormat) -> io::Result<()> {
    let is_in_place = format == OutputFormat::Plain;
    match fs::metadata(path) {
        Ok(facts) if facts.is_dir() => return Err(io::Error::other("it is a folder")),
        // Opening a pipe would wait for its reader, and closing it would end that.
        Ok(facts) if !facts.is_file() && is_in_place => return Ok(()),
        Ok(facts) if !facts.is_file() => return Err(io::Error::other("it is not a file")),
        Ok(_) if is_in_place => return fs::OpenOptions::new().write(true).open(path).map(drop),
        Ok(facts) if facts.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    if path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none() {
        return Err(io::Error::other("it is not a file's name"));
    }
    let real = real_path(path, MAX_LINKS);
    let mut folders = real.ancestors().skip(1);
    let folder = if is_in_place {
        fs::metadata(std::path::absolute(path)?.parent().unwrap_or(path))?;
        folders.next()
    } else {
        folders.find(|folder| folder.exists())
    };
    tempfile::tempfile_in(folder.unwrap_or(&real)).map(drop).map_err(|error| error.kind().into())
}
