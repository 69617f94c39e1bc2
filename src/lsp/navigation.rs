//! Going to an id or a keyword, finding its uses, and renaming it.

use std::ops::Range;

use gen_lsp_types as lsp;

use super::{
    positions::{range_of, uri_of},
    symbols::{Mention, SymbolKind},
    workspace::{IndexedFile, Point},
};
use crate::{
    defs::{Keyword, Kind, Namespace},
    files::{file_stem, normalise, quoted},
};

fn location(point: &Point, file: &IndexedFile, range: Range<usize>) -> Option<lsp::Location> {
    Some(lsp::Location { uri: point.draft.uri_to_open(file)?, range: range_of(&file.symbols.source.text, range) })
}

/// The file of that id, or else wherever the keyword is given.
pub(super) fn definition(point: &Point) -> Option<Vec<lsp::Location>> {
    let mention = point.mention()?;
    let is_of_kind = |file: &&IndexedFile| !matches!(mention.family, SymbolKind::Files(kind) if kind != file.kind);
    // From a patch, the way leads to what it patches.
    let file = point.files_called(&mention).filter(is_of_kind).find(|file| !point.is_own(file));
    let sources =
        point.uses(&mention).filter(|(_, other)| other.is_source).map(|(file, other)| (file, other.range.clone()));
    let found: Vec<_> = file.map_or_else(|| sources.collect(), |file| vec![(file, 0..0)]);
    Some(found.into_iter().filter_map(|(file, range)| location(point, file, range)).collect())
}

pub(super) fn references(point: &Point, with_sources: bool) -> Option<Vec<lsp::Location>> {
    let mention = point.mention()?;
    let files = point.files_called(&mention).filter(|_| with_sources).map(|file| (file, 0..0));
    let uses = point
        .uses(&mention)
        .filter(|(_, other)| with_sources || !other.is_source)
        .map(|(file, other)| (file, other.range.clone()));
    Some(files.chain(uses).filter_map(|(file, range)| location(point, file, range)).collect())
}

/// The error says why it must keep its name.
fn renamable(point: &Point) -> Result<Mention, String> {
    let mention = point.mention().ok_or("only an id or a keyword can be renamed")?;
    let word = &mention.word;
    let is_built_in = mention.family.widest() == SymbolKind::Keywords(Namespace::Flags)
        && Keyword::built_in().any(|known| normalise(known) == mention.key);
    let mut involved = point.files_called(&mention).chain(point.uses(&mention).map(|(file, _)| file));
    let is_flag = |(file, other): (&IndexedFile, &Mention)| other.is_source && file.kind == Kind::Scenario;
    if is_built_in {
        Err(format!("`{word}` is the game's own keyword"))
    } else if matches!(mention.family, SymbolKind::Structs(_)) && !point.uses(&mention).any(is_flag) {
        Err(format!("`{word}` may mean something else in each battlefield, so rename it by hand"))
    } else if let Some(IndexedFile { file, .. }) =
        involved.find(|found| found.file.path.is_none() || found.file.is_packed())
    {
        Err(format!("`{word}` is also in {}, which cannot be changed", file.name))
    } else {
        drop(involved);
        Ok(mention)
    }
}

pub(super) fn prepare_rename(point: &Point) -> Result<serde_json::Value, String> {
    let Mention { range, word, .. } = renamable(point)?;
    Ok(serde_json::json!({"range": range_of(&point.text, range), "placeholder": word}))
}

pub(super) fn rename(point: &Point, name: &str) -> Result<lsp::WorkspaceEdit, String> {
    let old = renamable(point)?;
    let name = name.trim().trim_matches('"');
    let name = if point.files_called(&old).next().is_some() { file_stem(name)? } else { name.into() };
    let new = Mention { key: normalise(&name), ..old.clone() };
    let is_taken = point.files_called(&new).next().is_some()
        || point.uses(&new).any(|(_, other)| other.is_source)
        || (old.family.widest() == SymbolKind::Keywords(Namespace::Flags)
            && Keyword::built_in().any(|known| normalise(known) == new.key));
    if name.is_empty() || (new.key != old.key && is_taken) {
        return Err(if name.is_empty() {
            "a name cannot be empty".into()
        } else {
            format!("`{name}` is in use already")
        });
    }
    let mut changes: Vec<lsp::DocumentChange> = Vec::new();
    let uses: Vec<_> = point.uses(&old).collect();
    for in_file in uses.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let IndexedFile { file, symbols, .. } = in_file[0].0;
        let Some(path) = &file.path else { continue };
        let edit = |(_, other): &(_, &Mention)| {
            lsp::TextEdit { range: range_of(&symbols.source.text, other.range.clone()), new_text: quoted(&name) }.into()
        };
        let text_document = lsp::OptionalVersionedTextDocumentIdentifier {
            version: point.draft.documents.get(path).and_then(|document| document.version),
            text_document_identifier: lsp::TextDocumentIdentifier { uri: point.draft.uri(path) },
        };
        changes.push(lsp::TextDocumentEdit { text_document, edits: in_file.iter().map(edit).collect() }.into());
    }
    for file in point.files_called(&old).filter(|_| new.key != old.key) {
        // Each layer's, or one that a later layer hides would come back under the old id.
        let stack = &point.files.layers.stacks[&(file.kind, file.id.clone())];
        for path in stack.iter().filter(|file| !file.is_packed()).filter_map(|file| file.path.as_ref()) {
            let moved = lsp::RenameFile {
                old_uri: point.draft.uri(path),
                new_uri: uri_of(&path.with_file_name(format!("{name}.ron"))),
                options: None,
                annotation_id: None,
            };
            let moved = moved.into();
            changes.extend((!changes.contains(&moved)).then_some(moved));
        }
    }
    Ok(lsp::WorkspaceEdit { document_changes: Some(changes), ..Default::default() })
}
