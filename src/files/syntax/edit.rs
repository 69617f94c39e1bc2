//! Changes one value in a file's text, and leaves its comments and layout alone.

use std::ops::Range;

use super::comments::{CommentLayout, keep_comments, list_with_comments};
use crate::files::{Node, Value, code_tokens, normalise, suggest};

/// Text to put in place of spans. They must not overlap, and the last comes first.
pub(super) fn splice(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(span, with)| text.replace_range(span, &with));
    text
}

pub(super) fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// What comes before an offset on its line, if that is only blank.
pub(super) fn indent_at(text: &str, offset: usize) -> Option<&str> {
    text[..offset].rsplit_once('\n').map(|(_, indent)| indent).filter(|indent| indent.trim().is_empty())
}

/// The edits that give a new value to the field or item that begins at `start`, and keep the old value's comments.
pub(super) fn replacing(text: &str, start: usize, old: Range<usize>, new: &str) -> Vec<(Range<usize>, String)> {
    let line = text[..start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
    let line_break = line_break(text);
    let (loose, value) = keep_comments(&text[old.clone()], new, CommentLayout { indent, line_break });
    let above = loose.iter().map(|comment| format!("{comment}{line_break}{indent}")).collect();
    vec![(old, value), (start..start, above)]
}

/// The edits that put something after the `last` of those in a bracket that closes at `close`, laid out as that is.
pub(super) fn appending(text: &str, close: usize, last: Range<usize>, new: &str) -> Vec<(Range<usize>, String)> {
    let Some((indent, outer)) = indent_at(text, last.start).zip(indent_at(text, close)) else {
        return vec![(last.end..last.end, format!(", {new}"))];
    };
    let line = close - outer.len();
    // An item in `Some(..)` ends before that closes.
    let after = code_tokens(&text[last.end..close]).last();
    let end = after.map_or(last.end, |token| last.end + token.end());
    let comma = if after.is_some_and(|token| token.text == ",") { "" } else { "," };
    vec![(line..line, format!("{indent}{new},{}", line_break(text))), (end..end, comma.into())]
}

/// The edit that puts the first thing in a bracket, which may hold comments.
pub(super) fn beginning(text: &str, close: usize, new: &str) -> (Range<usize>, String) {
    match indent_at(text, close) {
        Some(outer) => (close - outer.len()..close - outer.len(), format!("{outer}    {new},{}", line_break(text))),
        None => (close..close, new.into()),
    }
}

impl Node {
    pub fn is_in_file_of(&self, other: &Self) -> bool {
        self.span.source.name == other.span.source.name
    }

    /// A struct's field, or a list's item by its `name` or its number from 1.
    pub fn step(&self, step: &str) -> Result<&Self, String> {
        let Value::List(items) = &self.value else {
            let fields = self.as_struct().map_or(&[][..], |(_, fields)| fields).iter().map(|field| field.name.ident());
            return self
                .field(step)
                .map(|field| &field.node)
                .ok_or(format!("it has no `{step}`; {}", suggest(step, fields)));
        };
        let name = |item: &Self| item.field("name").and_then(|name| name.node.key());
        let numbered = step.parse().ok().and_then(|number: usize| items.get(number.checked_sub(1)?));
        numbered.or_else(|| items.iter().find(|item| name(item) == Some(normalise(step)))).ok_or_else(|| {
            let names: Vec<_> =
                items.iter().zip(1..).map(|(item, number)| name(item).unwrap_or(number.to_string())).collect();
            format!("the list has no `{step}`; {}", suggest(step, names.iter().map(String::as_str)))
        })
    }

    /// The text of its file, with a field of this struct, a key of this map or an item of this list given a value.
    pub fn with(&self, name: &str, value: &str) -> Result<String, String> {
        let text = &self.span.source.text;
        let span = &self.span.range;
        if let Value::Map(entries) = &self.value {
            let own = entries.iter().find(|(key, _)| key.is_in_file_of(self) && key.key() == Some(normalise(name)));
            let comma = if entries.iter().any(|(key, _)| key.is_in_file_of(self)) { ", " } else { "" };
            let added = (span.start + 1..span.start + 1, format!("{}: {value}{comma}", quoted(name)));
            let replaced = own.map(|(key, old)| replacing(text, key.span.range.start, old.span.range.clone(), value));
            return Ok(splice(text, replaced.unwrap_or(vec![added])));
        }
        if let Value::List(items) = &self.value {
            let last = items.iter().rfind(|item| item.is_in_file_of(self) && span.contains(&item.span.range.start));
            let edits = match last {
                _ if name.parse() != Ok(items.len() + 1) => {
                    let old = &self.step(name)?.span.range;
                    replacing(text, old.start, old.clone(), value)
                }
                _ if !text[span.clone()].starts_with('[') => {
                    return Err("this file clears that list, so give the whole of its `add_` list instead".into());
                }
                Some(last) => appending(text, span.end - 1, last.span.range.clone(), value),
                None => vec![beginning(text, span.end - 1, value)],
            };
            return Ok(splice(text, edits));
        }
        let (_, fields) = self.as_struct().ok_or(format!("`{name}` is in something that has no fields"))?;
        let close = span.end - 1;
        let field = format!("{name}: {value}");
        let edits = match (self.field(name), fields.last()) {
            (Some(old), _) => replacing(text, old.name.range.start, old.written.clone(), value),
            (None, None) => vec![beginning(text, close, &field)],
            (None, Some(last)) => appending(text, close, last.name.range.start..last.written.end, &field),
        };
        Ok(splice(text, edits))
    }

    /// The text of its file, without a field of this struct.
    pub fn without(&self, name: &str) -> String {
        let text = &self.span.source.text;
        let span = self.field(name).map(|field| {
            let rest = &text[field.written.end..];
            let rest = rest.trim_start().strip_prefix(',').unwrap_or(rest);
            (text[..field.name.range.start].trim_end_matches([' ', '\t']).len(), rest.trim_start_matches([' ', '\t']))
        });
        let Some((start, rest)) = span else { return text.clone() };
        let is_whole_line = text[..start].ends_with('\n');
        let rest = if is_whole_line { rest.strip_prefix(line_break(text)).unwrap_or(rest) } else { rest };
        format!("{}{rest}", &text[..start])
    }

    /// What `file` inherits of this value, as that file would write it.
    pub fn inherited_by(&self, file: &Self) -> String {
        let Value::List(items) = &self.value else { return self.span.text().into() };
        let inherited = items.iter().filter(|item| !item.is_in_file_of(file));
        let texts: Vec<_> = inherited.map(|item| item.span.text()).collect();
        let layout = CommentLayout { indent: "    ", line_break: line_break(&file.span.source.text) };
        list_with_comments(self.span.text(), &texts, layout)
    }
}

/// As RON. An id or a name may hold any character.
pub(crate) fn quoted(text: &str) -> String {
    ron::to_string(text).expect("text can always be written")
}
