//! The protocol's places: URIs for paths, and lines with UTF-16 columns for offsets.

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use gen_lsp_types as lsp;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'_').remove(b'-').remove(b'~').remove(b':');

pub(super) fn path_of(uri: &lsp::Uri) -> Option<PathBuf> {
    let uri = uri.to_string();
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    // `file:///C:/mods` is a drive, and `file://host/share` a share.
    Some(
        if cfg!(windows) {
            path.strip_prefix('/').map_or(format!("//{path}"), str::to_owned)
        } else {
            path.into_owned()
        }
        .into(),
    )
}

pub(super) fn uri_of(path: &Path) -> lsp::Uri {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.strip_prefix("//").map_or(format!("/{}", path.trim_start_matches('/')), str::to_owned);
    format!("file://{}", utf8_percent_encode(&path, ESCAPED)).into()
}

/// One beyond its line or its text counts as at the end of that.
pub(super) fn offset_of(text: &str, position: lsp::Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let mut units = 0;
    let letters = text[start..].lines().next().unwrap_or_default().chars().take_while(|letter| {
        units += letter.len_utf16();
        units <= position.character as usize
    });
    start + letters.map(char::len_utf8).sum::<usize>()
}

pub(super) fn range_of(text: &str, range: Range<usize>) -> lsp::Range {
    let position = |offset: usize| {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = before.rsplit('\n').next().unwrap_or_default();
        lsp::Position { line: before.matches('\n').count() as u32, character: line.encode_utf16().count() as u32 }
    };
    lsp::Range { start: position(range.start), end: position(range.end) }
}
