//! What flies between a ranged attack and its target.

use super::{Model, ModelRef, fields::Fields, item::Item, table::Table};

#[derive(Debug)]
pub(crate) struct Missile {
    /// Metres a second, over the ground.
    pub speed: f64,
    /// The height of its flight as a share of the distance.
    pub arc: f32,
    pub model: ModelRef,
    /// It is left lying where it lands.
    pub stays: bool,
    /// Turns a second, end over end.
    pub spin: f32,
    /// It glows, and sheds sparks of this colour.
    pub trail: Option<[u8; 3]>,
    /// Those whom it kills are thrown.
    pub throws: bool,
}

impl Missile {
    pub(super) fn read(fields: &Fields, shelf: &Table<Model>) -> Self {
        Self {
            speed: fields.required("speed").number(1.0..=10_000.0),
            arc: fields.optional("arc").map_or(0.0, |item| item.real(0.0..=2.0)),
            model: shelf.pick_or(fields.optional("model"), "arrow"),
            stays: fields.optional("stays").is_none_or(Item::boolean),
            spin: fields.number("spin", 0.0, -100.0..=100.0) as f32,
            trail: fields.optional("trail").map(Item::colour),
            throws: fields.switch("throws"),
        }
    }
}
