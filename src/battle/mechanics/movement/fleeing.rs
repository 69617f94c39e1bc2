//! A routing Flag keeps away from a gate or a bridge at which an enemy stands.

use bevy::{math::bounding::BoundingCircle, prelude::*};

use crate::{
    battle::{Battle, FlagSnapshot, flag_index::FlagIndex, mechanics::morale::edge_of},
    defs::StateTag,
    field::{NavGrid, Traveller},
};

/// An enemy this many metres from a narrow place guards it. The second is used if the first leaves no way.
const GUARDED: [f32; 2] = [25.0, 8.0];
/// A place is narrow if it is no wider than this.
const NARROW: f32 = 45.0;
/// Metres of its way that it looks along.
const FORESIGHT: f32 = 400.0;
/// It tries this many other ways, since each may turn out to be guarded too.
const MOST_TRIES: usize = 4;
/// With no way out, it gets this far from the guards if it can.
const CORNERED: f32 = 40.0;

pub(super) struct Escape<'a> {
    pub battle: &'a Battle,
    pub flag_index: &'a FlagIndex,
    pub nav_grid: &'a NavGrid,
    pub own: &'a FlagSnapshot,
}

impl Escape<'_> {
    pub fn is_guarded(&self, path: impl Iterator<Item = Vec2>) -> bool {
        !self.guards(path, GUARDED[0]).is_empty()
    }

    /// `path` if it is free, and otherwise a free way to any edge of the field.
    pub fn safest(&self, path: Vec<Vec2>, traveller: Traveller) -> Vec<Vec2> {
        let mut traveller = traveller.hurried();
        let from = self.own.footprint.centre;
        let edge = edge_of(self.battle);
        let nearest_edge = |at: Vec2| {
            let is_nearest = (edge - at.abs()).cmple(Vec2::splat((edge - at.abs()).min_element()));
            Vec2::select(is_nearest, edge.copysign(at), at)
        };
        for margin in GUARDED {
            traveller.shunned.clear();
            let mut tried = path.clone();
            for _ in 0..=MOST_TRIES {
                let mut guards = self.guards(tried.iter().copied(), margin);
                guards.retain(|guard| !traveller.shunned.contains(guard));
                if guards.is_empty() {
                    return tried;
                }
                traveller.shunned.extend(guards);
                let Some(other) = self.nav_grid.path_to_any(from, &nearest_edge, &traveller) else { break };
                tried = other;
            }
        }
        let away: Vec2 = traveller.shunned.iter().map(|guard| (from - guard.center).normalize_or_zero()).sum();
        vec![self.nav_grid.grid.toward(from, from + away.normalize_or_zero() * CORNERED)]
    }

    /// The ground round each enemy who stands within `margin` of a narrow place on the path.
    fn guards(&self, path: impl Iterator<Item = Vec2>, margin: f32) -> Vec<BoundingCircle> {
        let grid = &self.nav_grid.grid;
        let own = self.own;
        let mut guards = Vec::new();
        let stations =
            grid.stations(own.footprint.centre, path, NARROW).take_while(|station| station.walked < FORESIGHT);
        for place in stations.filter(|station| station.room < NARROW).map(|station| station.at) {
            let enemies = self.flag_index.around(place, margin).filter(|other| other.side != own.side);
            for enemy in enemies.filter(|enemy| enemy.stands() && !enemy.is(StateTag::Hidden)) {
                // It stops short of the router, so one who is behind him guards nothing.
                let short = enemy.footprint.centre.distance(own.footprint.centre) - 3.0;
                let guard = BoundingCircle::new(enemy.footprint.centre, (enemy.radius + margin).min(short).max(0.0));
                if place.distance(guard.center) < guard.radius() && !guards.contains(&guard) {
                    guards.push(guard);
                }
            }
        }
        guards
    }
}
