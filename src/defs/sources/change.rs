//! The difference between two sets of data files, in a form that can be stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    defs::{DataFiles, Kind},
    files::{File, FileKind, Layers, Source, normalise},
};

/// The files that have changed, for [`Command::Reload`](crate::Command::Reload). Stored, it leaves out model files,
/// on which no outcome depends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Stored>", into = "Vec<Stored>")]
pub struct DataChange(Vec<((Kind, String), Vec<File>)>);

/// One id's layers, each a name and a text. With none, it has been deleted.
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
        let layer = |file: &File| (file.name.clone(), text(file).unwrap_or_default());
        let stacks = change.0.into_iter().filter(|((kind, _), _)| *kind != Kind::Mesh);
        stacks.map(|((kind, id), stack)| Stored { kind, id, layers: stack.iter().map(layer).collect() }).collect()
    }
}

impl From<Vec<Stored>> for DataChange {
    fn from(stored: Vec<Stored>) -> Self {
        let file =
            |(name, text): (String, String)| File { name, bytes: text.into_bytes().into(), path: None, root: None };
        let stack = |Stored { kind, id, layers }| ((kind, normalise(&id)), layers.into_iter().map(file).collect());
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

    /// Fit to be handed to a stranger: with no other scenario, and no path from this machine.
    pub(crate) fn for_scenario(mut self, scenario: &str) -> Self {
        self.0.retain(|((kind, id), _)| *kind != Kind::Mesh && (*kind != Kind::Scenario || id == scenario));
        for ((kind, id), stack) in &mut self.0 {
            for file in stack.iter_mut().filter(|file| file.path.is_some()) {
                file.name = format!("<recorded>/{}/{id}.ron", kind.folder());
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
