//! One thing that is wrong with the data, and collecting them.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
};

use super::{Findings, lexicon::Lexicon, source::Place, table::normalise};

#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub(super) place: Place,
    pub(super) cause: String,
    pub(super) help: Option<String>,
    pub(super) related: Option<(Place, &'static str)>,
    /// The data can be used, but probably does not do what was meant.
    pub(super) is_warning: bool,
    pub(super) stage: Stage,
}

/// The step of loading at which a fault is found. An earlier step's may cause a later one's, so they are told first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Files,
    Syntax,
    /// The names of structs, fields and parents.
    Structure,
    Values,
}

/// A warning of files that are not read. It becomes an error if the data names one of their ids and lacks it.
#[derive(Clone, Debug)]
pub(super) struct Unread {
    pub fault: Fault,
    pub ids: Vec<String>,
}

impl Fault {
    pub fn new(place: &Place, cause: impl Into<String>) -> Self {
        Self {
            place: place.clone(),
            cause: cause.into(),
            help: None,
            related: None,
            is_warning: false,
            stage: Stage::Values,
        }
    }

    pub fn warning(place: &Place, cause: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(place, cause) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn at_stage(self, stage: Stage) -> Self {
        Self { stage, ..self }
    }

    pub fn also(self, place: &Place, label: &'static str) -> Self {
        Self { related: Some((place.clone(), label)), ..self }
    }
}

/// Collects faults, so that one pass reports them all.
#[derive(Default)]
pub(super) struct Faults {
    all: RefCell<Vec<Fault>>,
    errors: Cell<usize>,
    /// The ids that were named, and that no file has.
    missing: RefCell<HashSet<String>>,
    pub lexicon: RefCell<Lexicon>,
    /// The file being read extends a broken one, so what it seems to lack may be there.
    pub is_orphan: Cell<bool>,
}

impl Faults {
    pub fn add(&self, fault: Fault) {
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

    pub fn into_findings(self, unread: &[Unread]) -> Findings {
        let missing = self.missing.into_inner();
        let unread = unread.iter().map(|Unread { fault, ids }| {
            let is_warning = !ids.iter().any(|id| missing.contains(id));
            Fault { is_warning, stage: Stage::Files, ..fault.clone() }
        });
        let all = self.all.into_inner().into_iter().chain(unread).chain(self.lexicon.into_inner().warnings());
        // A shipped or generated file is not the designer's to mend.
        Findings::of(
            all.filter(|fault| !(fault.is_warning && (fault.place.is_shipped() || fault.place.is_generated()))),
        )
    }
}

/// The choice that a mistyped word most likely means, if any is near enough.
pub(super) fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and no name is this long.
    let fold = |word: &str| word.trim().chars().take(64).collect::<String>().to_lowercase();
    let typed = fold(typed);
    let (distance, choice) =
        choices.into_iter().map(|choice| (strsim::osa_distance(&typed, &fold(choice)), choice)).min()?;
    (distance <= typed.chars().count().div_ceil(3)).then_some(choice)
}

/// Names the likely meaning of a mistyped word, or else lists the choices.
pub(crate) fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 32;
    let choices: Vec<&str> = choices.into_iter().collect();
    match nearest(typed, choices.iter().copied()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None if choices.is_empty() => "there are none to choose from".to_owned(),
        None => {
            let listed = choices[..choices.len().min(MOST_LISTED)].join("`, `");
            let more = if choices.len() > MOST_LISTED { " and more" } else { "" };
            format!("the choices are `{listed}`{more}")
        }
    }
}
