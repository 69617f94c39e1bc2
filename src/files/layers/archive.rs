//! A data folder in a zip file. It is a stranger's, so it is read into memory and no name in it is ever opened.

use std::{
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::is_hidden;

/// Of the zip itself, and of all that it unpacks to.
pub(crate) const MAX_ZIP_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 20_000;

pub(crate) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) && !path.is_dir()
}

/// Each file with its path inside, in the order of those. Hidden ones are left out.
pub(crate) fn read_zip(bytes: &[u8]) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    if archive.len() > MAX_ENTRIES {
        return Err(io::Error::other(format!("it has more than the limit of {MAX_ENTRIES} files")));
    }
    let mut declared = 0_u64;
    for index in 0..archive.len() {
        declared = declared.saturating_add(archive.by_index_raw(index)?.size());
    }
    if declared > MAX_ZIP_BYTES {
        return Err(io::Error::other(format!("it unpacks to more than the limit of {} MiB", MAX_ZIP_BYTES >> 20)));
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        // Windows' own tools have written backslashes.
        let name = entry.name().replace('\\', "/");
        let refuse = |cause: &str| Err(io::Error::other(format!("`{name}` in it {cause}")));
        if name.starts_with('/') || name.split('/').any(|part| part == ".." || part.ends_with(':')) {
            return refuse("leads outside it");
        } else if entry.is_symlink() {
            return refuse("is a link");
        }
        let inside: PathBuf = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.ends_with('/') || inside.ancestors().any(is_hidden) || inside.starts_with("__MACOSX") {
            continue;
        }
        let size = entry.size();
        let mut bytes = Vec::new();
        match entry.take(size + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 == size => files.push((inside, bytes)),
            Ok(_) => return refuse("is not of the size that it claims"),
            Err(error) => return refuse(&format!("is damaged: {error}")),
        }
    }
    files.sort();
    Ok(files)
}

/// The same files always give the same bytes.
pub(crate) fn write_zip(files: &[(PathBuf, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file_from_path(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
