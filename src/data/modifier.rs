//! The one grammar for everything that raises or cuts a stat.

use super::{Keyword, Stat, fault::Fault, fields::Fields, item::Item, source::Place, tree::Value};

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
}

impl Modifier {
    /// The `modifiers` of any struct that has them.
    pub(super) fn read_list(fields: &Fields) -> Vec<Self> {
        fields.list("modifiers", |item| item.record("Modifier", Self::read))
    }

    fn read(fields: &Fields) -> Self {
        let condition = |name| fields.optional(name).map(Condition::read);
        Self {
            stat: fields.required("stat").choice(),
            percent: fields.optional("percent").map_or(0.0, |item| item.number(-1e6..=1e6)),
            add: fields.optional("add").map_or(0.0, |item| item.number(-1e9..=1e9)),
            against: condition("against"),
            only: condition("only"),
            terrain: condition("terrain"),
            against_terrain: condition("against_terrain"),
            origin: fields.place(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Has(Keyword),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
}

impl Condition {
    pub(super) fn holds(&self, keywords: &[&[Keyword]]) -> bool {
        match self {
            Self::Has(keyword) => keywords.iter().any(|list| list.contains(keyword)),
            Self::All(parts) => parts.iter().all(|part| part.holds(keywords)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(keywords)),
            Self::Not(inner) => !inner.holds(keywords),
        }
    }

    fn read(item: Item) -> Self {
        let help =
            "a condition is a keyword such as \"Cavalry\", or `All([..])`, `Any([..])` or `Not(..)` of conditions";
        match item.node.map(|node| &node.value) {
            Some(Value::Scalar) => return Self::Has(item.keyword()),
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
