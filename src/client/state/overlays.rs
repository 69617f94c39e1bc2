//! What lies over the field, and where, so that the mouse and the HUD can allow for it.

use bevy::prelude::*;

use crate::battle::FlagId;

/// Where the labels are in the window, so that they can be clicked.
#[derive(Resource, Default)]
pub(in crate::client) struct LabelBoxes(pub Vec<(FlagId, Rect)>);

impl LabelBoxes {
    pub fn flag_at(&self, point: Vec2) -> Option<FlagId> {
        self.0.iter().find(|(_, bounds)| bounds.contains(point)).map(|(id, _)| *id)
    }

    pub fn touches(&self, flag: FlagId, area: Rect) -> bool {
        self.0.iter().any(|(id, bounds)| *id == flag && !bounds.intersect(area).is_empty())
    }
}

#[derive(Resource, Default)]
pub(in crate::client) struct InspectorWindow {
    pub open: bool,
    /// Where its window was last drawn, in the game window's logical pixels.
    pub bounds: Rect,
    /// The next click on the field is the inspector's.
    pub is_placing: bool,
}

impl InspectorWindow {
    pub fn overlaps(&self, area: Rect) -> bool {
        self.open && !self.bounds.intersect(area).is_empty()
    }

    pub fn covers(&self, point: Vec2) -> bool {
        self.open && (self.is_placing || self.bounds.contains(point))
    }
}

/// Colours on the ground that say something of the whole army.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum ArmyOverlay {
    /// Where each side's shots reach
    Ranges,
    /// The ground that the player's side cannot see
    Sight,
    /// Where a Flag goes faster or slower
    Going,
    /// How steady each Flag is
    Morale,
}

#[derive(Resource, Default)]
pub(in crate::client) struct ShownOverlay(pub Option<ArmyOverlay>);

/// While this is present, nothing is written over the battle, and the camera flies free. It has the speed to go back to.
#[derive(Resource)]
pub(in crate::client) struct PhotoMode(pub f32);
