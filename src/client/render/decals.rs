//! Draws rings, chevrons and lines on the ground.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance, facing, on_slope},
    models::{MeshId, Vertex},
};
use crate::battle::{Battle, Footprint};

/// A line is laid in pieces this long at most, so that it follows the ground.
const PIECE: f32 = 2.5;

pub(super) struct DecalPainter<'a> {
    pub battle: &'a Battle,
    pub scene: &'a BattleScene,
    pub frame: &'a mut Frame,
}

/// A flat square, a metre each way, that takes its instance's colour.
pub(super) fn build_dash() -> Vec<Vertex> {
    let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, 0.5), (0.5, -0.5)];
    corners.map(|(x, z)| Vertex::tinted(Vec3::new(x, 0.0, z))).to_vec()
}

impl DecalPainter<'_> {
    fn place(&mut self, mesh: MeshId, at: Vec2, heading: Vec2, scale: Vec3, colour: LinearRgba) {
        let heights = &self.battle.field.heights;
        let mut instance = MeshInstance::new(
            self.battle.field.floor(at) + Vec3::Y * 0.14,
            on_slope(heights.slope(at)) * facing(heading),
            1.0,
        );
        instance.scale = scale;
        self.frame.draw(mesh, instance.coloured(colour).unlit());
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, colour: LinearRgba) {
        self.place(self.scene.ring, at, Vec2::Y, Vec3::splat(radius), colour);
    }

    pub fn chevron(&mut self, at: Vec2, heading: Vec2, size: f32, colour: LinearRgba) {
        self.place(self.scene.chevron, at, heading, Vec3::splat(size), colour);
    }

    /// Marks grow with distance, so that they read from any height.
    pub fn size_at(&self, at: Vec2) -> f32 {
        (self.battle.field.floor(at).distance(self.frame.eye) / 110.0).max(0.6)
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, boldness: f32, colour: LinearRgba) {
        let (heading, length) = (to - from).normalize_and_length();
        let pieces = (length / PIECE).ceil();
        for piece in 0..pieces as u32 {
            let at = from.lerp(to, (piece as f32 + 0.5) / pieces);
            if self.battle.battlefield().contains(at) {
                let scale = Vec3::new(0.24 * boldness * self.size_at(at), 1.0, length / pieces * 1.05);
                self.place(self.scene.dash, at, heading, scale, colour);
            }
        }
    }

    pub fn outline(&mut self, corners: [Vec2; 4], boldness: f32, colour: LinearRgba) {
        (0..4).for_each(|side| self.line(corners[side], corners[(side + 1) % 4], boldness, colour));
    }

    /// An outline, with chevrons that show which side is within. The corners go from +x toward +z.
    pub fn fence(&mut self, corners: [Vec2; 4], colour: LinearRgba) {
        const APART: f32 = 12.0;
        self.outline(corners, 2.0, colour);
        for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
            let inward = (to - from).normalize_or_zero().perp();
            let marks = (from.distance(to) / APART).ceil();
            for at in (0..marks as u32).map(|mark| from.lerp(to, (mark as f32 + 0.5) / marks)) {
                let size = 1.4 * self.size_at(at);
                self.chevron(at + inward * size, inward, size, colour);
            }
        }
    }

    /// Everywhere that is `range` from the footprint: a whole line before it, and a broken one elsewhere.
    pub fn arc(&mut self, footprint: Footprint, range: f32, colour: LinearRgba) {
        const STEPS: u32 = 120;
        let bearing = |step: u32| footprint.facing.rotate(Vec2::from_angle(step as f32 * TAU / STEPS as f32));
        let point = |step: u32| footprint.beyond(bearing(step), range);
        for step in 0..STEPS {
            match bearing(step).dot(footprint.facing) > 0.5 {
                true => self.line(point(step), point(step + 1), 1.1, colour),
                false => self.line(point(step), point(step).lerp(point(step + 1), 0.3), 0.8, colour),
            }
        }
    }

    /// Chevrons that point inward.
    pub fn circle(&mut self, centre: Vec2, radius: f32, colour: LinearRgba) {
        let size = 1.2 * self.size_at(centre);
        let marks = (radius * TAU / (2.0 * size)).clamp(12.0, 240.0) as u32;
        for outward in (0..marks).map(|index| Vec2::from_angle(index as f32 * TAU / marks as f32)) {
            self.chevron(centre + outward * radius, -outward, size, colour);
        }
    }

    /// Counted back from the end, so that the marks stay put as the Flag walks over them.
    pub fn trail(&mut self, points: &[Vec2], colour: LinearRgba) {
        let Some(&end) = points.last() else { return };
        let size = self.size_at(end);
        let mut along = 2.0 * size;
        for pair in points.windows(2).rev() {
            let (heading, length) = (pair[1] - pair[0]).normalize_and_length();
            while along < length {
                self.chevron(pair[1] - heading * along, heading, size, colour);
                along += 2.6 * size;
            }
            along -= length;
        }
    }
}
