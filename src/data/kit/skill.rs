//! Something that a Flag trains in, rank by rank.

use crate::data::{Keyword, Modifiers, fields::Fields, modifier::Limit};

/// Something that a Flag trains in, rank by rank. Each file in `assets/skills/` holds one.
#[derive(Debug)]
pub(crate) struct Skill {
    /// `name`, required: What players call it.
    pub name: String,
    /// `description`: Shown when a player points at it.
    pub description: String,
    /// `cost` = 1: Practice points for each rank.
    pub cost: u32,
    /// `most_ranks` = 100: However high the Flag's level.
    pub most_ranks: u32,
    /// `only_for` = any unit: A `Condition` on the unit's own keywords.
    pub only_for: Option<Limit>,
    /// `keywords`: A Flag with any rank in it has these.
    pub keywords: Vec<Keyword>,
    /// `modifiers`: A list of `Modifier`, multiplied by the rank.
    pub modifiers: Modifiers,
}

impl Skill {
    pub(in crate::data) fn read(fields: &Fields) -> Self {
        Self {
            name: fields.required("name").label(),
            description: fields.description(),
            cost: fields.optional("cost").map_or(1, |item| item.whole(1..=1000)),
            most_ranks: fields.optional("most_ranks").map_or(100, |item| item.whole(1..=1000)),
            only_for: fields.optional("only_for").map(Limit::read),
            keywords: fields.keywords(),
            modifiers: Modifiers::read(fields),
        }
    }
}
