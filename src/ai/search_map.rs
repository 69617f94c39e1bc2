//! Where an enemy who is out of sight may be: where he was last seen, and the places that nobody has looked at.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::ArmyAi;
use crate::{
    battle::{FlagId, FlagView},
    defs::Stat,
};

/// Open ground is looked at on a lattice of at most so many steps along the field, each at least so many metres.
const LATTICE: (f32, f32) = (30.0, 25.0);
/// Places to hide in are spread wider if there would be more than this many.
const MOST_HIDING_PLACES: f32 = 2000.0;
/// A Flag this near has been to a place.
const VISITED: f32 = 3.0;
/// With no place crossed off for so many seconds, those left cannot be reached, and it begins again.
const PATIENCE: f64 = 120.0;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SearchMap {
    /// Where each enemy drew up or was last seen, until that is found empty.
    pub leads: BTreeMap<FlagId, Vec2>,
    /// The other places that are still to be looked at. There are none while an enemy is in sight.
    pub places: Vec<Vec2>,
    /// When it last had an enemy in sight, or a lead to follow.
    pub warm: f64,
    /// When a place was last crossed off.
    narrowed: f64,
    /// Each search is on a shifted lattice, so that what one missed another finds.
    searches: u32,
}

impl ArmyAi<'_> {
    /// An ambusher's place is his secret, and so is that of anyone still to come.
    pub(super) fn first_leads(&self) -> BTreeMap<FlagId, Vec2> {
        let flags = self.battle.scenario().flags().zip(0..);
        let known = flags.filter(|((army, flag), _)| {
            self.battle.scenario().armies[*army].side != self.battle.army(self.army).side && !flag.starts_unseen()
        });
        known.map(|((_, flag), id)| (FlagId(id), self.battle.start_of(FlagId(id), flag))).collect()
    }

    pub(super) fn update(&self, map: &mut SearchMap) {
        let now = self.view.seconds();
        let has_targets = !self.has_no_targets();
        for enemy in &self.enemies {
            if enemy.stands() && has_targets {
                map.leads.insert(enemy.id, enemy.at());
            } else {
                map.leads.remove(&enemy.id);
            }
        }
        if has_targets {
            map.places.clear();
            map.warm = now;
            return;
        }
        let before = map.leads.len() + map.places.len();
        map.leads.retain(|_, at| !self.is_seen_to_be_empty(*at));
        map.places.retain(|at| !self.is_seen_to_be_empty(*at));
        if map.leads.len() + map.places.len() < before {
            map.narrowed = now;
        }
        if !map.leads.is_empty() {
            map.warm = now;
        } else if map.places.is_empty() || now - map.narrowed > PATIENCE {
            map.searches += 1;
            map.narrowed = now;
            map.places = self.places_to_search(map.searches);
        }
    }

    fn can_hide_at(&self, at: Vec2) -> bool {
        self.battle.rules().hiding.is_some() && self.battle.catalog.terrain[self.battle.field.terrain_at(at)].conceals
    }

    /// Only the nearest Flag looks, to bound the work.
    fn is_seen_to_be_empty(&self, at: Vec2) -> bool {
        let distance = |flag: &FlagView| flag.at().distance_squared(at);
        let Some(flag) = self.own.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return false };
        let field = &self.battle.field;
        let metres = flag.footprint.distance_to(at);
        let is_in_view = || {
            self.battle.rules().sight.as_ref().is_none_or(|sight| {
                let banner = |at: Vec2| field.floor(at) + Vec3::Y * sight.height;
                f64::from(metres) <= flag.stats(self.battle).stat(Stat::Sight) / 2.0
                    && !field.blocks(banner(flag.at()), banner(at), self.view.gates().shut)
            })
        };
        metres <= VISITED || (!self.can_hide_at(at) && is_in_view())
    }

    fn places_to_search(&self, search: u32) -> Vec<Vec2> {
        let size = self.battle.battlefield().size;
        let open = &self.battle.field.open;
        // These two steps spread the shifts of any number of searches evenly.
        let shift = (Vec2::new(0.755, 0.57) * search as f32).fract();
        let lattice = |step: f32| {
            let count = (size / step).ceil().as_uvec2();
            let corners = (0..count.y).flat_map(move |z| (0..count.x).map(move |x| UVec2::new(x, z).as_vec2()));
            corners.map(move |corner| (corner + shift) * step - size / 2.0)
        };
        let mut places: Vec<_> = lattice((size.max_element() / LATTICE.0).max(LATTICE.1)).collect();
        if let Some(rules) = &self.battle.rules().hiding {
            let hiding_places = |step: f32| lattice(step).filter(|at| self.can_hide_at(*at));
            let step = rules.found_within + 2.0 * VISITED;
            let excess = hiding_places(step).count() as f32 / MOST_HIDING_PLACES;
            places.extend(hiding_places(step * excess.sqrt().max(1.0)));
        }
        let mut regions: Vec<_> = self.own.iter().map(|flag| open.region(flag.at())).collect();
        regions.dedup();
        places.retain(|at| regions.contains(&open.region(*at)) && !self.is_seen_to_be_empty(*at));
        places
    }
}
