//! The weather or the time of day: what it does to every Flag, and how it looks.

use super::{Keyword, Modifiers, fields::Fields, item::Item};

/// The weather or the time of day. Each file in `assets/weather/` holds one.
#[derive(Debug)]
pub(crate) struct Weather {
    /// `name`, required: Shown in the briefing.
    pub name: String,
    /// `description`: Shown there too.
    pub description: String,
    /// `keywords`: Every Flag has these, and its id.
    pub keywords: Vec<Keyword>,
    /// `modifiers`: A list of `Modifier`, borne by every Flag.
    pub modifiers: Modifiers,
    /// `light` = white: A colour that tints the picture.
    pub light: [u8; 3],
    /// `mist` = 0: From 0 to 1. It is only drawn.
    pub mist: f32,
    /// `rain` = 0: From 0 to 1. It is only drawn.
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
