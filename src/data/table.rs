//! The entries of one kind of data, and typed indices into them.

use std::{fmt, marker::PhantomData, ops::Index};

use super::fault::suggest;

/// Ids and keywords match regardless of letter case and outer spaces.
pub(super) fn normalise(id: &str) -> String {
    id.trim().to_lowercase()
}

pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    fn at(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }
}

// Deriving these would demand the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Default for Id<T> {
    fn default() -> Self {
        Self::at(0)
    }
}

impl<T> serde::Serialize for Id<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.0)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{}", self.0)
    }
}

/// Sorted by id.
#[derive(Debug)]
pub(crate) struct Table<T> {
    noun: &'static str,
    /// A value is absent only while loading, when its file has a fault.
    entries: Vec<(String, Option<T>)>,
}

impl<T> Table<T> {
    pub(super) fn new(noun: &'static str, entries: Vec<(String, Option<T>)>) -> Self {
        debug_assert!(entries.is_sorted_by_key(|(id, _)| id));
        Self { noun, entries }
    }

    /// The error is a cause and a suggestion.
    pub fn find(&self, id: &str) -> Result<Id<T>, (String, String)> {
        let wanted = normalise(id);
        self.entries.binary_search_by(|(id, _)| id.cmp(&wanted)).map(Id::at).map_err(|_| {
            let ids = self.entries.iter().map(|(id, _)| id.as_str());
            (format!("there is no {} `{id}`", self.noun), suggest(id, ids))
        })
    }

    /// The entry, unless its file has a fault.
    pub(super) fn sound(&self, id: Id<T>) -> Option<&T> {
        self.entries.get(id.index())?.1.as_ref()
    }

    /// The entry with this index, if there is one.
    pub fn id_at(&self, index: usize) -> Option<Id<T>> {
        (index < self.entries.len()).then(|| Id::at(index))
    }

    pub fn text_id(&self, id: Id<T>) -> &str {
        &self.entries[id.index()].0
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, (_, value))| Some((Id::at(index), value.as_ref()?)))
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.sound(id).expect("a catalog with a faulty entry is never handed out")
    }
}
