//! Where the definitions come from: the kinds of file, the folders that hold them, and changes to those.

mod change;
mod data_files;
mod delta;
mod draft;
mod folders;
mod kind;
mod misplaced;
mod mods;

pub use change::DataChange;
pub(crate) use change::NeededFiles;
pub use data_files::DataFiles;
pub(crate) use delta::DataDelta;
pub(crate) use draft::Draft;
pub(crate) use folders::Folders;
pub(crate) use kind::Kind;
pub(crate) use misplaced::mods_inside;
pub(crate) use mods::{LaidMod, MANIFEST, Manifest, files_to_pack};
