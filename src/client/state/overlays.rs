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
