//! Puts the usual slips of the hand in a designer's words, and mends them so that the rest can be read.

use std::{ops::Range, sync::Arc};

use super::{
    Dice, Fault,
    source::{Place, Source},
};

/// Text to put in place of a span, which is then padded to its length.
pub(super) type Mend = (Range<usize>, String);

pub(super) fn diagnose(source: &Arc<Source>, error: &ron2::Error) -> (Fault, Option<Mend>) {
    let (text, span) = (source.readable(), error.span());
    let at = text.floor_char_boundary(span.start_offset);
    let fault = |span: Range<usize>, cause: &str| Fault::new(&Place::new(source, span), cause);
    let (before, rest) = (text[..at].trim_end(), &text[at..]);
    let Some(next) = rest.chars().next() else {
        let fault = fault(before.len().saturating_sub(1)..before.len(), "the file ends too soon");
        return (fault.help("a bracket above is never closed"), None);
    };
    let here = at..at + next.len_utf8();
    if let Some(dice) = bare_dice(text, at) {
        let help = format!("write `\"{}\"`", &text[dice.clone()]);
        return (fault(dice.clone(), "dice go in double quotes").help(help), Some((dice, "1".into())));
    }
    if let Some(decimals) = after_decimal_comma(text, at) {
        let mend = (decimals.start - 1..decimals.start, ".".into());
        return (fault(decimals, "a number is written with a decimal comma").help("use a point: `1.5`"), Some(mend));
    }
    let after_name = rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_').trim_start();
    if after_name.starts_with('=') {
        let sign = text.len() - after_name.len()..text.len() - after_name.len() + 1;
        return (fault(sign.clone(), "a field's name is followed by `:`, not `=`"), Some((sign, ":".into())));
    }
    let cause = error.kind().to_string().replacen("Expected", "expected", 1).replacen("Unexpected", "unexpected", 1);
    let after_value = before.ends_with(|last: char| last.is_alphanumeric() || ")]}\"".contains(last));
    match next {
        '“' | '”' | '„' | '‘' | '’' | '«' => {
            let line = rest[next.len_utf8()..].lines().next().unwrap_or_default();
            let close = line.char_indices().find(|(_, close)| "“”‘’»\"".contains(*close));
            let mend = close
                .map(|(offset, close)| (at..here.end + offset + close.len_utf8(), format!("\"{}\"", &line[..offset])));
            (fault(here, "this is a curly quote").help("put text in straight quotes: \"like this\""), mend)
        }
        '%' => (fault(here.clone(), "a number takes no `%` sign").help("write `percent: 50`"), Some((here, "".into()))),
        ';' => (fault(here.clone(), "values are parted by `,`, not `;`"), Some((here, ",".into()))),
        '−' | '–' | '—' => {
            (fault(here.clone(), "this is a dash").help("a minus sign is `-`"), Some((here, "-".into())))
        }
        '\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{3000}' | '\u{feff}' => (
            fault(here.clone(), "this is not an ordinary space").help("delete it, and type one"),
            Some((here, "".into())),
        ),
        _ if let Some(close) = curly_close(text, at) => {
            let fault = fault(close.clone(), "this is a curly quote");
            (fault.help("put text in straight quotes: \"like this\""), Some((close, "\"  ".into())))
        }
        _ if after_value && (cause.contains("closing") || cause.contains("comma")) && !")]}:".contains(next) => {
            let mend = text[..at].ends_with([' ', '\t']).then(|| (at - 1..at, ",".into()));
            (fault(at..span.end_offset, "expected `,` or a closing bracket before this"), mend)
        }
        _ => (fault(at..span.end_offset, &cause), None),
    }
}

fn bare_dice(text: &str, at: usize) -> Option<Range<usize>> {
    let is_part = |letter: char| letter.is_ascii_digit() || "dD+-".contains(letter);
    let word = text[..at].trim_end_matches(is_part).len()..text.len() - text[at..].trim_start_matches(is_part).len();
    (text[..word.start].trim_end().ends_with(':') && Dice::parse(&text[word.clone()]).is_ok()).then_some(word)
}

/// The parser stops at the decimals, or just after them.
fn after_decimal_comma(text: &str, at: usize) -> Option<Range<usize>> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let head = text[..text.len() - text[at..].trim_start_matches(is_digit).len()].trim_end();
    let comma = head.trim_end_matches(is_digit);
    let whole = comma.strip_suffix(',').filter(|whole| whole.ends_with(is_digit) && comma.len() < head.len())?;
    whole.trim_end_matches(is_digit).trim_end_matches('-').trim_end().ends_with(':').then_some(comma.len()..head.len())
}

/// Text that opens with a straight quote and closes with a curly one runs on to the next straight one.
fn curly_close(text: &str, at: usize) -> Option<Range<usize>> {
    let line_end = at + text[at..].find('\n').unwrap_or(text.len() - at);
    let close = text[..line_end].rfind('”')?;
    let line = text[..close].rsplit('\n').next()?;
    (line.matches('"').count() % 2 == 1 && !line.contains('“')).then(|| close..close + '”'.len_utf8())
}
