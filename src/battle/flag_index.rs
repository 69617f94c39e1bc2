//! Every Flag as it stood before the current phase, and a grid to find them by place.
//!
//! A phase reads others only from here, so no Flag gains from being handled first.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bevy::prelude::*;

use super::{
    ActiveTags, Battle, FlagId, FlagMut, FlagSnapshot, Footprint, Ground, Patches, Presence, Side, StatContext,
    StepContext, batch::BATCH, footprint::Gap, mechanics::movement::Intent,
};
use crate::{
    defs::{MAX_FLAGS, MAX_SOLDIERS, StateTag},
    field::{CircleGrid, GridCircle},
};

/// What a snapshot keeps so as not to work it out again.
#[derive(Clone, Copy, Default)]
pub(super) struct SnapshotCache {
    /// When the ground was found: the battle's revision, the count of changes to its patches, and whether it was in the air.
    found_with: (u64, u64, bool),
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
    pub(crate) fn is_awaited(&self) -> bool {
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

    pub(super) fn is_within(&self, other: &Self, metres: f32) -> bool {
        other.footprint.centre.distance(self.footprint.centre) <= metres || self.gap_to(other) <= metres
    }

    #[inline]
    pub(super) fn gap(&self, other: &Self) -> Gap {
        if self.climb.0.is_some() || other.climb.0.is_some() {
            return self.front_for(other).gap(&other.front_for(self));
        }
        self.cached_gap(&other.footprint).unwrap_or_else(|| self.footprint.gap(&other.footprint))
    }

    #[inline]
    fn cached_gap(&self, other: &Footprint) -> Option<Gap> {
        let (own, theirs, gap) = self.cache.gap.as_ref()?;
        (theirs == other && *own == self.footprint).then_some(*gap)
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
        copy.rise = battle.field.walkways.rise_at(centre);
        copy.ground = if self.is(StateTag::Airborne) {
            Ground::none()
        } else {
            Ground::under(&battle.field, &[], &copy.footprint, self.mobility)
        };
        copy
    }

    /// Returns whether its footprint has changed. The ground is taken from `other` if that stands on the same.
    #[inline]
    pub(super) fn update(
        &mut self,
        (battle, patches): (&Battle, &Patches),
        own: &FlagMut,
        other: Option<&Self>,
    ) -> bool {
        let is_airborne = own.tags.is(StateTag::Airborne);
        let found_with = (battle.revision, patches.changes, is_airborne);
        let is_current = |flag: &Self| {
            flag.footprint == *own.footprint
                && flag.cache.found_with == found_with
                && flag.climb.0.is_none()
                && own.climb.0.is_none()
        };
        let has_changed = !is_current(self);
        if has_changed {
            let other = other.filter(|other| is_current(other));
            self.radius = other.map_or_else(|| own.footprint.radius(), |other| other.radius);
            self.rise = other.map_or_else(|| battle.field.walkways.rise_at(own.footprint.centre), |other| other.rise);
            if let Some(scaling) = own.climb.scaling() {
                self.radius += scaling.head.distance(own.footprint.centre);
                self.rise = scaling.rise(own.footprint.soldiers);
            }
            self.ground = match other {
                Some(other) => other.ground,
                None if let Some(terrain) = own.climb.terrain(battle) => Ground::all(terrain),
                None if is_airborne => Ground::none(),
                None => Ground::under(&battle.field, &patches.lying, own.footprint, own.flag.mobility),
            };
            self.cache.found_with = found_with;
        }
        self.copy_components(own);
        self.velocity = own.route.velocity;
        has_changed
    }
}

#[derive(Resource, Default)]
pub(super) struct FlagIndex {
    pub flags: Vec<FlagSnapshot>,
    /// The living.
    grid: CircleGrid<(FlagId, Side)>,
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
        self.near(own, reach).filter(move |other| own.is_within(other, reach))
    }

    /// The other living Flags whose footprints may lie within `reach` of this one's.
    #[inline]
    pub fn near<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        self.near_if(own, reach, |id, _| id != own.id)
    }

    #[inline]
    pub fn enemies_near<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        self.near_if(own, reach, |_, side| side != own.side)
    }

    #[inline]
    pub fn friends_near<'a>(&'a self, own: &'a FlagSnapshot, reach: f32) -> impl Iterator<Item = &'a FlagSnapshot> {
        self.near_if(own, reach, |id, side| side == own.side && id != own.id)
    }

    /// It reads the snapshots only of those that are wanted.
    #[inline]
    fn near_if<F: Fn(FlagId, Side) -> bool>(
        &self,
        own: &FlagSnapshot,
        reach: f32,
        is_wanted: F,
    ) -> impl Iterator<Item = &FlagSnapshot> + use<'_, F> {
        let near = self.grid.around(own.footprint.centre, reach + own.radius);
        near.filter(move |(id, side)| is_wanted(*id, *side)).map(|(id, _)| &self[id])
    }

    /// The living Flags whose footprints may lie within `reach` of a point.
    pub fn around(&self, centre: Vec2, reach: f32) -> impl Iterator<Item = &FlagSnapshot> + Clone {
        self.grid.around(centre, reach).map(|(id, _)| &self[id])
    }
}

pub(super) fn update_flag_index(StepContext { battle, threads, patches, flags, flag_index, .. }: StepContext) {
    let FlagIndex { flags: snapshots, grid } = flag_index;
    let flags = flags.all();
    snapshots.resize_with(flags.len(), FlagSnapshot::default);
    let has_shifted = AtomicBool::new(false);
    threads.for_each_chunk(snapshots, BATCH, |first, snapshots| {
        let mut any_has_shifted = false;
        for (snapshot, own) in snapshots.iter_mut().zip(&flags[first..]) {
            any_has_shifted |= snapshot.update((battle, patches), own, None);
            if let Intent::Close(enemy) = snapshot.intent {
                let theirs = &*flags[enemy.index()].footprint;
                if snapshot.cached_gap(theirs).is_none() {
                    snapshot.cache.gap = Some((snapshot.footprint, *theirs, snapshot.footprint.gap(theirs)));
                }
            }
        }
        if any_has_shifted {
            has_shifted.store(true, Relaxed);
        }
    });
    if has_shifted.into_inner() {
        let circle = |flag: &FlagSnapshot| GridCircle {
            centre: flag.footprint.centre,
            radius: flag.radius,
            item: (flag.id, flag.side),
        };
        grid.rebuild(snapshots.iter().filter(|flag| flag.is_alive()).map(circle));
    }
}
