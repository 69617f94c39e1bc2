//! A kind of ground: what it does to those on it, and how it looks.

use serde::Deserialize;

use super::{Keyword, Model, ModelRef, Modifiers, fields::Fields, item::Item, table::Table};

/// A kind of ground. Each file in `assets/terrain/` holds one.
#[derive(Debug)]
pub(crate) struct Terrain {
    /// `name`, required: Shown when a player points at it.
    pub name: String,
    /// `description`: Shown there too.
    pub description: String,
    /// `keywords`: A `terrain` condition matches these, and its id.
    pub keywords: Vec<Keyword>,
    /// `passable` = `true`: A Flag can stand on it.
    pub passable: bool,
    /// `conceals` = `false`: A Flag can hide with most of its soldiers on it.
    pub conceals: bool,
    /// `healing` = 0: Health a second, for each soldier of a Flag's full strength. Nobody bleeds out where there is
    /// any.
    pub healing: f64,
    /// `modifiers`: A list of `Modifier`, which a Flag bears by the share of its soldiers on it.
    pub modifiers: Modifiers,
    /// `colour` = green, or grey if impassable: Such as `"#7fa24e"`.
    pub colour: [u8; 3],
    /// `surface` = `Earth`: How it is drawn: `Earth`, `Water`, or `Deck` for planks over a `Rect` or `Path`.
    pub surface: Surface,
    /// `scatter`: A list of `Scatter`.
    pub scatter: Vec<Scatter>,
    /// `landmark`: A model that stands in the middle of each zone of it.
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
    /// `model`, required: An id, a glTF file's name, or a `Model`.
    pub model: ModelRef,
    /// `spacing`, required: Mean metres between two of them.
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
