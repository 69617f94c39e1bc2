//! The one grammar for everything that raises or cuts a stat.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{
    Cue, Keyword, Party, Stat,
    fault::Fault,
    fields::Fields,
    item::Item,
    lexicon::Realm,
    source::Place,
    tree::Value,
    wording::{word_amounts, word_condition, word_subject},
};

/// The stat becomes (base + every `add`) × every (1 + `percent` ÷ 100).
#[derive(Clone, Debug, Default)]
pub(crate) struct Modifier {
    /// `stat`, required: A `Stat`.
    pub stat: Stat,
    /// `percent` = 0: Raises or cuts it by a share.
    pub percent: f64,
    /// `add` = 0: Is added to it.
    pub add: f64,
    /// `against`: A `Condition` on the opponent's keywords.
    pub against: Option<Condition>,
    /// `only`: A `Condition` on the bearer's keywords.
    pub only: Option<Condition>,
    /// `terrain`: A `Condition` on the ground under the bearer. It counts for the share that stands there.
    pub terrain: Option<Condition>,
    /// `against_terrain`: A `Condition` on the ground under the opponent, likewise.
    pub against_terrain: Option<Condition>,
    /// Where it was written.
    pub origin: Place,
    /// As a player would say it.
    pub words: String,
    /// Those words without the amounts.
    subject: String,
    /// Which of its file's modifiers it is, unless another file lent it.
    pub position: Option<usize>,
    pub usage: Usage,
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
    pub(super) fn note(&self) {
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
#[derive(Debug, Default)]
pub(crate) struct Modifiers {
    sorted: Vec<Modifier>,
    starts: [u32; Stat::COUNT + 1],
}

impl Modifiers {
    /// The `modifiers` of any struct that has them.
    pub(super) fn read(fields: &Fields) -> Self {
        Self::read_field(fields, "modifiers")
    }

    pub(super) fn read_field(fields: &Fields, name: &'static str) -> Self {
        let mut written = fields.parts(name, "Modifier", Modifier::read);
        written.iter_mut().enumerate().for_each(|(position, modifier)| modifier.position = Some(position));
        Self::sort(written)
    }

    pub(super) fn extend(&mut self, more: Vec<Modifier>) {
        *self = Self::sort(self.sorted.drain(..).chain(more).collect());
    }

    fn sort(mut sorted: Vec<Modifier>) -> Self {
        sorted.sort_by_key(|modifier| modifier.stat);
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

impl Modifier {
    fn read(fields: &Fields) -> Self {
        let condition = |name| fields.optional(name).map(Condition::read);
        let modifier = Self {
            stat: fields.required("stat").choice(),
            percent: fields.optional("percent").map_or(0.0, |item| item.number(-1e6..=1e6)),
            add: fields.optional("add").map_or(0.0, |item| item.number(-1e9..=1e9)),
            against: condition("against"),
            only: condition("only"),
            terrain: condition("terrain"),
            against_terrain: condition("against_terrain"),
            origin: fields.place(),
            words: String::new(),
            subject: String::new(),
            position: None,
            usage: Usage::default(),
        };
        if ["percent", "add"].iter().all(|name| fields.optional(name).is_none()) && fields.is_understood() {
            let help = "give it a `percent` or an `add`";
            fields.whole().report(|place| Fault::warning(place, "this modifier does nothing").help(help));
        }
        Self { subject: word_subject(modifier.stat, fields), ..modifier }.worded("")
    }

    /// One that a plain number in a file stands for.
    pub(super) fn of_keyword(stat: Stat, percent: f64, keyword: &str, origin: Place) -> Self {
        let (only, subject) =
            (Some(Condition::Has(Keyword::new(keyword), None)), format!("{} if {keyword}", stat.noun()));
        Self { stat, percent, only, origin, subject, ..Self::default() }.worded("")
    }

    /// A copy for a unit to bear, so many times as strong. It keeps its origin.
    pub(super) fn lent(&self, source: &str, times: f64) -> Self {
        let (percent, add) = (self.percent * times, self.add * times);
        Self { percent, add, position: None, ..self.clone() }.worded(&format!("{source}: "))
    }

    fn worded(self, prefix: &str) -> Self {
        Self { words: format!("{prefix}{} {}", word_amounts(self.add, self.percent), self.subject), ..self }
    }
}

/// A condition on who may have something.
#[derive(Debug)]
pub(crate) struct Limit {
    condition: Condition,
    /// As a player would say it.
    pub words: String,
}

impl Limit {
    pub fn admits(&self, keywords: &Vec<Keyword>) -> bool {
        self.condition.is_met_by(keywords)
    }

    pub(super) fn read(item: Item) -> Self {
        Self { condition: Condition::read(item), words: word_condition(item, false) }
    }
}

/// What must be true of some keywords.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// `"Cavalry"`: It has this keyword.
    Has(Keyword, Option<Cue>),
    /// `All([..])`: Every one of these conditions holds.
    All(Vec<Condition>),
    /// `Any([..])`: At least one does.
    Any(Vec<Condition>),
    /// `Not(..)`: This one does not.
    Not(Box<Condition>),
}

impl Condition {
    pub fn is_met_by(&self, party: &dyn Party) -> bool {
        self.strength(&|keyword, cue| party.has(keyword, cue)) > 0.0
    }

    /// From 0 to 1, since a keyword may be fading. `has` gives the strength of one.
    pub fn strength(&self, has: &impl Fn(Keyword, Option<Cue>) -> f64) -> f64 {
        match self {
            Self::Has(keyword, cue) => has(*keyword, *cue),
            Self::All(parts) => {
                parts.iter().fold(1.0, |least, part| if least == 0.0 { 0.0 } else { part.strength(has).min(least) })
            }
            Self::Any(parts) => parts.iter().map(|part| part.strength(has)).fold(0.0, f64::max),
            Self::Not(inner) => 1.0 - inner.strength(has),
        }
    }

    pub(super) fn read(item: Item) -> Self {
        let help =
            "a condition is a keyword such as \"Cavalry\", or `All([..])`, `Any([..])` or `Not(..)` of conditions";
        match item.node.map(|node| &node.value) {
            Some(Value::Scalar) => {
                let keyword = item.asked(if item.name.ends_with("terrain") { Realm::Ground } else { Realm::Flags });
                return Self::Has(keyword, Cue::of(keyword));
            }
            Some(Value::Tuple { name: Some(_), items }) if items.len() == 1 => {
                let inner = item.child(&items[0]);
                match item.variant(&["All", "Any", "Not"]) {
                    Some("All") => return Self::All(inner.list(Self::read)),
                    Some("Any") => return Self::Any(inner.list(Self::read)),
                    Some(_) => return Self::Not(Box::new(Self::read(inner))),
                    None => {}
                }
            }
            _ => item.report(|place| Fault::new(place, format!("`{}` must be a condition", item.name)).help(help)),
        }
        Self::Any(Vec::new())
    }
}
