//! The Flags that one side can see, found by place.

use bevy::prelude::*;

use crate::battle::{ArmyView, FlagView, Side};

/// A Flag takes into account the others in its own cell and in the eight round it.
const CELL: f32 = 64.0;

pub(super) struct FlagMap<'a> {
    side: Side,
    /// Sorted by row, and then by column.
    by_cell: Vec<((i32, i32), &'a FlagView)>,
    /// The enemies who are not routing.
    pub foes: Vec<&'a FlagView>,
}

#[derive(Clone, Copy)]
pub(super) struct MapCell<'m, 'a>(&'m [((i32, i32), &'a FlagView)]);

fn cell_of(point: Vec2) -> (i32, i32) {
    let cell = (point / CELL).floor().as_ivec2();
    (cell.y, cell.x)
}

impl<'a> FlagMap<'a> {
    pub fn of(view: ArmyView<'a>) -> Self {
        let mut by_cell: Vec<_> = view.flags().map(|flag| (cell_of(flag.at()), flag)).collect();
        let foes =
            by_cell.iter().map(|(_, flag)| *flag).filter(|flag| flag.side != view.side && flag.stands()).collect();
        by_cell.sort_by_key(|(cell, _)| *cell);
        Self { side: view.side, by_cell, foes }
    }

    pub fn cells(&self) -> impl Iterator<Item = MapCell<'_, 'a>> {
        self.by_cell.chunk_by(|a, b| a.0 == b.0).map(MapCell)
    }

    /// Those in the cells that lie within about so many metres of a point.
    pub fn around(&self, point: Vec2, metres: f32) -> impl Iterator<Item = &'a FlagView> {
        let [first, last] = [-metres, metres].map(|metres| cell_of(point + metres));
        let start_of = |cell| self.by_cell.partition_point(|(other, _)| *other < cell);
        let rows = (first.0..=last.0)
            .flat_map(move |row| &self.by_cell[start_of((row, first.1))..start_of((row, last.1 + 1))]);
        rows.map(|(_, flag)| *flag)
    }

    pub fn neighbours(&self, cell: MapCell<'_, 'a>) -> impl Iterator<Item = &'a FlagView> {
        self.around(cell.0[0].1.at(), CELL)
    }

    /// The enemies who are not routing, and whose centres are within so many metres of a point.
    pub fn foes_within(&self, point: Vec2, metres: f32) -> impl Iterator<Item = &'a FlagView> {
        let is_foe =
            move |flag: &&FlagView| flag.side != self.side && flag.stands() && flag.at().distance(point) <= metres;
        self.around(point, metres.min(16.0 * CELL)).filter(is_foe)
    }

    pub fn nearest_foe(&self, point: Vec2) -> Option<&'a FlagView> {
        nearest(self.foes_within(point, CELL), point).or_else(|| nearest(self.foes.iter().copied(), point))
    }
}

pub(super) fn nearest<'a>(flags: impl Iterator<Item = &'a FlagView>, point: Vec2) -> Option<&'a FlagView> {
    flags.map(|flag| (flag.at().distance_squared(point), flag)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, flag)| flag)
}

impl<'a> MapCell<'_, 'a> {
    /// The tick of each period on which its Flags are handled.
    pub fn turn(self, period: u64) -> u64 {
        let (row, column) = self.0[0].0;
        (i64::from(row) * 7 + i64::from(column) * 3).rem_euclid(period as i64) as u64
    }

    pub fn flags(self) -> impl Iterator<Item = &'a FlagView> {
        self.0.iter().map(|(_, flag)| *flag)
    }
}
