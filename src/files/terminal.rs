//! Users' text on its way to a terminal.

use std::io::{self, Write};

/// A name from a data file must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

pub(crate) fn warn(text: &str) {
    // A warning that cannot be written is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {}", printable(text));
}
