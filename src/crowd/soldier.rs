//! The components of a SubUnit.

use bevy::prelude::*;

use crate::battle::FlagId;

/// One soldier. The entity stays when he falls.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct SubUnit {
    pub(crate) flag: FlagId,
    /// His place in the formation, counting along each rank from the front.
    pub(super) slot: u32,
    pub(crate) quirks: Quirks,
}

impl SubUnit {
    /// The Flag that commands him.
    pub fn flag(&self) -> FlagId {
        self.flag
    }
}

/// Four fixed numbers from 0 to 1 that set a soldier apart from his neighbours.
#[derive(Reflect, Clone, Copy, Debug)]
pub(crate) struct Quirks([u8; 4]);

impl Quirks {
    pub fn new(seed: u64) -> Self {
        Self((xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()) as u32).to_le_bytes())
    }

    #[inline]
    pub fn get(self, index: usize) -> f32 {
        f32::from(self.0[index]) / 256.0
    }

    pub(super) fn to_bits(self) -> i32 {
        i32::from_le_bytes(self.0)
    }

    /// Beside the usual soldier of his unit.
    #[inline]
    pub fn size(self) -> f32 {
        0.95 + 0.1 * self.get(0)
    }
}

/// Where a soldier is and how he moves.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
pub struct Body {
    pub(crate) at: Vec2,
    /// Where he was a tick ago, for drawing between ticks.
    pub(crate) before: Vec2,
    /// A unit vector; zero until he has been put in his slot.
    pub(crate) heading: Vec2,
}

impl Body {
    /// His position, as `(x, z)`.
    pub fn at(&self) -> Vec2 {
        self.at
    }

    /// Where he is drawn `share` of the way from the last tick to the latest, as `Time<Fixed>::overstep_fraction` gives it.
    pub fn at_between_ticks(&self, share: f32) -> Vec2 {
        self.before.lerp(self.at, share)
    }

    /// The way he looks, as a unit vector in `(x, z)`.
    pub fn heading(&self) -> Vec2 {
        self.heading
    }

    pub(super) fn is_placed(&self) -> bool {
        self.heading != Vec2::ZERO
    }
}
