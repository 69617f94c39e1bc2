//! The rectangles round a squad's soldiers. They face as it does, so that those round a few ranks are thin.

use std::ops::Range;

use bevy::prelude::*;
use fearless_simd::Simd;

use super::squad::Squad;

/// A large squad is cut into sections of so many blocks, so that each block meets only those of the sections near it.
pub(super) const SECTION: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct SquadSection {
    /// Of the circle round its soldiers.
    pub centre: Vec2,
    pub radius: f32,
    /// Its rectangles are measured ahead of the field's middle and to the right of it, for one who faces this way.
    pub facing: Vec2,
    pub bounds: Rect,
    pub blocks: [Rect; SECTION],
}

impl SquadSection {
    /// Whether any of the other's soldiers may be within `reach` of its rectangle.
    #[inline]
    pub fn is_near(&self, other: &Self, reach: f32) -> bool {
        let to_own = self.facing * Vec2::new(1.0, -1.0);
        let turn = to_own.rotate(other.facing).abs();
        let half = other.bounds.half_size();
        let extent = Vec2::new(turn.dot(half), turn.yx().dot(half)) + self.bounds.half_size() + reach;
        to_own.rotate(other.centre - self.centre).abs().cmplt(extent).all()
    }
}

impl Squad {
    #[inline]
    pub(super) fn blocks_of(&self, section: usize) -> Range<usize> {
        section * SECTION..self.blocks.len().min((section + 1) * SECTION)
    }

    /// Whether all its soldiers are within a circle.
    pub(super) fn is_within(&self, centre: Vec2, radius: f32) -> bool {
        self.sections.iter().all(|section| section.centre.distance(centre) + section.radius < radius)
    }

    /// Brings its sections up to date.
    #[inline(always)]
    pub(super) fn measure<S: Simd>(&mut self, simd: S) {
        let facing = self.drill.footprint.facing;
        let count = self.blocks.len().div_ceil(SECTION);
        self.sections.reserve_exact(count.saturating_sub(self.sections.len()));
        self.sections.resize(count, default());
        for (section, blocks) in self.sections.iter_mut().zip(self.blocks.chunks(SECTION)) {
            let mut all = Rect::EMPTY;
            for (bounds, block) in section.blocks.iter_mut().zip(blocks) {
                *bounds = block.at.load(simd).to_local(facing).bounds();
                all = all.union(*bounds);
            }
            section.centre = facing.rotate(all.center());
            section.radius = all.half_size().length();
            section.facing = facing;
            section.bounds = all;
        }
    }
}
