//! What each token of a file stands for. It needs no tree, so it works on a file that is half typed.

use std::ops::Range;

use bevy::reflect::TypeInfo;

use super::{FieldSpec, FreeText, Inside, ValueSlot};
use crate::files::syntax::{MAX_NESTING, Token, TokenKind, code_tokens, is_string, tokens};

pub(crate) struct Outline {
    pub entries: Vec<OutlineEntry>,
    /// The first is the whole file, and each other a pair of brackets.
    scopes: Vec<Scope>,
}

pub(crate) struct OutlineEntry {
    pub range: Range<usize>,
    kind: TokenKind,
    /// It is a field's name, and `slot` is for that field's value.
    pub is_field: bool,
    pub slot: ValueSlot,
    /// The type whose brackets it is directly in.
    pub owner: Option<&'static TypeInfo>,
    pub depth: usize,
    before: Cursor,
    after: Cursor,
}

/// What could be typed at some place.
pub(crate) enum Expected {
    /// Those that are not given yet.
    Field(Vec<(&'static str, ValueSlot)>),
    Value(ValueSlot),
}

#[derive(Clone, Copy)]
struct Cursor {
    scope: usize,
    /// The value that a colon has called for.
    pending: Option<ValueSlot>,
}

struct Scope {
    inside: Inside,
    parent: usize,
    depth: usize,
    closer: &'static str,
    /// Of the line on which it opens.
    indent: usize,
    /// Each field's name, and where that starts.
    given: Vec<(&'static str, usize)>,
}

impl Outline {
    /// `extras` are the fields that the file's struct takes besides its type's.
    pub fn of(text: &str, info: &'static TypeInfo, extras: &[(&'static str, ValueSlot)]) -> Self {
        let file = Scope {
            inside: Inside::Items(ValueSlot::of_file(Some(info))),
            parent: 0,
            depth: 0,
            closer: "",
            indent: 0,
            given: Vec::new(),
        };
        let mut outline = Self { entries: Vec::new(), scopes: vec![file] };
        let mut cursor = Cursor { scope: 0, pending: None };
        let mut last = Token::default();
        // Of the current line.
        let mut indent = 0;
        while let Some(mut token) =
            tokens(&text[last.end()..]).next().filter(|_| outline.scopes[cursor.scope].depth <= MAX_NESTING)
        {
            token.start += last.end();
            let new_indent = text[last.end()..token.start].rsplit_once('\n').map(|(_, blank)| blank.len());
            indent = new_indent.unwrap_or(indent);
            let next = if token.is_name() {
                code_tokens(&text[token.end()..]).next().map_or("", |next| next.text)
            } else {
                ""
            };
            if next == ":" {
                cursor = Cursor { scope: outline.scope_of_field(cursor.scope, token.text, new_indent), pending: None };
            }
            let before = cursor;
            let mut slot = outline.slot_at(cursor);
            // A quote that is not closed yet would swallow the lines after it.
            if token.kind == TokenKind::Quoted
                && !(slot.field.is_some_and(FieldSpec::has::<FreeText>) && is_string(token.text))
            {
                token.text = token.text.lines().next().unwrap_or_default();
            }
            let scope = &mut outline.scopes[cursor.scope];
            match (token.kind, token.text) {
                (TokenKind::Word, name) if next == ":" => {
                    let known = if let Inside::Fields(_, fields) = &scope.inside {
                        fields.iter().find(|(known, _)| *known == name)
                    } else {
                        None
                    };
                    scope.given.extend(known.map(|(name, _)| (*name, token.start)));
                    slot = known.map(|(_, slot)| *slot).unwrap_or_default();
                    cursor.pending = Some(slot);
                }
                (TokenKind::Sign, ":") if let Inside::Entries(_, value) = scope.inside => cursor.pending = Some(value),
                (TokenKind::Comment, _) | (TokenKind::Sign, ":") => {}
                (TokenKind::Word, _) if next == "(" => {}
                (TokenKind::Open, bracket) => {
                    let mut inside = slot.inside(last.is_name().then_some(last.text), bracket);
                    if let (Inside::Fields(_, fields), 0) = (&mut inside, scope.depth) {
                        fields.extend(extras);
                    }
                    let closer = match bracket {
                        "(" => ")",
                        "[" => "]",
                        _ => "}",
                    };
                    let inner = Scope {
                        inside,
                        parent: cursor.scope,
                        depth: scope.depth + 1,
                        closer,
                        indent,
                        given: Vec::new(),
                    };
                    cursor = Cursor { scope: outline.scopes.len(), pending: None };
                    outline.scopes.push(inner);
                }
                (TokenKind::Close, closer) => {
                    let closed = outline.enclosing(cursor.scope).find(|scope| outline.scopes[*scope].closer == closer);
                    cursor = Cursor {
                        scope: closed.map_or(cursor.scope, |scope| outline.scopes[scope].parent),
                        pending: None,
                    };
                }
                _ => cursor.pending = None,
            }
            let scope = &outline.scopes[before.scope];
            let owner = if let Inside::Fields(info, _) = scope.inside { Some(info) } else { None };
            let entry = OutlineEntry {
                range: token.span(),
                kind: token.kind,
                is_field: next == ":",
                slot,
                owner,
                depth: scope.depth,
                before,
                after: cursor,
            };
            outline.entries.push(entry);
            last = token;
        }
        outline
    }

    /// This scope and those round it, but for the file's.
    fn enclosing(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |scope| Some(self.scopes[*scope].parent)).take_while(|scope| *scope != 0)
    }

