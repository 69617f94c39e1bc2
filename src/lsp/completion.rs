//! Completion of fields, variants, ids and keywords.

use std::collections::BTreeMap;

use gen_lsp_types::{self as lsp, CompletionItemKind as ItemKind};

use super::{
    hover::{describe_field, markdown, tag_meaning},
    positions::range_of,
    symbols::SymbolKind,
    workspace::Point,
};
use crate::{
    defs::{Keyword, Namespace},
    files::{Expected, FieldSpec, Inside, NamedForm, ValueSlot, normalise, quoted},
};

struct Candidate {
    label: String,
    text: String,
    kind: ItemKind,
    meaning: String,
}

pub(super) fn complete(point: &Point, takes_snippets: bool) -> Option<Vec<lsp::CompletionItem>> {
    let (expected, replaced) = point.outline.expected_at(&point.text, point.offset)?;
    let typed = &point.text[replaced.clone()];
    let next = point.text[replaced.end..].trim_start_matches([' ', '\t']);
    let mut offers = Vec::new();
    match expected {
        Expected::Field(mut fields) => {
            fields.sort_by_key(|(_, slot)| !slot.field.is_some_and(FieldSpec::is_required));
            let colon = if next.starts_with(':') { "" } else { ": " };
            let offer = |(name, slot): (&str, _)| Candidate {
                label: name.into(),
                text: format!("{name}{colon}"),
                kind: ItemKind::Field,
                meaning: describe_field(name, slot),
            };
            offers.extend(fields.into_iter().map(offer));
        }
        Expected::Value(slot) => {
            offers.extend(SymbolKind::of(slot).into_iter().flat_map(|family| words(point, family, slot)));
            if !typed.starts_with('"') {
                offers.extend(
                    slot.variants()
                        .into_iter()
                        .map(|variant| offer_variant(variant, next.starts_with('('), takes_snippets)),
                );
                let truths = ["true", "false"].into_iter().filter(|_| slot.is_bool());
                offers.extend(truths.map(|word| Candidate {
                    label: word.into(),
                    text: word.into(),
                    kind: ItemKind::Value,
                    meaning: String::new(),
                }));
            }
        }
    }
    let range = range_of(&point.text, replaced);
    let item = |(index, Candidate { label, text, kind, meaning }): (usize, Candidate)| lsp::CompletionItem {
        // An editor matches this against all that is replaced.
        filter_text: Some(if typed.starts_with('"') { text.clone() } else { label.clone() }),
        sort_text: Some(format!("{index:05}")),
        insert_text_format: (takes_snippets && kind == ItemKind::Struct).then_some(lsp::InsertTextFormat::Snippet),
        text_edit: Some(lsp::TextEdit { range, new_text: text }.into()),
        documentation: (!meaning.is_empty()).then(|| markdown(meaning).into()),
        kind: Some(kind),
        label,
        ..Default::default()
    };
    Some(offers.into_iter().enumerate().map(item).collect())
}

fn offer_variant(
    NamedForm { name, meaning, inside, may_be_bare }: NamedForm,
    has_brackets: bool,
    takes_snippets: bool,
) -> Candidate {
    let text = match inside {
        _ if may_be_bare || has_brackets => name.into(),
        _ if !takes_snippets => format!("{name}("),
        Inside::Fields(_, fields) if fields.iter().any(|(_, slot)| slot.field.is_some_and(FieldSpec::is_required)) => {
            let required = fields.iter().filter(|(_, slot)| slot.field.is_some_and(FieldSpec::is_required)).zip(1..);
            format!(
                "{name}({})",
                required.map(|((field, _), stop)| format!("{field}: ${stop}")).collect::<Vec<_>>().join(", ")
            )
        }
        _ => format!("{name}($1)"),
    };
    Candidate {
        label: name.into(),
        text,
        kind: if may_be_bare { ItemKind::EnumMember } else { ItemKind::Struct },
        meaning,
    }
}

fn words(point: &Point, family: SymbolKind, slot: ValueSlot) -> impl Iterator<Item = Candidate> {
    let mut words = BTreeMap::new();
    let mut add = |word: &str, meaning: &dyn Fn() -> String| {
        _ = words.entry(normalise(word)).or_insert_with(|| (word.to_owned(), meaning()))
    };
    // A Flag can be asked whether it is charging, but no file gives it that.
    if family == SymbolKind::Keywords(Namespace::Flags) && !slot.variants().is_empty() {
        Keyword::built_in().for_each(|word| add(word, &|| tag_meaning(word).unwrap_or_default()));
    }
    for file in point.files_for(family) {
        let gives_id = match family {
            SymbolKind::Keywords(namespace) => file.kind.keyword_namespaces().contains(&namespace),
            _ => family == SymbolKind::Files(file.kind),
        };
        if gives_id {
            add(&file.id, &|| {
                ["name", "description"]
                    .map(|field| file.symbols.text_of(field).unwrap_or_default())
                    .join("\n\n")
                    .trim()
                    .into()
            });
        }
        let is_being_typed = |start: usize, end: usize| point.is_own(file) && (start..=end).contains(&point.offset);
        let given =
            file.symbols.mentions.iter().filter(|other| {
                other.family == family && (other.is_source || matches!(family, SymbolKind::Keywords(_)))
            });
        given
            .filter(|other| !other.key.is_empty() && !is_being_typed(other.range.start, other.range.end))
            .for_each(|other| add(&other.word, &String::new));
    }
    let kind = if matches!(family, SymbolKind::Keywords(_)) { ItemKind::Keyword } else { ItemKind::Reference };
    words.into_values().map(move |(label, meaning)| Candidate { text: quoted(&label), label, kind, meaning })
}
