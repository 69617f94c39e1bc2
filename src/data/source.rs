//! The text of a data file, and places in it.

use std::{fmt, ops::Range, sync::Arc};

use super::syntax::Mend;

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
    /// The text with its slips put right, byte for byte in the same places.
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
        let (encoding, body) = Encoding::of(original);
        let text = if body.contains(&b'\r') && !body.contains(&b'\n') { text.replace('\n', "\r") } else { text.into() };
        let encoded = match encoding {
            Encoding::Utf8 => text.into_bytes(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        [&original[..original.len() - body.len()], &encoded].concat()
    }

    /// Decodes a file as editors save them. On failure, also says where the readable part ends.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Place> {
        let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = body.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16_lossy(&units)
        };
        let text = match Encoding::of(bytes) {
            (Encoding::Utf16Le, body) => utf16(body, u16::from_le_bytes),
            (Encoding::Utf16Be, body) => utf16(body, u16::from_be_bytes),
            (Encoding::Utf8, body) => match std::str::from_utf8(body) {
                Ok(text) => text.to_owned(),
                Err(error) => {
                    let lossy = Self::new(name, String::from_utf8_lossy(body).into_owned());
                    return Err(Place::new(&lossy, error.valid_up_to()..error.valid_up_to()));
                }
            },
        };
        // With carriage returns alone, a comment would run to the end of the file.
        Ok(Self::new(name, if text.contains('\n') { text } else { text.replace('\r', "\n") }))
    }
}

enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// With what follows the byte-order mark. With no mark, UTF-16 shows by a zero in its first letter.
    fn of(bytes: &[u8]) -> (Self, &[u8]) {
        match bytes {
            [0xFF, 0xFE, body @ ..] | body @ [1..=255, 0, ..] => (Self::Utf16Le, body),
            [0xFE, 0xFF, body @ ..] | body @ [0, 1..=255, ..] => (Self::Utf16Be, body),
            [0xEF, 0xBB, 0xBF, body @ ..] | body => (Self::Utf8, body),
        }
    }
}

/// A span of a data file. Displays as `file:line:column`.
#[derive(Clone, Default)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end).max(start);
        Self { source: source.clone(), span: start..end }
    }

    /// The start of a file whose text is not at hand.
    pub fn of_file(name: &str) -> Self {
        Self::new(&Source::new(name.to_owned(), String::new()), 0..0)
    }

    pub fn text(&self) -> &str {
        &self.source.readable()[self.span.clone()]
    }

    /// The text of a name, without the `r#` of a raw one.
    pub(super) fn ident(&self) -> &str {
        self.text().strip_prefix("r#").unwrap_or(self.text())
    }

    pub(super) fn first_line(&self) -> Range<usize> {
        self.span.start..self.span.start + self.source.text[self.span.clone()].lines().next().map_or(0, str::len)
    }

    /// Both count from 1, the column in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let starts = &self.source.line_starts;
        let line = starts.partition_point(|&start| start <= self.span.start).max(1);
        let start = starts.get(line - 1).copied().unwrap_or(0);
        (line, self.source.text[start..self.span.start].chars().count() + 1)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(out, "{}:{line}:{column}", self.source.name)
    }
}

// Two versions of the data are compared by this, and what has only moved down its file has not changed.
impl fmt::Debug for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Place")
    }
}
