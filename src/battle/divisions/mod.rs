//! The order that each division has. The battle only keeps it: `ai/divisions` turns it into Commands for the Flags.

mod layout;
mod starts;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyId, Battle, Flag, FlagComponent, FlagId, FlagView, Issuer,
    mechanics::{orders::is_valid_position, story::Story},
};
use crate::defs::{DivisionId, Role};
pub(crate) use layout::Frontline;
pub(super) use starts::Starts;

/// What a division is told. Its Flags see to the rest, where the app has the [`AiPlugin`](crate::AiPlugin).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DivisionOrder {
    /// March to a line, and hold it against whoever comes near.
    Hold {
        /// The middle of its front.
        at: Vec2,
        /// In degrees.
        facing: f32,
        /// In metres.
        width: f32,
    },
    /// Go forward in line against the nearest enemy, and then against the next.
    Advance,
    /// Go to a place in line, and fight whoever is on the way.
    Attack {
        /// Where it stops.
        at: Vec2,
    },
    /// Go round the nearer end of the enemy's line, and then attack.
    Flank {
        /// Where it attacks.
        at: Vec2,
    },
    /// Break off the fight, and form up again.
    Withdraw {
        /// The middle of its new front.
        to: Vec2,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct DivisionState {
    pub order: Option<DivisionOrder>,
    /// Counts its orders, so that one given twice is begun again.
    pub serial: u32,
    /// The player has left it to the AI.
    pub is_delegated: bool,
    /// Of its front, in metres, as it was last told to stand.
    pub width: f32,
}

/// By [`DivisionId`].
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(super) struct Divisions(pub Vec<DivisionState>);

/// The player has given this Flag an order of its own, and its division leaves it alone until its next.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct InHand(pub bool);

impl FlagComponent for InHand {}

impl DivisionOrder {
    /// It may be a stranger's, so every number is checked.
    fn is_valid(self) -> bool {
        match self {
            Self::Hold { at, facing, width } => is_valid_position(at) && facing.is_finite() && is_valid_width(width),
            Self::Advance => true,
            Self::Attack { at } | Self::Flank { at } | Self::Withdraw { to: at } => is_valid_position(at),
        }
    }
}

impl DivisionState {
    fn is_valid(&self) -> bool {
        self.order.is_none_or(DivisionOrder::is_valid) && is_valid_width(self.width)
    }
}

fn is_valid_width(metres: f32) -> bool {
    (0.0..1e5).contains(&metres)
}

impl Divisions {
    pub fn of(battle: &Battle) -> Self {
        Self(battle.starts.widths.iter().map(|width| DivisionState { width: *width, ..default() }).collect())
    }

    /// For those that come from another machine.
    pub fn fit(&self, battle: &Battle) -> bool {
        let fits = |(state, first): (&DivisionState, &f32)| {
            state.is_valid() || (state.order.is_none() && state.width == *first)
        };
        self.0.len() == battle.starts.widths.len() && self.0.iter().zip(&battle.starts.widths).all(fits)
    }

    /// Takes those of a save that make sense.
    pub fn restore(&mut self, saved: &[DivisionState]) {
        for (state, saved) in self.0.iter_mut().zip(saved) {
            if saved.is_valid() {
                *state = *saved;
            }
        }
    }
}

/// `is_delegated` and the Flags in hand are left alone by the army's own AI.
pub(super) fn order_division(
    In((issuer, id, order, is_delegated)): In<(Issuer, DivisionId, Option<DivisionOrder>, bool)>,
    mut divisions: ResMut<Divisions>,
    mut flags: Query<(&Flag, &mut InHand)>,
    mut story: ResMut<Story>,
) {
    let Some(state) = divisions.0.get_mut(id.index()) else { return };
    if !order.is_none_or(DivisionOrder::is_valid) {
        return;
    }
    state.order = order;
    state.serial = state.serial.wrapping_add(1);
    if let Some(DivisionOrder::Hold { width, .. }) = order {
        state.width = width;
    }
    if !matches!(issuer, Issuer::Army(_)) {
        state.is_delegated = is_delegated;
        for (flag, mut in_hand) in flags.iter_mut().filter(|(flag, _)| flag.division == Some(id)) {
            in_hand.0 = false;
            story.release(flag.id);
        }
    }
}

impl Battle {
    /// The division with this id, for a [`Command`](super::Command).
    pub fn division(&self, id: &str) -> Option<DivisionId> {
        let is_called = |index: &DivisionId| self.scenario().divisions[index.index()].id.eq_ignore_ascii_case(id);
        self.divisions().find(is_called)
    }

    pub(crate) fn divisions(&self) -> impl Iterator<Item = DivisionId> + use<> {
        (0..self.scenario().divisions.len() as u16).map(DivisionId)
    }

    /// Returns `None` if there is no such division.
    pub(crate) fn army_of(&self, division: DivisionId) -> Option<ArmyId> {
        self.scenario().divisions.get(division.index()).map(|listed| ArmyId(listed.army as u8))
    }

    pub(crate) fn division_name(&self, division: DivisionId) -> &str {
        &self.scenario().divisions[division.index()].name
    }

    /// By its unit, whatever it has left to shoot.
    pub(crate) fn role_of(&self, flag: &Flag) -> Role {
        let unit = &self.catalog.units[flag.unit];
        self.role_in_story(flag.id, Role::of(self.rules(), unit, unit.attacks.iter(), self.starts.foot_pace))
    }

    /// A Flag whose death loses the battle keeps back as a leader does, whatever its unit.
    pub(crate) fn role_in_story(&self, id: FlagId, role: Role) -> Role {
        if self.starts.hunted.contains(&id) && role.brawls() { Role::Leader } else { role }
    }

    pub(crate) fn foot_pace(&self) -> f64 {
        self.starts.foot_pace
    }
}

impl FlagView {
    /// The division that it belongs to, if any.
    pub fn division(&self) -> Option<DivisionId> {
        self.division
    }
}
