//! Where one can walk while certain gates are shut.

use std::sync::OnceLock;

use bevy::math::Vec2;

use super::Mobility;
use super::{
    Grid,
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
    pub(super) regions: Regions,
    /// Made for the first path that needs it.
    pub(super) sectors: OnceLock<Sectors>,
}

impl NavGrid {
    pub(super) fn new(grid: Grid, shut: GateSet) -> Self {
        Self { regions: Regions::new(&grid), sectors: OnceLock::new(), grid, shut, mobility: Mobility::WALKING }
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
        self.regions.nearest(&self.grid, point, None)
    }

    /// The place nearest to `goal` that can be walked to from `start`.
    pub fn nearest_reachable(&self, start: Vec2, goal: Vec2) -> Vec2 {
        self.region(start).map_or(start, |region| self.regions.nearest(&self.grid, goal, Some(region)))
    }

    pub fn connects(&self, start: Vec2, goal: Vec2) -> bool {
        self.region(start).is_some() && self.region(start) == self.region(goal)
    }
}
