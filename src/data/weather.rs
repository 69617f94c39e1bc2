//! The weather or the time of day: what it does to every Flag, and how it looks.

use super::{Keyword, Modifiers, fields::Fields, item::Item};

#[derive(Debug)]
pub(crate) struct Weather {
    pub name: String,
    pub description: String,
    /// Its own, and its id. Every Flag has them.
    pub keywords: Vec<Keyword>,
    pub modifiers: Modifiers,
    /// Tints the picture.
    pub light: [u8; 3],
    /// From 0 to 1, as is `rain`. Both are only drawn.
    pub mist: f32,
    pub rain: f32,
}

impl Weather {
    pub(super) fn read(id: &str, fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            description: fields.description(),
            keywords: fields.keywords_and(id),
            modifiers: Modifiers::read(fields),
            light: fields.optional("light").map_or([0xff; 3], Item::colour),
            mist: fields.share("mist", 0.0) as f32,
            rain: fields.share("rain", 0.0) as f32,
        }
    }
}
