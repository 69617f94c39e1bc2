//! Which systems a battle uses. Each is off when absent.

use serde::Deserialize;

use super::{Modifier, fields::Fields, item::Item};

#[derive(Debug)]
pub(crate) struct Rules {
    pub name: String,
    /// Seconds in one step of the battle.
    pub tick: f64,
    pub hit: HitRoll,
    pub critical: Critical,
    pub min_damage: f64,
    /// Borne by every Flag.
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum HitRoll {
    #[default]
    Always,
    D20,
    Opposed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Critical {
    #[default]
    DoubleDice,
    DoubleTotal,
}

impl Rules {
    pub(super) fn read(fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            tick: fields.optional("tick").map_or(0.05, |item| item.number(0.001..=1.0)),
            hit: fields.optional("hit").map(Item::choice).unwrap_or_default(),
            critical: fields.optional("critical").map(Item::choice).unwrap_or_default(),
            min_damage: fields.optional("min_damage").map_or(0.0, |item| item.number(0.0..=1e9)),
            modifiers: Modifier::read_list(fields),
        }
    }
}
