//! The rectangle that a Flag stands on.

use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Battle, FlagBundle, FlagComponent};
use crate::defs::{Formation, Layout, MAX_SOLDIERS_IN_FLAG, Unit};

#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Footprint {
    pub centre: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    /// The most files that its orders and the ground allow.
    pub width: u32,
    pub soldiers: u32,
    pub spacing: f32,
    pub layout: Layout,
}

impl FlagComponent for Footprint {
    fn fits(FlagBundle { footprint, health, .. }: &FlagBundle, _: &Battle, _: u64) -> bool {
        footprint.is_sound() && footprint.soldiers <= health.full_strength
    }
}

/// The shape that a Flag takes where the ground and the enemy let it.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FormationShape {
    pub width: u32,
    pub spacing: f32,
    pub layout: Layout,
}

impl FormationShape {
    pub fn of(unit: &Unit, formation: Option<&Formation>) -> Self {
        let Some(formation) = formation else {
            return Self { width: unit.width, spacing: unit.spacing, layout: Layout::Block };
        };
        let width = match formation.layout {
            Layout::Block => ((unit.width as f32 * formation.width).round() as u32).clamp(1, MAX_SOLDIERS_IN_FLAG),
            Layout::Wedge | Layout::Square => MAX_SOLDIERS_IN_FLAG,
        };
        Self { width, spacing: unit.spacing * formation.spacing, layout: formation.layout }
    }

    pub(in crate::battle) fn is_sound(self) -> bool {
        self.width <= 2 * MAX_SOLDIERS_IN_FLAG && (0.0..=1000.0).contains(&self.spacing)
    }

    /// For a Flag that is larger or smaller than its unit.
    pub fn scaled(self, scale: f32) -> Self {
        self.widened(Some(((self.width as f32 * scale).round() as u32).min(MAX_SOLDIERS_IN_FLAG)))
    }

    /// Only a block can be told how wide to stand.
    pub fn widened(self, width: Option<u32>) -> Self {
        let width = if self.layout == Layout::Block { width.unwrap_or(self.width) } else { self.width };
        Self { width: width.max(1), ..self }
    }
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
    /// One with no size.
    pub fn point(centre: Vec2) -> Self {
        Self { centre, facing: Vec2::X, ..default() }
    }

    pub(in crate::battle) fn is_sound(self) -> bool {
        let shape = FormationShape { width: self.width, spacing: self.spacing, layout: self.layout };
        shape.is_sound() && self.facing.is_normalized() && self.soldiers <= 2 * MAX_SOLDIERS_IN_FLAG
    }

    pub fn direction_of(degrees: f32) -> Vec2 {
        let (sin, cos) = ops::sin_cos(degrees.to_radians());
        // Exact at right angles, so that mirrored armies are exact mirrors.
        let tidy = |part: f32| if part.abs() < 1e-6 { 0.0 } else { part };
        Vec2::new(tidy(cos), tidy(sin))
    }

    pub fn degrees_of(direction: Vec2) -> f32 {
        ops::atan2(direction.y, direction.x).to_degrees().rem_euclid(360.0)
    }

    pub fn drilled(self, FormationShape { width, spacing, layout }: FormationShape) -> Self {
        Self { width, spacing, layout, ..self }
    }

    #[inline]
    pub fn files(&self) -> u32 {
        let most = match self.layout {
            Layout::Block => self.soldiers,
            Layout::Wedge => (2 * root(self.soldiers)).saturating_sub(1).min(self.soldiers),
            Layout::Square => root(self.soldiers),
        };
        self.width.min(most).max(1)
    }

    #[inline]
    pub fn ranks(&self) -> u32 {
        let files = self.files();
        let tapering = self.tapering_ranks();
        (tapering + self.soldiers.saturating_sub(tapering * tapering).div_ceil(files)).max(1)
    }

    /// How many stand in each rank, from the front.
    pub fn strengths(&self) -> impl Iterator<Item = u32> + use<> {
        let footprint = *self;
        (0..self.ranks()).map(move |rank| footprint.strength_of(rank)).take_while(|strength| *strength > 0)
    }

