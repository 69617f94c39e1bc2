//! The text of a data file, and places in it.

use std::{fmt, ops::Range, sync::Arc};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::syntax::Mend;

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// The text with its typos put right, byte for byte in the same places.
    mended: Option<String>,
}

impl Source {
    pub fn new(name: String, text: String) -> Arc<Self> {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Self { name, text, line_starts, mended: None })
    }

    pub fn readable(&self) -> &str {
        self.mended.as_ref().unwrap_or(&self.text)
    }

    pub(super) fn mended(&self, (span, with): Mend) -> Arc<Self> {
        let mut mended = self.readable().to_owned();
        mended.replace_range(span.clone(), &(" ".repeat(span.len() - with.len()) + &with));
        let (name, text, line_starts) = (self.name.clone(), self.text.clone(), self.line_starts.clone());
        Arc::new(Self { name, text, line_starts, mended: Some(mended) })
    }

    /// `text` as a file would be saved in place of `original`, with the same encoding.
    pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
        let (encoding, mark) = encoding_of(original);
        let (mark, body) = original.split_at(mark);
        let text = if body.contains(&b'\r') && !body.contains(&b'\n') { text.replace('\n', "\r") } else { text.into() };
        // `encoding_rs` does not write UTF-16.
        let encoded = match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        };
        [mark, &encoded].concat()
    }

    /// On failure, says where the readable part ends.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Span> {
        match decode_text(bytes) {
            // With carriage returns alone, a comment would run to the end of the file.
            Ok(text) => Ok(Self::new(name, if text.contains('\n') { text } else { text.replace('\r', "\n") })),
            Err((lossy, end)) => Err(Span::new(&Self::new(name, lossy), end..end)),
        }
    }
}

/// With the length of its byte-order mark. With no mark, UTF-16 shows by a zero in its first letter.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// The text of a file as editors save them. The error is the text as far as it can be guessed, and the offset of the
/// first byte that is not UTF-8.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<String, (String, usize)> {
    let (encoding, mark) = encoding_of(bytes);
    // A shell that appends a line break to UTF-16 leaves half a letter.
    let end = if encoding == UTF_8 { bytes.len() } else { bytes.len() / 2 * 2 };
    let body = &bytes[mark..end];
    match encoding.decode_without_bom_handling(body) {
        (text, true) if encoding == UTF_8 => Err((text.into_owned(), Encoding::utf8_valid_up_to(body))),
        (text, _) => Ok(text.into_owned()),
    }
}

/// A span of a data file. Displays as `file:line:column`.
#[derive(Clone, Default)]
pub(crate) struct Span {
    pub source: Arc<Source>,
    pub range: Range<usize>,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end).max(start);
        Self { source: source.clone(), range: start..end }
    }

    /// The start of a file whose text is not at hand.
    pub fn of_file(name: &str) -> Self {
        Self::new(&Source::new(name.to_owned(), String::new()), 0..0)
    }

    pub fn text(&self) -> &str {
        &self.source.readable()[self.range.clone()]
    }

    /// The text of a name, without the `r#` of a raw one.
    pub fn ident(&self) -> &str {
        self.text().strip_prefix("r#").unwrap_or(self.text())
    }

    pub fn first_line(&self) -> Range<usize> {
        self.range.start..self.range.start + self.source.text[self.range.clone()].lines().next().map_or(0, str::len)
    }

    /// Both count from 1, the column in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let starts = &self.source.line_starts;
        let line = starts.partition_point(|&start| start <= self.range.start).max(1);
        let start = starts.get(line - 1).copied().unwrap_or(0);
        (line, self.source.text[start..self.range.start].chars().count() + 1)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(out, "{}:{line}:{column}", self.source.name)
    }
}

// Two versions of the data are compared by this, and what has only moved down its file has not changed.
impl fmt::Debug for Span {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Span")
    }
}
