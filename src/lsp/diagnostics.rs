//! The faults of `check`, for text that is not saved yet, and their quick fixes.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::Duration,
};

use gen_lsp_types as lsp;
use lsp_server::Notification;

use super::{
    Matchups, ModelCheck,
    positions::{path_of, range_of},
    workspace::{ModDraft, OpenFiles},
};
use crate::{
    defs::{Catalog, Kind},
    files::{Diagnostic, Diagnostics, Span},
};

/// Checking waits for so long a pause in the typing.
const PAUSE: Duration = Duration::from_millis(60);
const MOST_IN_A_FILE: usize = 200;

/// By mod, and then by file: what the editor was last told.
type Published = BTreeMap<PathBuf, BTreeMap<PathBuf, Vec<Diagnostic>>>;

pub(super) struct Checker {
    jobs: mpsc::Sender<ModDraft>,
    published: Arc<Mutex<Published>>,
}

impl Checker {
    pub fn start(check_models: ModelCheck, matchups: Matchups, notify: impl Fn(Notification) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel::<ModDraft>();
        let published = Arc::<Mutex<Published>>::default();
        let told = published.clone();
        std::thread::spawn(move || {
            let mut sound_look = None;
            while let Ok(first) = queue.recv() {
                let waiting = std::iter::from_fn(|| queue.recv_timeout(PAUSE).ok());
                let latest: BTreeMap<_, _> =
                    [first].into_iter().chain(waiting).map(|draft| (draft.root.clone(), draft)).collect();
                for draft in latest.into_values() {
                    let (catalog, mut faults) = Catalog::examine(&draft.files(), None);
                    publish(&draft, faults.clone(), &told, &notify);
                    // Importing the models takes far longer than all the rest.
                    if sound_look != Some(catalog.look()) {
                        let more = check_models(&catalog);
                        sound_look = (more.errors() + more.warnings() == 0).then(|| catalog.look());
                        faults = faults.and(more);
                        if sound_look.is_none() {
                            publish(&draft, faults.clone(), &told, &notify);
                        }
                    }
                    let unit = draft.key.filter(|(kind, _)| *kind == Kind::Unit).map(|(_, id)| id);
                    matchups.follow(draft.root, (faults.errors() == 0).then(|| Arc::new(catalog)), unit);
                }
            }
        });
        Self { jobs, published }
    }

    pub fn check(&self, draft: ModDraft) {
        let _ = self.jobs.send(draft);
    }

    pub fn quick_fixes(&self, workspace: &OpenFiles, asked: &lsp::CodeActionParams) -> Option<Vec<lsp::CodeAction>> {
        let uri = &asked.text_document.uri;
        let (path, document) = path_of(uri).zip(workspace.document(uri))?;
        let published = self.published.lock().unwrap_or_else(PoisonError::into_inner);
        // A fault in text that has changed since would be mended in the wrong place.
        let current = published
            .values()
            .filter_map(|files| files.get(&path))
            .flatten()
            .filter(|fault| *fault.span.source.text == *document.text);
        let fix = |fault: &Diagnostic| {
            let range = range_of(&document.text, fault.span.range.clone());
            let new_text = fault
                .likely_mend()
                .filter(|_| range.start.line <= asked.range.end.line && asked.range.start.line <= range.end.line)?;
            Some(lsp::CodeAction {
                title: format!("Change {} to {new_text}", fault.span.text()),
                kind: Some(lsp::CodeActionKind::QuickFix),
                is_preferred: Some(true),
                edit: Some(lsp::WorkspaceEdit {
                    changes: Some(HashMap::from([(uri.clone(), vec![lsp::TextEdit { range, new_text }])])),
                    ..Default::default()
                }),
                ..Default::default()
            })
        };
        Some(current.filter_map(fix).collect())
    }
}

/// The file that an editor can show a span in.
fn file_of<'a>(draft: &ModDraft, span: &'a Span) -> Option<&'a Path> {
    Some(Path::new(&span.source.name))
        .filter(|path| path.is_absolute() && (draft.documents.contains_key(*path) || path.is_file()))
}

fn publish(draft: &ModDraft, faults: Diagnostics, published: &Mutex<Published>, notify: &impl Fn(Notification)) {
    let mut published = published.lock().unwrap_or_else(PoisonError::into_inner);
    let files = published.entry(draft.root.clone()).or_default();
    // A file that had faults must be told that it has none.
    files.retain(|_, faults| !std::mem::take(faults).is_empty());
    files.entry(draft.path.clone()).or_default();
    for mut fault in faults {
        // One in a shipped file or a zip comes of what is being typed.
        if file_of(draft, &fault.span).is_none() {
            fault.cause = format!("{}: {}", fault.span, fault.cause);
            fault.span = Span::of_file(&draft.path.display().to_string());
        }
        files.entry(fault.span.source.name.clone().into()).or_default().push(fault);
    }
    for (path, faults) in files {
        let params = lsp::PublishDiagnosticsParams {
            uri: draft.uri(path),
            version: draft.documents.get(path).and_then(|document| document.version),
            diagnostics: faults.iter().take(MOST_IN_A_FILE).map(|fault| convert(draft, fault)).collect(),
        };
        notify(Notification::new("textDocument/publishDiagnostics".into(), params));
    }
}

fn convert(draft: &ModDraft, fault: &Diagnostic) -> lsp::Diagnostic {
    let range = |span: &Span| range_of(&span.source.text, span.first_line());
    let related = fault.related.as_ref().and_then(|(span, label)| {
        let location = lsp::Location { uri: draft.uri(file_of(draft, span)?), range: range(span) };
        Some(vec![lsp::DiagnosticRelatedInformation { location, message: (*label).into() }])
    });
    lsp::Diagnostic {
        range: range(&fault.span),
        severity: Some(if fault.is_warning {
            lsp::DiagnosticSeverity::Warning
        } else {
            lsp::DiagnosticSeverity::Error
        }),
        source: Some("flagfall".into()),
        message: fault.help.as_ref().map_or(fault.cause.clone(), |help| format!("{}; {help}", fault.cause)).into(),
        related_information: related,
        code: None,
        code_description: None,
        tags: None,
        data: None,
    }
}
