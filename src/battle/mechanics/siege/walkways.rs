//! A Flag on a wall stands along it, as many deep as there is room for.

use bevy::prelude::*;

use crate::{
    battle::{FlagSnapshot, Footprint, Intent, flag_index::FlagIndex, mechanics::movement::Route},
    defs::Layout,
    field::{Grid, NavGrid, WalkwaySpot},
};

/// A direction is along a wall if it is within this cosine.
const ALONG: f32 = 0.9;
/// Metres kept between a soldier and the end of a walkway.
const END_MARGIN: f32 = 0.3;

impl Footprint {
    fn abreast_on(&self, spot: WalkwaySpot) -> u32 {
        ((spot.walkway.room() / self.spacing) as u32).max(1)
    }

    /// Facing over one side, or along the wall as a column. It covers the same ground either way.
    pub(crate) fn on_walkway(self, spot: WalkwaySpot, toward: Vec2) -> Self {
        let abreast = self.abreast_on(spot);
        let (axis, width) = match toward.dot(spot.along).abs() > ALONG {
            true => (spot.along, abreast),
            false => (spot.along.perp(), self.soldiers.div_ceil(abreast).max(1)),
        };
        Self { facing: axis * axis.dot(toward).signum(), width, layout: Layout::Block, ..self }
    }

    /// In the middle of the walkway, and clear of its ends where there is room. With no `facing` it looks outward.
    pub(crate) fn settled_on(self, spot: WalkwaySpot, grid: &Grid, facing: Option<Vec2>) -> Self {
        let half = self.on_walkway(spot, spot.outward()).half_size().y;
        let [back, on] = [-1.0, 1.0].map(|side| spot.reach(grid, side, 2.0 * half));
        let spot = spot.moved(if back + on < 2.0 * half {
            (on - back) / 2.0
        } else {
            (half - back).max(0.0) - (half - on).max(0.0)
        });
        let toward = facing.filter(|facing| facing.dot(spot.along).abs() < ALONG).unwrap_or(spot.outward());
        Self { centre: spot.at, ..self.on_walkway(spot, toward) }
    }

    /// As it stands where it is: along the wall, if it is on one.
    pub(crate) fn fitted_to(self, nav_grid: &NavGrid) -> Self {
        nav_grid.walkway_at(self.centre).map_or(self, |spot| self.settled_on(spot, &nav_grid.grid, Some(self.facing)))
    }

    /// Where each soldier stands, in the order of their slots. They follow the wall round its corners, and close up if it is
    /// too short for them.
    pub(crate) fn places_along(self, spot: WalkwaySpot, grid: &Grid) -> impl Iterator<Item = Vec2> {
        let length = 2.0 * self.extent(spot.along) - self.spacing;
        let [back, on] = [-1.0, 1.0].map(|side| (spot.reach(grid, side, length + END_MARGIN) - END_MARGIN).max(0.0));
        let squeeze = ((back + on) / length.max(0.1)).min(1.0);
        let half = length * squeeze / 2.0;
        let shift = (half - back).max(0.0) - (half - on).max(0.0);
        let narrowing =
            ((spot.walkway.room() - 1.0) / (2.0 * self.extent(spot.along.perp()) - self.spacing).max(0.1)).min(1.0);
        self.places().map(move |place| {
            let offset = place - self.centre;
            let there = spot.moved(shift + offset.dot(spot.along) * squeeze);
            let wanted = there.at + there.along.perp() * offset.dot(spot.along.perp()) * narrowing;
            [wanted, there.at].into_iter().find(|place| grid.can_stand(*place)).unwrap_or(self.centre)
        })
    }
}

impl FlagSnapshot {
    /// Where its soldiers stand. Of those who climb, only the ones who are up.
    pub(super) fn places(&self, nav_grid: &NavGrid) -> impl Iterator<Item = Vec2> {
        let (footprint, count) = match self.climb.scaling() {
            Some(scaling) => (scaling.on_the_wall(self.footprint, nav_grid), scaling.soldiers_up() as usize),
            None => (self.footprint, usize::MAX),
        };
        let places = nav_grid.walkway_at(footprint.centre).map(|spot| footprint.places_along(spot, &nav_grid.grid));
        places.into_iter().flatten().take(count)
    }
}

/// The footprint of one who is on a walkway. It turns at once, since its soldiers do so where they stand.
pub(in crate::battle) fn shape_on_walkway(
    flag_index: &FlagIndex,
    own: &FlagSnapshot,
    route: &Route,
    spot: WalkwaySpot,
    spacing: f32,
) -> Footprint {
    let centre = own.footprint.centre;
    let along = |direction: Vec2| spot.along * spot.along.dot(direction).signum();
    let across = |direction: Vec2| spot.along.perp() * spot.along.perp_dot(direction).signum();
    let onward = (!route.ahead.is_empty()).then(|| route.look_ahead(centre, 4.0).0 - centre);
    let kept =
        Some(own.footprint.facing).filter(|facing| facing.dot(spot.along).abs() < ALONG).unwrap_or(spot.outward());
    let toward = match (own.intent, onward) {
        (Intent::Close(enemy), _) if flag_index[enemy].climb.is_at_the_top() => {
            across(flag_index[enemy].footprint.centre - centre)
        }
        (Intent::Withdraw { .. }, Some(onward)) => along(-onward),
        (_, Some(onward)) => along(onward),
        (Intent::March { facing: Some(degrees), .. }, _) => {
            Some(Footprint::direction_of(degrees)).filter(|facing| facing.dot(spot.along).abs() < ALONG).unwrap_or(kept)
        }
        (Intent::Face(other), _) => across(flag_index[other].footprint.centre - centre),
        (Intent::Watch(point), _) => across(point - centre),
        (Intent::Close(_), _) => own.footprint.facing,
        _ => kept,
    };
    Footprint { spacing, ..own.footprint }.on_walkway(spot, toward)
}
