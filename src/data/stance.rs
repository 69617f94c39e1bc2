//! How boldly a Flag fights.

use super::{Keyword, Modifiers, fields::Fields};

/// How boldly a Flag fights. Each file in `assets/stances/` holds one.
#[derive(Debug)]
pub(crate) struct Stance {
    /// `name`, required: Shown on its button.
    pub name: String,
    /// `description`: Shown when a player points at that.
    pub description: String,
    /// `keywords`: A Flag in it has these, and its id.
    pub keywords: Vec<Keyword>,
    /// `aggro` = 0: With no orders, it goes for an enemy this near.
    pub aggro: f32,
    /// `leash` = 20: With no orders, it follows an enemy no farther than this from its post.
    pub leash: f32,
    /// `modifiers`: A list of `Modifier`.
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
