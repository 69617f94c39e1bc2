//! A Flag's facing and width.

use std::f32::consts::FRAC_PI_2;

use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};

use super::{CONTACT, Intent, Route, pace::speed, routes::CLOSING_GAP};
use crate::{
    battle::{
        BatchContext, Battle, FlagMut, FlagSnapshot, Footprint, Gates, flag_index::FlagIndex,
        mechanics::siege::shape_on_walkway,
    },
    defs::Layout,
    field::Grid,
};

/// Radians a second, however wide or slow the Flag.
const SLOWEST_TURN: f32 = 0.4;
/// Past this angle the soldiers turn about where they stand, and the footprint stays put.
const ABOUT_FACE: f32 = 1.4 * FRAC_PI_2;
/// A Flag in melee lines up with its foe at once only when that is less of a turn than this.
const WIDEST_MELEE_TURN: f32 = 0.9;
/// A Flag that stands does not turn for what lies within this cosine of its front.
const ROUGHLY_AHEAD: f32 = 0.95;
/// Seconds of open ground before a narrowed Flag spreads out again.
const WIDENING_DELAY: f32 = 1.0;
/// Between two looks at the room that it has. It looks farther ahead than it can go meanwhile.
const SECONDS_BETWEEN_MEASURES: f64 = 0.25;
/// Metres a second by which its ranks open or close.
const SPREADING: f32 = 0.4;
/// This near to the end of its march, its soldiers walk to their places and it does not wheel to follow the route.
const SIDLING: f32 = 12.0;

/// How wide the ground lets a Flag stand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::battle) enum Room {
    /// So many files.
    For(u32),
    Ample,
}

pub(in crate::battle) fn turn_and_reshape(
    BatchContext { battle, flag_index, clock, gates, mut flags, .. }: BatchContext,
) {
    let seconds = battle.tick as f32;
    let patience = battle.rules().flanking.as_ref().map(|rules| battle.ticks_in(rules.turns_after));
    for own in flags.living().filter(|own| own.tags.can_act() && !own.is_fixed_to_a_wall(own.intent)) {
        let FlagMut { orders, targets, route, footprint, .. } = flags.get(own.id);
        if let Some(spot) = gates.nav_grid_of(own).walkway_at(footprint.centre) {
            *footprint = shape_on_walkway(flag_index, own, route, spot, battle.catalog.units[own.unit].spacing);
            continue;
        }
        let grid = gates.grid_of(own);
        let speed = || speed(battle, flag_index, own, &own.tags, own.intent);
        let has_gathered_itself = targets.met.zip(patience).is_some_and(|(met, patience)| clock.tick >= met + patience);
        let mut wanted = *footprint;
        if let Some(facing) = wanted_facing(flag_index, own, route, targets.engaged && !has_gathered_itself) {
            let most = (1.5 * speed() / footprint.half_size().y).max(SLOWEST_TURN) * seconds;
            wanted.facing = turn(footprint.facing, facing, most);
        }
        wanted.layout = orders.wanted_shape.layout;
        wanted.spacing +=
            (orders.wanted_shape.spacing - wanted.spacing).clamp(-SPREADING * seconds, SPREADING * seconds);
        let widest = if wanted.layout == Layout::Block {
            orders.wanted_shape.width
        } else {
            wanted.drilled(orders.wanted_shape).files()
        };
        // The ground under one that waits in a queue does not change.
        if route.is_waiting {
            route.room = Some(Room::For(footprint.width));
        } else if route.room.is_none() || clock.is_turn_of(own, battle, SECONDS_BETWEEN_MEASURES) {
            let fit = files_that_fit(grid, footprint, route, widest);
            route.room = Some(if fit < widest { Room::For(fit) } else { Room::Ample });
        }
        let fit = if let Some(Room::For(files)) = route.room { files.min(widest) } else { widest };
        route.roomy_for = if fit > footprint.width { route.roomy_for + seconds } else { 0.0 };
        if fit < footprint.files() {
            wanted.width = footprint.files() - 1;
        } else if fit < footprint.width {
            wanted.width = fit;
        } else if route.roomy_for > WIDENING_DELAY {
            wanted.width += 1;
        }

        if wanted == *footprint {
            continue;
        }
        let only_turned = Footprint { facing: wanted.facing, ..*footprint };
        let give = (speed() * seconds).max(0.05);
        if let Some(fitted) = [wanted, only_turned]
            .into_iter()
            .find_map(|shape| clear_of_enemies(battle, gates, flag_index, own, shape, give))
        {
            if fitted.facing.dot(footprint.facing) < 0.0 {
                route.behind.clear();
            }
            *footprint = fitted;
        }
    }
}

