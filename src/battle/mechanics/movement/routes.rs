//! Where each Flag wants to go, and the path searches that get it there.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Intent, MovementScratch, detours::Shunned, fleeing::Escape, formation::Room, traffic::Transit};
use crate::{
    battle::{
        BatchContext, Battle, FlagBundle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Footprint, Ground, Reload,
        StepContext,
        random::{Rng, RngPurpose},
    },
    defs::{Stat, StateTag, Unit},
    field::{Grid, Traveller},
    files::Id,
};

/// Bounds the time of a tick, to so many searches or to one for each so many Flags. Those left over wait, the
/// longest-waiting first.
const SEARCHES_IN_A_TICK: (usize, usize) = (16, 100);
/// It looks this often whether the enemy whom it chases has crossed a barrier, or one whom it flees bars its way.
const SECONDS_BETWEEN_GLANCES: f64 = 2.0;
/// A chase is aimed afresh when its enemy has moved by this share of the way left, and searched afresh at that one.
const STRAYED: (f32, f32) = (0.1, 0.5);
/// Within this gap a Flag makes straight for its enemy, where the ground allows.
pub(super) const CLOSING_GAP: f32 = 12.0;

/// The way a Flag is going, and the way it came.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Route {
    /// The next point first.
    pub ahead: VecDeque<Vec2>,
    /// The latest point first.
    pub behind: VecDeque<Vec2>,
    /// What `ahead` was planned toward.
    pub goal: Option<Vec2>,
    /// Where it will stand at the end of its march.
    pub destination: Option<Footprint>,
    /// Its last point has been moved since, to follow an enemy.
    pub is_extended: bool,
    pub transit: Option<Transit>,
    pub shunned: Option<Shunned>,
    /// It was planned in this tick.
    pub is_fresh: bool,
    /// Friends have the passage ahead, or stand between it and its enemy.
    pub is_waiting: bool,
    /// The tick since which it has waited for a path.
    pub waiting_since: Option<u64>,
    /// Seconds for which there has been room to widen.
    pub roomy_for: f32,
    /// What it found when it last looked, or `None` if it must look again.
    pub room: Option<Room>,
    /// Metres a second over the last tick.
    pub velocity: Vec2,
    /// In this tick: the metres that it may go, and the step that it would take if no enemy were in its way.
    #[serde(skip)]
    pub(super) stride: f32,
    #[serde(skip)]
    pub(super) step: Vec2,
}

impl FlagComponent for Route {
    /// With room enough that a tick need not allocate.
    fn spawn(_: &Battle, _: Id<Unit>) -> Self {
        Self { ahead: VecDeque::with_capacity(4), behind: VecDeque::with_capacity(32), ..default() }
    }

    fn reload(FlagMut { flag, footprint, route, .. }: &mut FlagMut, reload: &Reload) {
        if reload.has_new_field() || reload.has_new_mobility(flag) {
            footprint.centre = reload.gates.nav_grid_of(flag).nearest_open(footprint.centre);
            route.abandon();
        }
    }

    fn fits(FlagBundle { route, .. }: &FlagBundle, _: &Battle, _: u64) -> bool {
        route.destination.is_none_or(Footprint::is_sound)
    }
}

impl Route {
    pub fn forget(&mut self) {
        self.is_extended = false;
        self.room = None;
        self.ahead.clear();
        self.goal = None;
        self.destination = None;
        self.waiting_since = None;
    }

    /// Gives up its turn at a passage too.
    pub fn abandon(&mut self) {
        self.forget();
        self.transit = None;
        self.shunned = None;
    }

    pub fn length(&self, start: Vec2) -> f32 {
        self.ahead.iter().fold((0.0, start), |(metres, at), point| (metres + at.distance(*point), *point)).0
    }

