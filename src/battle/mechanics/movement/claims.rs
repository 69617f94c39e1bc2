//! The ground that friends stand on or are marching to, found by place.

use bevy::prelude::*;

use super::FARTHEST_SHIFT;
use crate::{
    battle::{FlagId, FlagSnapshot, Footprint, flag_index::FlagIndex, step::Flags},
    defs::StateTag,
    field::NavGrid,
};

const CELL: f32 = 32.0;
/// Most Flags need not shift at all, so the claims within each of these metres are tried in turn.
const SHIFTS: [f32; 3] = [0.0, 30.0, FARTHEST_SHIFT];

/// It is filled once in a tick, if any Flag needs it.
#[derive(Default)]
pub(super) struct Claims {
    is_filled: bool,
    /// Sorted by row, and then by column.
    by_cell: Vec<((i32, i32), FlagId)>,
    /// Those whose claim has moved since.
    moved: Vec<FlagId>,
    largest_radius: f32,
    taken: Vec<Footprint>,
}

fn cell_of(point: Vec2) -> (i32, i32) {
    let cell = (point / CELL).floor().as_ivec2();
    (cell.y, cell.x)
}

fn claim_of(flags: &Flags, flag: &FlagSnapshot) -> Option<Footprint> {
    let own = flags.read(flag.id);
    own.route.claim(flag, *own.intent)
}

impl Claims {
    pub fn forget(&mut self) {
        self.is_filled = false;
    }

    fn fill(&mut self, flag_index: &FlagIndex, flags: &Flags) {
        self.is_filled = true;
        self.moved.clear();
        self.by_cell.clear();
        self.largest_radius = 0.0;
        for (id, claim) in flag_index.living().filter_map(|flag| Some((flag.id, claim_of(flags, flag)?))) {
            self.by_cell.push((cell_of(claim.centre), id));
            self.largest_radius = self.largest_radius.max(claim.radius());
        }
        self.by_cell.sort_unstable();
    }

    /// `wanted`, moved off any ground that a friend has claimed.
    pub fn free_ground(
        &mut self,
        (flag_index, flags): (&FlagIndex, &Flags),
        nav_grid: &NavGrid,
        own: &FlagSnapshot,
        wanted: Footprint,
    ) -> Footprint {
        if !self.is_filled {
            self.fill(flag_index, flags);
        }
        // A division's places are clear of each other, and its Flags who still stand on them are about to leave.
        let keeps_its_place = |flag: &FlagSnapshot| flag.division.is_some() && !flags.read(flag.id).in_hand.0;
        let marches_with = |other: &FlagSnapshot| {
            other.division == own.division
                && keeps_its_place(own)
                && keeps_its_place(other)
                && !other.is(StateTag::Engaged)
        };
        let mut found = wanted;
        for shift in SHIFTS {
            let reach = shift + wanted.radius() + self.largest_radius + 1.0;
            let [first, last] = [-reach, reach].map(|metres| cell_of(wanted.centre + metres));
            let start_of = |cell| self.by_cell.partition_point(|(other, _)| *other < cell);
            let rows =
                (first.0..=last.0).flat_map(|row| &self.by_cell[start_of((row, first.1))..start_of((row, last.1 + 1))]);
            let near = rows.map(|(_, id)| id).chain(&self.moved).map(|id| &flag_index[*id]);
            let friends = near.filter(|other| other.side == own.side && other.id != own.id && !marches_with(other));
            self.taken.clear();
            self.taken.extend(friends.filter_map(|friend| claim_of(flags, friend)));
            found = wanted.moved_to_free_ground(nav_grid, own.footprint.centre, &self.taken, None);
            if found.centre.distance(wanted.centre) <= shift {
                break;
            }
        }
        self.moved.push(own.id);
        found
    }
}
