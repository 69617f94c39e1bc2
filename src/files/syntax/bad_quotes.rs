//! Syntax errors in quoted text.

use super::{
    recovery::{Diagnosis, Stop},
    tokens::TokenKind,
};

const STRAIGHT: &str = "put text in straight quotes: \"like this\"";

pub(super) fn curly(stop: &Stop) -> Option<Diagnosis> {
    let line = stop.rest_of_line(stop.at);
    if line.starts_with(['“', '”', '„', '‘', '«']) || (line.starts_with('’') && !stop.token(-1).is_numeric())
    {
        return Some(requoted(stop, "this is a curly quote", "“”‘’»\""));
    }
    // Text that opens with a straight quote and closes with a curly one runs on to the next straight one.
    let runs_on = [stop.token(-1), stop.token(0)].into_iter().filter(|token| token.kind == TokenKind::Quoted);
    let close = runs_on.filter_map(|token| {
        let first_line = token.text.lines().next()?;
        let offset = first_line.find('”').filter(|_| !first_line.contains('“'))?;
        let after = first_line[offset + '”'.len_utf8()..].trim_start();
        (after.is_empty() || after.starts_with([',', ')', ']', ':'])).then_some(token.start + offset)
    });
    let close = close.min()?;
    stop.mended(close..close + '”'.len_utf8(), "this is a curly quote", STRAIGHT, "\"  ")
}

pub(super) fn single(stop: &Stop) -> Option<Diagnosis> {
    let opens_text = stop.text[stop.at..].starts_with('\'') && stop.token(-1).kind != TokenKind::Word;
    opens_text.then(|| requoted(stop, "text goes in double quotes, not single ones", "'\""))
}

/// Mended if one of `closers` is on the same line.
fn requoted(stop: &Stop, cause: &str, closers: &str) -> Diagnosis {
    let mut letters = stop.rest_of_line(stop.at).chars();
    let start = stop.at + letters.next().map_or(0, char::len_utf8);
    let line = letters.as_str();
    let close = line.char_indices().find(|(_, letter)| closers.contains(*letter));
    let mend =
        close.map(|(offset, close)| (stop.at..start + offset + close.len_utf8(), format!("\"{}\"", &line[..offset])));
    (stop.fault(stop.at..start, cause).help(STRAIGHT), mend)
}

/// With one quote missing, the parser stops only where the next piece of text begins.
pub(super) fn unpaired(stop: &Stop) -> Option<Diagnosis> {
    let previous = stop.token(-1);
    let here = stop.token(0);
    let touches = previous.end() == here.start;
    let unclosed = |span| stop.fatal(span, "this text has no closing quote", "end it with `\"`");
    if here.text.starts_with('"') && previous.kind == TokenKind::Word && touches {
        return stop.fatal(previous.span(), "this text has no opening quote", "start it with `\"`");
    }
    if previous.text == "\"\"" && touches && here.kind != TokenKind::Close {
        return stop.fatal(previous.span(), "this quote is doubled", "delete one");
    }
    if previous.text.starts_with('"') && touches && here.kind != TokenKind::Close && here.text != ":" {
        let inside = previous.text.trim_end_matches('"').trim_end();
        if inside.ends_with([':', '[', '(', '{']) || (inside.ends_with(',') && !inside.contains(": ")) {
            return unclosed(previous.span());
        }
        if here.kind == TokenKind::Word && stop.token(1).text != ":" {
            let quote = previous.end() - 1..previous.end();
            return stop.fatal(quote, "this quote ends the text", "inside text, write a quote as `\\\"`");
        }
    }
    let next = stop.token(1);
    if here.kind == TokenKind::Word && stop.at > here.start && next.text.starts_with('"') && next.start == here.end() {
        return stop.fatal(here.span(), "this text has no opening quote", "start it with `\"`");
    }
    let is_cut_short = here.end() == stop.text.len() && (here.text.len() == 1 || !here.text.ends_with('"'));
    if here.text.starts_with('"') && is_cut_short {
        return unclosed(here.span());
    }
    None
}

pub(super) fn escape(stop: &Stop) -> Option<Diagnosis> {
    if stop.token(0).kind != TokenKind::Quoted || !stop.text[stop.at..].starts_with('\\') {
        return None;
    }
    let help = "write `\\\\` for a backslash, or `/` in a path";
    stop.mended(stop.at..stop.at + 1, "this backslash starts no known escape", help, "/")
}
