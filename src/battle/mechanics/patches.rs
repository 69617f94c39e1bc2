//! Ground that an ability has laid over the field for a while.

use bevy::{math::bounding::BoundingCircle, prelude::*};
use serde::{Deserialize, Serialize};

use super::movement::Route;
use crate::{
    battle::{Battle, EventKind, FlagId, FlagSnapshot, StepContext},
    defs::{StateTag, Terrain, nearest_on},
    field::{NavGrid, Traveller},
    files::Id,
};

/// One more takes the place of the one that would end first.
pub(in crate::battle) const MAX_PATCHES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LivePatch {
    pub terrain: Id<Terrain>,
    pub at: Vec2,
    pub radius: f32,
    /// Who answers for the harm that it does.
    pub by: FlagId,
    /// The first tick on which it lies, and the first on which it does not.
    pub begins: u64,
    pub ends: u64,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Patches {
    /// A later one lies over an earlier.
    pub lying: Vec<LivePatch>,
    /// Those whose missiles are in the air.
    pub(in crate::battle) coming: Vec<LivePatch>,
    /// How often `lying` has changed, so that the ground under a Flag is found again only then.
    #[serde(skip)]
    pub changes: u64,
}

impl LivePatch {
    pub fn harms(&self, battle: &Battle, flag: &FlagSnapshot) -> bool {
        !flag.is(StateTag::Airborne) && flag.stats(battle).harm_from(&battle.catalog.terrain[self.terrain]) > 0.0
    }

    fn lies_on(&self, from: Vec2, path: impl Iterator<Item = Vec2>, margin: f32) -> bool {
        let mut last = from;
        path.into_iter().any(|next| {
            nearest_on(std::mem::replace(&mut last, next), next, self.at).distance(self.at) < self.radius + margin
        })
    }
}

impl Patches {
    /// Another way, if this one crosses patches that would harm the Flag and it neither stands in them nor is sent into them.
    pub(in crate::battle) fn way_round(
        &self,
        battle: &Battle,
        nav_grid: &NavGrid,
        own: &FlagSnapshot,
        path: &[Vec2],
        traveller: impl Fn() -> Traveller,
    ) -> Option<Vec<Vec2>> {
        let from = own.footprint.centre;
        let goal = *path.last()?;
        let margin = own.footprint.half_size().y;
        let shun = |patch: &LivePatch| {
            // It may begin or end beside one.
            let radius = (patch.radius + margin).min(patch.at.distance(from).min(patch.at.distance(goal)) - 2.0);
            (radius > 0.7 * patch.radius && patch.harms(battle, own)).then(|| BoundingCircle::new(patch.at, radius))
        };
        if !self.lying.iter().any(|patch| patch.lies_on(from, path.iter().copied(), margin) && shun(patch).is_some()) {
            return None;
        }
        let mut traveller = traveller();
        traveller.shunned.extend(self.lying.iter().filter_map(shun));
        nav_grid.path_to_any(from, &|_| goal, &traveller)
    }
}

impl Patches {
    pub(in crate::battle) fn add(&mut self, patch: LivePatch) {
        if self.coming.len() < MAX_PATCHES {
            self.coming.push(patch);
        }
    }
}

pub(in crate::battle) fn lay_patches(
    StepContext { battle, clock, flag_index, patches, mut flags, events, .. }: StepContext,
) {
    let Patches { lying, coming, changes } = patches;
    // They change at the end of a tick, and so are there when the next begins.
    let next = clock.tick + 1;
    *changes += lying.extract_if(.., |patch| patch.ends <= next).count() as u64;
    for patch in coming.extract_if(.., |patch| patch.begins <= next) {
        if lying.len() >= MAX_PATCHES {
            let first_to_end = lying.iter().enumerate().min_by_key(|(_, old)| old.ends).map_or(0, |(index, _)| index);
            lying.remove(first_to_end);
        }
        lying.push(patch);
        *changes += 1;
        events.write(EventKind::Patch { terrain: patch.terrain, at: patch.at, radius: patch.radius }.of(patch.by));
        for own in flag_index.living() {
            let route: &mut Route = flags.get(own.id).route;
            if patch.lies_on(own.footprint.centre, route.ahead.iter().copied(), own.radius) && patch.harms(battle, own)
            {
                route.forget();
            }
        }
    }
}
