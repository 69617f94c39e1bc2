//! The text of a data file, and places in it.

use std::{fmt, ops::Range, sync::Arc};

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// The path as the user would type it.
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: String, text: String) -> Arc<Self> {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Arc::new(Self { name, text, line_starts })
    }

    /// Decodes a file as editors save them. On failure, also says where the readable part ends.
    pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Place> {
        let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
            let units: Vec<u16> = body.as_chunks().0.iter().copied().map(unit).collect();
            String::from_utf16_lossy(&units)
        };
        let text = match bytes {
            [0xFF, 0xFE, body @ ..] => utf16(body, u16::from_le_bytes),
            [0xFE, 0xFF, body @ ..] => utf16(body, u16::from_be_bytes),
            [0xEF, 0xBB, 0xBF, body @ ..] | body => match std::str::from_utf8(body) {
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
        &self.source.text[self.span.clone()]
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

impl fmt::Debug for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
