//! The difference between two sets of data files, in a form that can be stored.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{DataFiles, HeightPicture, Kind},
    files::{DiagnosticSink, File, FileKind, Layers, Source, normalise, parent_named_by},
};

/// The files that have changed, for [`Command::Reload`](crate::Command::Reload). Stored, it leaves out model files,
/// on which no outcome depends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Stored>", into = "Vec<Stored>")]
pub struct DataChange(Vec<((Kind, String), Vec<File>)>);

/// One id's layers, each a name and a text, which for a heightmap is in Base64. With none, it has been deleted.
#[derive(Serialize, Deserialize)]
struct Stored {
    kind: Kind,
    id: String,
    layers: Vec<(String, String)>,
}

impl From<DataChange> for Vec<Stored> {
    fn from(change: DataChange) -> Self {
        // What is not text can only be a layer that a later one hides.
        let text = |file: &File| Source::decode(String::new(), &file.bytes).map(|source| source.text.clone());
        let layer = |kind: Kind, file: &File| {
            (
                file.name.clone(),
                if kind.is_text() { text(file).unwrap_or_default() } else { BASE64_STANDARD.encode(&file.bytes) },
            )
        };
        let stacks = change.0.into_iter().filter(|((kind, _), _)| *kind != Kind::Mesh);
        stacks
            .map(|((kind, id), stack)| Stored {
                kind,
                id,
                layers: stack.iter().map(|file| layer(kind, file)).collect(),
            })
            .collect()
    }
}

impl From<Vec<Stored>> for DataChange {
    fn from(stored: Vec<Stored>) -> Self {
        let file = |kind: Kind, (name, text): (String, String)| {
            // A damaged one is reported as its battlefield is read.
            let bytes =
                if kind.is_text() { text.into_bytes() } else { BASE64_STANDARD.decode(text).unwrap_or_default() };
            File { name, bytes: bytes.into(), path: None, root: None }
        };
        let stack = |Stored { kind, id, layers }| {
            ((kind, normalise(&id)), layers.into_iter().map(|layer| file(kind, layer)).collect())
        };
        Self(stored.into_iter().filter(|stored| stored.kind != Kind::Mesh).map(stack).collect())
    }
}

impl DataChange {
    /// What was generated for a battle is on no disk, and so is not missed.
    pub(crate) fn between(old: &DataFiles, new: &DataFiles) -> Self {
        let is_gone = |(key, stack): &(_, &Vec<File>)| {
            !new.layers.stacks.contains_key(*key) && !stack.last().is_some_and(File::is_generated)
        };
        let gone = old.layers.stacks.iter().filter(is_gone).map(|(key, _)| (key.clone(), Vec::new()));
        let changed = new.layers.stacks.iter().filter(|(key, stack)| old.layers.stacks.get(key) != Some(stack));
        Self(changed.map(|(key, stack)| (key.clone(), stack.clone())).chain(gone).collect())
    }

    /// Both, one after the other.
    pub(crate) fn then(&self, later: &Self) -> Self {
        let all: BTreeMap<_, _> = self.0.iter().chain(&later.0).cloned().collect();
        Self(all.into_iter().collect())
    }

    /// Fit to be handed to a stranger: with no path from this machine, and no scenario or heightmap that is not needed.
    pub(crate) fn trimmed(mut self, needed: &NeededFiles) -> Self {
        self.0.retain(|(key, _)| key.0 != Kind::Mesh && (key.0 != Kind::Scenario || needed.0.contains(key)));
        for (key, stack) in &mut self.0 {
            if key.0 == Kind::Heightmap {
                *stack = stack.last().map(|top| smallest_form(top, needed.0.contains(key))).into_iter().collect();
            }
            let (kind, id) = key;
            for file in stack.iter_mut().filter(|file| file.path.is_some()) {
                file.name = format!("<recorded>/{}/{id}{}", kind.folder(), if kind.is_text() { ".ron" } else { "" });
                file.path = None;
                file.root = None;
            }
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|((_, id), _)| id.as_str())
    }
}

/// One that is not needed is a single pixel, so that its battlefield still loads.
fn smallest_form(heightmap: &File, is_needed: bool) -> File {
    let picture = if is_needed { HeightPicture::decode(&heightmap.bytes).ok() } else { Some(Arc::default()) };
    let smaller = picture.map(|picture| picture.encode()).filter(|bytes| bytes.len() < heightmap.bytes.len());
    File { bytes: smaller.map_or(heightmap.bytes.clone(), Arc::from), ..heightmap.clone() }
}

/// The scenarios and heightmaps that a battle has rested on.
#[derive(Default)]
pub(crate) struct NeededFiles(BTreeSet<(Kind, String)>);

impl NeededFiles {
    /// Those of the scenario as these files have it.
    pub fn add(&mut self, files: &DataFiles, scenario: &str) {
        let mut lineage = vec![normalise(scenario)];
        let mut seen = BTreeSet::new();
        while let Some(id) = lineage.pop() {
            let key = (Kind::Scenario, id);
            if let Some(stack) = files.layers.stacks.get(&key).filter(|_| seen.insert(key)) {
                lineage.extend(stack.iter().filter_map(parent_named_by).map(|parent| normalise(&parent)));
            }
        }
        self.0.append(&mut seen);
        let tree = |kind, id: &str| files.layers.resolve_one(kind, id, &DiagnosticSink::default());
        let heightmap = || {
            let field = tree(Kind::Scenario, &normalise(scenario))?.field("battlefield")?.node.key()?;
            let written = tree(Kind::Battlefield, &field)?.field("heightmap")?.node.field("file")?.node.key()?;
            Some((Kind::Heightmap, files.find_heightmap(&written).ok()?.0.to_owned()))
        };
        self.0.extend(heightmap());
    }
}

impl DataFiles {
    pub(crate) fn with(&self, change: &DataChange) -> Self {
        let mut stacks = self.layers.stacks.clone();
        stacks.extend(change.0.iter().cloned());
        stacks.retain(|_, stack| !stack.is_empty());
        Self { layers: Layers { stacks, ..Layers::empty() }, mods: self.mods.clone() }
    }

    /// With the other's models where it has none of that name.
    pub(crate) fn with_models_of(mut self, other: &Self) -> Self {
        for (key, stack) in other.layers.stacks.iter().filter(|((kind, _), _)| matches!(kind, Kind::Mesh | Kind::Model))
        {
            // One that is new may name others that are gone, so only the shipped are sure to load.
            let usable: Vec<_> =
                stack.iter().filter(|file| key.0 == Kind::Mesh || file.path.is_none()).cloned().collect();
            if !usable.is_empty() {
                self.layers.stacks.entry(key.clone()).or_insert(usable);
            }
        }
        self
    }
}
