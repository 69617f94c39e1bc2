//! The files that the editor has open, laid over the data on disk.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::reflect::{TypeInfo, Typed};
use gen_lsp_types as lsp;
use xxhash_rust::xxh3::xxh3_64;

use super::{
    positions::{offset_of, path_of, uri_of},
    symbols::FileSymbols,
};
use crate::{
    defs::{DataFiles, Folders, Kind, MANIFEST, Manifest},
    files::{File, FileKind, Outline, Source, ValueSlot, user_folders, write_new},
};

#[derive(Clone)]
pub(super) struct OpenFile {
    /// As the editor spells it.
    pub uri: lsp::Uri,
    pub text: Arc<str>,
    pub version: Option<i32>,
}

/// One mod as the editor has it.
#[derive(Clone)]
pub(super) struct ModDraft {
    pub root: PathBuf,
    /// The file that is being worked on, and its kind and id unless it is the manifest.
    pub path: PathBuf,
    pub key: Option<(Kind, String)>,
    base: Vec<PathBuf>,
    pub documents: BTreeMap<PathBuf, OpenFile>,
}

pub(super) struct OpenFiles {
    base: Vec<PathBuf>,
    documents: BTreeMap<PathBuf, OpenFile>,
    shipped: DataFiles,
    /// By kind and a hash of the text. It holds those that the last answer used.
    indexed: HashMap<(Kind, u64), Arc<FileSymbols>>,
}

/// A place in an open file, and all that an answer about it may need.
pub(super) struct Point {
    pub draft: ModDraft,
    pub text: Arc<str>,
    pub offset: usize,
    pub outline: Outline,
    pub files: DataFiles,
    /// Of each file that is in use, or that one in use patches.
    pub symbols: Vec<IndexedFile>,
}

pub(super) struct IndexedFile {
    pub kind: Kind,
    pub id: String,
    pub file: File,
    pub symbols: Arc<FileSymbols>,
}

pub(super) fn outline_of(kind: Option<Kind>, text: &str) -> Outline {
    let info: &'static TypeInfo = kind.and_then(Kind::type_info).unwrap_or(Manifest::type_info());
    let slot_of = |name: &str| {
        name.split_once('_').map_or(ValueSlot::id_of(info), |(_, list)| ValueSlot::of_file(Some(info)).at_path(list))
    };
    let extras: Vec<_> =
        kind.iter().flat_map(|kind| kind.inheritance_fields()).map(|name| (*name, slot_of(name))).collect();
    Outline::of(text, info, &extras)
}

impl OpenFiles {
    pub fn new(base: Vec<PathBuf>) -> Self {
        let base = base.into_iter().map(|path| std::path::absolute(&path).unwrap_or(path)).collect();
        Self { base, documents: BTreeMap::new(), shipped: DataFiles::shipped(), indexed: HashMap::new() }
    }

    pub fn put(&mut self, uri: &lsp::Uri, text: &str, version: Option<i32>) {
        self.documents
            .extend(path_of(uri).map(|path| (path, OpenFile { uri: uri.clone(), text: text.into(), version })));
    }

    pub fn close(&mut self, uri: &lsp::Uri) {
        self.documents.retain(|_, document| document.uri != *uri);
    }

    pub fn document(&self, uri: &lsp::Uri) -> Option<&OpenFile> {
        self.documents.get(&path_of(uri)?)
    }

    /// `None` for a file that is in no data folder.
    pub fn draft_of(&self, uri: &lsp::Uri) -> Option<ModDraft> {
        let path = path_of(uri)?;
        let data = path.ancestors().find_map(|root| {
            Some((root, Some(Kind::key_of(path.strip_prefix(root).ok()?).filter(|(kind, _)| kind.is_text())?)))
        });
        let (root, key) = data.or(path.parent().filter(|_| path.ends_with(MANIFEST)).map(|root| (root, None)))?;
        Some(ModDraft {
            root: root.into(),
            path: path.clone(),
            key,
            base: self.base.clone(),
            documents: self.documents.clone(),
        })
    }

