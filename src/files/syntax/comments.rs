//! Carries the comments in a value over to the value that replaces it.

use std::collections::{HashMap, HashSet, VecDeque};

use super::tokens::{Token, TokenKind, code_tokens, tokens};

/// How the line on which a value starts is written.
#[derive(Clone, Copy)]
pub(crate) struct CommentLayout<'a> {
    pub indent: &'a str,
    pub line_break: &'a str,
}

/// One item, field or map entry, with the comments above it and those beside it.
#[derive(Default)]
struct CommentedEntry {
    above: Vec<String>,
    /// Empty if only its comments are left.
    text: String,
    beside: Vec<String>,
}

impl CommentedEntry {
    fn comments(&self) -> impl Iterator<Item = String> {
        self.above.iter().cloned().chain(comments_in(&self.text)).chain(self.beside.iter().cloned())
    }
}

/// A value in brackets, taken apart.
struct Group<'a> {
    /// Up to and including the bracket that opens it.
    head: &'a str,
    /// The comments on the same line as that.
    beside_head: Vec<String>,
    entries: Vec<CommentedEntry>,
    closer: &'a str,
    /// Of its entries, if they are on lines of their own.
    indent: Option<&'a str>,
}

fn comments_in(text: &str) -> impl Iterator<Item = String> {
    tokens(text).filter(|token| token.kind == TokenKind::Comment).map(|token| token.text.to_owned())
}

impl<'a> Group<'a> {
    /// Returns None unless the text ends with the bracket that closes its first.
    fn split(text: &'a str) -> Option<Self> {
        let all: Vec<Token> = tokens(text).collect();
        let open = all.iter().position(|token| token.kind == TokenKind::Open)?;
        let (closer, inner) = all[open + 1..].split_last().filter(|(last, _)| last.kind == TokenKind::Close)?;
        let head = &text[..all[open].end()];
        let mut group = Self { head, beside_head: Vec::new(), entries: Vec::new(), closer: closer.text, indent: None };
        let mut above = Vec::new();
        let mut index = 0;
        while let Some(token) = inner.get(index) {
            let margin = text[all[open + index].end()..token.start].rsplit_once('\n').map(|(_, margin)| margin);
            group.indent = group.indent.or(margin);
            let mut length = 1;
            if token.kind == TokenKind::Comment && (margin.is_some() || !above.is_empty()) {
                above.push(token.text.to_owned());
            } else if token.kind == TokenKind::Comment {
                group
                    .entries
                    .last_mut()
                    .map_or(&mut group.beside_head, |last| &mut last.beside)
                    .push(token.text.to_owned());
            } else if token.text != "," {
                length = entry_length(&inner[index..])?;
                let text = text[token.start..inner[index + length - 1].end()].to_owned();
                group.entries.push(CommentedEntry { above: std::mem::take(&mut above), text, beside: Vec::new() });
            }
            index += length;
        }
        if !above.is_empty() {
            group.entries.push(CommentedEntry { above, ..CommentedEntry::default() });
        }
        Some(group)
    }

    fn write(&self, CommentLayout { indent: outer, line_break }: CommentLayout) -> String {
        let beside = |comments: &[String]| comments.iter().map(|comment| format!(" {comment}")).collect::<String>();
        let mut lines = Vec::new();
        for entry in &self.entries {
            lines.extend(entry.above.iter().cloned());
            if !entry.text.is_empty() {
                lines.push(format!("{},{}", entry.text, beside(&entry.beside)));
            }
        }
        let indent = self.indent.map_or(format!("{outer}    "), str::to_owned);
        let body: String = lines.iter().map(|line| format!("{indent}{line}{line_break}")).collect();
        format!("{}{}{line_break}{body}{outer}{}", self.head, beside(&self.beside_head), self.closer)
    }
}

/// How many tokens the first entry has, without the comments after it. Returns None if a bracket closes nothing.
fn entry_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut length = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Comment => continue,
            TokenKind::Sign if token.text == "," && depth == 0 => break,
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.checked_sub(1)?,
            _ => {}
        }
        length = index + 1;
    }
    Some(length)
}

/// The same for two entries that differ only in layout, comments and whether the struct is named.
fn whole_code(text: &str) -> Option<String> {
    let code: Vec<_> = code_tokens(text).map(|token| token.text).filter(|text| *text != ",").collect();
    let named = usize::from(code.get(1) == Some(&"("));
    (!code.is_empty()).then(|| code[named..].join(" ").to_lowercase())
}

