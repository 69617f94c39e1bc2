//! A kind of ground: what it does to those on it, and how it looks.

use serde::Deserialize;

use super::{Keyword, Model, ModelRef, Modifiers, fields::Fields, item::Item, table::Table};

#[derive(Debug)]
pub(crate) struct Terrain {
    pub name: String,
    pub description: String,
    /// Its own, and its id.
    pub keywords: Vec<Keyword>,
    pub passable: bool,
    /// A Flag can hide on it.
    pub conceals: bool,
    /// Health a second, for each soldier of a Flag's full strength. Nobody bleeds out where there is any.
    pub healing: f64,
    pub modifiers: Modifiers,
    pub colour: [u8; 3],
    pub surface: Surface,
    pub scatter: Vec<Scatter>,
    /// Stands in the middle of each zone of it.
    pub landmark: Option<ModelRef>,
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
    pub model: ModelRef,
    /// Mean metres between two of them.
    pub spacing: f32,
}

impl Terrain {
    pub(super) fn read(id: &str, fields: &Fields, shelf: &Table<Model>) -> Self {
        let scatter = |fields: &Fields| Scatter {
            model: shelf.pick(fields.required("model")),
            spacing: fields.required("spacing").real(1.0..=1000.0),
        };
        let name = fields.required("name").label();
        let passable = fields.optional("passable").is_none_or(Item::boolean);
        let (meadow, slate) = ([0x7a, 0xa0, 0x4c], [0x55, 0x58, 0x5e]);
        Self {
            name,
            description: fields.description(),
            keywords: fields.keywords_and(id),
            passable,
            conceals: fields.switch("conceals"),
            healing: fields.number("healing", 0.0, 0.0..=1e9),
            modifiers: Modifiers::read(fields),
            colour: fields.optional("colour").map_or(if passable { meadow } else { slate }, Item::colour),
            surface: fields.optional("surface").map(Item::choice).unwrap_or_default(),
            scatter: fields.parts("scatter", "Scatter", scatter),
            landmark: fields.optional("landmark").map(|item| shelf.pick(item)),
        }
    }
}
