//! One node as it is being read: where its faults go, and what is in it.

use std::{
    any::Any,
    collections::{HashMap, HashSet},
    ops::RangeInclusive,
};

use bevy::reflect::Reflect;

use crate::files::{
    Diagnostic, DiagnosticSink, Example, FieldNode, FieldSpec, Id, Node, ReadContext, Span, Value, comma_help,
    normalise, suggest,
};

#[derive(Clone, Copy)]
pub(crate) struct ValueReader<'a> {
    /// Absent when a required field is missing, which is reported already.
    pub node: Option<&'a Node>,
    /// Of the field that it stands in.
    pub name: &'a str,
    /// Of its file.
    pub file_id: &'a str,
    /// Its file extends a broken one, so what it seems to lack may be there.
    pub is_orphan: bool,
    pub context: &'a dyn ReadContext,
    pub(super) spec: Option<FieldSpec>,
    sink: Option<&'a DiagnosticSink>,
    scope: &'a dyn Any,
}

impl<'a> ValueReader<'a> {
    /// One that reports nothing, and knows no ids.
    pub fn new(node: Option<&'a Node>, name: &'a str) -> Self {
        Self { node, name, file_id: "", is_orphan: false, context: &(), spec: None, sink: None, scope: &() }
    }

    pub fn reporting_to(self, sink: &'a DiagnosticSink) -> Self {
        Self { sink: Some(sink), ..self }
    }

    pub fn quietly(self) -> Self {
        Self { sink: None, ..self }
    }

    pub fn is_quiet(self) -> bool {
        self.sink.is_none()
    }

    /// Lends something to whatever reads the values inside this one.
    pub fn within(self, scope: &'a dyn Any) -> Self {
        Self { scope, ..self }
    }