/// A field's name, a map's key, or a struct's `name` or `stat`.
fn label(text: &str) -> Option<String> {
    let code: Vec<_> = code_tokens(text).map(|token| token.text).collect();
    let named = code.windows(3).find(|three| ["name", "stat", "unit"].contains(&three[0]) && three[1] == ":");
    let label = if code.get(1) == Some(&":") { code[0] } else { named?[2] };
    Some(label.to_lowercase())
}

/// For each new entry, the old one that it stands for: the same one, else its namesake, else the one in its place.
fn pair_up(old: &[CommentedEntry], new: &[CommentedEntry]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; new.len()];
    let mut taken = vec![false; old.len()];
    for key in [whole_code, label] {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, entry) in old.iter().enumerate().filter(|(index, _)| !taken[*index]) {
            key(&entry.text).into_iter().for_each(|key| free.entry(key).or_default().push_back(index));
        }
        for (pair, entry) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = key(&entry.text).and_then(|key| free.get_mut(&key)?.pop_front());
            pair.iter().for_each(|index| taken[*index] = true);
        }
    }
    for (index, pair) in pairs.iter_mut().enumerate().take(old.len()) {
        if pair.is_none() && !taken[index] && !old[index].text.is_empty() && !new[index].text.is_empty() {
            *pair = Some(index);
        }
    }
    pairs
}

/// `new` with the comments of `old` beside the same entries, and the comments that have no place in it.
pub(crate) fn keep_comments(old: &str, new: &str, layout: CommentLayout) -> (Vec<String>, String) {
    Merger { retyped: comments_in(new).collect() }.merge(old, new, layout)
}

struct Merger {
    /// The comments that the new value has already.
    retyped: HashSet<String>,
}

impl Merger {
    fn lost(&self, comments: impl IntoIterator<Item = String>) -> Vec<String> {
        comments.into_iter().filter(|comment| !self.retyped.contains(comment)).collect()
    }

    /// It recurses no deeper than `old` nests.
    fn merge(&self, old: &str, new: &str, layout: CommentLayout) -> (Vec<String>, String) {
        let lost = self.lost(comments_in(old));
        let (false, Some(before), Some(mut after)) = (lost.is_empty(), Group::split(old), Group::split(new)) else {
            return (lost, new.into());
        };
        let indent = before.indent.map_or(format!("{}    ", layout.indent), str::to_owned);
        let pairs = pair_up(&before.entries, &after.entries);
        let paired: HashSet<_> = pairs.iter().flatten().collect();
        // The comments of an entry that is gone stay on lines of their own, where it was.
        let mut gone = before.entries.iter().enumerate().filter(|(index, _)| !paired.contains(index)).peekable();
        for (entry, pair) in after.entries.iter_mut().zip(&pairs) {
            let Some(pair) = *pair else { continue };
            let was = &before.entries[pair];
            let mut above = Vec::new();
            while let Some((_, earlier)) = gone.next_if(|(index, _)| *index < pair) {
                above.extend(earlier.comments());
            }
            let (loose, text) = self.merge(&was.text, &entry.text, CommentLayout { indent: &indent, ..layout });
            above.extend(was.above.iter().cloned().chain(loose));
            entry.above.splice(..0, self.lost(above));
            entry.beside.splice(..0, self.lost(was.beside.clone()));
            entry.text = text;
        }
        let above = self.lost(gone.flat_map(|(_, entry)| entry.comments()));
        after.entries.push(CommentedEntry { above, ..CommentedEntry::default() });
        after.beside_head.splice(..0, self.lost(before.beside_head));
        (self.lost(comments_in(before.head)), Group { indent: Some(&indent), ..after }.write(layout))
    }
}

/// A list of `items`, each on its own line, with the comments that they have in the list `original`.
pub(crate) fn list_with_comments(original: &str, items: &[&str], layout: CommentLayout) -> String {
    let entries =
        items.iter().map(|item| CommentedEntry { text: (*item).into(), ..CommentedEntry::default() }).collect();
    let list = Group { head: "[", beside_head: Vec::new(), entries, closer: "]", indent: None }.write(layout);
    keep_comments(original, &list, layout).1
}
