//! A kind of harm.

use super::{Keyword, fields::Fields, lexicon::Realm};

/// Each file in `assets/damage_types/` holds one. A type with no file is only a keyword.
#[derive(Debug)]
pub(crate) struct DamageType {
    /// `name`, required: Shown in the inspector.
    pub name: String,
    /// `keywords`: An attack of this type has these too.
    pub keywords: Vec<Keyword>,
    /// `ignores_resistance` = `false`: No resistance changes it.
    pub ignores_resistance: bool,
}

impl DamageType {
    pub(super) fn read(id: &str, fields: &Fields) -> Self {
        for realm in [Realm::DamageTypes, Realm::Flags] {
            fields.whole().faults.lexicon.borrow_mut().carry(realm, id, None);
        }
        Self {
            name: fields.required("name").label(),
            keywords: fields.keywords(),
            ignores_resistance: fields.switch("ignores_resistance"),
        }
    }
}
