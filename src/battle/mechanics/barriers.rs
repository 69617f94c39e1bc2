//! What stops feet also stops blows, blasts and spells: walls, shut gates, rocks, cliffs and impassable terrain.
//!
//! A footprint may overlap these, so its being near another proves nothing.

use bevy::prelude::*;

use super::movement::Intent;
use crate::{
    battle::{Battle, FlagSnapshot, Footprint, Gates},
    defs::StateTag,
    field::{Field, GateSet, Grid},
};

/// Where a line between two Flags is tried, as shares of the way from the middle to the edge.
const FILES: [f32; 4] = [-0.45, 0.45, -0.9, 0.9];

/// A little more than melee reach.
const AT_THE_GATE: f32 = 2.0;

impl Gates {
    /// Whether none of one Flag's soldiers could go straight to any of the other's. The air parts those in it from the rest.
    pub fn part(&self, battle: &Battle, a: &FlagSnapshot, b: &FlagSnapshot) -> bool {
        if a.is(StateTag::Airborne) || b.is(StateTag::Airborne) {
            return a.is(StateTag::Airborne) != b.is(StateTag::Airborne);
        }
        let grid = self.ground_for(battle, if a.mobility.swims() { a } else { b });
        if self.all.is_empty() || a.rise > 0.0 || b.rise > 0.0 {
            return are_parted((&battle.field, grid), self.shut, &a.front_for(b), &b.front_for(a));
        }
        let for_one =
            |shut: GateSet, (own, other): (&FlagSnapshot, &FlagSnapshot)| match self.sallies(battle, own, other) {
                true => shut.and(self.nav_grid(own.army).shut),
                false => shut,
            };
        are_parted(
            (&battle.field, grid),
            [(a, b), (b, a)].into_iter().fold(self.shut, for_one),
            &a.footprint,
            &b.footprint,
        )
    }

    /// It is going out by its own locked gate, and has come up against this enemy. The gate then shields neither.
    fn sallies(&self, battle: &Battle, own: &FlagSnapshot, other: &FlagSnapshot) -> bool {
        let from = own.footprint.centre;
        let makes_for_him = || match own.intent {
            Intent::Close(enemy) => enemy == other.id,
            Intent::March { to, .. } | Intent::Withdraw { to } => {
                (to - from).dot(other.footprint.centre - from) > 0.0 && !battle.field.is_unbroken(from, to, self.shut)
            }
            _ => false,
        };
        self.nav_grid(own.army).shut != self.shut
            && own.side != other.side
            && own.gap_to(other) <= AT_THE_GATE
            && makes_for_him()
    }

    /// The same, for any two footprints.
    pub fn lie_between(&self, battle: &Battle, a: &Footprint, b: &Footprint) -> bool {
        lie_between(battle, self.shut, a, b)
    }

    /// The same, where ground that this Flag can cross parts nothing.
    pub fn lie_between_for(&self, battle: &Battle, from: &Footprint, flag: &FlagSnapshot) -> bool {
        are_parted((&battle.field, self.ground_for(battle, flag)), self.shut, from, &flag.footprint)
    }

    /// A flier that has come down is stopped by what stops feet.
    fn ground_for<'a>(&'a self, battle: &'a Battle, flag: &FlagSnapshot) -> &'a Grid {
        if flag.mobility.swims() { self.grid_of(flag) } else { &battle.field.open.grid }
    }
}

/// Whether something that stops feet parts two footprints, with these gates shut.
pub(super) fn lie_between(battle: &Battle, shut: GateSet, a: &Footprint, b: &Footprint) -> bool {
    are_parted((&battle.field, &battle.field.open.grid), shut, a, b)
}

fn are_parted((field, grid): (&Field, &Grid), shut: GateSet, a: &Footprint, b: &Footprint) -> bool {
    let is_unbroken = |from: Vec2, to: Vec2| grid.is_clear(from, to) && !field.colliders.crosses_a_gate(from, to, shut);
    if is_unbroken(a.centre, b.centre) {
        return false;
    }
    let place = |footprint: &Footprint, wanted: Vec2| {
        field.foothold_on(grid, footprint.centre, footprint.nearest(wanted), shut)
    };
    let across = (b.centre - a.centre).normalize_or(Vec2::X).perp();
    let file = |footprint: &Footprint, share: f32| {
        place(footprint, footprint.centre + across * footprint.extent(across) * share)
    };
    let meet_abreast = FILES.into_iter().any(|share| is_unbroken(file(a, share), file(b, share)));
    let meet_at_the_nearest = |own: &Footprint, other: &Footprint| {
        let from = place(own, other.nearest(own.centre));
        is_unbroken(from, place(other, from))
    };
    !(meet_abreast || meet_at_the_nearest(a, b) || meet_at_the_nearest(b, a))
}
