//! RON text below the level of the tree: its tokens, its literals, its comments, and what is wrong with its syntax.

mod bad_brackets;
mod bad_numbers;
mod bad_quotes;
mod comments;
mod literals;
mod recovery;
mod tokens;

pub(crate) use literals::{is_string, number};
pub(super) use {
    bad_numbers::comma_help,
    comments::{Layout, keep_comments, list_with_comments},
    literals::mask_for_ron2,
    recovery::{Mend, diagnose},
    tokens::{MAX_NESTING, code_tokens, first_too_deep},
};
