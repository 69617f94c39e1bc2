//! The text of a scenario and of its battlefield as they are being edited, with undo.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::math::Vec2;

use crate::{
    defs::{DataFiles, Draft, Kind},
    files::{DiagnosticSink, File, FileKind, Node, PathStep, TreeEdit, ValueSlot, quoted},
};

const MOST_UNDONE: usize = 500;

pub(super) const BLANK_SCENARIO: &str = include_str!("templates/scenario.ron");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum EditedFile {
    Scenario,
    Battlefield,
}

impl EditedFile {
    pub const BOTH: [Self; 2] = [Self::Scenario, Self::Battlefield];

    pub fn kind(self) -> Kind {
        [Kind::Scenario, Kind::Battlefield][self as usize]
    }

    pub fn root(self) -> Address {
        Address { file: self, path: Vec::new() }
    }
}

/// Where a value is, or would be, in one of the two files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Address {
    pub file: EditedFile,
    pub path: Vec<PathStep>,
}

impl Address {
    pub fn of_army(army: usize) -> Self {
        EditedFile::Scenario.root().field("armies").item(army)
    }

    fn then(&self, step: PathStep) -> Self {
        Self { file: self.file, path: [&self.path[..], &[step]].concat() }
    }

    pub fn field(&self, name: &'static str) -> Self {
        self.then(PathStep::Field(name))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(PathStep::Item(index))
    }

    pub fn first(&self, steps: usize) -> Self {
        Self { file: self.file, path: self.path.iter().copied().take(steps).collect() }
    }

    pub fn parent(&self) -> Self {
        self.first(self.path.len().saturating_sub(1))
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.file == other.file && other.path.starts_with(&self.path)
    }

    /// The innermost field that it is, or is in.
    pub fn field_name(&self) -> &'static str {
        self.path
            .iter()
            .rev()
            .find_map(|step| if let PathStep::Field(name) = step { Some(*name) } else { None })
            .unwrap_or("")
    }

    /// Which item of this top-level list it is in.
    pub fn index_in(&self, list: &'static str) -> Option<usize> {
        if let [PathStep::Field(name), PathStep::Item(index), ..] = self.path[..] {
            (name == list).then_some(index)
        } else {
            None
        }
    }
}

/// All that an undo puts back.
#[derive(Clone, PartialEq)]
pub(super) struct Version {
    /// By [`EditedFile`].
    pub ids: [String; 2],
    pub texts: [String; 2],
    /// The id and the bytes of the battlefield's heightmap.
    pub ground: Option<(String, Arc<[u8]>)>,
}

pub(super) struct Document {
    /// The data on disk, as last read.
    pub base: DataFiles,
    /// Where a new file goes.
    pub home: PathBuf,
    pub now: Version,
    pub undone: Vec<Version>,
    pub earlier: Vec<Version>,
    /// With their ancestors merged in.
    trees: [Option<Node>; 2],
}

impl Document {
    pub fn open(base: DataFiles, home: &Path, scenario: &str) -> Result<Self, String> {
        let draft = Draft::open(&base, (Kind::Scenario, scenario), home)?;
        Ok(Self::of(
            base,
            home,
            Version { ids: [draft.id, String::new()], texts: [draft.text, String::new()], ground: None },
        ))
    }

    /// Two armies with no Flags, on level grass.
    pub fn blank(base: DataFiles, home: &Path, id: &str, size: Vec2) -> Self {
        let texts = [
            BLANK_SCENARIO.replace("\"new_battle\"", &quoted(id)),
            include_str!("templates/battlefield.ron").replace("(320, 240)", &format!("({}, {})", size.x, size.y)),
        ];
        Self::of(base, home, Version { ids: [id.into(), id.into()], texts, ground: None })
    }

    fn of(base: DataFiles, home: &Path, now: Version) -> Self {
        let mut document =
            Self { base, home: home.into(), now, undone: Vec::new(), earlier: Vec::new(), trees: [None, None] };
        document.parse();
        document
    }

    pub fn id(&self, file: EditedFile) -> &str {
        &self.now.ids[file as usize]
    }

    /// Its scenario has never been saved.
    pub fn is_new(&self) -> bool {
        self.base.layers.top(Kind::Scenario, self.id(EditedFile::Scenario)).is_none()
    }

    /// As it is on disk. Its text is empty if it is not.
    pub fn saved_draft(&self, file: EditedFile) -> Draft {
        let key = (file.kind(), self.id(file));
        Draft::open(&self.base, key, &self.home).unwrap_or_else(|_| Draft::fresh(key, &self.home))
    }

    pub fn draft(&self, file: EditedFile) -> Draft {
        let mut draft = self.saved_draft(file);
        draft.text.clone_from(&self.now.texts[file as usize]);
        draft
    }

    /// Its heightmap, if that differs from what is on disk.
    pub fn changed_ground(&self) -> Option<File> {
        let (id, bytes) = self.now.ground.as_ref()?;
        let saved = self.base.layers.top(Kind::Heightmap, id);
        if saved.is_some_and(|file| file.bytes == *bytes) {
            return None;
        }
        let battlefield = self.saved_draft(EditedFile::Battlefield);
        let root = battlefield.root().unwrap_or(&self.home);
        let own = saved.filter(|file| file.root.as_deref() == Some(root)).and_then(|file| file.path.clone());
        Some(File::at(&own.unwrap_or_else(|| root.join(Kind::Heightmap.folder()).join(id)), Some(root), bytes.clone()))
    }

