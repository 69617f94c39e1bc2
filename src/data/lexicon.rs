//! Who has which keyword, and who asks for it. One that only one side knows is probably mistyped.

use std::collections::BTreeMap;

use super::{Cue, Fault, fault::suggest, source::Place, table::normalise};

/// Each costs a comparison with every keyword.
const MOST_WARNINGS: usize = 200;
/// Words shorter than this are near to too many others.
const SHORTEST_GUESSED: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Realm {
    Flags,
    Ground,
    DamageTypes,
    UnitIds,
}

/// By normalised word: how it was first written, and each place.
type Words = BTreeMap<(Realm, String), (String, Vec<Place>)>;

#[derive(Default)]
pub(super) struct Lexicon {
    carried: Words,
    asked: Words,
    /// The text of the files that could not be parsed, which may carry anything that they mention.
    pub unread: String,
}

fn note(words: &mut Words, realm: Realm, word: &str, place: Option<Place>) {
    if !word.is_empty() {
        words.entry((realm, normalise(word))).or_insert_with(|| (word.into(), Vec::new())).1.extend(place);
    }
}

fn of(words: &Words, realm: Realm) -> impl Iterator<Item = &str> {
    words.iter().filter(move |((other, _), _)| *other == realm).map(|(_, (word, _))| word.as_str())
}

fn is_slip_of(word: &str, meant: &str) -> bool {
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

impl Lexicon {
    /// With no place, it is beyond doubt, as a file's id is.
    pub fn carry(&mut self, realm: Realm, word: &str, place: Option<Place>) {
        if place.is_none() {
            note(&mut self.asked, realm, word, None);
        }
        note(&mut self.carried, realm, word, place);
    }

    pub fn ask(&mut self, realm: Realm, word: &str, place: Place) {
        note(&mut self.asked, realm, word, Some(place));
    }

    pub fn carries(&self, cue: Cue) -> bool {
        self.carried.contains_key(&(Realm::Flags, normalise(cue.name())))
    }

    /// Whether any condition or cure names it.
    pub fn is_asked_for(&self, word: &str) -> bool {
        self.asked.get(&(Realm::Flags, normalise(word))).is_some_and(|(_, places)| !places.is_empty())
    }

    pub fn warnings(mut self) -> Vec<Fault> {
        let given = Cue::ALL.iter().map(|cue| cue.name()).chain([
            "Melee",
            "Ranged",
            "Ability",
            "Gate",
            "TwoHanded",
            "MainHand",
            "OffHand",
            "Shield",
        ]);
        given.for_each(|word| self.carry(Realm::Flags, word, None));
        let unread = normalise(&self.unread);
        let unmet = self.asked.iter().filter(|(key, _)| !self.carried.contains_key(key));
        let unmet = unmet.take(MOST_WARNINGS).filter(|((_, word), _)| !unread.contains(word));
        let unasked = self.carried.iter().filter(|(key, _)| !self.asked.contains_key(key)).take(MOST_WARNINGS);
        let mut warnings = Vec::new();
        for (&(realm, _), (word, places)) in unmet {
            let (cause, help) = self.nothing_has(realm, word);
            warnings.extend(places.iter().map(|place| Fault::warning(place, &cause).help(&help)));
        }
        for (&(realm, _), (word, places)) in unasked {
            if let Some(meant) = self.slip_for(realm, word) {
                let warn = |place| Fault::warning(place, format!("nothing asks for `{word}`"));
                warnings.extend(places.iter().map(|place| warn(place).help(format!("did you mean `{meant}`?"))));
            }
        }
        warnings
    }

    /// A word of the designer's own is no slip merely for being like some file's id.
    fn slip_for(&self, realm: Realm, word: &str) -> Option<&str> {
        let word = normalise(word);
        let is_meant = |((other, meant), (_, places)): &(&(Realm, String), &(String, Vec<Place>))| {
            let is_type = realm == Realm::DamageTypes;
            let is_near = is_slip_of(&word, meant);
            let is_longer = is_type && is_derived_from(&word, meant);
            let is_known = self.carried.contains_key(&(realm, meant.clone()));
            *other == realm && is_known && (is_type || !places.is_empty()) && (is_near || is_longer)
        };
        let is_short = word.len() < 64;
        self.asked.iter().filter(|_| is_short).find(is_meant).map(|(_, (meant, _))| meant.as_str())
    }

    fn nothing_has(&self, realm: Realm, word: &str) -> (String, String) {
        let is_in = |realm| self.carried.contains_key(&(realm, normalise(word)));
        let cause = match realm {
            Realm::Flags | Realm::UnitIds => format!("nothing has the keyword `{word}`"),
            Realm::Ground => format!("no terrain has the id or keyword `{word}`"),
            Realm::DamageTypes => format!("no damage is of the type `{word}`"),
        };
        let help = match realm {
            Realm::Flags if is_in(Realm::Ground) => {
                "it is a kind of ground, so use `terrain` or `against_terrain`".into()
            }
            Realm::Flags if is_in(Realm::UnitIds) => "a unit's id is no keyword; add one to its `keywords`".into(),
            Realm::Ground if is_in(Realm::Flags) => "it is a Flag's keyword, so use `only` or `against`".into(),
            Realm::DamageTypes if is_in(Realm::Flags) => {
                "a resistance matches a type; for a keyword, use a `DamageTaken` modifier".into()
            }
            _ => suggest(word, of(&self.carried, realm)),
        };
        (cause, help)
    }
}
