//! Something that lies on the field until a Flag takes it.

use bevy::math::Vec2;

use super::{Scenario, Site};
use crate::data::{ModelRef, fault::Fault, fields::Fields, item::LONGEST, normalise};

/// Something that lies on the field until a Flag takes it. It has no effect on the battle.
#[derive(Debug)]
pub(crate) struct Pickup {
    /// `id`, required: What events and the result call it.
    pub id: String,
    /// `name` = its id: What players call it.
    pub name: String,
    /// `at`: Where it lies from the start.
    /// `dropped_by`: Or else the id of the Flag that leaves it where it is destroyed.
    pub origin: Origin,
    /// `lasts` = for ever: Seconds for which it lies there.
    pub lasts: Option<f64>,
    /// `takes` = 3: Seconds for which a Flag must stand there, out of any melee and with no enemy there too.
    pub takes: f64,
    /// `reach` = 4: How near its footprint must be.
    pub reach: f32,
    /// `model` = `"chest"`: An id, a glTF file's name, or a `Model`.
    pub model: ModelRef,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    At(Vec2),
    /// Counts through the scenario's Flags.
    DroppedBy(usize),
}

impl Scenario {
    pub(super) fn read_pickup(&self, fields: &Fields, site: Site) -> Pickup {
        let item = fields.required("id");
        let id = item.label();
        if !id.is_empty() && self.pickups.iter().any(|other| normalise(&other.id) == normalise(&id)) {
            item.report(|place| Fault::new(place, format!("two pickups are called `{id}`")));
        }
        let flags = self.armies.iter().flat_map(|army| &army.flags).map(|flag| &*flag.id);
        let origin = match (fields.optional("at"), fields.optional("dropped_by")) {
            (Some(at), None) => Origin::At(site.position(at, false)),
            (None, Some(flag)) => Origin::DroppedBy(flag.one_of("Flag", flags).unwrap_or_default()),
            _ => {
                fields.whole().report(|place| Fault::new(place, "a `Pickup` needs either `at` or `dropped_by`"));
                Origin::At(Vec2::ZERO)
            }
        };
        Pickup {
            name: fields.optional("name").map_or(id.clone(), |item| item.label()),
            id,
            origin,
            lasts: fields.optional("lasts").map(|item| item.number(0.001..=LONGEST)),
            takes: fields.seconds("takes", 3.0),
            reach: fields.metres("reach", 4.0),
            model: site.catalog.models.pick_or(fields.optional("model"), "chest"),
        }
    }
}
