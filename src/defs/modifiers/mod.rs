//! The one grammar for everything that raises or cuts a stat.

mod clauses;
mod condition;
mod keyword;
mod modifier;
mod stat;
mod vocabulary;
mod wording;

pub(crate) use condition::{Condition, Limit};
pub(crate) use keyword::{Asks, Gives, Keyword, Namespace};
pub(crate) use modifier::{Modifier, Modifiers};
pub(crate) use stat::{Factors, Party, Stat};
pub(crate) use wording::{word_amounts, word_reaction};
