//! Where each Flag wants to go, and the path searches that get it there.

use bevy::prelude::*;

use super::{
    Battle, Fighter, Flag, FlagId, Order, Orders, Roster, Targets,
    flag::Route,
    lineup::{Lineup, Standing},
    random::{Purpose, Stream},
    tick::Clock,
};
use crate::{data::Stat, field::Traveller};

/// Bounds the time of a tick. Those left over wait, the longest-waiting first.
const SEARCHES_IN_A_TICK: usize = 16;
/// Within this gap a Flag makes straight for its enemy, where the ground allows.
pub(super) const CLOSING_GAP: f32 = 12.0;

/// What a Flag's orders and situation make it do with its feet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Intent {
    Stand,
    March {
        to: Vec2,
        facing: Option<f32>,
    },
    Close(FlagId),
    /// Stands and shoots at the Flag it was ordered to attack.
    Shoot(FlagId),
}

impl Intent {
    pub fn of(orders: &Orders, targets: &Targets) -> Self {
        match (orders.queue.front(), targets.foe) {
            (Some(&Order::Move { to, facing, .. }), _) => Self::March { to, facing },
            (Some(_), Some(foe)) if targets.engaged && !orders.breaking_off => Self::Close(foe),
            (Some(&Order::Attack { target }), _) if !targets.engaged && targets.aims.contains(&Some(target)) => {
                Self::Shoot(target)
            }
            (Some(&Order::Attack { target }), _) => Self::Close(target),
            (None, Some(foe)) => Self::Close(foe),
            (None, None) => Self::Stand,
        }
    }
}

pub(super) fn plan_routes(
    battle: Res<Battle>,
    clock: Res<Clock>,
    lineup: Res<Lineup>,
    roster: Res<Roster>,
    mut flags: Query<(&Flag, &mut Orders, &Targets, &mut Route)>,
    mut waiting: Local<Vec<((u64, u64), FlagId, Vec2)>>,
) {
    waiting.clear();
    waiting.reserve(roster.0.len());
    for (flag, mut orders, targets, mut route) in &mut flags {
        let own = &lineup[flag.id];
        if let Some(&Order::Move { width: Some(width), .. }) = orders.queue.front() {
            orders.width = width.max(1);
        }
        let goal = match Intent::of(&orders, targets) {
            _ if !own.is_alive() => None,
            Intent::March { to, .. } => (route.goal != Some(to)).then_some(to),
            Intent::Close(enemy) => chase(&battle, own, &lineup[enemy], &mut route),
            Intent::Stand | Intent::Shoot(_) => {
                route.forget();
                None
            }
        };
        if let Some(goal) = goal {
            let since = *route.waiting_since.get_or_insert(clock.tick);
            let lot = Stream::new(battle.seed, flag.key, clock.tick, Purpose::PathQueue).bits();
            waiting.push(((since, lot), flag.id, goal));
        }
    }
    waiting.sort_unstable_by_key(|(turn, id, _)| (*turn, *id));
    for &(_, id, goal) in waiting.iter().take(SEARCHES_IN_A_TICK) {
        let Ok((_, orders, _, mut route)) = flags.get_mut(roster.0[id.index()]) else { continue };
        let own = &lineup[id];
        route.forget();
        route.goal = Some(goal);
        route.ahead.extend(battle.field.path(own.footprint.centre, goal, &traveller(&battle, own, orders.width)));
    }
}

/// Keeps the route on a moving enemy, and returns a goal when that needs a new search.
fn chase(battle: &Battle, own: &Standing, enemy: &Standing, route: &mut Route) -> Option<Vec2> {
    let (from, to) = (own.footprint.centre, enemy.footprint.centre);
    if own.footprint.gap(&enemy.footprint).metres < CLOSING_GAP && battle.field.grid.is_clear(from, to) {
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
        let there = Fighter { ground: &battle.catalog.terrain[ground], ..fighter };
        if there.ground.passable { there.stat(Stat::Speed, None) as f32 } else { 0.0 }
    };
    let speeds: Vec<f32> = battle.field.palette.iter().copied().map(speed_on).collect();
    let breadth = width.min(own.footprint.soldiers) as f32 * own.footprint.spacing;
    Traveller::new(&speeds, (breadth / 2.0 + 0.5).min(12.0))
}
