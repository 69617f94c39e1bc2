//! What the player has selected, points at and is about to order.

use bevy::prelude::*;

use crate::{
    battle::{DivisionId, FlagId, Footprint, GateId},
    defs::Ability,
    field::StretchId,
    files::Id,
};

/// The Flags that the player has picked. An enemy is picked alone, to be looked at.
#[derive(Resource, Default)]
pub(in crate::client) struct Selection(pub Vec<FlagId>);

/// What the cursor is over.
#[derive(Resource, Clone, Copy, Default)]
pub(in crate::client) struct FieldHover {
    pub flag: Option<FlagId>,
    /// Its banner is under the cursor, and `flag` is in its middle.
    pub division: Option<DivisionId>,
    pub gate: Option<GateId>,
    pub wall: Option<StretchId>,
    pub ground: Option<Vec2>,
}

/// What the order under the cursor would come to.
#[derive(Resource, Default)]
pub(in crate::client) struct OrderPreview {
    /// Where each Flag would stand, while a line is being dragged.
    pub places: Vec<(FlagId, Footprint)>,
    /// Why they would not go to the cursor, and where they would go instead.
    pub warning: Option<(&'static str, Vec2)>,
}

/// What waits for a click on the field.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(in crate::client) enum Aiming {
    #[default]
    Nothing,
    AttackMove,
    /// For whole divisions.
    Flank,
    Ability(Id<Ability>),
    /// Counts through the order buttons.
    Order(usize),
    /// A ping or an arrow, for allies.
    Signal,
}