    pub fn strength_of(&self, rank: u32) -> u32 {
        let files = self.files();
        let tapering = self.tapering_ranks();
        let before = if rank < tapering { rank * rank } else { tapering * tapering + (rank - tapering) * files };
        let room = if rank < tapering { 2 * rank + 1 } else { files };
        room.min(self.soldiers.saturating_sub(before))
    }

    /// The ranks of a wedge that are short of its full width.
    #[inline]
    fn tapering_ranks(&self) -> u32 {
        if self.layout == Layout::Wedge { self.files() / 2 } else { 0 }
    }

    /// Metres from its centre forward to a rank.
    pub fn ahead_of(&self, rank: usize) -> f32 {
        self.half_size().x - (rank as f32 + 0.5) * self.spacing
    }

    /// Where each soldier stands, on open ground.
    pub fn places(self) -> impl Iterator<Item = Vec2> {
        self.strengths().enumerate().flat_map(move |(rank, strength)| {
            let aside = move |file: u32| (file as f32 - (strength - 1) as f32 / 2.0) * self.spacing;
            (0..strength).map(move |file| self.centre + self.facing.rotate(Vec2::new(self.ahead_of(rank), aside(file))))
        })
    }

    /// Half its depth, and half its breadth.
    #[inline]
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

    /// The point that is `metres` from its edge, about in this direction from its centre.
    pub fn beyond(&self, direction: Vec2, metres: f32) -> Vec2 {
        let far = self.centre + direction * (metres + self.radius());
        self.nearest(far) + (far - self.nearest(far)).normalize_or_zero() * metres
    }

