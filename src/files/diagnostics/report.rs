//! All the faults in the data, as a designer or his editor reads them.

use std::{collections::HashSet, fmt};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde_json::{Value, json};

use crate::files::{Diagnostic, Span, printable};

/// More than this many faults are counted but not printed.
const MOST_SHOWN: usize = 200;

/// The errors first. Causes come before their consequences, and otherwise each kind is in the order of its files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics(Vec<Diagnostic>);

/// Every fault in the data. Displays each with its file, line, column, cause and source line.
#[derive(Debug)]
pub struct DataError(pub(crate) Diagnostics);

impl Diagnostics {
    pub fn of(found: impl IntoIterator<Item = Diagnostic>) -> Self {
        fn key(Diagnostic { is_warning, stage, span, cause, .. }: &Diagnostic) -> impl Ord {
            // A shipped file has a fault only because of what a mod has changed.
            (*is_warning, span.is_shipped(), *stage, &span.source.name, span.range.start, cause)
        }
        // What is found wrong with a stand-in has no place, and has been reported already.
        let mut faults: Vec<_> = found.into_iter().filter(|fault| !fault.span.source.name.is_empty()).collect();
        faults.sort_by(|a, b| key(a).cmp(&key(b)));
        // A parent's fault is met again in each file that extends it.
        faults.dedup_by(|a, b| key(a) == key(b));
        Self(faults)
    }

    pub fn and(self, more: Self) -> Self {
        Self::of(self.0.into_iter().chain(more.0))
    }

    /// Without those whose cause is also in `known`.
    pub fn without(mut self, known: &Self) -> Self {
        let causes: HashSet<_> = known.0.iter().map(|fault| &fault.cause).collect();
        self.0.retain(|fault| !causes.contains(&fault.cause));
        self
    }

    pub fn errors(&self) -> usize {
        self.0.partition_point(|fault| !fault.is_warning)
    }

    pub fn warnings(&self) -> usize {
        self.0.len() - self.errors()
    }

    /// The warnings, unless there are errors.
    pub fn into_result(mut self) -> Result<Self, DataError> {
        if self.errors() == 0 {
            return Ok(self);
        }
        self.0.truncate(self.errors());
        Err(DataError(self))
    }

    /// A line for each fault, with its place and cause.
    pub fn briefly(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|fault| {
            let help = fault.help.as_ref().filter(|help| help.ends_with('?')).map(|help| format!("; {help}"));
            format!("{}: {}{}", fault.span, fault.cause, help.unwrap_or_default())
        })
    }

    pub fn render(&self, renderer: &Renderer) -> String {
        let shown: String = self.0.iter().take(MOST_SHOWN).map(|fault| fault.render(renderer) + "\n\n").collect();
        let counts =
            [(self.errors(), "fault"), (self.warnings(), "warning")].into_iter().filter(|(count, _)| *count > 0);
        let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
        let more =
            if self.0.len() > MOST_SHOWN { format!("; the first {MOST_SHOWN} are shown") } else { String::new() };
        format!("{shown}{} in the data{more}", counts.join(" and "))
    }

    pub fn to_json(&self) -> Vec<Value> {
        let locate = |span: &Span, message: &str| {
            let end = Span::new(&span.source, span.first_line().end..span.first_line().end);
            let ((line, column), (end_line, end_column)) = (span.line_and_column(), end.line_and_column());
            json!({"file": span.source.name, "line": line, "column": column, "end_line": end_line,
                "end_column": end_column, "message": message})
        };
        let describe = |fault: &Diagnostic| {
            let mut described = locate(&fault.span, &fault.cause);
            described["severity"] = if fault.is_warning { "warning" } else { "error" }.into();
            described["help"] = fault.help.clone().into();
            described["related"] = fault.related.iter().map(|(span, label)| locate(span, label)).collect();
            described
        };
        self.0.iter().take(5 * MOST_SHOWN).map(describe).collect()
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Diagnostic {
    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(&self.cause));
        let related = self.related.iter().map(|(span, label)| (span, Some(*label)));
        for (span, label) in std::iter::once((&self.span, None)).chain(related) {
            // A caret under the first line says enough; a whole struct would fill the screen.
            let mark = AnnotationKind::Primary.span(span.first_line()).label(label);
            group = group.element(Snippet::source(&span.source.text).path(&span.source.name).annotation(mark));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        renderer.render(&[group])
    }
}

impl DataError {
    /// An error, unless there are no faults.
    pub(crate) fn of(found: impl IntoIterator<Item = Diagnostic>) -> Result<(), Self> {
        Diagnostics::of(found).into_result().map(drop)
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.render(&Renderer::plain()))
    }
}

impl std::error::Error for DataError {}
