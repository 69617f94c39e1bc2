//! Friends pass through each other on the march, but each is given ground of its own to stop on.

use std::f32::consts::TAU;

use bevy::{math::ops, prelude::*};

use crate::{
    battle::{Footprint, FormationShape},
    defs::March,
    field::NavGrid,
};

/// Friends may overlap by this much, so that a line that was drawn tight is left as it is.
const TOLERATED: f32 = 0.3;
/// One that has to move leaves this much room.
const ELBOW_ROOM: f32 = 0.8;
const RINGS: u32 = 48;
/// The radius of the last ring.
pub(in crate::battle) const FARTHEST_SHIFT: f32 = radius_of(RINGS);
const PLACES_IN_A_RING: u32 = 24;

const fn radius_of(ring: u32) -> f32 {
    ring as f32 * (1.0 + ring as f32 / 16.0)
}

impl March {
    /// `facing` is a unit vector.
    pub(crate) fn to_face(to: Vec2, facing: Vec2) -> Self {
        Self { facing: Some(Footprint::degrees_of(facing)), ..Self::to(to) }
    }
}

impl Footprint {
    /// As it would stand at the end of a march, if nothing were in the way.
    pub fn after(self, march: March, wanted_shape: FormationShape) -> Self {
        let facing = march.facing.map_or(self.facing, Self::direction_of);
        Self { centre: march.to, facing, ..self.drilled(wanted_shape.widened(march.width)) }
    }

    /// Moved no farther than it takes to lie in the area.
    pub fn kept_in(self, area: Rect) -> Self {
        let room = (area.half_size() - Vec2::new(self.extent(Vec2::X), self.extent(Vec2::Y))).max(Vec2::ZERO);
        Self { centre: self.centre.clamp(area.center() - room, area.center() + room), ..self }
    }

    /// Moved to the nearest place that is not `taken`, on the side that it comes `from` where there is a choice.
    pub fn moved_to_free_ground(self, nav_grid: &NavGrid, from: Vec2, taken: &[Self], area: Option<Rect>) -> Self {
        let radius = self.radius();
        let spot = nav_grid.walkway_at(self.centre);
        let is_free = |place: &Self, room: f32| {
            let is_clear = |other: &Self| match (spot, nav_grid.walkway_at(other.centre)) {
                (None, None) => place.gap(other).metres >= room,
                // Their soldiers follow the wall round its corners, which their footprints do not.
                (Some(_), Some(_)) => {
                    other.centre.distance(place.centre)
                        >= place.half_size().max_element() + other.half_size().max_element() + room
                }
                _ => true,
            };
            taken
                .iter()
                .all(|other| other.centre.distance(place.centre) > radius + other.radius() + room || is_clear(other))
        };
        if is_free(&self, -TOLERATED) {
            return self;
        }
        let is_allowed = |place: &Self| area.is_none_or(|area| place.kept_in(area).centre == place.centre);
        if let Some(spot) = spot {
            let side = spot.along.dot(from - self.centre).signum();
            let spots = (1..=FARTHEST_SHIFT as u32 / 2)
                .flat_map(|metres| [side, -side].map(|side| spot.moved(side * metres as f32)));
            let mut places = spots.filter(|spot| nav_grid.connects(self.centre, spot.at)).map(|there| {
                let facing = there.along.perp() * spot.along.perp_dot(self.facing).signum();
                self.settled_on(there, &nav_grid.grid, Some(facing))
            });
            return places.find(|place| is_allowed(place) && is_free(place, 0.0)).unwrap_or(self);
        }
        let homeward = (from - self.centre).normalize_or(-self.facing);
        let bearings = (0..PLACES_IN_A_RING).map(|index| {
            let turns = index.div_ceil(2) as f32 / PLACES_IN_A_RING as f32 * if index % 2 == 0 { 1.0 } else { -1.0 };
            let (sin, cos) = ops::sin_cos(turns * TAU);
            homeward.rotate(Vec2::new(cos, sin))
        });
        let rings = (1..=RINGS).map(radius_of);
        let places = rings.flat_map(|metres| bearings.clone().map(move |bearing| self.centre + bearing * metres));
        let places = places
            .filter(|centre| nav_grid.connects(self.centre, *centre) && nav_grid.walkways.rise_at(*centre) == 0.0)
            .map(|centre| Self { centre, ..self });
        let mut free = places.filter(|place| is_allowed(place) && is_free(place, ELBOW_ROOM)).peekable();
        // A place round a corner will do only if there is none in a straight line.
        let nearest = free.peek().copied();
        free.find(|place| nav_grid.grid.is_clear(self.centre, place.centre)).or(nearest).unwrap_or(self)
    }
}