    pub fn is_changed(&self) -> bool {
        let is_changed = |file: EditedFile| self.saved_draft(file).text != self.now.texts[file as usize];
        EditedFile::BOTH.into_iter().any(is_changed) || self.changed_ground().is_some()
    }

    /// The data as it would be once this is saved.
    pub fn files(&self) -> DataFiles {
        let mut files =
            EditedFile::BOTH.iter().fold(self.base.clone(), |files, file| self.draft(*file).laid_over(&files));
        if let Some(((id, _), file)) = self.now.ground.as_ref().zip(self.changed_ground()) {
            let stack = files.layers.stacks.entry((Kind::Heightmap, id.clone())).or_default();
            stack.pop_if(|top| top.path == file.path);
            stack.push(file);
        }
        files
    }

    /// Follows the scenario to another battlefield, and that to another heightmap.
    pub fn parse(&mut self) {
        let resolve = |document: &Self, file: EditedFile| {
            let files = document.draft(file).laid_over(&document.base);
            files.layers.resolve_one(file.kind(), document.id(file), &DiagnosticSink::default())
        };
        self.trees[0] = resolve(self, EditedFile::Scenario);
        if let Some(id) = self.node(&EditedFile::Scenario.root().field("battlefield")).and_then(Node::key)
            && id != self.id(EditedFile::Battlefield)
            && let Ok(draft) = Draft::open(&self.base, (Kind::Battlefield, &id), &self.home)
        {
            self.now.ids[1] = draft.id;
            self.now.texts[1] = draft.text;
        }
        self.trees[1] = resolve(self, EditedFile::Battlefield);
        let written = self.node(&EditedFile::Battlefield.root().field("heightmap").field("file")).and_then(Node::key);
        let files = self.files();
        let found = written.and_then(|written| files.find_heightmap(&written).ok());
        self.now.ground = found.map(|(id, file)| (id.into(), file.bytes.clone()));
    }

    pub fn is_readable(&self) -> bool {
        self.trees.iter().all(Option::is_some)
    }

    pub fn node(&self, address: &Address) -> Option<&Node> {
        self.trees[address.file as usize].as_ref()?.at_path(&address.path)
    }

    pub fn items(&self, list: &Address) -> &[Node] {
        self.node(list).map_or(&[], Node::items)
    }

    pub fn text(&self, address: &Address) -> Option<String> {
        ron::from_str(self.node(address)?.span.text()).ok()
    }

    /// What may be written there.
    pub fn slot(&self, address: &Address) -> ValueSlot {
        let mut slot = ValueSlot::of_file(address.file.kind().type_info());
        for (steps, step) in address.path.iter().enumerate() {
            slot = slot.child(self.node(&address.first(steps)).and_then(Node::name), *step);
        }
        slot
    }

    pub fn apply(&mut self, file: EditedFile, edits: &[TreeEdit]) -> Result<(), String> {
        if !edits.is_empty() {
            let mut draft = self.draft(file);
            draft.apply(&self.base, edits)?;
            self.now.texts[file as usize] = draft.text;
            self.parse();
        }
        Ok(())
    }

    /// Gives each address its RON text.
    pub fn set_all(&mut self, values: &[(Address, String)]) -> Result<(), String> {
        EditedFile::BOTH.into_iter().try_for_each(|file| {
            let own = values.iter().filter(|(address, _)| address.file == file);
            let edits: Vec<_> = own.map(|(address, text)| TreeEdit::Set(address.path.clone(), text.clone())).collect();
            self.apply(file, &edits)
        })
    }

    pub fn set(&mut self, address: &Address, text: impl Into<String>) -> Result<(), String> {
        self.set_all(&[(address.clone(), text.into())])
    }

    /// Returns where the new item is.
    pub fn push(&mut self, list: &Address, item: String) -> Result<Address, String> {
        let index = self.items(list).len();
        let on_own_line = list.path.len() == 1 || matches!(list.field_name(), "flags" | "divisions" | "then");
        self.apply(list.file, &[TreeEdit::Push { list: list.path.clone(), item, on_own_line }])?;
        Ok(list.item(index))
    }

    /// Before the item that is there.
    pub fn insert(&mut self, address: &Address, item: String) -> Result<(), String> {
        self.apply(address.file, &[TreeEdit::Insert(address.path.clone(), item)])
    }

    pub fn remove(&mut self, addresses: &[Address]) -> Result<(), String> {
        let mut outermost = addresses.to_vec();
        outermost.sort();
        outermost.dedup_by(|inner, outer| outer.holds(inner));
        // From the last, so that each index still means what it did.
        EditedFile::BOTH.into_iter().try_for_each(|file| {
            let own = outermost.iter().rev().filter(|address| address.file == file);
            self.apply(file, &own.map(|address| TreeEdit::Remove(address.path.clone())).collect::<Vec<_>>())
        })
    }

    /// Makes all that has been done since `before` one step to undo.
    pub fn commit(&mut self, before: Version) {
        if before != self.now {
            self.earlier.push(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDONE));
            self.undone.clear();
        }
    }

    /// Returns the version that it had.
    pub fn go_to(&mut self, version: Version) -> Version {
        let left = std::mem::replace(&mut self.now, version);
        self.parse();
        left
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.earlier.pop() {
            let left = self.go_to(version);
            self.undone.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.undone.pop() {
            let left = self.go_to(version);
            self.earlier.push(left);
        }
    }
}
