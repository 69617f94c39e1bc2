//! The entries of one kind of data, and typed indices into them.

use std::{fmt, marker::PhantomData, ops::Index, sync::Arc};

use bevy::reflect::{Reflect, Typed};
use icu_normalizer::ComposingNormalizerBorrowed;
use serde::{Deserialize, Serialize};

use crate::files::CustomForm;
use crate::files::{CustomValue, Literal, ValueReader, ValueWriter, custom, link_to, suggest};

/// Ids and keywords match regardless of letter case, outer spaces and how an accent is encoded.
pub(crate) fn normalise(id: &str) -> String {
    if id.is_ascii() {
        return id.trim().to_ascii_lowercase();
    }
    ComposingNormalizerBorrowed::new_nfc().normalize(id.trim()).to_lowercase()
}

/// Files give it as text, and it is stored as the index.
#[derive(Reflect, Serialize, Deserialize)]
#[reflect(@custom::<Self>(), where T: Typed + Send + Sync)]
#[serde(transparent, bound = "")]
pub(crate) struct Id<T>(u32, #[reflect(ignore)] PhantomData<fn() -> T>);

impl<T: Typed + Send + Sync> CustomValue for Id<T> {
    fn holds() -> String {
        format!("id of {}", link_to(T::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::IdOf(T::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        value.find()
    }

    fn write(&self, writer: ValueWriter) -> Option<Literal> {
        Some(writer.context.table::<T>().text_id(*self).into())
    }
}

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

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{}", self.0)
    }
}

/// An index means the same after a reload. So an entry whose file is deleted stays, for whatever still uses it.
#[derive(Debug)]
pub(crate) struct Table<T> {
    noun: &'static str,
    entries: Vec<TableEntry<T>>,
    /// Those that have a file, in the order of their ids.
    listed: Vec<Id<T>>,
}

#[derive(Debug)]
struct TableEntry<T> {
    id: String,
    /// Absent until it has been read.
    value: Option<Arc<T>>,
    is_sound: bool,
}

impl<T> Table<T> {
    /// With no values yet. `ids` must be sorted. Recordings hold these indices, so the order must never change.
    pub fn new<'a>(noun: &'static str, ids: impl Iterator<Item = &'a str>, earlier: Option<&Self>) -> Self {
        let kept = earlier.into_iter().flat_map(|earlier| &earlier.entries);
        let mut entries: Vec<_> =
            kept.map(|entry| TableEntry { id: entry.id.clone(), value: entry.value.clone(), is_sound: true }).collect();
        let known = entries.len();
        let list = |id: &str| {
            let unread = TableEntry { id: id.to_owned(), value: None, is_sound: false };
            let index = entries[..known].iter().position(|entry| entry.id == id).unwrap_or(entries.len());
            entries.splice(index..entries.len().min(index + 1), [unread]);
            Id::at(index)
        };
        Self { noun, listed: ids.map(list).collect(), entries }
    }

    /// In the order of the ids: each value, and whether its file is free of faults.
    pub fn fill(&mut self, values: Vec<(T, bool)>) {
        for (id, (value, is_sound)) in self.listed.iter().zip(values) {
            let entry = &mut self.entries[id.index()];
            entry.value = Some(Arc::new(value));
            entry.is_sound = is_sound;
        }
    }

    /// The error is a cause and a suggestion.
    pub fn find(&self, id: &str) -> Result<Id<T>, (String, String)> {
        let wanted = normalise(id);
        let found = self.listed.binary_search_by(|id| self.text_id(*id).cmp(&wanted));
        found.map(|index| self.listed[index]).map_err(|_| {
            let ids = self.listed.iter().map(|id| self.text_id(*id));
            (format!("there is no {} `{id}`", self.noun), suggest(id, ids))
        })
    }

    /// Whether its file has been deleted or not.
    pub fn recall(&self, id: &str) -> Option<Id<T>> {
        self.entries.iter().position(|entry| entry.id == id).map(Id::at)
    }

    /// For an id that a user has typed.
    pub fn named(&self, id: &str) -> Result<Id<T>, String> {
        self.find(id).map_err(|(cause, help)| format!("{cause}; {help}"))
    }

    /// The entry, unless its file has a fault.
    pub fn sound(&self, id: Id<T>) -> Option<&T> {
        self.entries.get(id.index()).filter(|entry| entry.is_sound)?.value.as_deref()
    }

    /// Those that have a file with no fault.
    pub fn all_sound(&self) -> impl Iterator<Item = &T> {
        self.listed.iter().filter_map(|id| self.sound(*id))
    }

    /// For what must outlast a reload.
    pub fn share(&self, id: Id<T>) -> Arc<T> {
        self.value(id).clone()
    }

    /// Counting through those that have a file, in the order of their ids.
    pub fn nth(&self, position: usize) -> Id<T> {
        self.listed[position]
    }

    /// The entry with this index, if there is one.
    pub fn id_at(&self, index: usize) -> Option<Id<T>> {
        (index < self.entries.len()).then(|| Id::at(index))
    }

    /// For an id that has come from outside.
    pub fn has(&self, id: Id<T>) -> bool {
        id.index() < self.entries.len()
    }

    pub fn text_id(&self, id: Id<T>) -> &str {
        &self.entries[id.index()].id
    }

    /// Those that have a file, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        self.listed.iter().map(|id| (*id, &self[*id]))
    }

    /// By index, with those whose files have been deleted.
    pub fn all(&self) -> impl Iterator<Item = &T> {
        (0..self.entries.len()).map(|index| &self[Id::at(index)])
    }

    pub fn len(&self) -> usize {
        self.listed.len()
    }

    #[inline]
    fn value(&self, id: Id<T>) -> &Arc<T> {
        self.entries[id.index()].value.as_ref().expect("a catalog is handed out only once every entry has been read")
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        self.value(id)
    }
}
