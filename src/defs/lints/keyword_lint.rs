//! Who has which keyword, and who asks for it. One that only one side knows is probably mistyped.

use std::collections::BTreeMap;

use crate::defs::Keyword;
use crate::{
    defs::{Namespace, StateTag},
    files::{Diagnostic, Span, normalise, suggest},
};

/// Each costs a comparison with every keyword.
const MOST_WARNINGS: usize = 200;
/// Words shorter than this are near to too many others.
const SHORTEST_GUESSED: usize = 5;

/// By normalised word: how it was first written, and each place.
type Words = BTreeMap<(Namespace, String), (String, Vec<Span>)>;

#[derive(Default)]
pub(crate) struct KeywordUses {
    carried: Words,
    asked: Words,
}

fn note(words: &mut Words, namespace: Namespace, word: &str, span: Option<Span>) {
    if !word.is_empty() {
        words.entry((namespace, normalise(word))).or_insert_with(|| (word.into(), Vec::new())).1.extend(span);
    }
}

fn of(words: &Words, namespace: Namespace) -> impl Iterator<Item = &str> {
    words.iter().filter(move |((other, _), _)| *other == namespace).map(|(_, (word, _))| word.as_str())
}

fn is_typo_of(word: &str, meant: &str) -> bool {
    let length = word.chars().count();
    match strsim::osa_distance(word, meant) {
        1 if length >= SHORTEST_GUESSED => true,
        // Two letters swapped, or one left out.
        1 => length == SHORTEST_GUESSED - 1 && (strsim::levenshtein(word, meant) == 2 || meant.len() > word.len()),
        _ => false,
    }
}

/// As `piercing` is from `pierce`, or `magical` from `magic`.
fn is_derived_from(word: &str, root: &str) -> bool {
    let ending = word.strip_prefix(root).or(word.strip_prefix(root.trim_end_matches('e')));
    ending.is_some_and(|ending| ["ing", "ed", "al", "ous", "ic"].contains(&ending))
}

impl KeywordUses {
    /// With no place, it is beyond doubt, as a file's id is.
    pub fn carry(&mut self, namespace: Namespace, word: &str, span: Option<Span>) {
        if span.is_none() {
            note(&mut self.asked, namespace, word, None);
        }
        note(&mut self.carried, namespace, word, span);
    }

    pub fn ask(&mut self, namespace: Namespace, word: &str, span: Span) {
        note(&mut self.asked, namespace, word, Some(span));
    }

    pub fn carries(&self, tag: StateTag) -> bool {
        self.carried.contains_key(&(Namespace::Flags, normalise(tag.name())))
    }

    /// Whether any condition or cure names it.
    pub fn is_asked_for(&self, word: &str) -> bool {
        self.asked.get(&(Namespace::Flags, normalise(word))).is_some_and(|(_, spans)| !spans.is_empty())
    }

    /// `unparsed` is the text of the files that could not be parsed, which may carry anything that they mention.
    pub fn warnings(mut self, unparsed: &str) -> Vec<Diagnostic> {
        Keyword::built_in().for_each(|word| self.carry(Namespace::Flags, word, None));
        let unread = normalise(unparsed);
        let unmet = self.asked.iter().filter(|(key, _)| !self.carried.contains_key(key));
        let unmet = unmet.take(MOST_WARNINGS).filter(|((_, word), _)| !unread.contains(word));
        let unasked = self.carried.iter().filter(|(key, _)| !self.asked.contains_key(key)).take(MOST_WARNINGS);
        let mut warnings = Vec::new();
        for (&(namespace, _), (word, spans)) in unmet {
            let (cause, help) = self.nothing_has(namespace, word);
            warnings.extend(spans.iter().map(|span| Diagnostic::warning(span, &cause).help(&help)));
        }
        for (&(namespace, _), (word, spans)) in unasked {
            if let Some(meant) = self.meant_by(namespace, word) {
                let warn = |span| Diagnostic::warning(span, format!("nothing asks for `{word}`"));
                warnings.extend(spans.iter().map(|span| warn(span).help(format!("did you mean `{meant}`?"))));
            }
        }
        warnings
    }

    /// A word of the designer's own is no typo merely for being like some file's id.
    fn meant_by(&self, namespace: Namespace, word: &str) -> Option<&str> {
        let word = normalise(word);
        let is_meant = |((other, meant), (_, spans)): &(&(Namespace, String), &(String, Vec<Span>))| {
            let is_type = namespace == Namespace::DamageTypes;
            let is_near = is_typo_of(&word, meant);
            let is_longer = is_type && is_derived_from(&word, meant);
            let is_known = self.carried.contains_key(&(namespace, meant.clone()));
            *other == namespace && is_known && (is_type || !spans.is_empty()) && (is_near || is_longer)
        };
        if word.len() >= 64 {
            return None;
        }
        self.asked.iter().find(is_meant).map(|(_, (meant, _))| meant.as_str())
    }

    fn nothing_has(&self, namespace: Namespace, word: &str) -> (String, String) {
        let is_in = |namespace| self.carried.contains_key(&(namespace, normalise(word)));
        let cause = match namespace {
            Namespace::Flags | Namespace::UnitIds => format!("nothing has the keyword `{word}`"),
            Namespace::Ground => format!("no terrain has the id or keyword `{word}`"),
            Namespace::DamageTypes => format!("no damage is of the type `{word}`"),
        };
        let help = match namespace {
            Namespace::Flags if is_in(Namespace::Ground) => {
                "it is a kind of ground, so use `terrain` or `against_terrain`".into()
            }
            Namespace::Flags if is_in(Namespace::UnitIds) => {
                "a unit's id is no keyword; add one to its `keywords`".into()
            }
            Namespace::Ground if is_in(Namespace::Flags) => "it is a Flag's keyword, so use `only` or `against`".into(),
            Namespace::DamageTypes if is_in(Namespace::Flags) => {
                "a resistance matches a type; for a keyword, use a `DamageTaken` modifier".into()
            }
            _ => suggest(word, of(&self.carried, namespace)),
        };
        (cause, help)
    }
}
