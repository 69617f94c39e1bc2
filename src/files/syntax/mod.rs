//! RON text: its tokens, literals and comments, its tree, what is wrong with its syntax, and edits to it.

mod bad_brackets;
mod bad_numbers;
mod bad_quotes;
mod comments;
mod edit;
mod literals;
mod paths;
mod recovery;
mod tokens;
mod tree;

pub(crate) use bad_numbers::comma_help;
pub(crate) use edit::quoted;
pub(crate) use literals::{is_string, number};
pub(crate) use paths::{PathStep, TreeEdit};
pub(super) use recovery::Mend;
pub(crate) use tokens::code_tokens;
pub(super) use tokens::{MAX_NESTING, Token, TokenKind, tokens};
pub(crate) use tree::{FieldNode, Node, Value, parse_tree};
