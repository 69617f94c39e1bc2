//! The data files: the shipped ones, the folders laid over them, and what the program has generated.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::LaidMod;
use crate::{
    defs::{Catalog, Definition, Kind},
    files::{DataError, FileKind, Layers, Literal, Patch, ValueWriter},
};

static UNITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/units");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Layers of data files, not yet parsed. A later file replaces an earlier one of the same id.
#[derive(Clone, Debug)]
pub struct DataFiles {
    pub(crate) layers: Layers<Kind>,
    /// The folders and zips that have been laid, the lowest first.
    pub(crate) mods: Vec<LaidMod>,
}

impl DataFiles {
    /// A catalog needs more: its defaults name shipped files.
    pub(crate) fn empty() -> Self {
        Self { layers: Layers::empty(), mods: Vec::new() }
    }

    /// The data embedded in the program.
    pub fn shipped() -> Self {
        let mut files = Self::empty();
        for (path, bytes) in Self::embedded() {
            files.layers.lay_shipped(&path, bytes);
        }
        files
    }

    /// Each shipped data file, with its path in a data folder.
    pub(crate) fn embedded() -> Vec<(PathBuf, &'static [u8])> {
        fn gather(root: &str, folder: &Dir<'static>, all: &mut Vec<(PathBuf, &'static [u8])>) {
            for entry in folder.entries() {
                match entry {
                    DirEntry::Dir(inner) => gather(root, inner, all),
                    DirEntry::File(file) => all.push((Path::new(root).join(file.path()), file.contents())),
                }
            }
        }
        let mut all = Vec::new();
        gather("units", &UNITS, &mut all);
        gather("assets", &ASSETS, &mut all);
        all.retain(|(path, _)| Kind::key_of(path).is_some());
        all
    }

    /// Lays texts over the files so far. Each path is as in a data folder.
    pub(crate) fn lay_texts(&mut self, texts: impl IntoIterator<Item = (impl AsRef<Path>, String)>) {
        for (path, text) in texts {
            self.layers.lay_generated(path.as_ref(), text);
        }
    }

    /// Lays a generated definition as a file, so that it is checked and recorded like any other. Only its written
    /// fields count, and its ids are those of `catalog`.
    pub(crate) fn lay_definition<T: Definition>(&mut self, id: &str, definition: &T, catalog: &Catalog) {
        let literal = ValueWriter { context: catalog, root: definition }.write(definition);
        self.lay_literal(T::KIND, id, &literal.expect("a generated definition holds only what can be written"));
    }

    /// Lays a generated file that extends another `T`.
    pub(crate) fn lay_patch<T: Definition>(&mut self, id: &str, patch: Patch) {
        self.lay_literal(T::KIND, id, &patch.into());
    }

    fn lay_literal(&mut self, kind: Kind, id: &str, literal: &Literal) {
        self.lay_texts([(format!("{}/{id}.ron", kind.folder()), literal.to_file())]);
    }

    /// A file that could not be read is not one that has been deleted.
    pub(crate) fn check_readable(&self) -> Result<(), DataError> {
        DataError::of(self.layers.faults.iter().cloned())
    }

    pub(crate) fn name_of_unit(&self, id: &str) -> Option<&str> {
        self.layers.top(Kind::Unit, id).map(|file| file.name.as_str())
    }
}
