//! Every Flag as it stood before the current phase, and a grid to find them by place.
//!
//! A phase reads others only from here, so no Flag gains from being handled first.

use bevy::prelude::*;

use super::{ArmyId, Battle, Fighter, Flag, FlagId, Footprint, Roster};
use crate::data::{Id, Terrain, Unit};

const CELL: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub id: FlagId,
    pub army: ArmyId,
    pub unit: Id<Unit>,
    pub ground: Id<Terrain>,
    pub footprint: Footprint,
    pub radius: f32,
}

impl Standing {
    pub fn is_alive(&self) -> bool {
        self.footprint.soldiers > 0
    }

    pub fn fighter<'a>(&self, battle: &'a Battle) -> Fighter<'a> {
        battle.fighter(self.unit, self.ground)
    }
}

#[derive(Resource, Default)]
pub(super) struct Lineup {
    pub flags: Vec<Standing>,
    origin: Vec2,
    size: IVec2,
    /// Where each cell's Flags begin in `by_cell`.
    starts: Vec<u32>,
    by_cell: Vec<FlagId>,
    largest_radius: f32,
}

impl std::ops::Index<FlagId> for Lineup {
    type Output = Standing;

    fn index(&self, id: FlagId) -> &Standing {
        &self.flags[id.index()]
    }
}

impl Lineup {
    /// The other living Flags whose footprints may lie within `reach` of this one's.
    pub fn near<'a>(&'a self, own: &'a Standing, reach: f32) -> impl Iterator<Item = &'a Standing> {
        let (centre, reach) = (own.footprint.centre, reach + own.radius);
        let span = reach + self.largest_radius;
        let (first, last) = (self.cell_of(centre - span), self.cell_of(centre + span));
        let row = move |z: i32| {
            let start_of = |x: i32| self.starts[(z * self.size.x + x) as usize] as usize;
            &self.by_cell[start_of(first.x)..start_of(last.x + 1)]
        };
        let is_near = move |other: &&Standing| {
            let limit = reach + other.radius;
            other.id != own.id && other.footprint.centre.distance_squared(centre) <= limit * limit
        };
        (first.y..=last.y).flat_map(row).map(|id| &self[*id]).filter(is_near)
    }

    pub fn enemies_near<'a>(&'a self, own: &'a Standing, reach: f32) -> impl Iterator<Item = &'a Standing> {
        self.near(own, reach).filter(|other| other.army != own.army)
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / CELL).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn index_of(&self, flag: &Standing) -> usize {
        let cell = self.cell_of(flag.footprint.centre);
        (cell.y * self.size.x + cell.x) as usize
    }

    fn sort_into_cells(&mut self) {
        let living = || self.flags.iter().filter(|flag| flag.is_alive());
        let bounds = living().fold(Rect::from_center_size(Vec2::ZERO, Vec2::ZERO), |bounds, flag| {
            bounds.union_point(flag.footprint.centre)
        });
        self.largest_radius = living().map(|flag| flag.radius).fold(0.0, f32::max);
        self.origin = bounds.min;
        self.size = (bounds.size() / CELL).as_ivec2() + 1;

        let (mut starts, mut by_cell) = (std::mem::take(&mut self.starts), std::mem::take(&mut self.by_cell));
        starts.clear();
        starts.resize(self.size.element_product() as usize + 1, 0);
        for flag in self.flags.iter().filter(|flag| flag.is_alive()) {
            starts[self.index_of(flag)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        by_cell.resize(total as usize, FlagId(0));
        for flag in self.flags.iter().rev().filter(|flag| flag.is_alive()) {
            let start = &mut starts[self.index_of(flag)];
            *start -= 1;
            by_cell[*start as usize] = flag.id;
        }
        (self.starts, self.by_cell) = (starts, by_cell);
    }
}

pub(super) fn take_lineup(
    battle: Res<Battle>,
    roster: Res<Roster>,
    flags: Query<(&Flag, &Footprint)>,
    mut lineup: ResMut<Lineup>,
) {
    lineup.flags.clear();
    lineup.flags.extend(flags.iter_many(&roster.0).map(|(flag, footprint)| Standing {
        id: flag.id,
        army: flag.army,
        unit: flag.unit,
        ground: battle.field.terrain_at(footprint.centre),
        footprint: *footprint,
        radius: footprint.radius(),
    }));
    lineup.sort_into_cells();
}
