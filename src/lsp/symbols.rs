//! The ids and keywords that a file names.

use std::{ops::Range, sync::Arc};

use bevy::reflect::{TypeInfo, TypePath};

use super::workspace::{IndexedFile, Point, outline_of};
use crate::{
    defs::{Army, Asks, Division, FlagSetup, Gives, Kind, Namespace},
    files::{FileKind, OutlineEntry, Source, ValueSlot, normalise},
};

/// What a word is the name of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SymbolKind {
    Files(Kind),
    Keywords(Namespace),
    /// Structs with an `id`, such as a scenario's Flags, by the path of their type.
    Structs(&'static str),
}

impl SymbolKind {
    /// A Flag and a division are one family, since `Arrive` takes either.
    fn of_structs(info: &'static TypeInfo) -> Self {
        Self::Structs(if info.is::<Division>() { FlagSetup::type_path() } else { info.type_path() })
    }

    pub fn of(slot: ValueSlot) -> Option<Self> {
        let of_type = |info: &'static TypeInfo| {
            let kind =
                Kind::ALL.iter().find(|kind| kind.type_info().is_some_and(|own| own.type_id() == info.type_id()));
            kind.map_or(Self::of_structs(info), |kind| Self::Files(*kind))
        };
        let namespace = slot.field.and_then(|field| {
            field.attribute::<Asks>().map(|asks| asks.0).or(field.attribute::<Gives>().map(|gives| gives.0))
        });
        slot.ids()
            .map(of_type)
            .or_else(|| slot.is_keyword().then(|| Self::Keywords(namespace.unwrap_or(Namespace::Flags))))
    }

    /// Some ids are keywords too, and so one word is one thing in all the families that give the same here.
    pub fn widest(self) -> Self {
        match self {
            Self::Files(kind) if let [first, ..] = kind.keyword_namespaces() => Self::Keywords(*first),
            Self::Keywords(Namespace::DamageTypes) => Self::Keywords(Namespace::Flags),
            other => other,
        }
    }
}

#[derive(Clone)]
pub(super) struct Mention {
    pub family: SymbolKind,
    /// As it is written, and normalised.
    pub word: String,
    pub key: String,
    /// With its quotes.
    pub range: Range<usize>,
    /// Here the keyword is given to something, or the struct is given its id.
    pub is_source: bool,
}

impl Mention {
    pub fn of(entry: &OutlineEntry, text: &str) -> Option<Self> {
        let written = &text[entry.range.clone()];
        let word: String = ron::from_str(Some(written).filter(|written| written.ends_with(['"', '#']))?).ok()?;
        let id_field = if entry.owner.is_some_and(|owner| owner.is::<Army>()) { "name" } else { "id" };
        let is_own_id = entry.slot.is_text() && entry.slot.field.is_some_and(|field| field.name() == id_field);
        let family = if is_own_id { SymbolKind::of_structs(entry.owner?) } else { SymbolKind::of(entry.slot)? };
        let is_given = entry.slot.is_keyword()
            && entry.slot.variants().is_empty()
            && !entry.slot.field.is_some_and(|field| field.has::<Asks>());
        Some(Self { family, key: normalise(&word), word, range: entry.range.clone(), is_source: is_own_id || is_given })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.key == other.key && self.family.widest() == other.family.widest()
    }
}

pub(super) struct FileSymbols {
    pub source: Arc<Source>,
    pub mentions: Vec<Mention>,
    /// The id that it extends.
    pub parent: Option<String>,
    /// Each field of its own struct, and where the value is.
    pub fields: Vec<(String, Range<usize>)>,
}

