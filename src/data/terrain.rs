//! A kind of ground: what it does to those on it, and how it looks.

use serde::Deserialize;

use super::{Keyword, Model, Modifier, fields::Fields, item::Item, model::Shelf};

#[derive(Debug)]
pub(crate) struct Terrain {
    pub name: String,
    pub description: String,
    /// Its own, and its id.
    pub keywords: Vec<Keyword>,
    pub passable: bool,
    pub modifiers: Vec<Modifier>,
    pub colour: [u8; 3],
    pub surface: Surface,
    pub scatter: Vec<Scatter>,
}

/// How the ground is drawn. It has no effect on a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Surface {
    #[default]
    Earth,
    Water,
    /// Planks, laid over whatever lies beneath.
    Deck,
}

/// Scenery strewn over the ground. It has no effect on a battle.
#[derive(Debug)]
pub(crate) struct Scatter {
    pub model: Model,
    /// Mean metres between two of them.
    pub spacing: f32,
}

impl Terrain {
    pub(super) fn read(id: &str, fields: &Fields, shelf: Shelf) -> Self {
        let scatter = |fields: &Fields| Scatter {
            model: shelf.pick(fields.required("model")),
            spacing: fields.required("spacing").real(1.0..=1000.0),
        };
        let name = fields.required("name").label();
        let mut keywords = fields.list("keywords", Item::keyword);
        keywords.push(Keyword::new(id));
        let passable = fields.optional("passable").is_none_or(Item::boolean);
        let (meadow, slate) = ([0x7a, 0xa0, 0x4c], [0x55, 0x58, 0x5e]);
        Self {
            name,
            description: fields.optional("description").map(Item::text).unwrap_or_default(),
            keywords,
            passable,
            modifiers: Modifier::read_list(fields),
            colour: fields.optional("colour").map_or(if passable { meadow } else { slate }, Item::colour),
            surface: fields.optional("surface").map(Item::choice).unwrap_or_default(),
            scatter: fields.list("scatter", |item| item.record("Scatter", scatter)),
        }
    }
}
