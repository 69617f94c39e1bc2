//! The ways of those who fly, or who can cross ground that stops others.

use std::sync::{Arc, PoisonError};

use bevy::prelude::*;

use super::{Field, GateSet, Grid, NavGrid};
use crate::{
    defs::{Battlefield, Catalog, Terrain, Unit},
    files::Id,
};

/// A field may have so many kinds of ground that only some can cross. Any more stop everyone who walks.
const MOST_KINDS: usize = 16;

/// What a unit can cross besides open ground: a bit for each of the field's restricted terrains.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mobility(u32);

impl Mobility {
    pub const WALKING: Self = Self(0);
    pub const FLYING: Self = Self(u32::MAX);
    /// It cannot go up on a wall. Only a field with a walkway has any such.
    const GROUNDED: u32 = 1 << 30;

    pub fn climbs(self) -> bool {
        self.0 & Self::GROUNDED == 0 || self == Self::FLYING
    }

    /// It walks on some ground that stops others.
    pub fn swims(self) -> bool {
        self != Self::FLYING && self.0 & !Self::GROUNDED != 0
    }
}

/// Empty on a field with no such ground.
#[derive(Default)]
pub(super) struct RestrictedGround {
    /// For one who can cross it all.
    all_crossed: Option<Grid>,
    /// Each terrain, with the grid for one who can cross all but that.
    kinds: Vec<(Id<Terrain>, Grid)>,
}

impl RestrictedGround {
    /// `rasterise` makes the grid for one who can cross these terrains.
    pub fn new(battlefield: &Battlefield, catalog: &Catalog, rasterise: impl Fn(&[Id<Terrain>]) -> Grid) -> Self {
        let mut terrains = battlefield.palette();
        terrains.retain(|id| !catalog.terrain[*id].passable && catalog.terrain[*id].passable_for.is_some());
        terrains.truncate(MOST_KINDS);
        let without =
            |barred: Id<Terrain>| rasterise(&terrains.iter().copied().filter(|id| *id != barred).collect::<Vec<_>>());
        Self {
            all_crossed: (!terrains.is_empty()).then(|| rasterise(&terrains)),
            kinds: terrains.iter().map(|id| (*id, without(*id))).collect(),
        }
    }
}

impl Field {
    pub fn mobility_of(&self, unit: &Unit, catalog: &Catalog) -> Mobility {
        let crossed = self
            .restricted
            .kinds
            .iter()
            .enumerate()
            .map(|(bit, (id, _))| u32::from(catalog.terrain[*id].admits(unit)) << bit);
        let is_grounded = !self.walkways.is_empty()
            && self.wall_terrains.is_some_and(|ids| !catalog.terrain[ids.walkway].admits(unit));
        let grounded = if is_grounded { Mobility::GROUNDED } else { 0 };
        if unit.flies { Mobility::FLYING } else { Mobility(crossed.sum::<u32>() | grounded) }
    }

    /// Whether this is restricted ground that it can cross.
    pub fn lets_cross(&self, mobility: Mobility, terrain: Id<Terrain>) -> bool {
        mobility != Mobility::WALKING
            && self
                .restricted
                .kinds
                .iter()
                .enumerate()
                .any(|(bit, (id, _))| *id == terrain && mobility.0 >> bit & 1 == 1)
    }

    /// With every gate open. It is made when it is first asked for, and then kept.
    pub(super) fn open_for(&self, mobility: Mobility) -> Arc<NavGrid> {
        let grid = || {
            if mobility == Mobility::FLYING {
                return self.open.grid.all_open();
            }
            let swum = self.restricted.all_crossed.as_ref().map(|all_crossed| {
                let barred = self.restricted.kinds.iter().filter(|(id, _)| !self.lets_cross(mobility, *id));
                all_crossed.blocked_as(barred.map(|(_, grid)| grid))
            });
            let grid = swum.as_ref().unwrap_or(&self.open.grid);
            let raised = self.walkways.open_cells().map(|(cell, _)| cell);
            let barred = raised.filter(|cell| !mobility.climbs() && grid.is_open(*cell)).collect();
            grid.without([&barred].into_iter())
        };
        if mobility == Mobility::WALKING {
            return self.open.clone();
        }
        let mut made = self.open_for_others.lock().unwrap_or_else(PoisonError::into_inner);
        if made.iter().all(|nav_grid| nav_grid.mobility != mobility) {
            made.push(Arc::new(NavGrid {
                mobility,
                ..NavGrid::new(grid(), GateSet::default(), self.walkways.clone())
            }));
        }
        made.iter().find(|nav_grid| nav_grid.mobility == mobility).unwrap_or(&self.open).clone()
    }
}