    /// What was last lent with [`Self::within`], if it is a `T`.
    pub fn scope<T: Any>(self) -> Option<&'a T> {
        self.scope.downcast_ref()
    }

    /// Of the field that it stands in.
    pub fn attribute<A: Reflect>(self) -> Option<&'static A> {
        self.spec?.attribute()
    }

    pub fn span(self) -> Span {
        self.node.map(|node| node.span.clone()).unwrap_or_default()
    }

    pub fn child(self, node: &'a Node) -> Self {
        Self { node: Some(node), ..self }
    }

    /// A field of a struct that has been read. It is absent if it is left out or `None`.
    pub fn field(self, name: &'a str) -> Option<Self> {
        let node = &self.node?.field(name)?.node;
        (!matches!(node.value, Value::None)).then_some(Self { node: Some(node), name, spec: None, ..self })
    }

    /// The items of a list that has been read.
    pub fn items(self) -> Vec<Self> {
        match self.node.map(|node| &node.value) {
            Some(Value::List(nodes)) => nodes.iter().map(|node| self.child(node)).collect(),
            _ => Vec::new(),
        }
    }

    /// How many there have been so far, in every file.
    pub fn errors(self) -> usize {
        self.sink.map_or(0, DiagnosticSink::count)
    }

    pub fn add(self, diagnostic: Diagnostic) {
        if let Some(sink) = self.sink {
            sink.add(diagnostic);
        }
    }

    pub fn report(self, diagnostic: impl FnOnce(&Span) -> Diagnostic) {
        if let Some(node) = self.node {
            self.add(diagnostic(&node.span));
        }
    }

    pub fn error(self, cause: impl Into<String>) {
        self.report(|span| Diagnostic::new(span, cause));
    }

    pub fn error_with_help(self, cause: impl Into<String>, help: impl Into<String>) {
        self.report(|span| Diagnostic::new(span, cause).help(help));
    }

    pub fn report_repeats(self, fields: &[FieldNode]) {
        let mut seen = HashMap::new();
        for FieldNode { name, .. } in fields {
            if let Some(first) = seen.insert(name.ident(), name) {
                let cause = format!("`{}` is given twice", name.ident());
                self.add(Diagnostic::new(name, cause).also(first, "first given here"));
            }
        }
    }

    /// Reports that it "must be" something else.
    pub fn reject(self, expected: &str) {
        self.report(|span| {
            let fault = Diagnostic::new(span, format!("`{}` must be {expected}", self.name));
            let text = span.text();
            let is_quoted = text.starts_with('"') && text.contains(|letter: char| letter.is_ascii_digit());
            match expected.contains("number") {
                true if let Some(help) = comma_help(text) => fault.help(help),
                true if is_quoted && text.contains('%') => fault.help("a number takes no quotes and no `%` sign"),
                true if is_quoted => fault.help("a number takes no quotes"),
                _ => fault,
            }
        });
    }

    pub fn list<T>(self, read: impl FnMut(ValueReader<'a>) -> T) -> Vec<T> {
        match self.node.map(|node| &node.value) {
            Some(Value::List(nodes)) => nodes.iter().map(|node| self.child(node)).map(read).collect(),
            _ => self.or_reject(None, || "a list in square brackets".into(), Vec::new()),
        }
    }

    /// A list in which each id or keyword counts once, however often it is written.
    pub fn distinct<T>(self, read: impl FnMut(ValueReader<'a>) -> T) -> Vec<T> {
        let mut seen = HashSet::new();
        let is_new = |item: &ValueReader| item.node.and_then(Node::key).is_none_or(|key| seen.insert(key));
        self.list(|item| item).into_iter().filter(is_new).map(read).collect()
    }

    /// Reports a list of any other length.
    pub fn has_length(self, length: &RangeInclusive<usize>) -> bool {
        let is_wrong =
            matches!(self.node.map(|node| &node.value), Some(Value::List(nodes)) if !length.contains(&nodes.len()));
        if is_wrong {
            self.reject(&format!("a list of {} to {}", length.start(), length.end()));
        }
        !is_wrong
    }

    /// The keys and values of a map that is keyed by names. An entry whose value is `None` is left out.
    pub fn entries(self) -> Vec<(Self, Self)> {
        let Some(Value::Map(entries)) = self.node.map(|node| &node.value) else {
            let example = self.attribute::<Example>().map_or("{}", |example| example.0);
            self.reject(&format!("a map in curly brackets, such as `{example}`"));
            return Vec::new();
        };
        let mut seen = HashMap::new();
        for (key, _) in entries {
            if let Some(first) = key.key().and_then(|name| seen.insert(name, &key.span)) {
                let cause = format!("{} is given twice", key.span.text());
                self.add(Diagnostic::new(&key.span, cause).also(first, "first given here"));
            }
        }
        let given = entries.iter().filter(|(_, value)| !matches!(value.value, Value::None));
        given.map(|(key, value)| (self.child(key), self.child(value))).collect()
    }

    /// Which of `names` it gives. An unknown one is reported.
    pub fn one_of<'n>(self, noun: &str, names: impl Iterator<Item = &'n str> + Clone) -> Option<usize> {
        let label = Some(self.label()).filter(|label| !label.is_empty())?;
        let found = names.clone().position(|name| normalise(name) == normalise(&label));
        if found.is_none() {
            let help = suggest(&label, names.take(500));
            self.report(|span| Diagnostic::new(span, format!("there is no {noun} `{label}`")).help(help));
        }
        found
    }

    /// The id that it gives. `None` when that is unknown, which is reported.
    pub fn find<T: 'static>(self) -> Option<Id<T>> {
        let label = Some(self.label()).filter(|label| !label.is_empty())?;
        let missing = |(cause, help): (String, String)| {
            self.sink.inspect(|sink| sink.note_missing(&label));
            self.error_with_help(cause, help);
        };
        self.context.table().find(&label).map_err(missing).ok()
    }

    /// The entry whose id it gives, unless the id or that entry's file has a fault. Reports nothing.
    pub fn sound_entry<T: 'static>(self) -> Option<&'a T> {
        self.context.table().sound(self.quietly().find()?)
    }

    /// Which of `variants` this is written as, in the form `Variant(..)` or `Variant`.
    pub fn variant(self, variants: &[&'static str]) -> Option<&'static str> {
        let node = self.node?;
        let name = match &node.value {
            Value::Name => &node.span,
            Value::Tuple { name: Some(name), .. } | Value::Struct { name: Some(name), .. } => name,
            _ => {
                self.reject(&format!("one of `{}(..)`", variants.join("(..)`, `")));
                return None;
            }
        };
        let found = variants.iter().copied().find(|variant| *variant == name.ident());
        if found.is_none() {
            let cause = format!("`{}` has no place in `{}`", name.ident(), self.name);
            self.add(Diagnostic::new(name, cause).help(suggest(name.ident(), variants.iter().copied())));
        }
        found
    }
}