fn wanted_facing(flag_index: &FlagIndex, own: &FlagSnapshot, route: &Route, is_pinned: bool) -> Option<Vec2> {
    let Footprint { centre, facing, .. } = own.footprint;
    let onward = || (route.look_ahead(centre, 4.0).0 - centre).try_normalize();
    let toward = |point: Vec2| (point - centre).try_normalize().filter(|toward| toward.dot(facing) < ROUGHLY_AHEAD);
    match own.intent {
        Intent::Stand | Intent::Withdraw { .. } => None,
        Intent::Approach(_) | Intent::Evade { .. } => onward(),
        Intent::March { facing, .. } => {
            let near = if route.transit.is_none() && facing.is_some() { SIDLING } else { 3.0 };
            let arriving = route.goal.is_some() && route.look_ahead(centre, near).1 == route.ahead.len();
            let last = facing.map(Footprint::direction_of).or(route.destination.map(|destination| destination.facing));
            if arriving { last.or_else(onward) } else { onward() }
        }
        Intent::Face(other) => toward(flag_index[other].footprint.centre),
        Intent::Watch(point) => toward(point),
        Intent::Close(enemy) => {
            if route.ahead.len() > 1 || own.gap_to(&flag_index[enemy]) > CLOSING_GAP {
                return onward();
            }
            let square_on = -flag_index[enemy].footprint.side_toward(centre);
            let angle = angle_between(facing, square_on).abs();
            if angle < 1e-3 || (is_pinned && angle > WIDEST_MELEE_TURN) {
                return None;
            }
            // Half way, because the enemy may be turning to meet it.
            Some(if angle < ABOUT_FACE { (facing + square_on).normalize_or(square_on) } else { square_on })
        }
    }
}

fn angle_between(from: Vec2, to: Vec2) -> f32 {
    ops::atan2(from.perp_dot(to), from.dot(to))
}

fn turn(facing: Vec2, toward: Vec2, most: f32) -> Vec2 {
    let angle = angle_between(facing, toward);
    if angle.abs() <= most {
        toward
    } else if angle.abs() > ABOUT_FACE {
        -facing
    } else {
        let (sin, cos) = ops::sin_cos(most.copysign(angle));
        Vec2::new(cos, sin).rotate(facing).normalize()
    }
}

/// The most files, up to `wanted`, that fit the ground under the Flag and just ahead of it.
fn files_that_fit(grid: &Grid, footprint: &Footprint, route: &Route, wanted: u32) -> u32 {
    const LOOK_AHEAD: f32 = 3.0;
    const STATION_STEP: f32 = 1.5;
    let breadth = wanted.min(footprint.soldiers) as f32 * footprint.spacing;
    let centre = footprint.centre;
    let half_depth = footprint.half_size().x;
    if grid.open_radius(centre) > half_depth + LOOK_AHEAD + breadth / 2.0 {
        return wanted;
    }
    let stations = if route.ahead.is_empty() { 0 } else { ((half_depth + LOOK_AHEAD) / STATION_STEP) as u32 };
    let ahead = (1..=stations).scan(centre, |last, station| {
        let point = route.look_ahead(centre, station as f32 * STATION_STEP).0;
        Some((point, point - std::mem::replace(last, point)))
    });
    let trail = route.behind.iter().zip(route.behind.iter().skip(1));
    let behind = trail
        .take_while(|(point, _)| point.distance(centre) < half_depth)
        .map(|(point, before)| (*point, *point - *before));
    // Only the narrowest place matters, so each is measured no farther than the least so far.
    let room =
        [(centre, footprint.facing)].into_iter().chain(ahead).chain(behind).fold(breadth, |least, (point, heading)| {
            grid.room_across(point, heading.normalize_or(footprint.facing).perp(), least)
        });
    if room >= breadth { wanted } else { (((room + 0.05) / footprint.spacing) as u32).max(1) }
}

/// `shape`, shifted by up to `give` so that it takes no more than its half of the gap to any
/// enemy, or `None` when that cannot be done.
fn clear_of_enemies(
    battle: &Battle,
    gates: &Gates,
    flag_index: &FlagIndex,
    own: &FlagSnapshot,
    mut shape: Footprint,
    give: f32,
) -> Option<Footprint> {
    let old = &own.footprint;
    if shape.facing == old.facing && shape.half_size() == old.half_size() {
        return Some(shape);
    }
    let reach = CONTACT + 2.0 * (shape.radius() - own.radius).max(0.0) + 4.0 * give;
    let excess = |shape: &Footprint, metres: f32, direction: Vec2| {
        let advance = (shape.centre - old.centre).dot(direction) + shape.extent(direction) - old.extent(direction);
        advance - (metres - CONTACT).max(0.0) / 2.0
    };
    // Each gap that a shape takes too much of, and by how much.
    let encroachments = |shape: Footprint| {
        flag_index.enemies_near(own, reach).filter_map(move |enemy| {
            let gap = own.gap(enemy);
            let metres = excess(&shape, gap.metres, gap.direction);
            (metres > 0.0 && !gates.part(battle, own, enemy)).then_some((gap.direction, metres))
        })
    };
    let back: Vec2 = encroachments(shape).map(|(direction, metres)| direction * metres).sum();
    if back == Vec2::ZERO {
        return Some(shape);
    }
    shape.centre -= back;
    let fits = encroachments(shape).all(|(_, metres)| metres < 1e-4);
    (fits && back.length() <= 2.0 * give + old.spacing && gates.grid_of(own).is_clear(old.centre, shape.centre))
        .then_some(shape)
}
