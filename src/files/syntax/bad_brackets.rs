//! Finds the bracket that is missing, extra or of the wrong kind. The parser often stops many lines later.

use super::{
    recovery::{Diagnosis, Stop},
    tokens::{Token, TokenKind},
};

const PAIRS: [[&str; 2]; 3] = [["(", ")"], ["[", "]"], ["{", "}"]];

fn pair_of(bracket: Token) -> usize {
    PAIRS.iter().position(|pair| pair.contains(&bracket.text)).unwrap_or(0)
}

/// Returns None if a later typo, such as a missing quote, may have upset the count of brackets.
pub(super) fn plainly_unbalanced(stop: &Stop) -> Option<Diagnosis> {
    let rest = &stop.tokens[stop.index..];
    let has_odd_sign = rest.iter().any(|token| token.kind == TokenKind::Sign && !",:".contains(token.text));
    let has_odd_quote = rest.windows(2).any(|pair| {
        let kinds = [pair[0].kind, pair[1].kind];
        pair[0].end() == pair[1].start && kinds.contains(&TokenKind::Quoted) && kinds.contains(&TokenKind::Word)
    });
    let ends_in_text = rest.last().is_some_and(|last| last.kind == TokenKind::Quoted);
    if has_odd_sign || has_odd_quote || ends_in_text { None } else { unbalanced(stop) }
}

pub(super) fn unbalanced(stop: &Stop) -> Option<Diagnosis> {
    // For each pair, how many more open than close.
    let mut surplus = [0_i64; 3];
    for token in &stop.tokens {
        surplus[pair_of(*token)] +=
            i64::from(token.kind == TokenKind::Open) - i64::from(token.kind == TokenKind::Close);
    }
    let mut open: Vec<Token> = Vec::new();
    for (index, &token) in stop.tokens.iter().enumerate() {
        if token.kind == TokenKind::Open {
            open.push(token);
        }
        if token.kind != TokenKind::Close {
            continue;
        }
        let is_extra = surplus[pair_of(token)] < 0;
        match open.pop() {
            Some(opener) if pair_of(opener) == pair_of(token) => {
                let goes_on = stop.tokens.get(index + 1).is_some_and(|next| next.kind != TokenKind::Close);
                if open.is_empty() && is_extra && goes_on {
                    return Some(extra(stop, token, "ends the file's value too soon"));
                }
            }
            Some(opener) if surplus[pair_of(opener)] > 0 && !is_extra => return never_closed(stop, surplus),
            Some(opener) if surplus[pair_of(opener)] > 0 || !is_extra => {
                let cause = format!("this `{}` should be a `{}`", token.text, PAIRS[pair_of(opener)][1]);
                let fault = stop.fault(token.span(), cause).also(&stop.span(opener.span()), "to close this");
                return Some((fault, None));
            }
            _ => return Some(extra(stop, token, "closes nothing")),
        }
    }
    if open.is_empty() { None } else { never_closed(stop, surplus) }
}

fn extra(stop: &Stop, closer: Token, verb: &str) -> Diagnosis {
    let opener = PAIRS[pair_of(closer)][0];
    let name = stop.token(-1);
    if opener == "(" && name.is_name() && name.text.starts_with(char::is_uppercase) && stop.token(1).text == ":" {
        return (stop.fault(name.span(), format!("a bracket, `(`, is missing after `{}`", name.text)), None);
    }
    let help = format!("delete it, or put in the `{opener}` that it is meant to close");
    let fault = stop.fault(closer.span(), format!("this bracket, `{}`, {verb}", closer.text)).help(help);
    if stop.at < closer.start {
        return (fault.also(&stop.span(stop.token(0).span()), "a bracket is missing or extra before this"), None);
    }
    (fault, None)
}

fn never_closed(stop: &Stop, surplus: [i64; 3]) -> Option<Diagnosis> {
    let is_suspect = |opener: &Token| surplus[pair_of(*opener)] > 0;
    let open = stop.open_brackets();
    let innermost = || Some((open.iter().copied().rfind(is_suspect)?, stop.token(0)));
    let (opener, before) = left_by_indentation(stop, is_suspect).or_else(innermost)?;
    let closer = PAIRS[pair_of(opener)][1];
    let fault = if before.kind == TokenKind::Nothing {
        let cause = format!("the file ends too soon: a closing bracket, `{closer}`, is missing");
        stop.fault(stop.tokens.last()?.span(), cause).also(&stop.span(opener.span()), "this is never closed")
    } else {
        let cause = format!("this bracket, `{}`, is never closed", opener.text);
        let fault = stop.fault(opener.span(), cause).help(format!("put in the missing `{closer}`"));
        fault.also(&stop.span(before.span()), "it should be closed before this")
    };
    Some((fault, None))
}

/// The first bracket that is still open when a line starts farther left than its contents may, and that line's token.
fn left_by_indentation<'a>(stop: &Stop<'a>, is_suspect: impl Fn(&Token) -> bool) -> Option<(Token<'a>, Token<'a>)> {
    // Each with the indentation of its line.
    let mut open: Vec<(Token, usize)> = Vec::new();
    let mut indent = 0;
    let mut end = 0;
    for &token in stop.tokens.iter().take(stop.index + 1) {
        if let Some((_, margin)) = stop.text[end..token.start].rsplit_once('\n') {
            indent = margin.len();
            let least = indent + usize::from(token.kind == TokenKind::Close);
            // A bracket on a line with no indentation says nothing of the file's layout.
            let left = open.last().filter(|(opener, outer)| *outer > 0 && least <= *outer && is_suspect(opener));
            if let Some((opener, _)) = left {
                return Some((*opener, token));
            }
        }
        match token.kind {
            TokenKind::Open => open.push((token, indent)),
            TokenKind::Close => drop(open.pop()),
            _ => {}
        }
        end = token.end();
    }
    None
}

/// Brackets that are paired, but not the ones that are needed.
pub(super) fn misused(stop: &Stop) -> Option<Diagnosis> {
    let previous = stop.token(-1);
    let here = stop.token(0);
    if previous.is_name() && previous.text.starts_with(char::is_uppercase) && ["{", "["].contains(&here.text) {
        let help = format!("write `{}(..)`", previous.text);
        return stop.fatal(here.span(), &format!("round brackets follow `{}`", previous.text), &help);
    }
    match stop.open_brackets().last() {
        None if here.text == ":" || (previous.is_name() && here.is_name()) => {
            stop.fatal(previous.span(), "a file's fields go in round brackets", "write `(name: \"..\", ..)`")
        }
        None if previous.kind == TokenKind::Close && here.kind != TokenKind::Nothing => {
            let help = "a file holds one definition, so give another its own file";
            stop.fatal(here.span(), "this comes after the file's last bracket", help)
        }
        Some(opener) if opener.text == "[" && here.text == ":" => {
            let help = "fields go in round brackets, and a map in curly ones";
            stop.fatal(previous.span(), "the items of a list in square brackets have no names", help)
        }
        _ => None,
    }
}
