//! Names the cause of a syntax error, and where it can, mends the text so that the rest is still checked.

use std::{ops::Range, sync::Arc};

use super::{
    bad_brackets, bad_numbers, bad_quotes,
    tokens::{Token, TokenKind, code_tokens},
};
use crate::files::{Diagnostic, Source, Span};

/// Text to put in place of a span, which is then padded to its length.
pub(crate) type Mend = (Range<usize>, String);
pub(super) type Diagnosis = (Diagnostic, Option<Mend>);

/// Where the parser stopped.
pub(super) struct Stop<'a> {
    source: &'a Arc<Source>,
    pub text: &'a str,
    pub at: usize,
    /// All of the file's, but for its comments.
    pub tokens: Vec<Token<'a>>,
    /// Of the token at `at`, or else the next one.
    pub index: usize,
}

impl<'a> Stop<'a> {
    /// 0 is the token at which the parser stopped, and -1 the one before.
    pub fn token(&self, offset: isize) -> Token<'a> {
        self.index.checked_add_signed(offset).and_then(|index| self.tokens.get(index)).copied().unwrap_or_default()
    }

    pub fn rest_of_line(&self, from: usize) -> &'a str {
        self.text[from..].lines().next().unwrap_or_default()
    }

    pub fn starts_line(&self) -> bool {
        self.index == 0 || self.text[self.token(-1).end()..self.at].contains('\n')
    }

    /// The brackets that are open here, the innermost last.
    pub fn open_brackets(&self) -> Vec<Token<'a>> {
        let mut open = Vec::new();
        for token in &self.tokens[..self.index] {
            match token.kind {
                TokenKind::Open => open.push(*token),
                TokenKind::Close => drop(open.pop()),
                _ => {}
            }
        }
        open
    }

    pub fn span(&self, span: Range<usize>) -> Span {
        Span::new(self.source, span)
    }

    pub fn fault(&self, span: Range<usize>, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&self.span(span), cause)
    }

    /// A fault that is mended by putting `with` in its place.
    pub fn mended(&self, span: Range<usize>, cause: &str, help: &str, with: &str) -> Option<Diagnosis> {
        Some((self.fault(span.clone(), cause).help(help), Some((span, with.into()))))
    }

    /// A fault after which the file cannot be read.
    pub fn fatal(&self, span: Range<usize>, cause: &str, help: &str) -> Option<Diagnosis> {
        Some((self.fault(span, cause).help(help), None))
    }
}

pub(crate) fn diagnose(source: &Arc<Source>, error: &ron2::Error) -> Diagnosis {
    // The most specific come first.
    const CAUSES: [fn(&Stop) -> Option<Diagnosis>; 13] = [
        bad_quotes::curly,
        bad_quotes::unpaired,
        foreign_comment,
        bad_quotes::single,
        bad_quotes::escape,
        bad_numbers::with_comma,
        bad_numbers::with_extra_text,
        bad_brackets::plainly_unbalanced,
        wrong_sign,
        bad_brackets::misused,
        incomplete_field,
        missing_comma,
        bad_brackets::unbalanced,
    ];
    let text = source.readable();
    // For a field with no colon, `ron2` points at the name and not at what follows it.
    let is_after_name = error.kind().to_string().contains("map key in struct field");
    let offset = if is_after_name { error.span().end_offset } else { error.span().start_offset };
    let tokens: Vec<_> = code_tokens(text).collect();
    let index = tokens.partition_point(|token| token.end() <= offset);
    let at = text.floor_char_boundary(tokens.get(index).map_or(offset, |next| next.start.max(offset)));
    let stop = Stop { source, text, at, tokens, index };
    CAUSES.iter().find_map(|cause| cause(&stop)).unwrap_or_else(|| {
        let cause = error.kind().to_string().replacen("Expected", "expected", 1);
        (stop.fault(at..error.span().end_offset, cause.replacen("Unexpected", "unexpected", 1)), None)
    })
}

/// Comments as other languages write them, and lines that tools leave behind.
fn foreign_comment(stop: &Stop) -> Option<Diagnosis> {
    let line = stop.rest_of_line(stop.at);
    let span = stop.at..stop.at + line.len();
    let previous = stop.token(-1);
    if line.starts_with("/*") {
        return stop.fatal(span, "this comment is never closed", "end it with `*/`");
    }
    if stop.token(0).kind == TokenKind::Quoted {
        return None;
    }
    if line.starts_with("<<<<<<<") {
        return stop.fatal(span, "a merge conflict is left here", "keep one version, and delete the marks");
    }
    if line.starts_with("```") {
        return stop.mended(span, "this line is Markdown, not RON", "delete it", "");
    }
    let digits = stop.token(1);
    if line.starts_with('#') && previous.text == ":" && digits.start == stop.at + 1 && digits.kind == TokenKind::Word {
        let help = format!("write `\"#{}\"`", digits.text);
        return stop.fatal(stop.at..digits.end(), "a colour goes in double quotes", &help);
    }
    let is_between_values = stop.starts_line() || previous.text == "," || previous.kind == TokenKind::Open;
    let marks: &[&str] = if is_between_values { &["#", "--", "<!--", ";", "%", "/", "\\"] } else { &["#", "-- "] };
    let mark = marks.iter().find(|mark| line.starts_with(**mark) && !line.starts_with("#!["))?;
    stop.mended(span, &format!("a comment starts with `//`, not `{}`", mark.trim()), "write `// like this`", "")
}

