//! The `ron` crate alone decides what a literal means. `ron2`, whose grammar is narrower, only gives the structure.

use ron::{Value, value::Number};

use super::tokens::{TokenKind, code_tokens};

/// Any number that `ron` reads, such as `.5`, `2.`, `0x10`, `3u8` or `1_000`.
pub(crate) fn number(text: &str) -> Option<f64> {
    if let Ok(float) = ron::from_str(text) {
        return Some(float);
    }
    match ron::from_str(text).ok()? {
        // Through its digits, so that `0.1f32` is 0.1 and not 0.10000000149.
        Value::Number(Number::F32(short)) => short.get().to_string().parse().ok(),
        Value::Number(number) => Some(number.into_f64()),
        _ => None,
    }
}

/// Whether it is one string that `ron` reads, raw or not.
pub(crate) fn is_string(text: &str) -> bool {
    ron::from_str::<String>(text).is_ok()
}

/// The text with a plain stand-in for whatever `ron` reads and `ron2` might not. Every offset stays the same.
pub(crate) fn mask_for_ron2(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    for token in code_tokens(text) {
        let length = token.text.len();
        let is_quoted = token.kind == TokenKind::Quoted;
        let is_odd_string = is_quoted && (token.text.starts_with('r') || token.text.contains('\\'));
        let is_odd_number = token.is_numeric() && !token.text.bytes().all(|byte| byte.is_ascii_digit());
        let stand_in = if token.text == "Some" {
            // As an ordinary name it takes a trailing comma, and the fields that `unwrap_variant_newtypes` allows.
            "SOME".to_owned()
        } else if is_odd_string && is_string(token.text) {
            format!("\"{}\"", "x".repeat(length - 2))
        } else if (is_odd_number || token.text.starts_with("b'")) && number(token.text).is_some() {
            "1".repeat(length)
        } else {
            continue;
        };
        masked.push_str(&text[masked.len()..token.start]);
        masked.push_str(&stand_in);
    }
    masked.push_str(&text[masked.len()..]);
    masked
}
