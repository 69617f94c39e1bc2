//! The folder that holds the player's mods.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    client::settings::{Profile, UserFile},
    defs::{Catalog, DataFiles, Folders, files_to_pack},
    files::{
        MAX_ZIP_BYTES, is_zip, list_folder, read_at_most, user_folders, warn, write_atomically, write_new, write_zip,
    },
};

pub(in crate::client) fn mod_folder() -> Option<PathBuf> {
    Some(user_folders()?.data_dir().join("mods"))
}

/// Its zips and folders.
pub(in crate::client) fn installed_mods() -> Vec<PathBuf> {
    mod_folder().iter().flat_map(|folder| list_folder(folder)).filter(|path| is_zip(path) || path.is_dir()).collect()
}

pub(in crate::client) fn file_name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Those of these names that are still installed, in the same order.
pub(in crate::client) fn mods_named(names: &[String]) -> Vec<PathBuf> {
    let installed = installed_mods();
    names.iter().filter_map(|name| installed.iter().find(|path| file_name_of(path) == *name).cloned()).collect()
}

/// With the player's mods beneath, unless they have faults: he must be able to reach the screen that switches them off.
pub(crate) fn with_player_mods(folders: Folders) -> Folders {
    let with = Folders { mods: mods_named(&Profile::load().unwrap_or_default().mods), ..folders.clone() };
    match (!with.mods.is_empty()).then(|| Catalog::load(&with.read())) {
        Some(Ok(_)) => with,
        Some(Err(error)) => {
            warn(&format!("your mods are not loaded: {}", error.0.briefly().next().unwrap_or_default()));
            folders
        }
        None => folders,
    }
}

/// Copies a zip into the folder, or packs a folder into it. Returns its name there. An older one is kept beside it.
pub(in crate::client) fn install_mod(path: &Path) -> Result<String, String> {
    let name = file_name_of(path);
    let failed = |error: io::Error| format!("{name} cannot be installed: {error}");
    let folder = mod_folder().ok_or("There is no home folder to keep mods in.")?;
    let (bytes, target) = match path {
        _ if installed_mods().iter().any(|own| own.canonicalize().ok() == path.canonicalize().ok()) => return Ok(name),
        _ if is_zip(path) => (read_at_most(path, MAX_ZIP_BYTES), folder.join(&name)),
        _ if path.is_dir() => {
            (files_to_pack(path).and_then(|files| write_zip(&files)), folder.join(format!("{name}.zip")))
        }
        _ => return Err(format!("{name} is not a mod. A mod is a zip file or a folder.")),
    };
    let bytes = bytes.map_err(failed)?;
    DataFiles::check_zip(&bytes).map_err(failed)?;
    if let Some(old) = fs::read(&target).ok().filter(|old| *old != bytes) {
        let kept = (1..).map(|number| target.with_extension(format!("zip.{number}.old"))).find(|path| !path.exists());
        write_new(&kept.unwrap_or_default(), &old).map_err(failed)?;
    }
    write_atomically(&target, &bytes).map_err(failed)?;
    Ok(file_name_of(&target))
}
