//! What flies between a ranged attack and its target.

use super::{Model, fields::Fields, item::Item, model::Shelf};

#[derive(Debug)]
pub(crate) struct Missile {
    /// Metres a second, over the ground.
    pub speed: f64,
    /// The height of its flight as a share of the distance.
    pub arc: f32,
    pub model: Model,
    /// It is left lying where it lands.
    pub stays: bool,
}

impl Missile {
    pub(super) fn read(fields: &Fields, shelf: Shelf) -> Self {
        Self {
            speed: fields.required("speed").number(1.0..=10_000.0),
            arc: fields.optional("arc").map_or(0.0, |item| item.real(0.0..=2.0)),
            model: shelf.pick_or(fields.optional("model"), "arrow"),
            stays: fields.optional("stays").is_none_or(Item::boolean),
        }
    }
}
