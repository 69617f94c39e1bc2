//! Every Flag as it stood before the current phase, and a grid to find them by place.
//!
//! A phase reads others only from here, so no Flag gains from being handled first.

use bevy::prelude::*;

use super::{
    ActiveTags, Battle, FlagId, FlagMut, FlagSnapshot, Footprint, Ground, Presence, Side, StatContext, StepContext,
    footprint::Gap, mechanics::movement::Intent,
};
use crate::defs::{MAX_FLAGS, MAX_SOLDIERS, StateTag};

const CELL: f32 = 32.0;

/// What a snapshot keeps so as not to work it out again.
#[derive(Clone, Copy, Default)]
pub(super) struct SnapshotCache {
    /// The battle's count of reloads when the ground was found.
    reloads: u64,
    /// Its own footprint, that of the Flag that it goes for, and their gap, which a tick asks for many times.
    gap: Option<(Footprint, Footprint, Gap)>,
}

impl FlagSnapshot {
    /// It has soldiers on the field.
    pub(crate) fn is_alive(&self) -> bool {
        self.footprint.soldiers > 0
    }

    pub(crate) fn is_coming(&self) -> bool {
        matches!(self.presence, Presence::Coming { .. })
    }

    /// It has yet to arrive, rather than to come back from the dead.
    pub(super) fn is_awaited(&self) -> bool {
        self.is_coming() && self.health.pool == self.health.full()
    }

    pub(crate) fn is(&self, tag: StateTag) -> bool {
        self.tags.is(tag)
    }

    /// Alive and not routing.
    pub(crate) fn stands(&self) -> bool {
        self.is_alive() && !self.is(StateTag::Routing)
    }

    pub(crate) fn is_seen_by(&self, side: Side) -> bool {
        self.sighting.by.has(side)
    }

    /// Where it is, or where this side last saw it.
    pub(crate) fn known_place(&self, side: Side) -> Vec2 {
        if self.is_seen_by(side) { self.footprint.centre } else { self.sighting.last_at }
    }

    pub(crate) fn gap_to(&self, other: &Self) -> f32 {
        self.gap(other).metres
    }

    #[inline]
    pub(super) fn gap(&self, other: &Self) -> Gap {
        match &self.cache.gap {
            Some((own, theirs, gap)) if *theirs == other.footprint && *own == self.footprint => *gap,
            _ => self.footprint.gap(&other.footprint),
        }
    }

    pub(crate) fn stats<'a>(&'a self, battle: &'a Battle) -> StatContext<'a> {
        StatContext::new(battle, &battle.catalog.units[self.unit], &self.ground, &self.tags)
    }

    /// A copy to try another stance or formation on.
    pub(crate) fn supposing(&self, change: impl FnOnce(&mut ActiveTags)) -> Self {
        let mut copy = self.clone();
        change(&mut copy.tags);
        copy
    }

    /// A copy as it would stand elsewhere.
    pub(crate) fn moved(&self, battle: &Battle, centre: Vec2, facing: Vec2) -> Self {
        let mut copy = self.clone();
        copy.footprint = Footprint { centre, facing, ..self.footprint };
        copy.ground = Ground::under(&battle.field, &copy.footprint);
        copy
    }

    pub(super) fn update(&mut self, battle: &Battle, own: &FlagMut) {
        if self.footprint != *own.footprint || self.cache.reloads != battle.reloads {
            self.ground = Ground::under(&battle.field, own.footprint);
            self.radius = own.footprint.radius();
            self.cache.reloads = battle.reloads;
        }
        self.copy_components(own);
        self.velocity = own.route.velocity;
    }
}

#[derive(Resource, Default)]
pub(super) struct FlagIndex {
    pub flags: Vec<FlagSnapshot>,
    origin: Vec2,
    size: IVec2,
    /// Where each cell's Flags begin in `by_cell`.
    starts: Vec<u32>,
    by_cell: Vec<FlagId>,
    largest_radius: f32,
}

impl std::ops::Index<FlagId> for FlagIndex {
    type Output = FlagSnapshot;

    fn index(&self, id: FlagId) -> &FlagSnapshot {
        &self.flags[id.index()]
    }
}

impl FlagIndex {
    /// Whether a new Flag would keep the battle within its limits.
    pub(super) fn has_room_for(&self, id: FlagId, soldiers: u64) -> bool {
        let on_the_field: u64 = self.living().map(|flag| u64::from(flag.footprint.soldiers)).sum();
        id.index() < MAX_FLAGS && on_the_field + soldiers <= MAX_SOLDIERS
    }

    pub fn living(&self) -> impl Iterator<Item = &FlagSnapshot> {
        self.flags.iter().filter(|flag| flag.is_alive())
    }

    /// The other living Flags whose footprints do lie within `reach` of this one's.
    pub fn within<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        let is_surely = move |other: &FlagSnapshot| other.footprint.centre.distance(own.footprint.centre) <= reach;
        self.near(own, reach).filter(move |other| is_surely(other) || own.gap_to(other) <= reach)
    }

    /// The other living Flags whose footprints may lie within `reach` of this one's.
    pub fn near<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        self.around(own.footprint.centre, reach + own.radius).filter(|other| other.id != own.id)
    }

    /// The living Flags whose footprints may lie within `reach` of a point.
    pub fn around(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &FlagSnapshot> + Clone {
        let span = reach + self.largest_radius;
        let first = self.cell_of(centre - span);
        let last = self.cell_of(centre + span);
        let row = move |z: i32| {
            let start_of = |x: i32| self.starts[(z * self.size.x + x) as usize] as usize;
            &self.by_cell[start_of(first.x)..start_of(last.x + 1)]
        };
        let is_near = move |other: &&FlagSnapshot| {
            let limit = reach + other.radius;
            other.footprint.centre.distance_squared(centre) <= limit * limit
        };
        (first.y..=last.y).flat_map(row).map(|id| &self[*id]).filter(is_near)
    }

    pub fn enemies_near<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        self.near(own, reach).filter(|other| other.side != own.side)
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / CELL).as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn index_of(&self, flag: &FlagSnapshot) -> usize {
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

        let mut starts = std::mem::take(&mut self.starts);
        let mut by_cell = std::mem::take(&mut self.by_cell);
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
        self.starts = starts;
        self.by_cell = by_cell;
    }
}

pub(super) fn update_flag_index(StepContext { battle, flags, flag_index, .. }: StepContext) {
    let mut has_shifted = false;
    for id in flags.ids() {
        let own = flags.read(id);
        if id.index() == flag_index.flags.len() {
            flag_index.flags.push(FlagSnapshot::default());
        }
        let standing = &mut flag_index.flags[id.index()];
        has_shifted |= standing.footprint != *own.footprint;
        standing.update(battle, own);
    }
    for index in 0..flag_index.flags.len() {
        let own = &flag_index.flags[index];
        if let Intent::Close(enemy) = own.intent {
            flag_index.flags[index].cache.gap =
                Some((own.footprint, flag_index[enemy].footprint, own.gap(&flag_index[enemy])));
        }
    }
    if has_shifted {
        flag_index.sort_into_cells();
    }
}
