//! What a field, a variant, an id or a keyword means.

use bevy::reflect::Typed;
use gen_lsp_types as lsp;

use super::{
    Matchups,
    positions::range_of,
    symbols::{Mention, SymbolKind},
    workspace::{IndexedFile, Point},
};
use crate::{
    defs::{Kind, StateTag},
    files::{FileKind, ValueSlot, counted},
};

const MOST_LISTED: usize = 12;
const LONGEST_VALUE: usize = 600;

pub(super) fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

/// A designer's words, which must not be taken for links or markup.
pub(super) fn plain(text: &str) -> String {
    text.chars()
        .flat_map(|letter| "\\`*[]<>#|~&".contains(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

pub(super) fn hover(point: &Point, matchups: &Matchups) -> Option<lsp::Hover> {
    let entry = point.outline.word_at(point.offset)?;
    let word = &point.text[entry.range.clone()];
    let words = if entry.is_field {
        describe_field(word, entry.slot)
            + &Some(word)
                .filter(|_| entry.depth == 1)
                .and_then(|field| inherited_value(point, field))
                .unwrap_or_default()
    } else if let Some(mention) = point.mention() {
        describe_mention(point, &mention, matchups)
    } else if let Some(variant) =
        entry.slot.variants().into_iter().find(|variant| variant.name == word && !variant.meaning.is_empty())
    {
        format!("**{word}**\n\n{}", variant.meaning)
    } else {
        describe_field(entry.slot.field?.name(), entry.slot)
    };
    (!words.is_empty()).then(|| lsp::Hover {
        contents: markdown(words).into(),
        range: Some(range_of(&point.text, entry.range.clone())),
    })
}

pub(super) fn describe_field(name: &str, slot: ValueSlot) -> String {
    let Some(field) = slot.field else {
        return slot.ids().map(|_| "**extends**\n\nThe id of the file whose fields this one inherits. With its own id, it patches the one beneath.".into()).unwrap_or_default();
    };
    // The links are the field reference's.
    let holds = field.holds();
    let holds: String = holds
        .split("](#")
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once(')').map_or(part, |(_, rest)| rest) })
        .collect();
    let holds = holds.replace("[`", "`");
    let default = match field.default_in_words() {
        _ if name.starts_with("add_") && name != field.name() => {
            format!("It adds to the `{}` that it inherits.", field.name())
        }
        _ if name != field.name() => format!("It takes these from the `{}` that it inherits.", field.name()),
        _ if field.is_required() => "Required.".into(),
        default if default.is_empty() => "It may be left out.".into(),
        default => format!("Default: {default}."),
    };
    format!("**{name}**: {holds}\n\n{}\n\n{default}", field.meaning())
}

fn inherited_value(point: &Point, field: &str) -> Option<String> {
    let own = point.symbols.iter().find(|file| point.is_own(file))?;
    let list = field.strip_prefix("add_").or(field.strip_prefix("remove_")).unwrap_or(field);
    let (from, value) = point.inherited(point.parent_of(own), list).filter(|_| field != "extends")?;
    let value: String = value.chars().take(LONGEST_VALUE).collect();
    Some(format!("\n\nInherited from {}:\n\n    {}", plain(&from.id), value.replace('\n', "\n    ")))
}

pub(super) fn tag_meaning(word: &str) -> Option<String> {
    let tag = StateTag::ALL.iter().find(|tag| tag.name().eq_ignore_ascii_case(word.trim()))?;
    Some(StateTag::type_info().as_enum().ok()?.variant(tag.name())?.docs()?.trim().replace('\n', ""))
}

fn describe_mention(point: &Point, mention: &Mention, matchups: &Matchups) -> String {
    let mut paragraphs = Vec::new();
    let files = point
        .files_called(mention)
        .filter(|file| !matches!(mention.family, SymbolKind::Files(kind) if kind != file.kind));
    if let Some(file) = files.into_iter().next() {
        paragraphs.extend(describe_file(point, file));
        paragraphs.extend((file.kind == Kind::Unit).then(|| matchups.words(&point.draft.root, &file.id)));
    }
    if let SymbolKind::Keywords(_) = mention.family {
        let mut givers: Vec<_> =
            point.uses(mention).filter(|(_, other)| other.is_source).map(|(file, _)| plain(&file.id)).collect();
        givers.dedup();
        let more = if givers.len() > MOST_LISTED {
            format!(" and {} more", givers.len() - MOST_LISTED)
        } else {
            String::new()
        };
        givers.truncate(MOST_LISTED);
        let asked = point.uses(mention).filter(|(_, other)| !other.is_source).count();
        paragraphs.push(format!(
            "**{}**, a keyword that is asked for in {}.",
            plain(&mention.word),
            counted(asked, "place")
        ));
        paragraphs.extend(tag_meaning(&mention.word));
        paragraphs.extend((!givers.is_empty()).then(|| format!("Given by {}{more}.", givers.join(", "))));
    }
    paragraphs.join("\n\n")
}

fn describe_file(point: &Point, file: &IndexedFile) -> Vec<String> {
    let text = |field| {
        point.inherited(Some(file), field).and_then(|(from, _)| from.symbols.text_of(field)).map(|text| plain(&text))
    };
    let figure = |field| Some(format!("{field} {}", plain(point.inherited(Some(file), field)?.1)));
    let figures: Vec<_> = ["cost", "soldiers", "health", "speed"]
        .into_iter()
        .filter(|_| file.kind == Kind::Unit)
        .filter_map(figure)
        .collect();
    let title =
        format!("**{}**, the {} {}", text("name").unwrap_or(plain(&file.id)), file.kind.noun(), plain(&file.id));
    [Some(title), text("description"), (!figures.is_empty()).then(|| figures.join(", "))]
        .into_iter()
        .flatten()
        .collect()
}
