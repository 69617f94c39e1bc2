//! One thing that is wrong with the data, and collecting them.

mod report;
mod suggestions;

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
};

use crate::files::{Span, normalise};
use crate::files::{code_tokens, is_string, quoted};
pub use report::DataError;
use suggestions::suggested_in;
pub(crate) use {
    report::{Diagnostics, counted},
    suggestions::{nearest, suggest},
};

#[derive(Debug, Clone)]
pub(crate) struct Diagnostic {
    pub span: Span,
    pub cause: String,
    pub help: Option<String>,
    pub related: Option<(Span, &'static str)>,
    /// The data can be used, but probably does not do what was meant.
    pub is_warning: bool,
    pub stage: LoadStage,
}

/// The step of loading at which a fault is found. An earlier step's may cause a later one's, so they are told first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum LoadStage {
    Files,
    Syntax,
    /// The names of structs, fields and parents.
    Structure,
    Values,
}

/// A warning of files that are not read. It becomes an error if the data names one of their ids and lacks it.
#[derive(Clone, Debug)]
pub(crate) struct Unread {
    pub fault: Diagnostic,
    pub ids: Vec<String>,
}

impl Diagnostic {
    pub fn new(span: &Span, cause: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            cause: cause.into(),
            help: None,
            related: None,
            is_warning: false,
            stage: LoadStage::Values,
        }
    }

    pub fn warning(span: &Span, cause: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(span, cause) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// What to write in place of its span, if its help names one likely word.
    pub fn likely_mend(&self) -> Option<String> {
        let word = suggested_in(self.help.as_ref()?)?;
        let written = self.span.text();
        match is_string(written) {
            true if !self.cause.contains("without quotes") => Some(quoted(word)),
            is_quoted => (is_quoted || code_tokens(written).count() == 1).then(|| word.into()),
        }
    }

    pub fn at_stage(self, stage: LoadStage) -> Self {
        Self { stage, ..self }
    }

    pub fn also(self, span: &Span, label: &'static str) -> Self {
        Self { related: Some((span.clone(), label)), ..self }
    }
}

/// Collects faults, so that one pass reports them all.
#[derive(Default)]
pub(crate) struct DiagnosticSink {
    all: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    /// The ids that were named, and that no file has.
    missing: RefCell<HashSet<String>>,
    /// The text of the files that could not be parsed, which may mention anything.
    pub unparsed: RefCell<String>,
}

impl DiagnosticSink {
    pub fn add(&self, fault: Diagnostic) {
        self.errors.set(self.count() + usize::from(!fault.is_warning));
        self.all.borrow_mut().push(fault);
    }

    /// Not counting warnings.
    pub fn count(&self) -> usize {
        self.errors.get()
    }

    pub fn note_missing(&self, id: &str) {
        self.missing.borrow_mut().insert(normalise(id));
    }

    pub fn finish(self, unread: &[Unread]) -> Diagnostics {
        let missing = self.missing.into_inner();
        let unread = unread.iter().map(|Unread { fault, ids }| {
            let is_warning = !ids.iter().any(|id| missing.contains(id));
            Diagnostic { is_warning, stage: LoadStage::Files, ..fault.clone() }
        });
        let all = self.all.into_inner().into_iter().chain(unread);
        // A shipped or generated file is not the designer's to mend.
        Diagnostics::of(
            all.filter(|fault| !(fault.is_warning && (fault.span.is_shipped() || fault.span.is_generated()))),
        )
    }
}
