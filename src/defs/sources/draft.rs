//! A data file while it is being changed, until it is saved.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    defs::{DataFiles, Kind},
    files::{
        DiagnosticSink, File, FileKind, Literal, MAX_TEXT_BYTES, Node, Patch, Source, TreeEdit, Value, normalise,
        parse_file, quoted, read_at_most, write_atomically, write_new,
    },
};

#[derive(Clone, PartialEq)]
pub(crate) struct Draft {
    kind: Kind,
    pub id: String,
    /// Its own file or, for a shipped one, a new one in the data folder.
    pub path: PathBuf,
    pub text: String,
    /// The file that it began as, and whether that was at `path`.
    original: Arc<[u8]>,
    is_on_disk: bool,
    root: Option<Arc<Path>>,
}

impl Draft {
    pub fn open(files: &DataFiles, (kind, id): (Kind, &str), home: &Path) -> Result<Self, String> {
        let file = files.layers.top(kind, id).filter(|file| !file.is_generated());
        let file = file.ok_or(format!("`{id}` has no file to change"))?;
        let source =
            Source::decode(file.name.clone(), &file.bytes).map_err(|place| format!("{place}: this is not text"))?;
        Ok(Self {
            kind,
            id: normalise(id),
            path: file.path.clone().unwrap_or_else(|| home.join(kind.folder()).join(format!("{}.ron", normalise(id)))),
            text: source.text.clone(),
            original: file.bytes.clone(),
            is_on_disk: file.path.is_some(),
            root: if file.path.is_some() { file.root.clone() } else { Some(home.into()) },
        })
    }

    /// For a file that is yet to be made.
    pub fn fresh((kind, id): (Kind, &str), home: &Path) -> Self {
        Self {
            kind,
            id: normalise(id),
            path: home.join(kind.folder()).join(format!("{}.ron", normalise(id))),
            text: String::new(),
            original: Arc::default(),
            is_on_disk: false,
            root: Some(home.into()),
        }
    }

    pub fn file(&self) -> File {
        File::at(&self.path, self.root.as_deref(), Source::encode_like(&self.original, &self.text))
    }

    pub fn is_changed(&self) -> bool {
        self.file().bytes != self.original
    }

    /// Of the file that it began as.
    pub fn original_hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.original)
    }

    /// The files as they would be once it is saved.
    pub fn laid_over(&self, files: &DataFiles) -> DataFiles {
        let mut files = files.clone();
        let stack = files.layers.stacks.entry((self.kind, self.id.clone())).or_default();
        stack.pop_if(|top| top.path.as_ref() == Some(&self.path));
        stack.push(self.file());
        files
    }

    /// Whether the file in `files` is no longer the one that it began as.
    pub fn is_outdated_by(&self, files: &DataFiles) -> bool {
        files.layers.top(self.kind, &self.id).is_none_or(|file| file.bytes != self.original)
    }

    fn tree(&self) -> Result<Node, String> {
        let sink = DiagnosticSink::default();
        let tree = parse_file(&self.file(), &sink).filter(|tree| sink.count() == 0 && tree.as_struct().is_some());
        tree.ok_or_else(|| format!("{} cannot be read; `flagfall check` says why", self.path.display()))
    }

    /// Gives RON text to a field such as `health` or `attacks.Spear.damage`. What it inherits is first copied in.
    pub fn set(&mut self, files: &DataFiles, field: &str, value: &str) -> Result<(), String> {
        let own = self.tree()?;
        let steps: Vec<_> = field.split('.').map(str::trim).collect();
        let [first, middle @ .., last] = &steps[..] else {
            self.text = own.with(field.trim(), value)?;
            return Ok(());
        };
        let whole = self.laid_over(files).layers.resolve_one(self.kind, &self.id, &DiagnosticSink::default());
        let top = whole.as_ref().unwrap_or(&own).step(first).ok().filter(|top| !matches!(top.value, Value::None));
        let top = top.ok_or(format!("it has no `{first}` yet, so give the whole of that"))?;
        let holder = middle.iter().try_fold(top, |node, step| node.step(step))?;
        if !matches!(holder.value, Value::Struct { .. } | Value::Map(_) | Value::List(_)) {
            return Err(format!("`{last}` is in a single value, which has no parts"));
        }
        if holder.is_in_file_of(&own) {
            self.text = holder.with(last, value)?;
            return Ok(());
        }
        self.text = own.with(first, &top.inherited_by(&own))?;
        self.set(files, field, value)
    }

    /// Carries out the edits in order. What one changes of an inherited value is first copied in.
    pub fn apply(&mut self, files: &DataFiles, mut edits: &[TreeEdit]) -> Result<(), String> {
        while !edits.is_empty() {
            let own = self.tree()?;
            let whole = self.laid_over(files).layers.resolve_one(self.kind, &self.id, &DiagnosticSink::default());
            let (text, done) = own.edited(whole.as_ref().unwrap_or(&own), self.kind.inheritance_fields(), edits)?;
            self.text = text;
            edits = &edits[done..];
        }
        self.tree().map(drop).map_err(|_| "that cannot be read as RON".into())
    }

    /// The start of another unit, which claims none of this one's victories.
    pub fn copied_as(mut self, name: &str) -> Result<String, String> {
        let parent = self.tree()?.field("extends").and_then(|extends| extends.node.key());
        if parent.as_ref() == Some(&self.id) {
            // A copy of a patch would extend the patched unit, and so apply the patch twice.
            return Ok(Literal::from(Patch::extending(&self.id).with("name", name)).named("Unit").to_file());
        }
        self.text = self.tree()?.without("expectations");
        self.tree()?.with("name", &quoted(name))
    }

    /// The data folder that it is in, or will be.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Refuses if the file has changed since the draft began.
    pub fn check_writable(&self) -> Result<(), String> {
        let path = self.path.display();
        let file = self.file();
        let is_as_it_was = match self.is_on_disk {
            true => read_at_most(&self.path, 64 << 20).is_ok_and(|bytes| *bytes == *self.original),
            false => self.path.symlink_metadata().is_err(),
        };
        if file.is_packed() {
            Err(format!("{path} is in a zip; unpack that to change it"))
        } else if file.bytes.len() as u64 > MAX_TEXT_BYTES {
            Err(format!("{path} would be over the limit of {} MiB, so it is left as it is", MAX_TEXT_BYTES >> 20))
        } else if !is_as_it_was {
            Err(format!("{path} has changed on disk, so it is left as it is"))
        } else {
            Ok(())
        }
    }

    pub fn save(&mut self) -> Result<(), String> {
        self.check_writable()?;
        let file = self.file();
        let write = if self.is_on_disk { write_atomically } else { write_new };
        write(&self.path, &file.bytes).map_err(|error| format!("cannot write {}: {error}", self.path.display()))?;
        self.original = file.bytes;
        self.is_on_disk = true;
        Ok(())
    }
}
