//! `flagfall pack`.

use std::path::PathBuf;

use clap::Args;

use super::new::PROVING_GROUND;
use super::{
    Failure,
    check::check_models,
    destinations::{self, Destination},
    inputs::{DataArgs, load_and_warn},
    output::{print, printable},
};
use crate::{
    defs::files_to_pack,
    files::{MAX_ZIP_BYTES, counted, is_zip, write_atomically, write_zip},
};

#[derive(Args)]
pub(super) struct PackArgs {
    /// The mod's folder. Give the mods that it needs with --data
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The zip to write
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
}

impl PackArgs {
    pub fn run(self, data: &DataArgs) -> Result<(), Failure> {
        let Self { folder, out } = self;
        if !is_zip(&out) {
            return Err(format!("{} must be a file whose name ends in .zip", out.display()).into());
        }
        let mut folders = data.folders();
        folders.named.push(folder.clone());
        destinations::check(&[Destination::plain("--out", &Some(out.clone()))], &folders, None)?;
        check_models(&load_and_warn(&folders.read())?).into_result()?;
        let mut files = files_to_pack(&folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        // Every mod begins with it, so any two would collide.
        files.retain(|(_, bytes)| bytes != PROVING_GROUND.as_bytes());
        if !files.iter().any(|(path, _)| path.components().count() > 1) {
            return Err(format!("{} is no folder with data in `units/` or `assets/`", folder.display()).into());
        } else if files.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MAX_ZIP_BYTES {
            return Err(format!("a mod can be no larger than {} MiB", MAX_ZIP_BYTES >> 20).into());
        }
        write_zip(&files)
            .and_then(|zip| write_atomically(&out, &zip))
            .map_err(|error| Failure::Write(out.clone(), error))?;
        print(&printable(&format!("Packed {} into {}.", counted(files.len(), "file"), out.display())))
    }
}
