//! Reading and writing files so that nothing hangs and nothing is lost.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    if fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Whenever the process dies, the file is wholly the old one or wholly the new. A link is followed.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, fresh) = stage(path, bytes)?;
    fresh.persist(path).map(drop).map_err(|error| error.error)
}

/// Returns the real path, and the file that is ready to take its place.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<(PathBuf, tempfile::NamedTempFile)> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let fresh = beside(&path, bytes)?;
    old.map_or(Ok(()), |old| fresh.as_file().set_permissions(old.permissions()))?;
    Ok((path, fresh))
}

/// Fails with `AlreadyExists` rather than replace a file.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    beside(path, bytes)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// Only its owner can read it. Unless it `replaces`, it fails with `AlreadyExists` as [`write_new`] does.
pub(crate) fn write_private(path: &Path, bytes: &[u8], replaces: bool) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut fresh = tempfile::NamedTempFile::new_in(folder)?;
    fresh.write_all(bytes)?;
    fresh.as_file().sync_all()?;
    if replaces { fresh.persist(path) } else { fresh.persist_noclobber(path) }.map(drop).map_err(|error| error.error)
}

/// Its name is hidden, so it is never taken for data.
fn beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened as any new file would be, since a temporary one is for its owner alone.
    let mut fresh = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    fresh.as_file_mut().write_all(bytes)?;
    fresh.as_file().sync_all()?;
    Ok(fresh)
}

/// Windows has no file of such a name, whatever its extension.
pub(crate) fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim().to_lowercase();
    let is_port = |port| stem.strip_prefix(port).is_some_and(|rest| matches!(rest.as_bytes(), [b'0'..=b'9']));
    ["con", "prn", "aux", "nul"].contains(&&*stem) || is_port("com") || is_port("lpt")
}

/// An id for a new file. It must be a name on every system, and one that is not passed over as hidden.
pub(crate) fn file_stem(text: &str) -> Result<String, String> {
    let id = text.trim().trim_end_matches(".ron");
    let is_barred = |letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter);
    let is_sound = id.starts_with(char::is_alphanumeric) && !id.contains(is_barred) && id.len() <= 100;
    if is_device_name(id) {
        return Err("Windows keeps that name for a device".into());
    }
    is_sound
        .then(|| id.into())
        .ok_or("an id starts with a letter or digit, is short, and has none of / \\ : * ? \" < > |".into())
}

/// Where the user's settings, recordings and warbands are kept.
pub(crate) fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "flagfall")
}

/// Writes every file beside its place before it replaces any, so a full disk leaves them all as they were.
pub(crate) fn write_all_or_none<'a>(files: impl Iterator<Item = (&'a Path, &'a [u8])>) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| format!("cannot write {}: {error}", path.display());
    let staged = files.map(|(path, bytes)| stage(path, bytes).map_err(|error| failure(path, error)));
    for (path, fresh) in staged.collect::<Result<Vec<_>, _>>()? {
        fresh.persist(&path).map_err(|error| failure(&path, error.error))?;
    }
    Ok(())
}
