//! A modifier, and the list of them that a file has.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::reflect::{Reflect, Typed};
use serde::{Deserialize, Serialize};

use super::wording::word_subject;
use crate::{
    defs::{Asks, Condition, Keyword, Namespace, Stat, StateTag, TagSet, checks, word_amounts},
    files::{CustomForm, CustomValue, Span, StructReader, ValueReader, by_default, custom, finish, link_to},
};

/// The stat becomes (base + every `add`) × every (1 + `percent` ÷ 100).
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::modifier))]
pub(crate) struct Modifier {
    /// What it changes.
    pub stat: Stat,
    /// Raises or cuts it by a share.
    #[reflect(@by_default(0), @-1e6..=1e6)]
    pub percent: f64,
    /// Is added to it.
    #[reflect(@by_default(0), @-1e9..=1e9)]
    pub add: f64,
    /// On the opponent's keywords.
    pub against: Option<Condition>,
    /// On the bearer's keywords.
    pub only: Option<Condition>,
    /// On the ground under the bearer. It counts for the share that stands there.
    #[reflect(@Asks(Namespace::Ground))]
    pub terrain: Option<Condition>,
    /// On the ground under the opponent, likewise.
    #[reflect(@Asks(Namespace::Ground))]
    pub against_terrain: Option<Condition>,
    /// Where it was written.
    #[reflect(ignore)]
    #[serde(skip)]
    pub origin: Span,
    /// As a player would say it.
    #[reflect(ignore)]
    pub words: String,
    /// Those words without the amounts.
    #[reflect(ignore)]
    subject: String,
    /// Which of its file's modifiers it is, unless another file lent it.
    #[reflect(ignore)]
    pub position: Option<usize>,
    #[reflect(ignore)]
    #[serde(skip)]
    pub usage: Usage,
    #[reflect(ignore)]
    #[serde(skip)]
    pub needs: ModifierNeeds,
}

/// What a modifier's conditions come to, so that most modifiers can be passed over at a glance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ModifierNeeds {
    /// As [`Condition::needs`] gives them.
    pub of_bearer: TagSet,
    pub of_opponent: TagSet,
    /// Its one condition is that the bearer has this.
    pub only_tag: Option<StateTag>,
    /// It looks at the opponent, or at how an attack comes.
    pub has_target: bool,
}

impl ModifierNeeds {
    fn of(Modifier { only, against, terrain, against_terrain, .. }: &Modifier) -> Self {
        let needs = |condition: &Option<Condition>| condition.as_ref().map(Condition::needs).unwrap_or_default();
        let has_opponent = against.is_some() || against_terrain.is_some();
        Self {
            of_bearer: needs(only),
            of_opponent: needs(against),
            only_tag: match only {
                Some(Condition::Has(_, tag)) if !has_opponent && terrain.is_none() => *tag,
                _ => None,
            },
            has_target: has_opponent || only.as_ref().is_some_and(Condition::asks_how_an_attack_comes),
        }
    }
}

/// Whether any battle has met a modifier's conditions. No outcome depends on it.
#[derive(Default)]
pub(crate) struct Usage(AtomicBool);

// It is no part of what the modifier is.
impl std::fmt::Debug for Usage {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Usage")
    }
}

impl Clone for Usage {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Usage {
    #[inline]
    pub fn note(&self) {
        // Reading first keeps threads from fighting over the cache line.
        if !self.has_applied() {
            self.0.store(true, Relaxed);
        }
    }

    #[inline]
    pub fn has_applied(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A file's modifiers, grouped by stat and otherwise in the order written.
#[derive(Reflect, Debug, Default, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct Modifiers {
    sorted: Vec<Modifier>,
    starts: [u32; Stat::COUNT + 1],
}

impl Modifiers {
    pub fn extend(&mut self, more: Vec<Modifier>) {
        *self = Self::sort(self.sorted.drain(..).chain(more).collect());
    }

    fn sort(mut sorted: Vec<Modifier>) -> Self {
        sorted.sort_by_key(|modifier| modifier.stat);
        sorted.iter_mut().for_each(|modifier| modifier.needs = ModifierNeeds::of(modifier));
        let start = |stat| sorted.partition_point(|modifier| (modifier.stat as usize) < stat) as u32;
        Self { starts: std::array::from_fn(start), sorted }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Modifier> {
        self.sorted.iter()
    }

    /// Each as a player would say it.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.sorted.iter().filter(|modifier| modifier.add != 0.0 || modifier.percent != 0.0).map(|found| &*found.words)
    }

    #[inline]
    pub fn of(&self, stat: Stat) -> &[Modifier] {
        &self.sorted[self.starts[stat as usize] as usize..self.starts[stat as usize + 1] as usize]
    }
}

impl CustomValue for Modifiers {
    const IS_OPTIONAL: bool = true;

    fn holds() -> String {
        format!("list: {}", link_to(Modifier::type_info()))
    }

    fn forms() -> Vec<CustomForm> {
        vec![CustomForm::Like(Vec::<Modifier>::type_info())]
    }

    fn read(value: ValueReader) -> Option<Self> {
        let mut written: Vec<Modifier> = value.read();
        written.iter_mut().enumerate().for_each(|(position, modifier)| modifier.position = Some(position));
        Some(Self::sort(written))
    }
}

impl Modifier {
    /// Puts it into words, with its conditions as they are written.
    pub fn describe(&mut self, fields: &StructReader) {
        self.subject = word_subject(self.stat, fields);
        self.words = self.wording("");
    }

    /// One that a plain number in a file stands for. `clause` is its keyword in English.
    pub fn of_keyword(stat: Stat, percent: f64, (keyword, clause): (&str, &str), origin: Span) -> Self {
        let only = Some(Condition::Has(Keyword::new(keyword), None));
        let subject = format!("{} {clause}", stat.noun());
        Self { stat, percent, only, origin, subject, ..Self::default() }.worded("")
    }

    /// A copy for a unit to bear, so many times as strong. It keeps its origin.
    pub fn lent(&self, source: &str, times: f64) -> Self {
        Self { percent: self.percent * times, add: self.add * times, position: None, ..self.clone() }
            .worded(&format!("{source}: "))
    }

    fn worded(self, prefix: &str) -> Self {
        Self { words: self.wording(prefix), ..self }
    }

    fn wording(&self, prefix: &str) -> String {
        format!("{prefix}{} {}", word_amounts(self.add, self.percent), self.subject)
    }
}
