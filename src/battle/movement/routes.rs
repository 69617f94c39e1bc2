//! Where each Flag wants to go, and the path searches that get it there.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::Serialize;

use super::Intent;
use crate::{
    battle::{
        Battle, FlagId, Gates, Order, Orders, Standing,
        flag::Flags,
        lineup::Lineup,
        random::{Purpose, Stream},
        tick::Clock,
    },
    data::Stat,
    field::{Grid, Traveller},
};

/// Bounds the time of a tick. Those left over wait, the longest-waiting first.
const SEARCHES_IN_A_TICK: usize = 16;
/// Within this gap a Flag makes straight for its enemy, where the ground allows.
pub(super) const CLOSING_GAP: f32 = 12.0;

/// The way a Flag is going, and the way it came.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub(in crate::battle) struct Route {
    /// The next point first.
    pub ahead: VecDeque<Vec2>,
    /// The latest point first.
    pub behind: VecDeque<Vec2>,
    /// What `ahead` was planned toward.
    pub goal: Option<Vec2>,
    /// The tick since which it has waited for a path.
    pub waiting_since: Option<u64>,
    /// Seconds for which there has been room to widen.
    pub roomy_for: f32,
    /// Metres a second over the last tick.
    pub velocity: Vec2,
}

impl Route {
    pub fn forget(&mut self) {
        self.ahead.clear();
        self.goal = None;
        self.waiting_since = None;
    }

    /// The point `distance` further on from `start`, and how many route points that passes.
    pub fn look_ahead(&self, start: Vec2, mut distance: f32) -> (Vec2, usize) {
        let mut at = start;
        for (passed, &point) in self.ahead.iter().enumerate() {
            let length = at.distance(point);
            if length > distance {
                return (at + (point - at) / length * distance, passed);
            }
            distance -= length;
            at = point;
        }
        (at, self.ahead.len())
    }
}

pub(in crate::battle) fn plan_routes(
    battle: Res<Battle>,
    clock: Res<Clock>,
    lineup: Res<Lineup>,
    gates: Res<Gates>,
    mut flags: Flags<(&Intent, &mut Orders, &mut Route)>,
    mut waiting: Local<Vec<((u64, u64), FlagId, Vec2)>>,
) {
    waiting.clear();
    waiting.reserve(lineup.flags.len());
    for own in lineup.living() {
        let (intent, mut orders, mut route) = flags.get(own.id);
        if let Some(Order::Move { width: Some(width), .. }) = orders.current() {
            orders.width = width.max(1);
        }
        let goal = match *intent {
            Intent::March { to, .. } | Intent::Withdraw { to } => (route.goal != Some(to)).then_some(to),
            Intent::Close(other) | Intent::Approach(other) => {
                chase(gates.grid(own.army), own, &lineup[other], &mut route)
            }
            Intent::Stand | Intent::Face(_) | Intent::Watch(_) => {
                route.forget();
                None
            }
        };
        if let Some(goal) = goal {
            let since = *route.waiting_since.get_or_insert(clock.tick);
            let lot = Stream::new(battle.seed, own.key, clock.tick, Purpose::PathQueue).bits();
            waiting.push(((since, lot), own.id, goal));
        }
    }
    waiting.sort_unstable_by_key(|(turn, id, _)| (*turn, *id));
    for &(_, id, goal) in waiting.iter().take(SEARCHES_IN_A_TICK) {
        let (own, (_, orders, mut route)) = (&lineup[id], flags.get(id));
        let traveller = traveller(&battle, own, orders.width);
        route.forget();
        route.goal = Some(goal);
        route.ahead.extend(battle.field.path(gates.ways(own.army), own.footprint.centre, goal, &traveller));
    }
}

/// Keeps the route on a moving enemy, and returns a goal when that needs a new search.
fn chase(grid: &Grid, own: &Standing, enemy: &Standing, route: &mut Route) -> Option<Vec2> {
    let (from, to) = (own.footprint.centre, enemy.footprint.centre);
    if own.footprint.gap(&enemy.footprint).metres < CLOSING_GAP && grid.is_clear(from, to) {
        route.forget();
        route.goal = Some(to);
        route.ahead.push_back(to);
        return None;
    }
    let tolerated = (from.distance(to) * 0.1).max(2.0);
    route.goal.is_none_or(|goal| goal.distance(to) > tolerated).then_some(to)
}

fn traveller(battle: &Battle, own: &Standing, width: u32) -> Traveller {
    let fighter = own.fighter(battle);
    let speed_on = |ground| {
        let there = fighter.on(&battle.catalog.terrain[ground]);
        if there.ground.passable { there.stat(Stat::Speed) as f32 } else { 0.0 }
    };
    let speeds: Vec<f32> = battle.field.palette.iter().copied().map(speed_on).collect();
    let breadth = width.min(own.footprint.soldiers) as f32 * own.footprint.spacing;
    Traveller::new(&speeds, (breadth / 2.0 + 0.5).min(12.0))
}
