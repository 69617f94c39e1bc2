//! Numbers as people write them on paper: `1,600`, `1,5`, `1 600`, `2 m`, `1/2` and `2d6`.

use super::{
    number,
    recovery::{Diagnosis, Stop},
};

const THOUSANDS: &str = "a number takes no separator between its thousands";
const SEPARATORS: [char; 7] = [',', ' ', '\'', '’', '\u{a0}', '\u{2009}', '\u{202f}'];

/// The number without its separators, if they part it into thousands.
fn ungrouped(literal: &str) -> Option<String> {
    let whole = literal.trim_start_matches(['-', '+']).split('.').next()?;
    let groups: Vec<_> = whole.split(SEPARATORS).collect();
    let (first, others) = groups.split_first()?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && !others.is_empty()
        && others.iter().all(|group| group.len() == 3);
    let plain = literal.replace(SEPARATORS, "");
    (is_grouped && plain.parse::<f64>().is_ok()).then_some(plain)
}

/// What to write in place of a number that has a comma in it.
fn advice(literal: &str) -> String {
    match ungrouped(literal) {
        Some(plain) if literal.matches([',', '.']).count() == 1 && literal.contains(',') => {
            format!("write `{plain}` (a fraction would be `{}`)", literal.replace(',', "."))
        }
        Some(plain) => format!("write `{plain}`"),
        None => format!("use a point: `{}`", with_point(literal)),
    }
}

fn with_point(literal: &str) -> String {
    literal.replace('.', "").replace(',', ".")
}

/// For a value that parses but is refused, such as `(1,600, 900)` or `"1,5"`. `None` if no comma is between digits.
pub(crate) fn comma_help(text: &str) -> Option<String> {
    let runs = text.split(|letter: char| !letter.is_ascii_digit() && !",.".contains(letter));
    let literal = runs.map(|run| run.trim_matches(',')).find(|run| run.contains(','))?;
    let kind = if ungrouped(literal).is_some() { "a comma between its thousands" } else { "a decimal comma" };
    Some(format!("`{literal}` may have {kind}; {}", advice(literal)))
}

/// The parser stops at the digits after the comma, or just after them.
pub(super) fn with_comma(stop: &Stop) -> Option<Diagnosis> {
    let offset = [0, -1].into_iter().find(|offset| {
        let [colon, whole, comma, digits] = [-3, -2, -1, 0].map(|step| stop.token(offset + step));
        let is_tight = comma.text == "," && whole.end() == comma.start && comma.end() == digits.start;
        colon.text == ":" && whole.is_numeric() && digits.is_numeric() && is_tight
    })?;
    let start = stop.token(offset - 2).start;
    let digits = stop.token(offset);
    let after =
        stop.text[digits.start..].trim_start_matches(|letter: char| letter.is_ascii_digit() || ",.".contains(letter));
    let literal = stop.text[start..stop.text.len() - after.len()].trim_end_matches(',');
    let span = start..start + literal.len();
    if let Some(plain) = ungrouped(literal) {
        return stop.mended(span, THOUSANDS, &advice(literal), &plain);
    }
    let fault = stop.fault(digits.span(), "a number is written with a decimal comma").help(advice(literal));
    let plain = with_point(literal);
    Some((fault, number(&plain).map(|_| (span, plain))))
}

/// Such as `d8` or `2d6 + 3`.
fn looks_like_dice(literal: &str) -> bool {
    let packed = literal.replace(' ', "");
    let Some((count, rest)) = packed.split_once(['d', 'D']) else { return false };
    let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    (count.is_empty() || count.parse::<u32>().is_ok())
        && sides.parse::<u32>().is_ok()
        && (bonus.is_empty() || bonus.parse::<f64>().is_ok())
}

/// A value that starts as a number and goes on as something else.
pub(super) fn with_extra_text(stop: &Stop) -> Option<Diagnosis> {
    let offset = [0, -1].into_iter().find(|offset| {
        let first = stop.token(*offset);
        let is_on_this_line = *offset == 0 || !stop.starts_line();
        let is_a_value = [":", "(", ","].contains(&stop.token(offset - 1).text);
        is_on_this_line && is_a_value && (first.is_numeric() || looks_like_dice(first.text))
    })?;
    let start = stop.token(offset).start;
    let line = stop.rest_of_line(start);
    let literal = line.split([',', ';', ')', ']', '}', '#']).next()?.split("//").next()?.split("/*").next()?.trim_end();
    let span = start..start + literal.len();
    let follows_colon = stop.token(offset - 1).text == ":";
    if looks_like_dice(literal) && follows_colon {
        return stop.mended(span, "dice go in double quotes", &format!("write `\"{literal}\"`"), "1");
    }
    if let Some(plain) = ungrouped(literal).filter(|_| follows_colon) {
        return stop.mended(span, THOUSANDS, &advice(literal), &plain);
    }
    if literal.matches('.').count() > 1 && literal.chars().all(|letter| letter.is_ascii_digit() || letter == '.') {
        return stop.fatal(span, "a number has one point at most", "write its thousands with no separator: `1600000`");
    }
    let extra = literal
        .trim_start_matches(['+', '-'])
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || "._".contains(letter));
    let digits = &literal[..literal.len() - extra.len()];
    let extra = extra.trim_start();
    number(digits)?;
    let operand = extra.strip_prefix(['+', '-', '–', '*', '/', 'x', '×']).map(str::trim_start);
    if operand.is_some_and(|operand| operand.starts_with(|first: char| first.is_ascii_digit())) && follows_colon {
        return stop.fatal(
            span,
            "a value is one number, not a sum, a fraction or a range",
            "work it out, and write that",
        );
    }
    let is_unit = extra.chars().all(|letter| letter.is_alphabetic() || "°/".contains(letter));
    if is_unit && !extra.is_empty() {
        let help = "write the number alone: lengths are in metres, times in seconds and angles in degrees";
        return stop.mended(span, &format!("a number takes no unit such as `{extra}`"), help, digits);
    }
    None
}
