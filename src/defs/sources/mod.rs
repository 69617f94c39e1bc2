//! Where the definitions come from: the kinds of file, the folders that hold them, and changes to those.

mod change;
mod data_files;
mod draft;
mod folders;
mod kind;
mod misplaced;
mod mods;

pub use {change::DataChange, data_files::DataFiles};
pub(crate) use {
    draft::Draft,
    folders::Folders,
    kind::Kind,
    misplaced::mods_inside,
    mods::{LaidMod, MANIFEST, Manifest, files_to_pack},
};
