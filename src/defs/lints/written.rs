//! A value as its file has it, for a lint to look at and to warn of.

use std::{cell::RefCell, collections::HashMap};

use crate::files::{Diagnostic, DiagnosticSink, File, Node, Span, Value, ValueReader};

/// Collects the lints' warnings.
pub(super) struct LintReport<'a> {
    sink: &'a DiagnosticSink,
    /// By file and offset. `None` once some file that has the value there has a use for it.
    unused: RefCell<HashMap<(String, usize), Option<Diagnostic>>>,
}

impl<'a> LintReport<'a> {
    pub fn new(sink: &'a DiagnosticSink) -> Self {
        Self { sink, unused: RefCell::default() }
    }

    pub fn open(&'a self, node: &'a Node, layers: &'a [File]) -> Written<'a> {
        Written { node: Some(node), name: "", layers, report: self }
    }

    pub fn finish(&self) {
        self.unused.take().into_values().flatten().for_each(|fault| self.sink.add(fault));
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
    report: &'a LintReport<'a>,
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

    /// To read it again, which reports nothing.
    pub fn reread(self) -> ValueReader<'a> {
        ValueReader::new(self.node, self.name)
    }

    pub fn value(self) -> Option<f64> {
        self.reread().as_number()
    }

    pub fn label(self) -> String {
        self.reread().scalar::<String>().unwrap_or_default().trim().into()
    }

    pub fn text(self) -> &'a str {
        self.node.map_or("", |node| node.span.text())
    }

    /// Given, and neither `false`, 0 nor an empty list.
    pub fn is_set(self) -> bool {
        let is_empty = |node: &Node| matches!(&node.value, Value::List(items) if items.is_empty());
        self.node.is_some_and(|node| !is_empty(node)) && self.text() != "false" && self.value() != Some(0.0)
    }

    /// None for what is inherited from another id, which is linted in its own file.
    fn own_span(self) -> Option<&'a Span> {
        let span = &self.node?.span;
        self.layers.iter().any(|file| file.name == span.source.name).then_some(span)
    }

    pub fn is_own(self) -> bool {
        self.own_span().is_some()
    }

    pub fn warn(self, cause: &str, help: &str) {
        self.warn_with(None, cause, help);
    }

    /// With a second place and its label.
    pub fn warn_with(self, other: Option<(Self, &'static str)>, cause: &str, help: &str) {
        let related = other.and_then(|(other, label)| Some((other.node?.span.clone(), label)));
        self.report(|span| Diagnostic { related, ..Diagnostic::warning(span, cause).help(help) });
    }

    /// A warning or an error.
    pub fn report(self, diagnostic: impl FnOnce(&Span) -> Diagnostic) {
        if let Some(span) = self.own_span() {
            self.report.sink.add(diagnostic(span));
        }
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
        let key = (node.span.source.name.clone(), node.span.range.start);
        let mut unused = self.report.unused.borrow_mut();
        match problem {
            None => drop(unused.insert(key, None)),
            Some((cause, help)) if self.is_own() => {
                unused.entry(key).or_insert(Some(Diagnostic::warning(&node.span, cause).help(help)));
            }
            Some(_) => {}
        }
    }
}
