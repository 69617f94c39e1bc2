//! A value as its file has it, for a lint to look at and to warn of.

use std::{cell::RefCell, collections::HashMap};

use crate::data::{
    Fault,
    fault::Faults,
    files::File,
    item::Item,
    source::Place,
    tree::{Node, Value},
};

/// Collects the lints' warnings.
pub(super) struct Report<'a> {
    faults: &'a Faults,
    /// Takes what a reader notes when a lint reads a value a second time.
    scratch: Faults,
    /// By file and offset. `None` once some file that has the value there has a use for it.
    unused: RefCell<HashMap<(String, usize), Option<Fault>>>,
}

impl<'a> Report<'a> {
    pub fn new(faults: &'a Faults) -> Self {
        Self { faults, scratch: Faults::default(), unused: RefCell::default() }
    }

    pub fn open(&'a self, node: &'a Node, layers: &'a [File]) -> Written<'a> {
        Written { node: Some(node), name: "", layers, report: self }
    }

    pub fn finish(&self) {
        self.unused.take().into_values().flatten().for_each(|fault| self.faults.add(fault));
    }
}

/// It may be absent, and then has no parts and takes no warning. So does a value that is `None`.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub node: Option<&'a Node>,
    /// Of the field that it is in.
    pub name: &'a str,
    /// The files of the id that is being linted.
    layers: &'a [File],
    report: &'a Report<'a>,
}

impl<'a> Written<'a> {
    fn child(self, name: &'a str, node: Option<&'a Node>) -> Self {
        Self { node: node.filter(|node| !matches!(node.value, Value::None)), name, ..self }
    }

    pub fn get(self, name: &'a str) -> Self {
        self.child(name, self.node.and_then(|node| node.field(name)).map(|field| &field.node))
    }

    pub fn has(self, name: &'a str) -> bool {
        self.get(name).node.is_some()
    }

    /// The items of a list or a tuple.
    pub fn items(self) -> Vec<Self> {
        match self.node.map(|node| &node.value) {
            Some(Value::List(items) | Value::Tuple { items, .. }) => {
                items.iter().map(|item| self.child(self.name, Some(item))).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The keys and values of a map.
    pub fn entries(self) -> Vec<(Self, Self)> {
        let Some(Value::Map(entries)) = self.node.map(|node| &node.value) else { return Vec::new() };
        let child = |node| self.child(self.name, Some(node));
        entries.iter().map(|(key, value)| (child(key), child(value))).collect()
    }

    /// The fields of a struct, or else the items of a list or a tuple.
    pub fn parts(self) -> Vec<Self> {
        let Some(Value::Struct { fields, .. }) = self.node.map(|node| &node.value) else { return self.items() };
        fields.iter().map(|field| self.child(field.name.ident(), Some(&field.node))).collect()
    }

    /// For the loader's own readers.
    pub fn reread(self) -> Item<'a> {
        Item { node: self.node, name: self.name, faults: &self.report.scratch }
    }

    pub fn value(self) -> Option<f64> {
        self.reread().as_number()
    }

    pub fn label(self) -> String {
        self.reread().scalar::<String>().unwrap_or_default().trim().into()
    }

    pub fn text(self) -> &'a str {
        self.node.map_or("", |node| node.place.text())
    }

    /// Given, and neither `false`, 0 nor an empty list.
    pub fn is_set(self) -> bool {
        let is_empty = |node: &Node| matches!(&node.value, Value::List(items) if items.is_empty());
        self.node.is_some_and(|node| !is_empty(node)) && self.text() != "false" && self.value() != Some(0.0)
    }

    /// None for what is inherited from another id, which is linted in its own file.
    fn own_place(self) -> Option<&'a Place> {
        let place = &self.node?.place;
        self.layers.iter().any(|file| file.name == place.source.name).then_some(place)
    }

    pub fn is_own(self) -> bool {
        self.own_place().is_some()
    }

    pub fn warn(self, cause: &str, help: &str) {
        self.warn_with(None, cause, help);
    }

    /// With a second place and its label.
    pub fn warn_with(self, other: Option<(Self, &'static str)>, cause: &str, help: &str) {
        let Some(place) = self.own_place() else { return };
        let mut fault = Fault::warning(place, cause).help(help);
        fault.related = other.and_then(|(other, label)| Some((other.node?.place.clone(), label)));
        self.report.faults.add(fault);
    }

    pub fn warn_if(self, holds: bool, cause: &str, help: &str) {
        if holds {
            self.warn(cause, help);
        }
    }

    /// Warns that it "has no effect" and then `reason`, if it is set.
    pub fn no_effect_if(self, holds: bool, reason: &str, help: &str) {
        if holds && self.is_set() {
            self.warn(&format!("`{}` has no effect {reason}", self.name), help);
        }
    }

    /// Warns that it "looks like" something else, such as "a percentage".
    pub fn wrong_unit_if(self, is_odd: impl FnOnce(f64) -> bool, likely: &str, help: &str) {
        if self.value().is_some_and(is_odd) {
            self.warn(&format!("{} in `{}` looks like {likely}", self.text(), self.name), help);
        }
    }

    /// Warns of what follows if it is 0.
    pub fn warn_if_zero(self, consequence: &str) {
        if self.value() == Some(0.0) {
            self.warn(&format!("with `{}: 0`, {consequence}", self.name), "give it a number above 0");
        }
    }

    /// Gives a cause and its help, if there is one, unless an heir of this file has none. A parent may hold what
    /// only its heirs use.
    pub fn warn_unless_inherited(self, problem: Option<(String, String)>) {
        let Some(node) = self.node else { return };
        let key = (node.place.source.name.clone(), node.place.span.start);
        let mut unused = self.report.unused.borrow_mut();
        match problem {
            None => drop(unused.insert(key, None)),
            Some((cause, help)) if self.is_own() => {
                unused.entry(key).or_insert(Some(Fault::warning(&node.place, cause).help(help)));
            }
            Some(_) => {}
        }
    }
}
