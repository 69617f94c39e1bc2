//! A division's rows: those who fight, those who shoot behind them, and the rest in the rear.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, FlagView, Footprint},
    defs::Role,
};

/// The least and the most metres between neighbours in a row.
const INTERVAL: (f32, f32) = (2.0, 5.0);
/// Metres between one row and the next.
const ROW_INTERVAL: f32 = 7.0;
/// With no width given, a division is about this many times as wide as it is deep.
const USUAL_PROPORTION: f32 = 5.0;

/// The front of a body of Flags.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frontline {
    /// Its middle.
    pub at: Vec2,
    /// A unit vector.
    pub facing: Vec2,
    pub width: f32,
}

impl Frontline {
    /// Where these Flags have their front, if they are taken to face this way. A few strays do not move it.
    pub fn of(flags: &[&FlagView], facing: Vec2, width: f32) -> Self {
        let quantile = |share: f32, measure: &dyn Fn(&FlagView) -> f32| {
            let mut values: Vec<_> = flags.iter().map(|flag| measure(flag)).collect();
            values.sort_unstable_by(f32::total_cmp);
            values.get((values.len() as f32 * share) as usize).copied().unwrap_or(0.0)
        };
        let ahead = quantile(0.9, &|flag| flag.at().dot(facing) + flag.half_size().x);
        let aside = |flag: &FlagView| flag.at().dot(facing.perp());
        Self {
            at: facing.rotate(Vec2::new(ahead, quantile(0.1, &aside).midpoint(quantile(0.9, &aside)))),
            facing,
            width,
        }
    }

    /// The way that most of them look.
    pub fn facing_of(flags: &[&FlagView]) -> Vec2 {
        flags.iter().map(|flag| flag.facing()).sum::<Vec2>().normalize_or(Vec2::X)
    }

    pub(super) fn usual_width(flags: &[(Role, Footprint)]) -> f32 {
        let area = |(_, footprint): &(Role, Footprint)| {
            (2.0 * footprint.half_size() + Vec2::new(ROW_INTERVAL, INTERVAL.0)).element_product()
        };
        (flags.iter().map(area).sum::<f32>() * USUAL_PROPORTION).sqrt()
    }

    /// Where each of these Flags would stand behind it.
    pub fn places_of(self, battle: &Battle, flags: &[&FlagView]) -> Vec<Footprint> {
        let shapes = flags.iter().map(|flag| (battle.role_of(flag), flag.footprint.drilled(flag.wanted_shape)));
        self.places(&shapes.collect::<Vec<_>>())
    }

    /// Those who are now in front stay in front, and each row keeps its order from left to right.
    pub(super) fn places(self, flags: &[(Role, Footprint)]) -> Vec<Footprint> {
        let old_facing = flags.iter().map(|(_, footprint)| footprint.facing).sum::<Vec2>().normalize_or(self.facing);
        // Flags that have turned to march keep their division's old shape, so only a small wheel follows their facing.
        let axis = if old_facing.dot(self.facing) > 0.7 { old_facing } else { self.facing };
        let along = |index: &usize, axis: Vec2| flags[*index].1.centre.dot(axis);
        let size = |index: &usize| 2.0 * flags[*index].1.half_size();
        let mut places: Vec<_> = flags.iter().map(|(_, shape)| Footprint { facing: self.facing, ..*shape }).collect();
        let mut back = 0.0;
        for rank in 0..3 {
            let mut members: Vec<_> = (0..flags.len()).filter(|index| flags[*index].0.rank() == rank).collect();
            members.sort_by(|a, b| along(b, axis).total_cmp(&along(a, axis)));
            let breadth: f32 = members.iter().map(|index| size(index).y + INTERVAL.0).sum();
            // A row may be a little wider than it was told, rather than leave a Flag or two for another.
            let rows = (breadth / self.width.max(1.0) - 0.1).ceil().max(1.0) as usize;
            let in_a_row = members.len().div_ceil(rows).max(1);
            for row in members.chunks_mut(in_a_row) {
                row.sort_by(|a, b| along(a, axis.perp()).total_cmp(&along(b, axis.perp())));
                let breadth: f32 = row.iter().map(|index| size(index).y).sum();
                let interval = ((self.width - breadth) / row.len() as f32).clamp(INTERVAL.0, INTERVAL.1);
                let mut left = -(breadth + interval * (row.len() - 1) as f32) / 2.0;
                for index in &*row {
                    let middle = Vec2::new(-back - size(index).x / 2.0, left + size(index).y / 2.0);
                    places[*index].centre = self.at + self.facing.rotate(middle);
                    left += size(index).y + interval;
                }
                back += row.iter().map(|index| size(index).x).fold(0.0, f32::max) + ROW_INTERVAL;
            }
        }
        places
    }
}
