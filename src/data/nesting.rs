//! Measures nesting before parsing, because the parser recurses and could overflow the stack.

pub(super) const MAX_NESTING: usize = 64;

/// The offset of the first bracket that opens too deep, if any does.
pub(super) fn first_too_deep(text: &str) -> Option<usize> {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0_usize);
    while at < bytes.len() {
        let rest = &bytes[at..];
        match rest {
            [b'(' | b'[' | b'{', ..] if depth == MAX_NESTING => return Some(at),
            [b'(' | b'[' | b'{', ..] => depth += 1,
            [b')' | b']' | b'}', ..] => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += match rest {
            [b'/', b'/', ..] => past(rest, b"\n"),
            [b'/', b'*', ..] => block_comment(rest),
            [quote @ (b'"' | b'\''), ..] => quoted(rest, *quote),
            [b'r', b'#' | b'"', ..] => raw_string(rest),
            _ => 1,
        };
    }
    None
}

fn past(bytes: &[u8], end: &[u8]) -> usize {
    bytes.windows(end.len()).position(|window| window == end).map_or(bytes.len(), |at| at + end.len())
}

fn quoted(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

fn raw_string(bytes: &[u8]) -> usize {
    let hashes = bytes[1..].iter().take_while(|byte| **byte == b'#').count();
    match bytes.get(1 + hashes) {
        Some(b'"') => 2 + hashes + past(&bytes[2 + hashes..], &[b"\"", &bytes[1..=hashes]].concat()),
        _ => 1 + hashes,
    }
}

fn block_comment(bytes: &[u8]) -> usize {
    let (mut at, mut open) = (2, 1);
    while at < bytes.len() && open > 0 {
        (at, open) = match &bytes[at..] {
            [b'/', b'*', ..] => (at + 2, open + 1),
            [b'*', b'/', ..] => (at + 2, open - 1),
            _ => (at + 1, open),
        };
    }
    at
}
