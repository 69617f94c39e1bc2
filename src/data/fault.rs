//! What is wrong with the data, and how a designer reads it.

use std::{cell::RefCell, fmt};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::source::Place;

/// More than this many faults are counted but not printed.
const MOST_SHOWN: usize = 200;

#[derive(Debug, Clone)]
pub(crate) struct Fault {
    place: Place,
    cause: String,
    help: Option<String>,
    related: Option<(Place, &'static str)>,
}

impl Fault {
    pub fn new(place: &Place, cause: impl Into<String>) -> Self {
        Self { place: place.clone(), cause: cause.into(), help: None, related: None }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn also(self, place: &Place, label: &'static str) -> Self {
        Self { related: Some((place.clone(), label)), ..self }
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mut group = annotate_snippets::Group::with_title(Level::ERROR.primary_title(&self.cause));
        let related = self.related.iter().map(|(place, label)| (place, Some(*label)));
        for (place, label) in std::iter::once((&self.place, None)).chain(related) {
            let source = &place.source;
            // A caret under the first line says enough; a whole struct would fill the screen.
            let length = place.text().lines().next().map_or(0, str::len);
            let span = place.span.start..place.span.start + length;
            let mark = AnnotationKind::Primary.span(span).label(label);
            group = group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        renderer.render(&[group])
    }
}

/// Collects faults, so that one pass reports them all.
#[derive(Default)]
pub(crate) struct Faults(RefCell<Vec<Fault>>);

impl Faults {
    pub fn add(&self, fault: Fault) {
        self.0.borrow_mut().push(fault);
    }

    pub fn count(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn into_result(self) -> Result<(), DataError> {
        fn key(fault: &Fault) -> (&str, usize, &str) {
            (&fault.place.source.name, fault.place.span.start, &fault.cause)
        }
        let mut faults = self.0.into_inner();
        faults.sort_by(|a, b| key(a).cmp(&key(b)));
        // A parent's fault is met again in each file that extends it.
        faults.dedup_by(|a, b| key(a) == key(b));
        if faults.is_empty() { Ok(()) } else { Err(DataError(faults)) }
    }
}

/// Every fault in the data. Displays each with its file, line, column, cause and source line.
#[derive(Debug)]
pub struct DataError(Vec<Fault>);

impl DataError {
    /// An error, unless there are no faults.
    pub(crate) fn of(found: impl IntoIterator<Item = Fault>) -> Result<(), Self> {
        Faults(RefCell::new(found.into_iter().collect())).into_result()
    }

    /// A line for each fault, with its place and cause.
    #[cfg(feature = "client")]
    pub(crate) fn briefly(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|fault| format!("{}: {}", fault.place, fault.cause))
    }

    pub(crate) fn render(&self, renderer: &Renderer) -> String {
        let shown = self.0.iter().take(MOST_SHOWN);
        let mut text: String = shown.map(|fault| fault.render(renderer) + "\n\n").collect();
        text += &match self.0.len() {
            1 => "1 fault in the data".to_owned(),
            count if count > MOST_SHOWN => format!("{count} faults in the data; the first {MOST_SHOWN} are shown"),
            count => format!("{count} faults in the data"),
        };
        text
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for DataError {}

/// Names the likely meaning of a mistyped word, or else lists the choices.
pub(crate) fn suggest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 24;
    let choices: Vec<&str> = choices.into_iter().collect();
    // Comparing costs the product of the lengths, and no name is this long.
    let typed: String = typed.trim().to_lowercase().chars().take(64).collect();
    let distance = |choice: &str| strsim::osa_distance(&typed, &choice.to_lowercase());
    let nearest = choices.iter().map(|choice| (distance(choice), choice)).min();
    match nearest {
        None => "there are none to choose from".to_owned(),
        Some((distance, choice)) if distance <= typed.len().div_ceil(3) => format!("did you mean `{choice}`?"),
        Some(_) => {
            let listed = choices[..choices.len().min(MOST_LISTED)].join("`, `");
            let more = if choices.len() > MOST_LISTED { " and more" } else { "" };
            format!("the choices are `{listed}`{more}")
        }
    }
}
