//! RON text: its tokens, literals and comments, its tree, what is wrong with its syntax, and edits to it.

mod bad_brackets;
mod bad_numbers;
mod bad_quotes;
mod comments;
mod edit;
mod literals;
mod recovery;
mod tokens;
mod tree;

pub(crate) use {
    bad_numbers::comma_help,
    edit::quoted,
    literals::{is_string, number},
    tokens::code_tokens,
    tree::{FieldNode, Node, Value, parse_tree},
};
pub(super) use {
    recovery::Mend,
    tokens::{MAX_NESTING, Token, TokenKind, tokens},
};
