//! How a Flag's soldiers stand.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Keyword, Modifiers, Party, Unit, fault::Fault, fields::Fields, item::Item, modifier::Condition};

/// How a Flag's soldiers stand. Each file in `assets/formations/` holds one.
#[derive(Debug)]
pub(crate) struct Formation {
    /// `name`, required: Shown on its button.
    pub name: String,
    /// `description`: Shown when a player points at that.
    pub description: String,
    /// `keywords`: A Flag in it has these, and its id.
    pub keywords: Vec<Keyword>,
    /// `layout` = `Block`: `Block`; `Wedge`, whose ranks each have two more; or `Square`, which has no flank or rear.
    pub layout: Layout,
    /// `width` = 1: A multiple of the unit's own, for a `Block`.
    pub width: f32,
    /// `spacing` = 1: A multiple of the unit's own.
    pub spacing: f32,
    /// `only_for` = any unit: A `Condition` on the unit's keywords.
    only_for: Option<Condition>,
    /// `modifiers`: A list of `Modifier`.
    pub modifiers: Modifiers,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    /// Even ranks, as wide as it is told.
    #[default]
    Block,
    /// Each rank has two more than the one before it.
    Wedge,
    /// It faces every way, and so has no flank or rear.
    Square,
}

impl Formation {
    pub fn suits(&self, unit: &Unit) -> bool {
        self.only_for.as_ref().is_none_or(|condition| condition.is_met_by(&unit.keywords as &dyn Party))
    }

    pub(super) fn read(id: &str, fields: &Fields) -> Self {
        let layout = fields.optional("layout").map(Item::choice).unwrap_or_default();
        if let Some(width) = fields.optional("width").filter(|_| layout != Layout::Block) {
            width.report(|place| Fault::new(place, format!("a `{layout:?}` takes its width from its soldiers")));
        }
        Self {
            name: fields.required("name").label(),
            description: fields.description(),
            keywords: fields.keywords_and(id),
            layout,
            width: fields.number("width", 1.0, 0.01..=100.0) as f32,
            spacing: fields.number("spacing", 1.0, 0.5..=10.0) as f32,
            only_for: fields.optional("only_for").map(Condition::read),
            modifiers: Modifiers::read(fields),
        }
    }
}
