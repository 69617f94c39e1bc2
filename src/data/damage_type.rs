//! A kind of harm.

use super::{Keyword, fields::Fields, item::Item};

#[derive(Debug)]
pub(crate) struct DamageType {
    pub name: String,
    /// An attack of this type has these too.
    pub keywords: Vec<Keyword>,
    pub ignores_resistance: bool,
}

impl DamageType {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            keywords: fields.list("keywords", Item::keyword),
            ignores_resistance: fields.switch("ignores_resistance"),
        }
    }
}
