//! Where one can walk while certain gates are shut.

use std::sync::{Arc, OnceLock};

use bevy::math::Vec2;

use super::{
    Grid, Mobility, WalkwaySpot, Walkways,
    regions::{Region, Regions},
    sectors::Sectors,
};

/// Some of a field's gates, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GateSet(u64);

impl GateSet {
    pub fn contains(self, gate: usize) -> bool {
        self.0 >> gate & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, gate: usize) -> Self {
        Self(self.0 & !(1 << gate))
    }
}

impl FromIterator<bool> for GateSet {
    fn from_iter<I: IntoIterator<Item = bool>>(members: I) -> Self {
        Self(members.into_iter().zip(0..64).map(|(member, gate)| u64::from(member) << gate).sum())
    }
}

pub(crate) struct NavGrid {
    pub grid: Grid,
    pub shut: GateSet,
    pub mobility: Mobility,
    pub walkways: Arc<Walkways>,
    pub(super) regions: Regions,
    /// Made for the first path that needs it.
    pub(super) sectors: OnceLock<Sectors>,
}

impl NavGrid {
    pub(super) fn new(grid: Grid, shut: GateSet, walkways: Arc<Walkways>) -> Self {
        Self {
            regions: Regions::new(&grid),
            sectors: OnceLock::new(),
            grid,
            shut,
            walkways,
            mobility: Mobility::WALKING,
        }
    }

    pub(super) fn sectors(&self) -> &Sectors {
        self.sectors.get_or_init(|| Sectors::new(&self.grid))
    }

    /// One can walk between any two places of a region. Blocked ground has none.
    pub fn region(&self, point: Vec2) -> Option<Region> {
        self.regions.of(self.grid.cell_of(point))
    }

    /// `point` itself when it can be stood on, and otherwise the nearest place that can.
    pub fn nearest_open(&self, point: Vec2) -> Vec2 {
        self.regions.nearest(&self.grid, self.off_the_parapet(point), None)
    }

    /// The place nearest to `goal` that can be walked to from `start`.
    pub fn nearest_reachable(&self, start: Vec2, goal: Vec2) -> Vec2 {
        self.region(start).map_or(start, |region| {
            let goal =
                Some(self.off_the_parapet(goal)).filter(|goal| self.region(*goal) == Some(region)).unwrap_or(goal);
            self.regions.nearest(&self.grid, goal, Some(region))
        })
    }

    /// A place at the edge of a walkway stands for its middle, and not for the ground below.
    fn off_the_parapet(&self, point: Vec2) -> Vec2 {
        if self.grid.can_stand(point) { point } else { self.walkway_at(point).map_or(point, |spot| spot.at) }
    }

    /// Returns `None` unless the point is on top of a wall that one can stand on here.
    #[inline]
    pub fn walkway_at(&self, point: Vec2) -> Option<WalkwaySpot<'_>> {
        self.walkways.spot_at(point).filter(|spot| self.mobility != Mobility::FLYING && self.grid.can_stand(spot.at))
    }

    /// Does now what its first path would.
    pub fn prepare(&self) {
        self.sectors();
    }

    pub fn connects(&self, start: Vec2, goal: Vec2) -> bool {
        self.region(start).is_some() && self.region(start) == self.region(goal)
    }
}
