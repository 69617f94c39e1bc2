//! Where two Flags meet, their front ranks pair off in lanes and take turns to strike.
//!
//! Both Flags work out the same lanes and the same beat, so no soldier has to look for his man.

use bevy::prelude::*;

use super::animator::fraction;
use crate::battle::Footprint;

pub(super) const SWING_SECONDS: f32 = 1.3;

/// An enemy or a gate, as the soldiers who fight it hand to hand need to know it.
#[derive(Clone, Copy)]
pub(super) struct MeleeContact {
    centre: Vec2,
    facing: Vec2,
    half_size: Vec2,
    /// A point in the middle of a lane, and a unit vector across the lanes.
    origin: Vec2,
    across: Vec2,
    width: f32,
    /// Swings since the battle began, and half a swing more for the side that answers.
    beat: f32,
}

pub(super) struct MeleeLane {
    /// From the soldier's place to the middle of his lane.
    pub sidestep: Vec2,
    /// How far through a swing he should be.
    pub phase: f32,
}

impl MeleeContact {
    /// The lanes are the files of the Flag that stands more loosely. `leads` settles a tie.
    pub fn new(own: &Footprint, foe: Footprint, leads: bool, seconds: f64) -> Self {
        let leads = if own.spacing == foe.spacing { leads } else { own.spacing > foe.spacing };
        let (leader, other) = if leads { (own, &foe) } else { (&foe, own) };
        let toward = leader.to_local(leader.side_toward(other.centre)).abs();
        let (across, lanes) =
            if toward.x >= toward.y { (leader.facing.perp(), leader.files()) } else { (leader.facing, leader.ranks()) };
        let width = leader.spacing.max(0.1);
        Self {
            centre: foe.centre,
            facing: foe.facing,
            half_size: foe.half_size(),
            origin: leader.centre + across * if lanes % 2 == 0 { width / 2.0 } else { 0.0 },
            across,
            width,
            beat: (seconds / f64::from(SWING_SECONDS)).fract() as f32 + if leads { 0.0 } else { 0.5 },
        }
    }

    /// From a place to the nearest point of the enemy.
    #[inline]
    pub fn toward(&self, place: Vec2) -> Vec2 {
        let offset = place - self.centre;
        let local = Vec2::new(offset.dot(self.facing), self.facing.perp_dot(offset));
        self.facing.rotate(local.max(-self.half_size).min(self.half_size) - local)
    }

    #[inline]
    pub fn lane(&self, place: Vec2) -> MeleeLane {
        // The nudge keeps a man who stands between two lanes from wavering.
        const NUDGE: f32 = 0.07;
        let aside = (place - self.origin).dot(self.across) / self.width;
        let lane = aside + 0.5 + NUDGE - fraction(aside + 0.5 + NUDGE);
        // The golden ratio puts neighbours out of step.
        MeleeLane { sidestep: self.across * (lane - aside) * self.width, phase: fraction(self.beat + lane * 0.618) }
    }
}
