//! A Flag in the queue for a passage takes another way, if that is quicker than to wait.

use bevy::{math::bounding::BoundingCircle, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Route, traveller};
use crate::{
    battle::{Battle, FlagSnapshot},
    field::{NavGrid, Passage, Traveller},
};

/// With less than this many metres of friends before it, it does not look.
const SHORT_QUEUE: f32 = 20.0;
/// The other way must save this many metres, or the Flag would dither.
const WORTH_IT: f32 = 10.0;

/// A passage that a Flag keeps away from until this tick, by which it should be over.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::battle) struct Shunned {
    at: Vec2,
    radius: f32,
    until: u64,
}

impl Shunned {
    /// Returns `None` if there is no other way, or it is too late to matter.
    pub(super) fn path(
        self,
        nav_grid: &NavGrid,
        (from, goal): (Vec2, Vec2),
        mut traveller: Traveller,
        tick: u64,
    ) -> Option<Vec<Vec2>> {
        if tick >= self.until {
            return None;
        }
        let goal = nav_grid.nearest_reachable(from, goal);
        traveller.shunned.push(BoundingCircle::new(self.at, self.radius));
        nav_grid.path_to_any(from, &|_| goal, &traveller)
    }
}

/// `queue` is the metres that it could march in the time that it would wait, and `stride` those of one tick.
pub(super) fn consider_detour(
    (battle, nav_grid, tick): (&Battle, &NavGrid, u64),
    own: &FlagSnapshot,
    route: &mut Route,
    passage: Passage,
    (queue, stride): (f32, f32),
) {
    let Some(&goal) = route.ahead.back().filter(|_| queue > SHORT_QUEUE && stride > 0.0) else { return };
    let from = own.footprint.centre;
    let traveller = || traveller(battle, own, own.footprint.half_size().y);
    let mut shunned =
        Shunned { at: passage.mouth.midpoint(passage.exit), radius: passage.room / 2.0 + 2.0, until: u64::MAX };
    let cost = |path: &mut dyn Iterator<Item = &Vec2>| {
        traveller().cost_along(&nav_grid.grid, &[from].into_iter().chain(path.copied()).collect::<Vec<_>>())
    };
    let to_beat = cost(&mut route.ahead.iter()) + queue - WORTH_IT;
    let Some(other) = shunned.path(nav_grid, (from, goal), traveller().within(to_beat), tick) else { return };
    let metres = cost(&mut other.iter());
    if metres < to_beat {
        shunned.until = tick + (metres / stride) as u64;
        route.shunned = Some(shunned);
        route.ahead = other.into();
        route.transit = None;
        route.is_fresh = true;
        route.is_waiting = false;
    }
}