    /// Metres from its edge to `point`; 0 inside.
    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// Whether the straight way from one point to another comes within about `margin` of it.
    pub fn bars(&self, from: Vec2, to: Vec2, margin: f32) -> bool {
        let from = self.to_local(from - self.centre);
        let to = self.to_local(to - self.centre);
        let half = self.half_size() + margin;
        let across = (to - from).perp();
        from.min(to).cmple(half).all()
            && from.max(to).cmpge(-half).all()
            && from.dot(across).abs() <= half.dot(across.abs())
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

    /// It is in every inner loop, so it works out each half size once.
    pub fn gap(&self, other: &Self) -> Gap {
        let between = other.centre - self.centre;
        let ours = self.half_size();
        let theirs = other.half_size();
        let mut widest = Gap { metres: f32::NEG_INFINITY, direction: self.facing };
        for axis in [other.facing.perp(), self.facing.perp(), other.facing, self.facing] {
            let direction = axis * between.dot(axis).signum();
            let extents = self.to_local(axis).abs().dot(ours) + other.to_local(axis).abs().dot(theirs);
            let metres = between.dot(direction) - extents;
            if metres >= widest.metres {
                widest = Gap { metres, direction };
            }
        }
        let is_by_a_side = || {
            let nearest = self.corners_from(ours, other, theirs).min(other.corners_from(theirs, self, ours));
            nearest.min_element() <= (widest.metres + 1e-3) * (widest.metres + 1e-3)
        };
        // Only corner to corner is the gap wider than along any side's normal.
        if widest.metres <= 0.0 || is_by_a_side() {
            return widest;
        }
        let mut shortest = Vec2::MAX;
        for (from, half, to, reach, sign) in [(self, ours, other, theirs, 1.0), (other, theirs, self, ours, -1.0)] {
            for corner in [half, half * Vec2::new(1.0, -1.0), -half, half * Vec2::new(-1.0, 1.0)] {
                let corner = from.centre + from.facing.rotate(corner);
                let way = to.centre + to.facing.rotate(to.to_local(corner - to.centre).max(-reach).min(reach)) - corner;
                if way.length_squared() < shortest.length_squared() {
                    shortest = way * sign;
                }
            }
        }
        let (direction, metres) = shortest.normalize_and_length();
        Gap { metres, direction }
    }

    /// The square of each corner's distance from the other. Each comes with its half size.
    #[inline(always)]
    fn corners_from(&self, half: Vec2, other: &Self, reach: Vec2) -> Vec4 {
        let centre = other.to_local(self.centre - other.centre);
        let turn = other.to_local(self.facing);
        let ahead = Vec4::new(1.0, 1.0, -1.0, -1.0) * half.x;
        let aside = Vec4::new(1.0, -1.0, -1.0, 1.0) * half.y;
        let x = ((ahead * turn.x - aside * turn.y + centre.x).abs() - reach.x).max(Vec4::ZERO);
        let y = ((ahead * turn.y + aside * turn.x + centre.y).abs() - reach.y).max(Vec4::ZERO);
        x * x + y * y
    }
}

/// The square root, rounded up.
fn root(number: u32) -> u32 {
    (number as f32).sqrt().ceil() as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Rng;

    fn any_footprint(rng: &mut Rng) -> Footprint {
        Footprint {
            centre: Vec2::new(rng.share() as f32, rng.share() as f32) * 60.0,
            facing: Footprint::direction_of(rng.share() as f32 * 360.0),
            width: rng.die(30),
            soldiers: rng.die(200),
            spacing: 0.8 + rng.share() as f32,
            layout: *rng.pick(&[Layout::Block, Layout::Wedge, Layout::Square]).unwrap(),
        }
    }

    fn pairs() -> impl Iterator<Item = (Footprint, Footprint)> {
        let mut rng = Rng::of_seed(1, 0);
        (0..500).map(move |_| (any_footprint(&mut rng), any_footprint(&mut rng)))
    }

    /// Points about 5 cm apart along its edge.
    fn outline(footprint: Footprint) -> impl Iterator<Item = Vec2> {
        let corners = footprint.corners();
        (0..4).flat_map(move |side| {
            let steps = (corners[side].distance(corners[(side + 1) % 4]) * 20.0) as u32;
            (0..steps).map(move |step| corners[side].lerp(corners[(side + 1) % 4], step as f32 / steps as f32))
        })
    }

    #[test]
    fn a_wedge_widens_by_two_in_each_rank() {
        let wedge = Footprint { width: 99, soldiers: 14, spacing: 1.0, layout: Layout::Wedge, ..default() };
        assert_eq!(wedge.strengths().collect::<Vec<_>>(), [1, 3, 5, 5]);
    }

    #[test]
    fn every_soldier_has_a_place_inside_it() {
        for (footprint, _) in pairs() {
            assert_eq!(footprint.places().count() as u32, footprint.soldiers, "{footprint:?}");
            assert!(footprint.places().all(|place| footprint.distance_to(place) < 1e-3), "{footprint:?}");
        }
    }

    #[test]
    fn a_gap_is_the_least_distance_between_the_outlines_from_either_side() {
        let mut apart = 0;
        for (a, b) in pairs() {
            let from_a = outline(a).map(|point| b.distance_to(point));
            let least = from_a.chain(outline(b).map(|point| a.distance_to(point))).fold(f32::MAX, f32::min);
            assert!((a.gap(&b).metres.max(0.0) - least).abs() < 0.06, "{a:?} {b:?}");
            assert!((a.gap(&b).metres - b.gap(&a).metres).abs() < 1e-3, "{a:?} {b:?}");
            apart += u32::from(least > 0.1);
        }
        assert!((50..450).contains(&apart), "both cases must be tried");
    }

    #[test]
    fn it_bars_just_the_ways_that_cross_it() {
        for (footprint, other) in pairs() {
            let [from, _, to, _] = other.corners();
            let points = (0..=1000).map(|step| from.lerp(to, step as f32 / 1000.0));
            let nearest = points.map(|point| footprint.distance_to(point)).fold(f32::MAX, f32::min);
            if nearest < 1e-4 {
                assert!(footprint.bars(from, to, 0.01), "{footprint:?} {from} {to}");
            } else if nearest > 0.1 {
                assert!(!footprint.bars(from, to, 0.01), "{footprint:?} {from} {to}");
            }
        }
    }
}
