//! The one grammar for everything that raises or cuts a stat.

use super::{
    Cue, Keyword, Party, Stat, fault::Fault, fields::Fields, item::Item, source::Place, tree::Value, wording::word,
};

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub stat: Stat,
    pub percent: f64,
    pub add: f64,
    pub against: Option<Condition>,
    pub only: Option<Condition>,
    pub terrain: Option<Condition>,
    pub against_terrain: Option<Condition>,
    /// Where it was written.
    pub origin: Place,
    words: String,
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
        let mut sorted = fields.list("modifiers", |item| item.record("Modifier", Modifier::read));
        sorted.sort_by_key(|modifier| modifier.stat);
        let start = |stat| sorted.partition_point(|modifier| (modifier.stat as usize) < stat) as u32;
        Self { starts: std::array::from_fn(start), sorted }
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
        };
        Self { words: word(&modifier, fields), ..modifier }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Has(Keyword, Option<Cue>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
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
                let keyword = item.keyword();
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