    /// The ground that friends should leave to the Flag.
    pub fn claim(&self, own: &FlagSnapshot, intent: Intent) -> Option<Footprint> {
        let stays = match intent {
            Intent::Stand | Intent::Face(_) | Intent::Watch(_) => true,
            Intent::Close(_) => own.is(StateTag::Engaged),
            _ => false,
        };
        self.destination.or(stays.then_some(own.footprint))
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

/// Its turn, the Flag and its goal.
pub(super) type PathRequest = ((u64, u32, u64), FlagId, Vec2);

pub(in crate::battle) fn review_routes(
    BatchContext { battle, clock, flag_index, gates, mut flags, notes, .. }: BatchContext,
) {
    let waiting = &mut notes.movement.waiting;
    for own in flags.living() {
        let FlagMut { intent, route, .. } = flags.get(own.id);
        let looks = clock.is_turn_of(own, battle, SECONDS_BETWEEN_GLANCES);
        let goal = match *intent {
            Intent::March { to, .. } if looks && own.is(StateTag::Routing) => {
                let escape = Escape { battle, flag_index, nav_grid: gates.nav_grid_of(own), own };
                // One that found its way barred has searched far, and would most likely find the same.
                let was_barred = route.ahead.back().is_none_or(|end| end.distance(to) > CLOSING_GAP);
                let may_search = !was_barred || clock.is_turn_of(own, battle, 3.0 * SECONDS_BETWEEN_GLANCES);
                let is_stale = route.goal != Some(to)
                    || may_search && (route.ahead.is_empty() || escape.is_guarded(route.ahead.iter().copied()));
                is_stale.then_some(to)
            }
            Intent::March { to, .. } | Intent::Withdraw { to } | Intent::Evade { to } => {
                (route.goal != Some(to) || route.waiting_since.is_some()).then_some(to)
            }
            Intent::Close(other) | Intent::Approach(other) => {
                chase(gates.grid_of(own), own, &flag_index[other], route, looks)
            }
            Intent::Stand | Intent::Face(_) | Intent::Watch(_) => {
                route.forget();
                None
            }
        };
        if goal.is_none() {
            route.waiting_since = None;
        }
        if let Some(goal) = goal {
            let since = *route.waiting_since.get_or_insert(clock.tick);
            let lot = Rng::new(battle.seed, own.key, clock.tick, RngPurpose::PathQueue).bits();
            // The nearest to a place has the first claim on it.
            waiting.push(((since, own.footprint.centre.distance(goal) as u32, lot), own.id, goal));
        }
    }
}

pub(in crate::battle) fn search_paths(
    StepContext { battle, clock, flag_index, gates, patches, mut flags, movement, batches, .. }: StepContext,
) {
    let MovementScratch { waiting, claims, .. } = movement;
    claims.forget();
    waiting.clear();
    waiting.reserve(flag_index.flags.len());
    batches.iter_mut().for_each(|batch| waiting.append(&mut batch.notes.movement.waiting));
    waiting.sort_unstable_by_key(|(turn, id, _)| (*turn, *id));
    for &(_, id, goal) in waiting.iter().take(SEARCHES_IN_A_TICK.0.max(flag_index.flags.len() / SEARCHES_IN_A_TICK.1)) {
        let own = &flag_index[id];
        let FlagMut { intent: &mut intent, orders, route, .. } = flags.get(id);
        let shunned = route.shunned.filter(|_| !own.is(StateTag::Routing));
        let nav_grid = gates.nav_grid_of(own);
        let from = own.footprint.centre;
        let drilled = own.footprint.drilled(orders.wanted_shape);
        let traveller = || traveller(battle, own, drilled.half_size().y);
        let path_to = |goal: Vec2| {
            let other_way = shunned.and_then(|shunned| shunned.path(nav_grid, (from, goal), traveller(), clock.tick));
            let path = other_way.unwrap_or_else(|| battle.field.path(nav_grid, from, goal, &traveller()));
            patches.way_round(battle, nav_grid, own, &path, traveller).unwrap_or(path)
        };
        let mut path = None;
        let is_last_march =
            matches!(intent, Intent::March { .. }) && orders.queue.get(1).is_none_or(|next| next.march().is_none());
        let march = if is_last_march { orders.current().and_then(|order| order.march()) } else { None };
        let destination = march.map(|march| {
            let end = nav_grid.nearest_reachable(from, goal);
            // The path is needed this early only to tell which way it will face.
            let arrival = match march.facing.is_some() || nav_grid.walkway_at(end).is_some() {
                true => arrival(drilled, &[end], march.facing),
                false => arrival(drilled, path.insert(path_to(goal)), None),
            };
            let wanted = nav_grid.walkway_at(arrival.centre).map_or(arrival, |spot| {
                let spacing = battle.catalog.units[own.unit].spacing;
                Footprint { spacing, ..arrival }.settled_on(
                    spot,
                    &nav_grid.grid,
                    march.facing.map(Footprint::direction_of),
                )
            });
            let destination = claims.free_ground((flag_index, &flags), nav_grid, own, wanted);
            if destination.centre != arrival.centre {
                path = Some(path_to(destination.centre));
            }
            destination
        });
        let mut path = path.unwrap_or_else(|| path_to(goal));
        if own.is(StateTag::Routing) {
            path = Escape { battle, flag_index, nav_grid, own }.safest(path, traveller());
        }
        let route = flags.get(id).route;
        route.forget();
        route.goal = Some(goal);
        route.destination = destination;
        route.is_fresh = true;
        route.ahead.extend(path);
    }
}

/// How it would stand at the end of the path.
fn arrival(own: Footprint, path: &[Vec2], facing: Option<f32>) -> Footprint {
    const LAST_STRETCH: f32 = 3.0;
    let centre = path.last().copied().unwrap_or(own.centre);
    let before = path.iter().rev().chain([&own.centre]).find(|point| point.distance(centre) > LAST_STRETCH);
    let onward = before.map_or(own.facing, |before| (centre - *before).normalize());
    Footprint { centre, facing: facing.map_or(onward, Footprint::direction_of), ..own }
}

/// Keeps the route on a moving enemy, and returns a goal when that needs a new search.
fn chase(grid: &Grid, own: &FlagSnapshot, enemy: &FlagSnapshot, route: &mut Route, looks: bool) -> Option<Vec2> {
    let from = own.footprint.centre;
    let to = enemy.front_for(own).centre;
    if own.gap(enemy).metres < CLOSING_GAP && grid.is_clear(from, to) {
        route.forget();
        route.goal = Some(to);
        route.ahead.push_back(to);
        return None;
    }
    let Some(goal) = route.goal else { return Some(to) };
    // By the way that is left, or an enemy just beyond a wall would call for a long search with each step that he took.
    let left = from.distance(to).max(route.length(from));
    let is_far = |point: Vec2, share: f32| point.distance(to) > (left * share).max(2.0);
    let aimed_at = if route.is_extended { route.ahead.back().copied().unwrap_or(goal) } else { goal };
    let has_moved = is_far(aimed_at, STRAYED.0);
    if !has_moved && (!looks || grid.is_clear(goal, to)) {
        return None;
    }
    // The way round a barrier still serves if he can be reached from its last corner.
    if let [.., corner, end] = route.ahead.make_contiguous()
        && !is_far(goal, STRAYED.1)
        && grid.is_clear(goal, to)
        && grid.is_clear(*corner, to)
        && !grid.is_clear(from, to)
    {
        *end = to;
        route.is_extended = true;
        return None;
    }
    Some(to)
}

pub(crate) fn traveller(battle: &Battle, own: &FlagSnapshot, half_breadth: f32) -> Traveller {
    let stats = own.stats(battle);
    /// Ground that takes a hundredth of its health in a second is as bad as ground this many times slower.
    const DREAD: f64 = 10.0;
    let speed_on = |terrain| {
        let ground = Ground::all(terrain);
        let stats = stats.on(&ground);
        let harm = stats.harm_from(&battle.catalog.terrain[terrain]).max(0.0) / stats.unit.health;
        let can_cross = battle.catalog.terrain[terrain].admits(stats.unit);
        if can_cross { (stats.stat(Stat::Speed) / (1.0 + DREAD * 100.0 * harm)) as f32 } else { 0.0 }
    };
    let speeds: Vec<f32> = battle.field.palette.iter().copied().map(speed_on).collect();
    Traveller::new(&speeds, half_breadth)
}