    pub fn point(&mut self, at: &lsp::TextDocumentPositionParams) -> Option<Point> {
        let draft = self.draft_of(&at.text_document.uri)?;
        let text = self.document(&at.text_document.uri)?.text.clone();
        let mut files = self.shipped.clone();
        draft.folders().in_use().for_each(|folder| files.lay_over(folder));
        draft.lay_documents(&mut files);
        let earlier = std::mem::take(&mut self.indexed);
        let mut symbols = Vec::new();
        for ((kind, id), stack) in files.layers.stacks.iter().filter(|((kind, _), _)| kind.is_text()) {
            for file in stack.iter().rev() {
                let key = (*kind, xxh3_64(&file.bytes));
                let index = || {
                    Arc::new(FileSymbols::of(
                        *kind,
                        Source::decode(String::new(), &file.bytes).unwrap_or_else(|span| span.source),
                    ))
                };
                let found = earlier.get(&key).cloned().unwrap_or_else(index);
                self.indexed.insert(key, found.clone());
                let is_patch = found.parent.as_ref() == Some(id);
                symbols.push(IndexedFile { kind: *kind, id: id.clone(), file: file.clone(), symbols: found });
                if !is_patch {
                    break;
                }
            }
        }
        let outline = outline_of(draft.key.as_ref().map(|(kind, _)| *kind), &text);
        Some(Point { offset: offset_of(&text, at.position), draft, text, outline, files, symbols })
    }
}

impl ModDraft {
    /// A mod of the base that is itself being edited keeps its place.
    fn folders(&self) -> Folders {
        let is_it = |folder: &PathBuf| folder.canonicalize().ok() == self.root.canonicalize().ok();
        let mut named: Vec<_> =
            self.base.iter().map(|folder| if is_it(folder) { &self.root } else { folder }).cloned().collect();
        named.extend((!named.contains(&self.root)).then(|| self.root.clone()));
        Folders { named, ..Folders::default() }
    }

    /// As `check` would read them, if every open file were saved.
    pub fn files(&self) -> DataFiles {
        let mut files = self.folders().read();
        // The folder of a file that has never been saved may not exist yet.
        files.layers.faults.retain(|fault| Path::new(&fault.span.source.name) != self.root);
        self.lay_documents(&mut files);
        let path = self.root.join(MANIFEST);
        if let Some(document) = self.documents.get(&path) {
            let file = File::at(&path, Some(&self.root), document.text.as_bytes());
            files.layers.faults.retain(|fault| fault.span.source.name != file.name);
            let (_, faults) = files.read_manifest(&file);
            files.layers.faults.extend(faults);
        }
        files
    }

    fn lay_documents(&self, files: &mut DataFiles) {
        for root in self.folders().named {
            for (path, document) in &self.documents {
                let Some(key) = path.strip_prefix(&root).ok().and_then(Kind::key_of) else { continue };
                let file = File::at(path, Some(&root), document.text.as_bytes());
                let stack = files.layers.stacks.entry(key).or_default();
                match stack.iter_mut().find(|old| old.path == file.path) {
                    Some(old) => *old = file,
                    None => stack.push(file),
                }
            }
        }
    }

    pub fn uri(&self, path: &Path) -> lsp::Uri {
        self.documents.get(path).map_or_else(|| uri_of(path), |document| document.uri.clone())
    }

    /// Where an editor can open it. A file that is shipped or in a zip is first copied to the cache.
    pub fn uri_to_open(&self, IndexedFile { kind, id, file, .. }: &IndexedFile) -> Option<lsp::Uri> {
        if let Some(path) = file.path.as_ref().filter(|_| !file.is_packed()) {
            return Some(self.uri(path));
        }
        let folder = user_folders()?.cache_dir().join(format!("read-only/{:016x}", xxh3_64(&file.bytes)));
        let path = folder.join(kind.folder()).join(format!("{id}.ron"));
        if !path.exists() {
            write_new(&path, &file.bytes).ok()?;
            let mut permissions = path.metadata().ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&path, permissions).ok()?;
        }
        Some(self.uri(&path))
    }
}
