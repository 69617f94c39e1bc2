//! Where one can walk while certain gates are shut.

use bevy::math::Vec2;

use super::{Grid, regions::Regions};

/// Some of a field's gates, by index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GateSet(u64);

impl GateSet {
    pub fn contains(self, gate: usize) -> bool {
        self.0 >> gate & 1 == 1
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

pub(crate) struct Ways {
    pub grid: Grid,
    pub shut: GateSet,
    pub(super) regions: Regions,
}

impl Ways {
    pub(super) fn new(grid: Grid, shut: GateSet) -> Self {
        Self { regions: Regions::new(&grid), grid, shut }
    }

    /// `point` itself when it can be stood on, and otherwise the nearest place that can.
    pub fn nearest_open(&self, point: Vec2) -> Vec2 {
        self.regions.nearest(&self.grid, point, None)
    }

    /// The place nearest to `goal` that can be walked to from `start`.
    pub fn nearest_reachable(&self, start: Vec2, goal: Vec2) -> Vec2 {
        let region = self.regions.of(self.grid.cell_of(start));
        region.map_or(start, |region| self.regions.nearest(&self.grid, goal, Some(region)))
    }

    pub fn connects(&self, start: Vec2, goal: Vec2) -> bool {
        let region = |point| self.regions.of(self.grid.cell_of(point));
        region(start).is_some() && region(start) == region(goal)
    }
}