impl FileSymbols {
    pub fn of(kind: Kind, source: Arc<Source>) -> Self {
        let text = &source.text;
        let entries = outline_of(Some(kind), text).entries;
        let mut fields: Vec<(String, Range<usize>)> = Vec::new();
        let mut is_in_value = false;
        for entry in entries.iter().filter(|entry| entry.depth > 0) {
            match (&text[entry.range.clone()], entry.depth, fields.last_mut()) {
                (name, 1, _) if entry.is_field => {
                    fields.push((name.into(), entry.range.end..entry.range.end));
                    is_in_value = true;
                }
                ("," | ")", 1, _) => is_in_value = false,
                (":", 1, Some((_, value))) => *value = entry.range.end..entry.range.end,
                (_, _, Some((_, value))) if is_in_value => value.end = entry.range.end,
                _ => {}
            }
        }
        let mentions = entries.iter().filter_map(|entry| Mention::of(entry, text)).collect();
        let mut symbols = Self { source: source.clone(), mentions, parent: None, fields };
        symbols.parent = symbols.text_of("extends").map(|id| normalise(&id));
        symbols
    }

    pub fn value_of(&self, field: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| name == field).map(|(_, value)| self.source.text[value.clone()].trim())
    }

    pub fn text_of(&self, field: &str) -> Option<String> {
        let value = self.value_of(field)?;
        ron::from_str(value).or_else(|_| ron::from_str::<Option<String>>(value).map(Option::unwrap_or_default)).ok()
    }
}

impl Point {
    /// What is under the cursor. A file's own struct stands for its id.
    pub fn mention(&self) -> Option<Mention> {
        let entry = self.outline.word_at(self.offset)?;
        match &self.draft.key {
            Some((kind, id)) if entry.depth == 0 => Some(Mention {
                family: SymbolKind::Files(*kind),
                word: id.clone(),
                key: id.clone(),
                range: entry.range.clone(),
                is_source: true,
            }),
            _ => Mention::of(entry, &self.text),
        }
    }

    pub fn is_own(&self, file: &IndexedFile) -> bool {
        file.file.path.as_ref() == Some(&self.draft.path)
    }

    /// The files in which a family's words mean what they do here. A scenario's Flags are its own.
    pub fn files_for(&self, family: SymbolKind) -> impl Iterator<Item = &IndexedFile> {
        let defines =
            |file: &IndexedFile| file.symbols.mentions.iter().any(|other| other.is_source && other.family == family);
        let is_local = matches!(family, SymbolKind::Structs(_))
            && self.symbols.iter().any(|file| self.is_own(file) && file.kind == Kind::Scenario && defines(file));
        self.symbols.iter().filter(move |file| !is_local || self.is_own(file))
    }

    pub fn uses<'a>(&'a self, of: &'a Mention) -> impl Iterator<Item = (&'a IndexedFile, &'a Mention)> {
        self.files_for(of.family).flat_map(move |file| {
            file.symbols.mentions.iter().filter(|other| other.is_same_as(of)).map(move |other| (file, other))
        })
    }

    /// Those whose id it is, the uppermost first.
    pub fn files_called<'a>(&'a self, mention: &'a Mention) -> impl Iterator<Item = &'a IndexedFile> {
        self.symbols
            .iter()
            .filter(|file| file.id == mention.key && SymbolKind::Files(file.kind).widest() == mention.family.widest())
    }

    /// The file that this one extends.
    pub fn parent_of(&self, child: &IndexedFile) -> Option<&IndexedFile> {
        let mut stack = self
            .symbols
            .iter()
            .filter(|file| file.kind == child.kind && Some(&file.id) == child.symbols.parent.as_ref());
        if child.symbols.parent.as_ref() == Some(&child.id) {
            stack.find(|file| std::ptr::eq(*file, child));
        }
        stack.next()
    }

    /// The value of a field, and the nearest of this file and its ancestors that gives it.
    pub fn inherited<'a>(&'a self, file: Option<&'a IndexedFile>, field: &str) -> Option<(&'a IndexedFile, &'a str)> {
        /// A half-typed `extends` may go round in a circle.
        const GENERATIONS: usize = 64;
        std::iter::successors(file, |file| self.parent_of(file))
            .take(GENERATIONS)
            .find_map(|file| Some((file, file.symbols.value_of(field)?)))
    }
}
