//! Reads a struct's fields, and reports those that are missing, unknown or given twice.

use std::{cell::RefCell, collections::HashMap, ops::RangeInclusive};

use super::{
    fault::{Fault, Faults, Stage, nearest, suggest},
    item::Item,
    keyword::Keyword,
    kind::Kind,
    lexicon::Realm,
    source::Place,
    table::{Id, Table},
    tree::{Field, Value},
};

pub(super) struct Fields<'a> {
    kind: &'static str,
    whole: Item<'a>,
    given: &'a [Field],
    asked: RefCell<Vec<&'static str>>,
    missing: RefCell<Vec<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn open(item: Item<'a>, kind: &'static str) -> Self {
        let parts = item.node.and_then(|node| node.as_struct());
        let (name, given) = parts.unwrap_or_default();
        let wrong_name = name.filter(|name| name.ident() != kind);
        if parts.is_none() {
            let cause = format!("expected `{kind}(..)` with named fields");
            item.report(|place| match item.scalar() {
                Some(true) => Fault::new(place, cause).help("write `()` to switch it on with its defaults"),
                Some(false) => Fault::new(place, cause).help("write `None` to switch it off"),
                None if place.text().starts_with('{') => Fault::new(place, cause)
                    .help("fields go in round brackets, with no quotes on their names; curly ones are for maps"),
                None => Fault::new(place, cause),
            });
        } else if let Some(name) = wrong_name {
            let mut fault = Fault::new(name, format!("expected `{kind}`, found `{}`", name.ident()));
            if let Some((folder, ..)) = Kind::ALL.map(Kind::names).into_iter().find(|names| names.1 == name.ident()) {
                fault = fault.help(format!("a file that holds a `{}` goes in `{folder}/`", name.ident()));
            }
            item.faults.add(fault.at_stage(Stage::Structure));
        }
        // A value of the wrong kind is one fault, not one for each field it lacks.
        let sound = parts.is_some() && wrong_name.is_none();
        let whole = Item { node: item.node.filter(|_| sound), ..item };
        let given = if sound { given } else { &[] };
        report_repeats(given, item.faults);
        Self { kind, whole, given, asked: RefCell::default(), missing: RefCell::default() }
    }

    /// The struct itself.
    pub fn whole(&self) -> Item<'a> {
        self.whole
    }

    pub fn place(&self) -> Place {
        self.whole.place()
    }

    /// Absent when the field is left out or `None`.
    pub fn optional(&self, name: &'static str) -> Option<Item<'a>> {
        if !self.asked.borrow().contains(&name) {
            self.asked.borrow_mut().push(name);
        }
        let field = self.given.iter().find(|field| field.name.ident() == name)?;
        let item = Item { node: Some(&field.node), name, faults: self.whole.faults };
        (!matches!(field.node.value, Value::None)).then_some(item)
    }

    pub fn required(&self, name: &'static str) -> Item<'a> {
        self.optional(name).unwrap_or_else(|| {
            self.missing.borrow_mut().push(name);
            Item { node: None, name, faults: self.whole.faults }
        })
    }

    pub fn list<T>(&self, name: &'static str, read: impl FnMut(Item<'a>) -> T) -> Vec<T> {
        self.optional(name).map(|item| item.list(read)).unwrap_or_default()
    }

    /// A list of ids or keywords, each of which counts once.
    pub fn distinct<T>(&self, name: &'static str, read: impl FnMut(Item<'a>) -> T) -> Vec<T> {
        self.optional(name).map(|item| item.distinct(read)).unwrap_or_default()
    }

    pub fn number(&self, name: &'static str, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.optional(name).map_or(default, |item| item.number(range))
    }

    pub fn count(&self, name: &'static str, default: u32) -> u32 {
        self.optional(name).map_or(default, |item| item.whole(0..=1_000_000_000))
    }

    pub fn seconds(&self, name: &'static str, default: f64) -> f64 {
        self.optional(name).map_or(default, Item::seconds)
    }

    pub fn metres(&self, name: &'static str, default: f32) -> f32 {
        self.optional(name).map_or(default, Item::metres)
    }

    pub fn share(&self, name: &'static str, default: f64) -> f64 {
        self.number(name, default, 0.0..=1.0)
    }

    /// False unless it is given.
    pub fn switch(&self, name: &'static str) -> bool {
        self.optional(name).is_some_and(Item::boolean)
    }

    /// `usual` is the id of a shipped file.
    pub fn reference_or<T>(&self, name: &'static str, table: &Table<T>, usual: &str) -> Id<T> {
        self.optional(name).map_or_else(|| table.find(usual).unwrap_or_default(), |item| item.reference(table))
    }

    pub fn description(&self) -> String {
        self.optional("description").map(Item::text).unwrap_or_default()
    }

    pub fn keywords(&self) -> Vec<Keyword> {
        self.distinct("keywords", |item| item.carried(Realm::Flags))
    }

    /// Its `keywords`, and the id of its file.
    pub fn keywords_and(&self, id: &str) -> Vec<Keyword> {
        let realm = if self.kind == "Terrain" { Realm::Ground } else { Realm::Flags };
        let mut keywords = self.distinct("keywords", |item| item.carried(realm));
        self.whole.faults.lexicon.borrow_mut().carry(realm, id, None);
        keywords.push(Keyword::new(id));
        keywords
    }

    /// An optional struct.
    pub fn part<T>(&self, name: &'static str, kind: &'static str, read: impl FnOnce(&Fields<'a>) -> T) -> Option<T> {
        self.optional(name).map(|item| item.record(kind, read))
    }

    /// A list of structs.
    pub fn parts<T>(&self, name: &'static str, kind: &'static str, read: impl Fn(&Fields<'a>) -> T) -> Vec<T> {
        self.list(name, |item| item.record(kind, &read))
    }

    /// Lists fields that were dealt with before reading, so that a typo of one gets its suggestion.
    pub fn knows(&self, names: &[&'static str]) {
        self.asked.borrow_mut().extend(names);
    }

    pub fn forgive_the_missing(&self) {
        self.missing.borrow_mut().clear();
    }

    /// Nothing that seems missing is merely mistyped, or in a parent that could not be read.
    pub fn is_understood(&self) -> bool {
        !self.whole.faults.is_orphan.get() && !self.has_unknown()
    }

    /// Whether it has a field that no reader has asked for so far.
    pub fn has_unknown(&self) -> bool {
        self.given.iter().any(|field| !self.asked.borrow().contains(&field.name.ident()))
    }

    pub fn report_unknown(self) {
        let (asked, mut missing) = (self.asked.into_inner(), self.missing.into_inner());
        for field in self.given.iter().filter(|field| !asked.contains(&field.name.ident())) {
            let name = field.name.ident();
            let help = suggest(name, asked.iter().copied());
            // A mistyped required field is one fault, not two.
            missing.retain(|wanted| help != suggest(wanted, [*wanted]));
            if nearest(name, asked.iter().copied()) == Some("extends") {
                missing.clear();
            }
            let cause = format!("`{}` has no field `{name}`", self.kind);
            self.whole.faults.add(Fault::new(&field.name, cause).help(help).at_stage(Stage::Structure));
        }
        for name in missing {
            self.whole.report(|place| Fault::new(place, format!("this `{}` needs `{name}`", self.kind)));
        }
    }
}

pub(super) fn report_repeats(fields: &[Field], faults: &Faults) {
    let mut seen = HashMap::new();
    for Field { name, .. } in fields {
        if let Some(first) = seen.insert(name.ident(), name) {
            let cause = format!("`{}` is given twice", name.ident());
            faults.add(Fault::new(name, cause).also(first, "first given here"));
        }
    }
}
