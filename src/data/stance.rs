//! How boldly a Flag fights.

use super::{Keyword, Modifiers, fields::Fields};

#[derive(Debug)]
pub(crate) struct Stance {
    pub name: String,
    pub description: String,
    /// Its own, and its id. A Flag in this stance has them.
    pub keywords: Vec<Keyword>,
    /// With no orders, it goes for an enemy this near.
    pub aggro: f32,
    /// With no orders, it follows an enemy no farther than this from its post.
    pub leash: f32,
    pub modifiers: Modifiers,
}

impl Stance {
    pub(super) fn read(id: &str, fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            description: fields.description(),
            keywords: fields.keywords_and(id),
            aggro: fields.metres("aggro", 0.0),
            leash: fields.metres("leash", 20.0),
            modifiers: Modifiers::read(fields),
        }
    }
}
