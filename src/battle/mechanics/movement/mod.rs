//! Flags walk, turn and change their width, but never into an enemy.

mod claims;
mod crowding;
mod destinations;
mod detours;
mod fleeing;
mod formation;
mod intent;
mod lines;
mod pace;
mod routes;
mod traffic;

use bevy::prelude::*;

use crate::{
    battle::{
        BatchContext, EventKind, FlagId, FlagMut, FlagSnapshot, Footprint, Order, StepContext, batch::BATCH,
        flag_index::FlagIndex, footprint::Gap,
    },
    defs::StateTag,
};
pub(in crate::battle) use crowding::{Crowding, keep_clear_of_friends};
pub(in crate::battle) use destinations::FARTHEST_SHIFT;
pub(in crate::battle) use formation::turn_and_reshape;
pub(crate) use intent::Intent;
pub(in crate::battle) use intent::decide_intents;
pub use lines::form_line;
pub(crate) use lines::{form_ranks, keep_shape};
pub(in crate::battle) use pace::{keep_groups_together, set_strides};
pub(crate) use routes::traveller;
pub(in crate::battle) use routes::{Route, review_routes, search_paths};
pub(in crate::battle) use traffic::{join_queues, wait_in_queues};

/// The gap at which enemies stop.
const CONTACT: f32 = 0.2;
/// A march that ends no more than this much farther from its goal than the nearest open ground is done.
const NEAR_ENOUGH: f32 = 3.0;
/// Metres between the points of the trail that a column follows.
const TRAIL_STEP: f32 = 1.5;

/// What the steps of movement hand on to each other, and the memory that they work in.
#[derive(Default)]
pub(in crate::battle) struct MovementScratch {
    /// By [`FlagId`]: the step that each would take if no enemy were in its way.
    wanted: Vec<Vec2>,
    longest: f32,
    groups: Vec<pace::MarchGroup>,
    waiting: Vec<routes::PathRequest>,
    claims: claims::Claims,
    /// Those who have taken the field in this tick.
    pub newcomers: Vec<Footprint>,
    queue: Vec<traffic::Queuer>,
}

/// The same, for one batch of Flags.
pub(in crate::battle) struct MovementNotes {
    waiting: Vec<routes::PathRequest>,
    marchers: Vec<pace::Marcher>,
    queuers: Vec<FlagId>,
    /// Those near to one Flag.
    friends: Vec<(FlagId, Gap)>,
}

impl MovementNotes {
    pub fn new() -> Self {
        Self {
            waiting: Vec::with_capacity(BATCH),
            marchers: Vec::with_capacity(BATCH),
            queuers: Vec::with_capacity(BATCH),
            friends: Vec::with_capacity(BATCH),
        }
    }
}

pub(in crate::battle) fn propose_steps(BatchContext { battle, flag_index, gates, mut flags, .. }: BatchContext) {
    for own in flags.all() {
        let FlagMut { intent: &mut intent, orders, targets, route, .. } = flags.get(own.id);
        let stride = route.stride;
        route.step = Vec2::ZERO;
        if stride == 0.0 || !own.is_alive() {
            continue;
        }
        let from = own.footprint.centre;
        let grid = gates.grid_of(own);
        let (mut to, passed) = route.look_ahead(from, stride);
        // A step round a corner of the route must not cut across what the route avoids.
        if passed > 0 && !grid.is_clear(from, to) {
            to = route.ahead[0];
        }
        if orders.breaking_off && orders.is_marching() {
            let slid = from + slide(flag_index, own, to - from, |enemy| gates.part(battle, own, enemy));
            if slid != to && grid.is_clear(from, slid) && grid.is_clear(slid, route.ahead[0]) {
                to = slid;
            }
        }
        if let (Intent::Close(enemy), Some(_)) = (intent, orders.target()) {
            let aside = to + sidestep(flag_index, own, &flag_index[enemy], targets.engaged) * stride;
            // Where the route itself runs sideways, as to a bridge, stepping aside could cancel the step.
            if aside != to
                && (aside - from).dot(to - from) > 0.5 * (to - from).length_squared()
                && grid.is_clear(from, aside)
                && route.ahead.get(passed).is_some_and(|next| grid.is_clear(aside, *next))
            {
                to = from + (aside - from).clamp_length_max(stride);
            }
        }
        route.step = to - from;
    }
}

/// Lets each Flag see how the others mean to step.
pub(in crate::battle) fn share_steps(StepContext { flags, movement, .. }: StepContext) {
    movement.wanted.clear();
    movement.wanted.extend(flags.all().iter().map(|own| own.route.step));
    movement.longest = movement.wanted.iter().map(|step| step.length_squared()).fold(0.0, f32::max).sqrt();
}

/// One who is ordered out of a melee edges along an enemy who is in his way.
fn slide(flag_index: &FlagIndex, own: &FlagSnapshot, step: Vec2, is_parted: impl Fn(&FlagSnapshot) -> bool) -> Vec2 {
    let gaps = flag_index
        .enemies_near(own, CONTACT + step.length())
        .filter(|enemy| !is_parted(enemy))
        .map(|enemy| own.gap(enemy));
    let barring = gaps.filter(|gap| gap.metres < CONTACT + step.length());
    barring.fold(step, |step, gap| step - gap.direction * step.dot(gap.direction).max(0.0))
}