    /// A bracket that is not closed yet ends at a field of an outer struct that is indented no further than it.
    fn scope_of_field(&self, scope: usize, name: &str, indent: Option<usize>) -> usize {
        let knows = |scope: &usize| matches!(&self.scopes[*scope].inside, Inside::Fields(_, fields) if fields.iter().any(|(known, _)| *known == name));
        if knows(&scope) || indent.is_none_or(|indent| indent > self.scopes[scope].indent) {
            return scope;
        }
        self.enclosing(scope).find(knows).unwrap_or(scope)
    }

    fn slot_at(&self, cursor: Cursor) -> ValueSlot {
        cursor.pending.unwrap_or(match &self.scopes[cursor.scope].inside {
            Inside::Items(slot) | Inside::Entries(slot, _) => *slot,
            fields => fields.lone_field().map(|(_, slot)| slot).unwrap_or_default(),
        })
    }

    /// The name, number or text that is at an offset, or ends there.
    pub fn word_at(&self, offset: usize) -> Option<&OutlineEntry> {
        let begun = &self.entries[..self.entries.partition_point(|entry| entry.range.start <= offset)];
        begun
            .iter()
            .rev()
            .take(2)
            .find(|entry| matches!(entry.kind, TokenKind::Word | TokenKind::Quoted) && offset <= entry.range.end)
    }

    /// With the text that it would take the place of. `None` in a comment, or just after a value.
    pub fn expected_at(&self, text: &str, offset: usize) -> Option<(Expected, Range<usize>)> {
        let last = self.entries[..self.entries.partition_point(|entry| entry.range.start < offset)].last();
        let (cursor, range) = match last {
            None => (Cursor { scope: 0, pending: None }, offset..offset),
            Some(last) if offset > last.range.end => (last.after, offset..offset),
            Some(last) => match last.kind {
                TokenKind::Word => (last.before, last.range.clone()),
                // An open quote runs to the end of its line, or to the first quote of the next value there.
                TokenKind::Quoted
                    if !is_string(&text[last.range.clone()]) || text[offset..last.range.end].contains(',') =>
                {
                    (last.before, last.range.start..offset)
                }
                TokenKind::Quoted if offset < last.range.end => (last.before, last.range.clone()),
                TokenKind::Quoted | TokenKind::Comment | TokenKind::Close => return None,
                _ => (last.after, offset..offset),
            },
        };
        let scope = &self.scopes[cursor.scope];
        let expected = match (&scope.inside, cursor.pending) {
            (Inside::Fields(_, fields), None) if scope.inside.lone_field().is_none() => {
                let is_given =
                    |name: &str| scope.given.iter().any(|(given, start)| *given == name && *start != range.start);
                Expected::Field(fields.iter().copied().filter(|(name, _)| !is_given(name)).collect())
            }
            _ => Expected::Value(self.slot_at(cursor)),
        };
        Some((expected, range))
    }
}
