//! The data files in their layers: the shipped ones, and the folders laid over them.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use include_dir::{Dir, DirEntry, include_dir};

use super::{
    DataError,
    disk::read_at_most,
    fault::{Fault, Stage, Unread},
    kind::Kind,
    source::{Place, Source},
    table::normalise,
    walk::{Found, walk},
};

static UNITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/units");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub(super) const MAX_TEXT_BYTES: u64 = 4 << 20;
const MAX_MESH_BYTES: u64 = 64 << 20;
const SHIPPED: &str = "<shipped>/";
const GENERATED: &str = "<generated>/";

#[derive(Clone, Debug, PartialEq)]
pub(super) struct File {
    /// What messages call it. It is never opened by this.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// Where it was read from, if from a disk.
    pub path: Option<PathBuf>,
}

impl File {
    pub fn is_generated(&self) -> bool {
        self.name.starts_with(GENERATED)
    }

    pub fn start(&self) -> Place {
        let source = Source::decode(self.name.clone(), &self.bytes);
        source.map_or_else(|_| Place::of_file(&self.name), |source| Place::new(&source, 0..0))
    }
}

impl Place {
    pub(super) fn is_shipped(&self) -> bool {
        self.source.name.starts_with(SHIPPED)
    }

    pub(super) fn is_generated(&self) -> bool {
        self.source.name.starts_with(GENERATED)
    }
}

/// Layers of data files, not yet parsed. A later file replaces an earlier one of the same id.
#[derive(Clone, Debug)]
pub struct DataFiles {
    /// Each id's files, the lowest layer first.
    pub(super) stacks: BTreeMap<(Kind, String), Vec<File>>,
    pub(super) faults: Vec<Fault>,
    pub(super) unread: Vec<Unread>,
}

/// One layer, in which no id may come twice.
type Layer = BTreeMap<(Kind, String), File>;

impl DataFiles {
    /// A catalog needs more: its defaults name shipped files.
    pub(crate) fn empty() -> Self {
        Self { stacks: BTreeMap::new(), faults: Vec::new(), unread: Vec::new() }
    }

    /// The data embedded in the program.
    pub fn shipped() -> Self {
        let mut files = Self::empty();
        for (path, bytes) in Self::embedded() {
            files.add_by_path(&path, SHIPPED, bytes.into());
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
        all.retain(|(path, _)| key_of(path).is_some());
        all
    }

    /// Lays a folder that holds `units/` or `assets/` over the files so far. Whatever cannot be
    /// read is reported by [`Catalog::load`](super::Catalog::load).
    pub fn lay_over(&mut self, folder: &Path) {
        let mut layer = Layer::new();
        for found in walk(folder) {
            match found {
                Found::File(kind, id, path) => self.read_into(&mut layer, (kind, id), &path),
                Found::Unreadable(path, error) => self.unreadable(&path, &error),
                Found::Other(..) => {}
            }
        }
        self.lay(layer);
    }

    /// Lays one scenario file over the files so far.
    pub(super) fn lay_scenario_file(&mut self, path: &Path) {
        let mut layer = Layer::new();
        self.read_into(&mut layer, (Kind::Scenario, id_of_file(path)), path);
        self.lay(layer);
    }

    /// Lays files made in memory over the files so far. Each path is as in a data folder.
    pub(crate) fn lay_texts(&mut self, texts: impl IntoIterator<Item = (impl AsRef<Path>, String)>) {
        for (path, text) in texts {
            self.add_by_path(path.as_ref(), GENERATED, text.into_bytes().into());
        }
    }

    pub(super) fn stacks(&self, kind: Kind) -> impl Iterator<Item = (&str, &[File])> {
        let of_kind = self.stacks.iter().filter(move |((other, _), _)| *other == kind);
        of_kind.map(|((_, id), stack)| (id.as_str(), stack.as_slice()))
    }

    /// A file that could not be read is not one that has been deleted.
    pub(crate) fn check_readable(&self) -> Result<(), DataError> {
        DataError::of(self.faults.iter().cloned())
    }

    /// The file that counts for an id.
    pub(super) fn top(&self, kind: Kind, id: &str) -> Option<&File> {
        self.stacks.get(&(kind, normalise(id)))?.last()
    }

    pub(crate) fn name_of_unit(&self, id: &str) -> Option<&str> {
        self.top(Kind::Unit, id).map(|file| file.name.as_str())
    }

    fn add_by_path(&mut self, path: &Path, origin: &str, bytes: Arc<[u8]>) {
        let file = File { name: format!("{origin}{}", path.display()), bytes, path: None };
        self.lay(key_of(path).map(|key| (key, file)));
    }

    fn lay(&mut self, layer: impl IntoIterator<Item = ((Kind, String), File)>) {
        layer.into_iter().for_each(|(key, file)| self.stacks.entry(key).or_default().push(file));
    }

    fn read_into(&mut self, layer: &mut Layer, key: (Kind, String), path: &Path) {
        let file = match read_at_most(path, if key.0 == Kind::Mesh { MAX_MESH_BYTES } else { MAX_TEXT_BYTES }) {
            Ok(bytes) => File { name: path.display().to_string(), bytes: bytes.into(), path: Some(path.into()) },
            Err(error) => return self.unreadable(path, &error),
        };
        match layer.get(&key) {
            Some(other) => {
                let cause = format!("the {} id `{}` is taken by {}", key.0.names().2, key.1, other.name);
                let help = "a file's name is its id, whatever its subfolder and letter case";
                self.faults.push(Fault::new(&file.start(), cause).also(&other.start(), "the first is here").help(help));
            }
            None => drop(layer.insert(key, file)),
        }
    }

    fn unreadable(&mut self, path: &Path, error: &io::Error) {
        let name = path.display().to_string();
        let fault = Fault::new(&Place::of_file(&name), format!("cannot read {name}: {error}"));
        self.faults.push(fault.at_stage(Stage::Files));
    }
}

fn key_of(path: &Path) -> Option<(Kind, String)> {
    Kind::ALL.into_iter().find_map(|kind| Some((kind, kind.id_of(path.strip_prefix(kind.names().0).ok()?)?)))
}

pub(crate) fn id_of_file(path: &Path) -> String {
    normalise(&path.file_stem().unwrap_or_default().to_string_lossy())
}
