//! The one grammar for everything that raises or cuts a stat.

mod condition;
mod keyword;
mod modifier;
mod stat;
mod wording;

pub(crate) use {
    condition::{Condition, Limit},
    keyword::{Asks, Gives, Keyword, Namespace},
    modifier::{Modifier, Modifiers},
    stat::{Factors, Party, Stat},
    wording::{word_amounts, word_condition},
};