/// Attackers who are in each other's way spread out abreast.
fn sidestep(flag_index: &FlagIndex, own: &FlagSnapshot, enemy: &FlagSnapshot, engaged: bool) -> Vec2 {
    if engaged {
        return Vec2::ZERO;
    }
    let side = (enemy.footprint.centre - own.footprint.centre).normalize_or_zero().perp();
    // Two whose ways cross must file through each other.
    let crosses = |friend: &FlagSnapshot| match friend.intent {
        Intent::Close(theirs) if !friend.is(StateTag::Engaged) => {
            let apart = side.dot(own.footprint.centre - friend.footprint.centre);
            apart * side.dot(enemy.footprint.centre - flag_index[theirs].footprint.centre) < 0.0
        }
        _ => false,
    };
    let friends = flag_index.friends_near(own, 0.5);
    let in_the_way = friends.filter(|friend| !crosses(friend) && own.footprint.gap(&friend.footprint).metres < 0.5);
    let away = |friend: &FlagSnapshot| match side.dot(own.footprint.centre - friend.footprint.centre) {
        0.0 if own.id < friend.id => -1.0,
        offset => offset.signum(),
    };
    side * in_the_way.map(away).sum::<f32>().clamp(-1.0, 1.0)
}

/// Two enemies that step toward each other shorten their steps by the same share.
pub(in crate::battle) fn take_steps(BatchContext { battle, flag_index, movement, gates, mut flags, .. }: BatchContext) {
    for own in flags.all() {
        let FlagMut { footprint, route, .. } = flags.get(own.id);
        let step = movement.wanted[own.id.index()];
        let grid = gates.grid_of(own);
        route.velocity = Vec2::ZERO;
        if !own.is_alive() {
            continue;
        }
        let mut share = 1.0_f32;
        if step != Vec2::ZERO {
            // A footprint that pokes through a wall or over a river is in nobody's way on the other side.
            let near = flag_index.enemies_near(own, CONTACT + step.length() + movement.longest);
            for enemy in near {
                let Gap { metres, direction } = own.gap(enemy);
                let ours = step.dot(direction);
                let theirs = (-movement.wanted[enemy.id.index()].dot(direction)).max(0.0);
                // Marching along an enemy's edge is not marching into it.
                let allowed = (metres - CONTACT).max(0.0) / (ours + theirs);
                if ours > step.length() * 1e-3 && allowed < share && !gates.part(battle, own, enemy) {
                    share = allowed;
                }
            }
        }
        let taken = step * share;
        let passed = route.look_ahead(footprint.centre, taken.length() + 1e-3).1;
        let mut to = footprint.centre + taken;
        if !grid.can_stand(to) {
            // Rounding put a step that grazes blocked ground inside it.
            to = grid.centre_of(grid.cell_of(footprint.centre));
            route.forget();
        }
        let passed = passed.min(route.ahead.len());
        route.ahead.drain(..passed);
        route.velocity = taken / battle.tick as f32;
        footprint.centre = to;
        leave_trail(route, footprint);
    }
}

fn leave_trail(route: &mut Route, footprint: &Footprint) {
    if route.behind.front().is_none_or(|last| last.distance(footprint.centre) >= TRAIL_STEP) {
        // Enough for the rear half of a column much longer than it is now.
        route.behind.truncate((footprint.half_size().x / TRAIL_STEP) as usize + 16);
        route.behind.push_front(footprint.centre);
    }
}

pub(in crate::battle) fn finish_marches(BatchContext { gates, mut flags, events, .. }: BatchContext) {
    for id in flags.ids() {
        let FlagMut { flag, footprint, intent, targets, orders, route, .. } = flags.get(id);
        orders.elapsed += u64::from(footprint.soldiers > 0);
        let (to, facing) = match *intent {
            Intent::March { to, facing } => (to, facing),
            Intent::Withdraw { to } => (to, None),
            _ => continue,
        };
        // One who has been moved aside for a friend fits there only as it was measured.
        let aside = route.destination.filter(|destination| destination.centre != to);
        let facing = facing.map(Footprint::direction_of).or(aside.map(|destination| destination.facing));
        let is_on_a_wall = || gates.nav_grid_of(flag).walkway_at(footprint.centre).is_some();
        let turned = facing.is_none_or(|facing| targets.engaged || footprint.facing == facing || is_on_a_wall());
        // An attack ends here too, if its target is no longer where it was last seen.
        let is_done = orders.current().is_some_and(|order| !order.batters()) && !orders.is_climbing();
        if is_done && route.goal == Some(to) && route.ahead.is_empty() && turned {
            let nav_grid = gates.nav_grid_of(flag);
            let falls_short = || {
                nav_grid.nearest_reachable(footprint.centre, to).distance(to)
                    > nav_grid.nearest_open(to).distance(to) + NEAR_ENOUGH
            };
            let failure = match orders.current() {
                Some(Order::Attack { .. } | Order::Cast { .. }) => Some("it has lost sight of its target"),
                Some(Order::CastAt { .. }) => Some("it cannot come into range of the place"),
                _ => (!orders.returning && falls_short()).then_some("there is no way there"),
            };
            events.extend(failure.map(|reason| EventKind::Failed(reason).of(id)));
            orders.finish();
            route.forget();
        }
    }
}
