//! What flies between a ranged attack and its target.

use super::{Model, ModelRef, fields::Fields, item::Item, table::Table};

/// What flies between a ranged attack and its target. Each file in `assets/missiles/` holds one.
#[derive(Debug)]
pub(crate) struct Missile {
    /// `speed`, required: Metres a second, over the ground.
    pub speed: f64,
    /// `arc` = 0: The height of its flight as a share of the distance.
    pub arc: f32,
    /// `model` = `"arrow"`: A model that points along +z.
    pub model: ModelRef,
    /// `stays` = `true`: It is left lying where it lands.
    pub stays: bool,
    /// `spin` = 0: Turns a second, end over end.
    pub spin: f32,
    /// `trail`: A colour. It glows, sheds sparks and bursts.
    pub trail: Option<[u8; 3]>,
    /// `throws` = `false`: It raises dust, and throws those whom it kills.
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
