//! What a designer claims of a unit, for `check --expectations` to fight.

use super::{Catalog, Id, Rules, Terrain, Unit, item::Item, source::Place};

/// Written `Beats(..)` or `LosesTo(..)`. What `check --expectations` fights.
#[derive(Debug)]
pub(crate) struct Expectation {
    pub wins: bool,
    /// `unit`, required: The opponent's id.
    pub opponent: Id<Unit>,
    /// `percent` = 80: It must win, or lose, at least this many duels in a hundred.
    pub percent: f64,
    /// `equal_cost` = `true`: With `false`, each has its usual number of soldiers.
    pub equal_cost: bool,
    /// `skirmish` = `false`: Those who shoot keep away while they do.
    pub skirmish: bool,
    /// `terrain` = `"grass"`: The ground under both.
    pub terrain: Id<Terrain>,
    /// `rules` = `"standard"`: The rules to fight under.
    pub rules: Id<Rules>,
    pub origin: Place,
}

impl Expectation {
    pub(super) fn read(item: Item, catalog: &Catalog) -> Option<Self> {
        let variant = item.variant(&["Beats", "LosesTo"])?;
        Some(item.record(variant, |fields| Self {
            wins: variant == "Beats",
            opponent: fields.required("unit").reference(&catalog.units),
            percent: fields.number("percent", 80.0, 1.0..=100.0),
            equal_cost: fields.optional("equal_cost").is_none_or(Item::boolean),
            skirmish: fields.switch("skirmish"),
            terrain: fields.reference_or("terrain", &catalog.terrain, "grass"),
            rules: fields.reference_or("rules", &catalog.rules, "standard"),
            origin: fields.place(),
        }))
    }
}
