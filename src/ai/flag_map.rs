//! The Flags that one side can see, found by place.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::prelude::*;

use crate::{
    battle::{ArmyView, FlagView, Side},
    field::{CircleGrid, GridCircle},
};

/// The Flags in one cell are handled together. Each takes into account all those within a cell's width of it.
const CELL: f32 = 64.0;

pub(super) struct FlagMap<'a> {
    side: Side,
    all: CircleGrid<&'a FlagView>,
    /// The enemies who are not routing.
    pub foes: Vec<&'a FlagView>,
}

/// Its row and its column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MapCell(i32, i32);

impl MapCell {
    pub fn of(point: Vec2) -> Self {
        // Truncating is much faster than `floor`, and no field reaches this far below zero.
        let cell = (point / CELL + 1024.0).as_ivec2() - 1024;
        Self(cell.y, cell.x)
    }

    /// The tick of each period on which its Flags are handled.
    pub fn turn(self, period: u64) -> u64 {
        (i64::from(self.0) * 7 + i64::from(self.1) * 3).rem_euclid(period as i64) as u64
    }
}

impl<'a> FlagMap<'a> {
    pub fn of(view: ArmyView<'a>) -> Self {
        let mut foes = Vec::new();
        let mut all = CircleGrid::default();
        all.rebuild(view.flags().map(|flag| {
            if flag.side != view.side && flag.stands() {
                foes.push(flag);
            }
            GridCircle { centre: flag.at(), radius: 0.0, item: flag }
        }));
        Self { side: view.side, all, foes }
    }

    pub fn neighbours(&self, cell: MapCell) -> impl Iterator<Item = &'a FlagView> {
        let middle = (IVec2::new(cell.1, cell.0).as_vec2() + 0.5) * CELL;
        self.all.around(middle, (1.0 + FRAC_1_SQRT_2) * CELL)
    }

    /// The enemies who are not routing, and whose centres are within so many metres of a point.
    pub fn foes_within(&self, point: Vec2, metres: f32) -> impl Iterator<Item = &'a FlagView> {
        self.all.around(point, metres).filter(|flag| flag.side != self.side && flag.stands())
    }

    pub fn nearest_foe(&self, point: Vec2) -> Option<&'a FlagView> {
        nearest(self.foes_within(point, CELL), point).or_else(|| nearest(self.foes.iter().copied(), point))
    }
}

pub(super) fn nearest<'a>(flags: impl Iterator<Item = &'a FlagView>, point: Vec2) -> Option<&'a FlagView> {
    flags.map(|flag| (flag.at().distance_squared(point), flag)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, flag)| flag)
}