fn wrong_sign(stop: &Stop) -> Option<Diagnosis> {
    let here = stop.token(0);
    if let Some(equals) = [here, stop.token(1)].into_iter().find(|token| token.text == "=")
        && (here.is_name() || here.text == "=")
    {
        return stop.mended(equals.span(), "a field's name is followed by `:`, not `=`", "write `speed: 2`", ":");
    }
    let sign = stop.text[stop.at..].chars().next()?;
    let span = stop.at..stop.at + sign.len_utf8();
    let follows_comma = stop.token(-1).text == "," || stop.token(-1).kind == TokenKind::Open;
    match sign {
        ';' | ',' if stop.open_brackets().is_empty() && stop.token(1).kind == TokenKind::Nothing => {
            stop.mended(span, &format!("no `{sign}` follows the last bracket"), "delete it", "")
        }
        ',' if follows_comma => stop.mended(span, "there is no value before this comma", "delete it", ""),
        '%' => stop.mended(span, "a number takes no `%` sign", "write `percent: 50`", ""),
        ';' => stop.mended(span, "values are parted by `,`, not `;`", "write a comma", ","),
        '−' | '–' | '—' => stop.mended(span, "this is a dash", "a minus sign is `-`", "-"),
        '\u{a0}' | '\u{2000}'..='\u{200d}' | '\u{202f}' | '\u{2060}' | '\u{3000}' | '\u{feff}' => {
            stop.mended(span, "this is not an ordinary space", "delete it, and type one", "")
        }
        '！'..='～' => {
            let plain = char::from_u32(sign as u32 - '！' as u32 + '!' as u32)?.to_string();
            stop.mended(span, "this is a full-width character", &format!("write `{plain}`"), &plain)
        }
        _ if here.kind == TokenKind::Sign && !sign.is_ascii_graphic() => {
            let cause = format!("this character, U+{:04X}, can be only in quotes or in a comment", u32::from(sign));
            stop.fatal(span, &cause, "delete it")
        }
        _ => None,
    }
}

fn incomplete_field(stop: &Stop) -> Option<Diagnosis> {
    let [third_last, second_last, previous, here, next] = [-3, -2, -1, 0, 1].map(|offset| stop.token(offset));
    let no_value = |name: Token| stop.fatal(name.span(), &format!("`{}` has no value", name.text), "give it one");
    if previous.text == ":" && (here.text == "," || here.kind == TokenKind::Close) {
        return no_value(second_last);
    }
    if second_last.text == ":" && previous.is_name() && here.text == ":" {
        return no_value(third_last);
    }
    if second_last.text == ":" && previous.is_name() && next.text != ":" && !stop.starts_line() && here.is_name() {
        return stop.fatal(previous.start..here.end(), "text goes in double quotes", "write `\"like this\"`");
    }
    let bracket = stop.open_brackets().last()?.text;
    if bracket == "{" && previous.kind == TokenKind::Quoted && [",", "{"].contains(&second_last.text) {
        return stop.fatal(previous.span(), "a `:` is missing after this key", "write `{\"Fire\": 0.5}`");
    }
    if bracket != "(" {
        return None;
    }
    let starts_field = |before: Token| before.text == "," || before.text == "(";
    if let Some(name) =
        [(previous, here), (here, next)].into_iter().find(|(_, colon)| colon.text == ":").map(|pair| pair.0)
        && name.kind == TokenKind::Quoted
        && (name.start < here.start || starts_field(previous))
    {
        let help = "only the keys of a map are quoted, and a map goes in curly brackets";
        return stop.fatal(name.span(), "a field's name takes no quotes", help);
    }
    let split_name = |span: Range<usize>| {
        let joined = stop.text[span.clone()].split([' ', '-', '.']).collect::<Vec<_>>().join("_");
        stop.mended(span, "a field's name is one word", &format!("write `{joined}`"), &joined)
    };
    if starts_field(previous) && here.is_name() && next.text == ":" && stop.at > here.start {
        return split_name(here.span());
    }
    if starts_field(second_last) && previous.is_name() && previous.text.starts_with(char::is_lowercase) {
        if here.is_name() && next.text == ":" && !stop.starts_line() {
            return split_name(previous.start..here.end());
        }
        let help = format!("write `{}: ` and then its value", previous.text);
        return stop.fatal(previous.span(), &format!("a `:` is missing after `{}`", previous.text), &help);
    }
    if second_last.text == "," && previous.is_name() && here.kind != TokenKind::Open {
        return stop.fatal(previous.span(), "this is neither a field nor a comment", "a comment starts with `//`");
    }
    if previous.text == "," && (here.kind == TokenKind::Quoted || here.is_numeric()) {
        let help = "several values go in brackets: `[\"A\", \"B\"]` for a list, or `(40, 25)` for a position";
        return stop.fatal(here.span(), "this value has no field's name", help);
    }
    None
}

fn missing_comma(stop: &Stop) -> Option<Diagnosis> {
    let previous = stop.token(-1);
    let here = stop.token(0);
    let ends_value = matches!(previous.kind, TokenKind::Word | TokenKind::Quoted | TokenKind::Close);
    let starts_value = matches!(here.kind, TokenKind::Word | TokenKind::Quoted | TokenKind::Open);
    if !ends_value || !starts_value || stop.at != here.start {
        return None;
    }
    let has_room = stop.text[previous.end()..].starts_with([' ', '\t', '\r', '\n']);
    let mend = has_room.then(|| (previous.end()..previous.end() + 1, ",".into()));
    Some((stop.fault(here.span(), "expected `,` or a closing bracket before this"), mend))
}
