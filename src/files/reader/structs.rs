//! A struct as it is being read. It reports the fields that are missing, unknown or given twice.

use std::cell::{Cell, RefCell};

use crate::files::{Diagnostic, FieldNode, FieldSpec, LoadStage, Value, ValueReader, nearest, suggest};

pub(crate) struct StructReader<'a> {
    /// As the file has it, or should have it.
    pub name: &'static str,
    /// The struct itself. It is absent if it is something else, which is reported already.
    pub whole: ValueReader<'a>,
    given: &'a [FieldNode],
    specs: Vec<FieldSpec>,
    /// Names of fields that have no spec.
    also_known: &'a [&'static str],
    missing: RefCell<Vec<&'static str>>,
    errors_before: usize,
    is_discarded: Cell<bool>,
}

impl<'a> StructReader<'a> {
    /// The struct may be written with or without its name.
    pub fn open(
        value: ValueReader<'a>,
        name: &'static str,
        specs: Vec<FieldSpec>,
        also_known: &'a [&'static str],
    ) -> Self {
        // A value of the wrong kind is one fault, not one for each field it lacks.
        let mut whole = value;
        let given = fields_of(value, name).unwrap_or_else(|| {
            whole.node = None;
            &[]
        });
        value.report_repeats(given);
        Self {
            name,
            whole,
            given,
            specs,
            also_known,
            missing: RefCell::default(),
            errors_before: value.errors(),
            is_discarded: Cell::new(false),
        }
    }

    fn known(&self) -> impl Iterator<Item = &'static str> {
        self.specs.iter().map(|spec| spec.name()).chain(self.also_known.iter().copied())
    }

    /// Its node is absent when the field is left out or `None`.
    pub(super) fn value_of(&self, name: &'static str, spec: Option<FieldSpec>) -> ValueReader<'a> {
        let field = self.given.iter().find(|field| field.name.ident() == name);
        let mut value = self.whole;
        value.node = field.map(|field| &field.node).filter(|node| !matches!(node.value, Value::None));
        value.name = name;
        value.spec = spec;
        value
    }

    fn value(&self, name: &'static str) -> ValueReader<'a> {
        let spec = self.specs.iter().copied().find(|spec| spec.name() == name);
        debug_assert!(spec.is_some() || self.also_known.contains(&name), "`{}` has no field `{name}`", self.name);
        self.value_of(name, spec)
    }

    /// Absent when the field is left out or `None`.
    pub fn optional(&self, name: &'static str) -> Option<ValueReader<'a>> {
        Some(self.value(name)).filter(|value| value.node.is_some())
    }

    pub fn has(&self, name: &'static str) -> bool {
        self.optional(name).is_some()
    }

    pub fn required(&self, name: &'static str) -> ValueReader<'a> {
        let value = self.value(name);
        if value.node.is_none() {
            self.missing.borrow_mut().push(name);
        }
        value
    }

    pub(super) fn forgive_the_missing(&self) {
        self.missing.borrow_mut().clear();
    }

    /// Whether any of its values has had an error.
    pub fn has_errors(&self) -> bool {
        self.whole.errors() > self.errors_before
    }

    /// Nothing that seems missing is merely mistyped, or in a parent that could not be read.
    pub fn is_understood(&self) -> bool {
        !self.whole.is_orphan && !self.has_unknown()
    }

    pub fn has_unknown(&self) -> bool {
        self.unknown().next().is_some()
    }

    fn unknown(&self) -> impl Iterator<Item = &'a FieldNode> {
        self.given.iter().filter(|field| self.known().all(|name| name != field.name.ident()))
    }

    /// Leaves it out of its list or `Option`, as when it names something that has a fault.
    pub fn discard(&self) {
        self.is_discarded.set(true);
    }

    /// Reports the unknown and missing fields. Returns false if it was discarded.
    pub fn close(self) -> bool {
        let mut missing = self.missing.take();
        for field in self.unknown() {
            let name = field.name.ident();
            let meant = nearest(name, self.known());
            // A mistyped required field is one fault, not two.
            missing.retain(|wanted| meant != Some(wanted) && meant != Some("extends"));
            let fault = Diagnostic::new(&field.name, format!("`{}` has no field `{name}`", self.name));
            self.whole.add(fault.help(suggest(name, self.known())).at_stage(LoadStage::Structure));
        }
        for name in missing {
            self.whole.error(format!("this `{}` needs `{name}`", self.name));
        }
        !self.is_discarded.get()
    }
}

/// `None` if it is not a struct of this name, which is reported.
fn fields_of<'a>(value: ValueReader<'a>, name: &str) -> Option<&'a [FieldNode]> {
    let node = value.node?;
    match node.as_struct() {
        Some((Some(written), _)) if written.ident() != name => {
            let mut fault = Diagnostic::new(written, format!("expected `{name}`, found `{}`", written.ident()));
            if let Some(folder) = value.context.folder_of(written.ident()) {
                fault = fault.help(format!("a file that holds a `{}` goes in `{folder}/`", written.ident()));
            }
            value.add(fault.at_stage(LoadStage::Structure));
            None
        }
        Some((_, fields)) => Some(fields),
        None => {
            let fault = Diagnostic::new(&node.span, format!("expected `{name}(..)` with named fields"));
            value.add(match value.scalar() {
                Some(true) => fault.help("write `()` to switch it on with its defaults"),
                Some(false) => fault.help("write `None` to switch it off"),
                None if node.span.text().starts_with('{') => {
                    fault.help("fields go in round brackets, with no quotes on their names; curly ones are for maps")
                }
                None => fault,
            });
            None
        }
    }
}
