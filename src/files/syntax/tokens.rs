//! Splits RON text into tokens. It accepts any text, so it also works on a file that does not parse.

use std::ops::Range;

pub(crate) const MAX_NESTING: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Comment,
    /// A string or character of any form. One that is never closed runs to the end of the text.
    Quoted,
    /// A name or a number.
    Word,
    Open,
    Close,
    /// Any other single character.
    Sign,
    /// Stands for a token before the first or after the last.
    #[default]
    Nothing,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub start: usize,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether it is a word that starts as a name does.
    pub fn is_name(self) -> bool {
        self.kind == TokenKind::Word && self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
    }

    /// Whether it is a word that starts as a number does.
    pub fn is_numeric(self) -> bool {
        let digits = self.text.trim_start_matches(['+', '-', '.']);
        self.kind == TokenKind::Word && digits.starts_with(|first: char| first.is_ascii_digit())
    }
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_space);
        let (kind, length) = measure(rest)?;
        let start = text.len() - rest.len();
        let (token, after) = rest.split_at(rest.ceil_char_boundary(length));
        rest = after;
        Some(Token { kind, start, text: token })
    })
}

/// The tokens that are not comments.
pub(crate) fn code_tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(text).filter(|token| token.kind != TokenKind::Comment)
}

/// The offset of the first bracket that opens too deep. Everything that reads the tree recurses.
pub(crate) fn first_too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for token in tokens(text) {
        match token.kind {
            TokenKind::Open if depth == MAX_NESTING => return Some(token.start),
            TokenKind::Open => depth += 1,
            TokenKind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// RON's own white space, which leaves out the no-break spaces.
fn is_space(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || "_.+-".contains(letter)
}

/// The kind and length of the token that `text` starts with.
fn measure(text: &str) -> Option<(TokenKind, usize)> {
    let first = text.chars().next()?;
    let byte_prefix = usize::from(first == 'b');
    if let Some(length) = quoted_length(&text[byte_prefix..]) {
        return Some((TokenKind::Quoted, byte_prefix + length));
    }
    Some(match first {
        '(' | '[' | '{' => (TokenKind::Open, 1),
        ')' | ']' | '}' => (TokenKind::Close, 1),
        '/' if text.starts_with("//") => (TokenKind::Comment, text.lines().next().map_or(2, str::len)),
        '/' if text.starts_with("/*") => (TokenKind::Comment, block_comment_length(text.as_bytes())),
        _ if is_in_word(first) => {
            let after = text.strip_prefix("r#").unwrap_or(text).trim_start_matches(is_in_word);
            (TokenKind::Word, text.len() - after.len())
        }
        _ => (TokenKind::Sign, first.len_utf8()),
    })
}

fn quoted_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'"', ..] | [b'\'', b'\\', ..] => Some(escaped_length(text.as_bytes())),
        [b'\'', ..] => {
            let inner = text[1..].chars().next()?.len_utf8();
            text[1 + inner..].starts_with('\'').then_some(inner + 2)
        }
        [b'r', ..] => {
            let after_hashes = text[1..].trim_start_matches('#');
            let body = after_hashes.strip_prefix('"')?;
            let closing = format!("\"{}", &text[1..text.len() - after_hashes.len()]);
            Some(body.find(&closing).map_or(text.len(), |end| text.len() - body.len() + end + closing.len()))
        }
        _ => None,
    }
}

fn escaped_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let mut at = 2;
    let mut depth = 1;
    while at < bytes.len() && depth > 0 {
        let step = match &bytes[at..] {
            [b'/', b'*', ..] => 1,
            [b'*', b'/', ..] => -1,
            _ => 0,
        };
        depth += step;
        at += if step == 0 { 1 } else { 2 };
    }
    at
}
