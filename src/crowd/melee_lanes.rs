//! Where two Flags meet, their front ranks pair off in lanes and take turns to strike.
//!
//! Both Flags work out the same lanes and the same beat, so no soldier has to look for his man.

use bevy::prelude::*;
use fearless_simd::{f32x16, prelude::*};

use super::lanes::Vec2x16;
use crate::battle::Footprint;

/// An enemy or a gate, as the soldiers who fight it hand to hand need to know it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct MeleeContact {
    centre: Vec2,
    facing: Vec2,
    half_size: Vec2,
    /// A point in the middle of a lane, and a unit vector across the lanes.
    origin: Vec2,
    across: Vec2,
    width: f32,
    /// Half a swing for the side that answers.
    lead: f32,
}

/// How each of a block's soldiers stands to the enemy.
#[derive(Clone, Copy)]
pub(super) struct MeleeLanes<S: Simd> {
    /// From his slot to the nearest point of the enemy, and to the middle of his lane.
    pub to_foe: Vec2x16<S>,
    pub sidestep: Vec2x16<S>,
    /// The share of a swing by which he is ahead of the beat.
    pub lead: f32x16<S>,
}

impl<S: Simd> MeleeLanes<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Vec2x16::splat(simd, Vec2::ZERO);
        Self { to_foe: zero, sidestep: zero, lead: zero.x }
    }

    /// Each against whichever foe is nearest to his slot.
    #[inline(always)]
    pub fn nearest(simd: S, foes: &[Option<MeleeContact>], slot: Vec2x16<S>) -> Self {
        let [Some(first), others @ ..] = foes else { return Self::none(simd) };
        let mut nearest = first.lanes(simd, slot);
        for other in others.iter().flatten() {
            let other = other.lanes(simd, slot);
            let is_nearer = other.to_foe.length_squared().simd_lt(nearest.to_foe.length_squared());
            nearest = Self {
                to_foe: Vec2x16::select(is_nearer, other.to_foe, nearest.to_foe),
                sidestep: Vec2x16::select(is_nearer, other.sidestep, nearest.sidestep),
                lead: is_nearer.select(other.lead, nearest.lead),
            };
        }
        nearest
    }
}

impl MeleeContact {
    /// The lanes are the files of the Flag that stands more loosely. `leads` settles a tie.
    pub fn new(own: &Footprint, foe: Footprint, leads: bool) -> Self {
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
            lead: if leads { 0.0 } else { 0.5 },
        }
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, slot: Vec2x16<S>) -> MeleeLanes<S> {
        // It keeps a man who stands between two lanes from wavering.
        const NUDGE: f32 = 0.07;
        let local = (slot - self.centre).to_local(self.facing);
        let half = self.half_size;
        let on_edge = Vec2x16 { x: local.x.max(-half.x).min(half.x), y: local.y.max(-half.y).min(half.y) };
        let across = Vec2x16::splat(simd, self.across);
        let aside = (slot - self.origin).dot(across) * self.width.recip();
        let lane = (aside + (0.5 + NUDGE)).floor();
        // The golden ratio puts neighbours out of step.
        let lead = lane * 0.618 + self.lead;
        MeleeLanes {
            to_foe: (on_edge - local).to_world(self.facing),
            sidestep: across * ((lane - aside) * self.width),
            lead: lead - lead.floor(),
        }
    }
}
