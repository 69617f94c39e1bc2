//! What the season does to the colours of ground and plants. Whatever is green is taken to be alive.

use bevy::prelude::*;

use crate::{crowd::Quirks, defs::Season};

/// In sRGB, as all the ground's colours are.
pub(super) const SNOW: Vec3 = Vec3::new(0.87, 0.895, 0.93);

/// From 0 to 1.
pub(super) fn greenness(colour: Vec3) -> f32 {
    ((colour.y / colour.x.max(colour.z).max(1e-3) - 1.0) * 7.0).clamp(0.0, 1.0)
}

impl Season {
    /// `snow` is how much of it the snow would hide, from 0 to 1.
    pub(super) fn of_ground(self, colour: Vec3, snow: f32) -> Vec3 {
        let living = |tint: Vec3| colour.lerp(colour * tint, greenness(colour));
        match self {
            Self::Spring => living(Vec3::new(0.9, 1.0, 1.14)),
            Self::Summer => colour,
            Self::Autumn => living(Vec3::new(1.17, 0.92, 1.0)),
            Self::Winter => living(Vec3::new(1.0, 0.8, 1.3)).lerp(SNOW, snow),
        }
    }

    /// What one plant's green is multiplied by, in linear light.
    pub(super) fn of_leaves(self, dice: Quirks, is_evergreen: bool, is_tree: bool) -> Vec3 {
        let pick = dice.get(3);
        let usual = Vec3::new(0.75 + 0.55 * pick, 0.95, 1.15 - 0.3 * pick);
        match self {
            _ if is_evergreen => usual * Vec3::new(0.9, 0.9, 1.1),
            Self::Spring if is_tree && pick < 0.08 => Vec3::new(7.5, 2.4, 15.0),
            Self::Spring => usual * Vec3::new(1.2, 1.25, 1.1),
            Self::Summer => usual,
            Self::Autumn if !is_tree => Vec3::new(1.7 + pick, 0.8, 0.8),
            Self::Autumn => Vec3::new(4.0, 0.5, 0.6).lerp(Vec3::new(5.6, 1.45, 0.8), pick),
            Self::Winter => Vec3::new(2.2, 0.75, 3.2),
        }
    }
}

/// Of trampled ground, in linear light.
pub(in crate::client::render) fn mud_colour(season: Season) -> Vec3 {
    match season {
        Season::Winter => Vec3::new(0.3, 0.27, 0.25),
        Season::Autumn => Vec3::new(0.14, 0.1, 0.055),
        Season::Spring | Season::Summer => Vec3::new(0.22, 0.17, 0.085),
    }
}
