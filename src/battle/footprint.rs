//! The rectangle that a Flag stands on.

use bevy::{math::ops, prelude::*};
use serde::Serialize;

#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Footprint {
    pub centre: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// The most files that its orders and the ground allow.
    pub width: u32,
    pub soldiers: u32,
    pub spacing: f32,
}

/// How two footprints lie to each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Negative when they overlap.
    pub metres: f32,
    /// From the first toward the second, across the gap.
    pub direction: Vec2,
}

impl Footprint {
    pub fn direction_of(degrees: f32) -> Vec2 {
        let (sin, cos) = ops::sin_cos(degrees.to_radians());
        // Exact at right angles, so that mirrored armies are exact mirrors.
        let tidy = |part: f32| if part.abs() < 1e-6 { 0.0 } else { part };
        Vec2::new(tidy(cos), tidy(sin))
    }

    pub fn degrees_of(direction: Vec2) -> f32 {
        ops::atan2(direction.y, direction.x).to_degrees().rem_euclid(360.0)
    }

    pub fn files(&self) -> u32 {
        self.width.min(self.soldiers).max(1)
    }

    pub fn ranks(&self) -> u32 {
        self.soldiers.div_ceil(self.files()).max(1)
    }

    /// Half its depth, and half its breadth.
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.ranks() as f32, self.files() as f32) * self.spacing / 2.0
    }

    pub fn radius(&self) -> f32 {
        self.half_size().length()
    }

    /// A direction as metres ahead and to the right.
    pub fn to_local(self, direction: Vec2) -> Vec2 {
        Vec2::new(direction.dot(self.facing), direction.dot(self.facing.perp()))
    }

    /// How far it reaches from its centre along a unit vector.
    pub fn extent(&self, direction: Vec2) -> f32 {
        self.to_local(direction).abs().dot(self.half_size())
    }

    /// Its point nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let half = self.half_size();
        self.centre + self.facing.rotate(self.to_local(point - self.centre).clamp(-half, half))
    }

    /// Metres from its edge to `point`; 0 inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    pub fn corners(&self) -> [Vec2; 4] {
        let half = self.half_size();
        [half, half * Vec2::new(1.0, -1.0), -half, half * Vec2::new(-1.0, 1.0)]
            .map(|corner| self.centre + self.facing.rotate(corner))
    }

    /// The outward direction of the side that looks most toward `point`.
    pub fn side_toward(&self, point: Vec2) -> Vec2 {
        let local = self.to_local(point - self.centre);
        let beyond = local.abs() - self.half_size();
        if beyond.x >= beyond.y { self.facing * local.x.signum() } else { self.facing.perp() * local.y.signum() }
    }

    pub fn gap(&self, other: &Self) -> Gap {
        let between = other.centre - self.centre;
        let along = |axis: Vec2| {
            let direction = axis * between.dot(axis).signum();
            Gap { metres: between.dot(direction) - (self.extent(axis) + other.extent(axis)), direction }
        };
        let axes = [other.facing.perp(), self.facing.perp(), other.facing, self.facing].map(along);
        let widest = axes.into_iter().reduce(|a, b| if a.metres > b.metres { a } else { b }).unwrap_or(axes[0]);
        if widest.metres <= 0.0 {
            return widest;
        }
        let ours = self.corners().map(|corner| other.nearest(corner) - corner);
        let theirs = other.corners().map(|corner| corner - self.nearest(corner));
        let shortest = ours.into_iter().chain(theirs).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (direction, metres) = shortest.unwrap_or_default().normalize_and_length();
        // Only corner to corner is the gap wider than along any side's normal.
        if metres > widest.metres + 1e-3 { Gap { metres, direction } } else { widest }
    }
}
