//! Whether shots get past hills, rocks and walls, by rays along their flight.

use bevy::prelude::*;

use crate::{
    battle::{Battle, FlagSnapshot, Footprint},
    defs::{Ability, Attack, StateTag},
    field::GateSet,
};

/// The middle of a Flag and its two wings, as shares of the way to its edge.
const FILES: [f32; 3] = [0.0, -0.7, 0.7];
/// A soldier's head and his hips, as shares of his height.
const MARKS: [f32; 2] = [1.0, 0.45];
/// A soldier's, in metres, where the rules give none.
const USUAL_HEIGHT: f32 = 1.7;
/// Points along an arc, closer together at its ends, where it is low.
const ARC: [f32; 8] = [0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 1.0];

pub(in crate::battle) struct LineOfFire<'a> {
    battle: &'a Battle,
    shut: GateSet,
    from: &'a Footprint,
    /// How high the shooters stand.
    rise: f32,
    to: &'a Footprint,
    height: f32,
    arc: f32,
}

impl<'a> LineOfFire<'a> {
    /// `None` where nothing can be in the way: in melee, from the air, or with no rules for cover.
    pub fn new(
        battle: &'a Battle,
        shut: GateSet,
        own: &'a FlagSnapshot,
        attack: &Attack,
        to: &'a Footprint,
    ) -> Option<Self> {
        if attack.is_melee() || own.is(StateTag::Airborne) {
            return None;
        }
        let height = battle.rules().cover.as_ref()?.height;
        let arc = attack.missile.map_or(0.0, |missile| battle.catalog.missiles[missile].arc);
        Some(Self { battle, shut, from: &own.footprint, rise: own.rise, to, height, arc })
    }

    /// `None` where only what stops feet can be in the way: with no rules for cover, unless it has a missile.
    pub fn of_ability(
        battle: &'a Battle,
        shut: GateSet,
        own: &'a FlagSnapshot,
        ability: &Ability,
        to: &'a Footprint,
    ) -> Option<Self> {
        let arc = ability.missile().map(|missile| battle.catalog.missiles[missile].arc);
        let height = battle.rules().cover.as_ref().map(|cover| cover.height).or(arc.map(|_| USUAL_HEIGHT))?;
        Some(Self { battle, shut, from: &own.footprint, rise: own.rise, to, height, arc: arc.unwrap_or(0.0) })
    }

    pub fn is_open(&self) -> bool {
        FILES.into_iter().any(|file| self.reaches(file, MARKS[0]))
    }

    /// The share of the target that is behind something.
    pub fn obstruction(&self) -> f32 {
        let marks = FILES.into_iter().flat_map(|file| MARKS.map(|mark| (file, mark)));
        marks.filter(|(file, mark)| !self.reaches(*file, *mark)).count() as f32 / (FILES.len() * MARKS.len()) as f32
    }

    fn reaches(&self, file: f32, mark: f32) -> bool {
        let field = &self.battle.field;
        let onward = (self.to.centre - self.from.centre).normalize_or(Vec2::X);
        let across = onward.perp();
        let point = |footprint: &Footprint, toward: Vec2, height: f32| {
            let wing = footprint.centre + across * footprint.extent(across) * file;
            let mut at = field.foothold(footprint.centre, wing, self.shut);
            // Those on a wall shoot from its edge, and are shot at there.
            if let Some(spot) = field.walkways.spot_at(at) {
                at = spot.at + spot.along.perp() * spot.along.perp_dot(toward).signum() * spot.walkway.thickness / 2.0;
                return field.floor(spot.at).with_x(at.x).with_z(at.y) + Vec3::Y * height;
            }
            field.floor(at) + Vec3::Y * height
        };
        let mut from = point(self.from, onward, self.height);
        if self.rise > 0.0 {
            from.y = from.y.max(field.heights.at(from.xz()) + self.rise + self.height);
        }
        let to = point(self.to, -onward, self.height * mark);
        let rise = self.arc * from.xz().distance(to.xz());
        let shares = if rise > 0.0 { &ARC[..] } else { &[1.0] };
        let mut last = from;
        shares.iter().all(|&share| {
            let next = from.lerp(to, share) + Vec3::Y * 4.0 * rise * share * (1.0 - share);
            !field.blocks(std::mem::replace(&mut last, next), next, self.shut)
        })
    }
}
