//! Data files in their layers, each of which replaces or patches those below it.

mod archive;
mod conflicts;
mod inherit;
mod walk;

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::files::{Diagnostic, LoadStage, Source, Span, Unread, normalise, read_at_most};
pub(crate) use archive::{MAX_ZIP_BYTES, is_zip, read_zip, write_zip};
pub(crate) use conflicts::Overlap;
pub(crate) use inherit::{parent_named_by, parse_file};
pub(crate) use walk::{WalkEntry, is_hidden, list_folder, walk_folder};

pub(crate) const MAX_TEXT_BYTES: u64 = 4 << 20;
const MAX_BINARY_BYTES: u64 = 64 << 20;
const SHIPPED: &str = "<shipped>/";
const GENERATED: &str = "<generated>/";

/// The kinds of file that a data folder has.
pub(crate) trait FileKind: Copy + Ord + 'static {
    const ALL: &[Self];
    /// The fields that a file keeps from a file that it patches, but not from a parent of another id.
    const NOT_INHERITED: &[&str];

    /// From the top of a data folder.
    fn folder(self) -> &'static str;

    /// What messages call it.
    fn noun(self) -> &'static str;

    fn is_text(self) -> bool;

    /// The id of a file of this kind, by its path from the kind's folder. `None` for other files, such as
    /// editors' leavings.
    fn id_of(self, path: &Path) -> Option<String>;

    /// `extends` and then its `add_` and `remove_` fields, or none. None of them is left in a resolved tree.
    fn inheritance_fields(self) -> &'static [&'static str];

    /// The kind and id of the file at a path from the top of a data folder.
    fn key_of(path: &Path) -> Option<(Self, String)> {
        Self::ALL.iter().find_map(|kind| Some((*kind, kind.id_of(path.strip_prefix(kind.folder()).ok()?)?)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct File {
    /// What messages call it. It is never opened by this.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// Where it was read from, if from a disk.
    pub path: Option<PathBuf>,
    /// The data folder or the zip that it is in.
    pub root: Option<Arc<Path>>,
}

impl File {
    pub fn at(path: &Path, root: Option<&Path>, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self {
            name: path.display().to_string(),
            bytes: bytes.into(),
            path: Some(path.into()),
            root: root.map(Arc::from),
        }
    }

    pub fn is_generated(&self) -> bool {
        self.name.starts_with(GENERATED)
    }

    pub fn is_shipped(&self) -> bool {
        self.name.starts_with(SHIPPED)
    }

    /// Its `path` leads into a zip, and so cannot be opened.
    pub fn is_packed(&self) -> bool {
        self.root.as_deref().is_some_and(is_zip)
    }

    pub fn start(&self) -> Span {
        let source = Source::decode(self.name.clone(), &self.bytes);
        source.map_or_else(|_| Span::of_file(&self.name), |source| Span::new(&source, 0..0))
    }
}

impl Span {
    pub fn is_shipped(&self) -> bool {
        self.source.name.starts_with(SHIPPED)
    }

    pub fn is_generated(&self) -> bool {
        self.source.name.starts_with(GENERATED)
    }
}

/// Files that are not yet parsed.
#[derive(Clone, Debug)]
pub(crate) struct Layers<K> {
    /// Each id's files, the lowest layer first.
    pub stacks: BTreeMap<(K, String), Vec<File>>,
    /// What went wrong as they were gathered.
    pub faults: Vec<Diagnostic>,
    pub unread: Vec<Unread>,
}

/// One layer, in which no id may come twice.
type Layer<K> = BTreeMap<(K, String), File>;

impl<K: FileKind> Layers<K> {
    pub fn empty() -> Self {
        Self { stacks: BTreeMap::new(), faults: Vec::new(), unread: Vec::new() }
    }

    pub fn lay_folder(&mut self, folder: &Path) {
        let mut layer = Layer::new();
        for entry in walk_folder(folder) {
            match entry {
                WalkEntry::File(kind, id, path) => {
                    self.add(&mut layer, (kind, id), (&path, Some(folder)), read_at_most(&path, limit_of(kind)))
                }
                WalkEntry::Unreadable(path, error) => self.unreadable(&path, &error),
                WalkEntry::Other(..) => {}
            }
        }
        self.lay(layer);
    }

    /// Files from a zip, each with its path from `root`, which is the zip's own or that of a folder in it.
    pub fn lay_unpacked(&mut self, zip: &Path, root: &Path, files: Vec<(PathBuf, Vec<u8>)>) {
        let mut layer = Layer::new();
        for (inside, bytes) in files {
            if let Some(key) = K::key_of(&inside) {
                let limit = limit_of(key.0);
                let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
                let bytes = Some(bytes).filter(|bytes| bytes.len() as u64 <= limit).ok_or_else(too_large);
                self.add(&mut layer, key, (&root.join(inside), Some(zip)), bytes);
            }
        }
        self.lay(layer);
    }

    /// One file, which need not be in a data folder.
    pub fn lay_file(&mut self, kind: K, path: &Path) {
        let mut layer = Layer::new();
        self.add(&mut layer, (kind, id_of_file(path)), (path, None), read_at_most(path, limit_of(kind)));
        self.lay(layer);
    }

    /// A file that is embedded in the program, by its path in a data folder.
    pub fn lay_shipped(&mut self, path: &Path, bytes: &[u8]) {
        self.lay_bytes(SHIPPED, path, bytes.into());
    }

    /// A file that the program has made, by its path in a data folder.
    pub fn lay_generated(&mut self, path: &Path, bytes: impl Into<Vec<u8>>) {
        self.lay_bytes(GENERATED, path, bytes.into().into());
    }

    pub fn stacks(&self, kind: K) -> impl Iterator<Item = (&str, &[File])> {
        let of_kind = self.stacks.iter().filter(move |((other, _), _)| *other == kind);
        of_kind.map(|((_, id), stack)| (id.as_str(), stack.as_slice()))
    }

    /// The file that counts for an id.
    pub fn top(&self, kind: K, id: &str) -> Option<&File> {
        self.stacks.get(&(kind, normalise(id)))?.last()
    }

    fn lay_bytes(&mut self, origin: &str, path: &Path, bytes: Arc<[u8]>) {
        let file = File { name: format!("{origin}{}", path.display()), bytes, path: None, root: None };
        self.lay(K::key_of(path).map(|key| (key, file)));
    }

    fn lay(&mut self, layer: impl IntoIterator<Item = ((K, String), File)>) {
        layer.into_iter().for_each(|(key, file)| self.stacks.entry(key).or_default().push(file));
    }

    fn add(
        &mut self,
        layer: &mut Layer<K>,
        key: (K, String),
        (path, root): (&Path, Option<&Path>),
        bytes: io::Result<Vec<u8>>,
    ) {
        let file = match bytes {
            Ok(bytes) => File::at(path, root, bytes),
            Err(error) => return self.unreadable(path, &error),
        };
        match layer.get(&key) {
            Some(other) => {
                let cause = format!("the {} id `{}` is taken by {}", key.0.noun(), key.1, other.name);
                let help = "a file's name is its id, whatever its subfolder and letter case";
                self.faults
                    .push(Diagnostic::new(&file.start(), cause).also(&other.start(), "the first is here").help(help));
            }
            None => drop(layer.insert(key, file)),
        }
    }

    pub fn unreadable(&mut self, path: &Path, error: &io::Error) {
        let name = path.display().to_string();
        let fault = Diagnostic::new(&Span::of_file(&name), format!("cannot read {name}: {error}"));
        self.faults.push(fault.at_stage(LoadStage::Files));
    }
}

pub(crate) fn limit_of(kind: impl FileKind) -> u64 {
    if kind.is_text() { MAX_TEXT_BYTES } else { MAX_BINARY_BYTES }
}

pub(crate) fn id_of_file(path: &Path) -> String {
    normalise(&path.file_stem().unwrap_or_default().to_string_lossy())
}
