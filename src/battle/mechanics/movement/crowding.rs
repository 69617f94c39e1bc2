//! Friends keep out of each other's way.
//!
//! A Flag may march through one that is only standing. It goes round one that is fighting, or waits behind it. Two that
//! have come to a stand on the same ground move apart.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Intent, pace::speed, routes::CLOSING_GAP, slide};
use crate::{
    battle::{
        BatchContext, Battle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Footprint, flag_index::FlagIndex,
        footprint::Gap,
    },
    defs::StateTag,
    field::Grid,
};

const SECONDS_BETWEEN_LOOKS: f64 = 0.25;
const SECONDS_TO_SWERVE: f64 = 1.0;
/// The gap at which a Flag stops behind a friend.
const ROOM: f32 = 0.8;
/// Footprints reach half a pace beyond their soldiers, so they may overlap by this much.
const TOLERATED: f32 = 0.35;
/// A friend who reaches no more than this many metres into its way is shouldered aside, so it can fill the gap that
/// another has left.
const GRAZE: f32 = 1.2;
/// One that files through a friend keeps its centre this many metres to one side of his, and looks this far ahead for him.
const PASSING: (f32, f32) = (4.5, 12.0);
/// So near to the end of its way, it goes straight there.
const ARRIVING: f32 = 5.0;
/// The share of its speed at which a Flag makes room.
const SHUFFLE: f32 = 0.7;
/// Flags that wait for each other in a ring count up to this, and then go on.
const LONGEST_QUEUE: u8 = 24;

#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Crowding {
    /// How many friends stand between it and its enemy, while it waits behind them.
    pub waits_behind: u8,
    /// It is so near to a friend that it must look on every tick.
    is_watchful: bool,
}

impl FlagComponent for Crowding {}

pub(in crate::battle) fn keep_clear_of_friends(
    BatchContext { battle, clock, flag_index, gates, mut flags, notes, .. }: BatchContext,
) {
    let Some(rules) = &battle.rules().lines else { return };
    let near_friends = &mut notes.movement.friends;
    for own in flags.living() {
        let FlagMut { intent: &mut intent, crowding, route, tags, targets, orders, .. } = flags.get(own.id);
        if !crowding.is_watchful && !clock.is_turn_of(own, battle, SECONDS_BETWEEN_LOOKS) {
            if crowding.waits_behind > 0 && intent == own.intent {
                route.step = Vec2::ZERO;
                route.is_waiting = true;
            }
            continue;
        }
        *crowding = Crowding::default();
        if own.is(StateTag::Routing) {
            tags.set(StateTag::Disordered, false);
            continue;
        }
        let mut step = route.step;
        let is_fighting = targets.engaged && matches!(intent, Intent::Close(_) | Intent::Stand) && !orders.breaking_off;
        let is_on_its_way = !is_fighting && (step != Vec2::ZERO || !route.ahead.is_empty());
        // As far as it can go before its next look.
        let blind = step.length() * (SECONDS_BETWEEN_LOOKS / battle.tick) as f32;
        let lookout = if is_on_its_way {
            ROOM + 2.0 * blind * (1.0 + (SECONDS_TO_SWERVE / SECONDS_BETWEEN_LOOKS) as f32) + 0.5
        } else {
            0.0
        };
        let friends = flag_index.friends_near(own, lookout).filter(|other| other.stands());
        let gaps = friends.map(|friend| (friend, own.footprint.gap(&friend.footprint)));
        let near = gaps.filter(|(friend, gap)| gap.metres < lookout && !gates.part(battle, own, friend));
        near_friends.clear();
        near_friends.extend(near.map(|(friend, gap)| (friend.id, gap)));
        let around = NearFriends { flag_index, grid: gates.grid_of(own), own, intent, friends: near_friends };

        let before = step;
        if is_on_its_way {
            crowding.is_watchful =
                around.all().any(|(friend, gap)| gap.metres < ROOM + 2.0 * blind + 0.5 && around.is_solid(friend));
            if let Some(blocker) = around.blocker(step) {
                let aim = match intent {
                    Intent::Close(enemy) if route.ahead.len() <= 1 => flag_index[enemy].footprint.centre,
                    _ => route.look_ahead(own.footprint.centre, 2.0 * (own.radius + blocker.radius)).0,
                };
                step = around.way_round(blocker, aim) * step.length();
                if step == Vec2::ZERO {
                    *crowding = Crowding { waits_behind: blocker.crowding.waits_behind + 1, is_watchful: false };
                    route.is_waiting = true;
                }
            } else if route.transit.is_none() && route.look_ahead(own.footprint.centre, ARRIVING).1 < route.ahead.len()
            {
                let swerved = around.swerve(step);
                let is_open = |swerved: &Vec2| {
                    around.blocker(*swerved).is_none()
                        && around.grid.is_clear(own.footprint.centre, own.footprint.centre + *swerved)
                        && around.grid.is_clear(own.footprint.centre + *swerved, route.ahead[0])
                };
                if let Some(swerved) = swerved.filter(is_open) {
                    step = swerved;
                    crowding.is_watchful = true;
                }
            }
        }
        let is_passing = is_on_its_way && crowding.waits_behind == 0;
        tags.set(StateTag::Disordered, is_passing && around.all().any(|(_, gap)| -gap.metres > rules.disorder));
        if !is_passing && !own.is_fixed_to_a_wall(intent) && tags.can_act() && !tags.is_at_rest() {
            let push = around.push(battle, claim_strength(is_fighting, crowding));
            if push != Vec2::ZERO {
                let stride = speed(battle, flag_index, own, tags, Intent::Stand) * SHUFFLE * battle.tick as f32;
                let push =
                    slide(flag_index, own, push.clamp_length_max(stride), |enemy| gates.part(battle, own, enemy));
                crowding.is_watchful = around.grid.is_clear(own.footprint.centre, own.footprint.centre + push);
                step = if crowding.is_watchful { push } else { step };
            }
        }
        let to = own.footprint.centre + step;
        if step != before && route.ahead.front().is_some_and(|next| !around.grid.is_clear(to, *next)) {
            route.forget();
        }
        route.step = step;
    }
}

/// Of two that overlap, the one with the weaker claim makes room.
fn claim_strength(is_fighting: bool, crowding: &Crowding) -> u8 {
    if is_fighting { 2 } else { u8::from(crowding.waits_behind > 0) }
}

/// It is in a melee, and is not leaving it.
fn is_fighting(flag: &FlagSnapshot) -> bool {
    flag.is(StateTag::Engaged) && matches!(flag.intent, Intent::Close(_) | Intent::Stand)
}

struct NearFriends<'a> {
    flag_index: &'a FlagIndex,
    grid: &'a Grid,
    own: &'a FlagSnapshot,
    intent: Intent,
    friends: &'a [(FlagId, Gap)],
}

impl<'a> NearFriends<'a> {
    fn all(&self) -> impl Iterator<Item = (&'a FlagSnapshot, Gap)> {
        self.friends.iter().map(|(id, gap)| (&self.flag_index[*id], *gap))
    }

    /// Whether there would be no room to stand on the other side of it.
    fn is_solid(&self, friend: &FlagSnapshot) -> bool {
        let to_go = |flag: &FlagSnapshot, enemy: FlagId| flag.gap_to(&self.flag_index[enemy]);
        match (self.intent, friend.intent) {
            (Intent::Close(_) | Intent::March { .. }, _) if is_fighting(friend) => true,
            (Intent::Close(_), _) if friend.crowding.waits_behind > 0 => friend.crowding.waits_behind < LONGEST_QUEUE,
            (Intent::Close(ours), Intent::Close(theirs)) if ours == theirs => {
                friend.velocity != Vec2::ZERO && to_go(friend, theirs) < CLOSING_GAP.min(to_go(self.own, ours) - 1.0)
            }
            _ => false,
        }
    }

    fn blockers(&self, step: Vec2) -> impl Iterator<Item = (&'a FlagSnapshot, f32)> {
        // One that is marching, and is already among a friend, goes on through.
        let is_outside = |gap: &Gap| matches!(self.intent, Intent::Close(_)) || gap.metres > -TOLERATED;
        let own = self.own.footprint;
        let is_in_its_way = move |friend: &Footprint, toward: Vec2| {
            let local = friend.to_local(toward).abs();
            let across = if local.x >= local.y { friend.facing.perp() } else { friend.facing };
            let narrower = own.extent(across).min(friend.extent(across));
            let overlap = own.extent(across) + friend.extent(across) - (friend.centre - own.centre).dot(across).abs();
            overlap > GRAZE.min(narrower / 2.0)
        };
        let near = self.all().filter(move |(friend, gap)| {
            gap.metres < ROOM
                && is_outside(gap)
                && self.is_solid(friend)
                && is_in_its_way(&friend.footprint, gap.direction)
        });
        near.map(move |(friend, gap)| (friend, gap.direction.dot(step)))
            .filter(move |(_, into)| *into > 0.1 * step.length())
    }

    /// The friend that this step goes most squarely into.
    fn blocker(&self, step: Vec2) -> Option<&'a FlagSnapshot> {
        self.blockers(step).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(friend, _)| friend)
    }

    /// The step, turned aside from the middles of the friends whom it files through or marches along with.
    fn swerve(&self, step: Vec2) -> Option<Vec2> {
        let own = self.own.footprint;
        let onward = step.try_normalize()?;
        let across = onward.perp();
        let away = |(friend, gap): (&FlagSnapshot, Gap)| {
            let offset = own.centre - friend.footprint.centre;
            let abreast = own.extent(across) + friend.footprint.extent(across);
            let keeps_pace = friend.velocity.dot(onward) > 0.7 * friend.velocity.length();
            let wanted = match keeps_pace {
                true if gap.metres < -TOLERATED => abreast - GRAZE,
                true => 0.0,
                false if (-PASSING.1..PASSING.0).contains(&offset.dot(onward)) => abreast.min(PASSING.0),
                false => 0.0,
            };
            let aside = offset.dot(across);
            // Level with him, it keeps to the right if they meet, and they take a side each if they go together.
            let side = if aside.abs() > 1e-3 {
                aside.signum()
            } else if keeps_pace && self.own.key < friend.key {
                -1.0
            } else {
                1.0
            };
            side * (wanted - aside.abs()).clamp(0.0, wanted.max(0.0)) / wanted.max(1.0)
        };
        let aside = (4.0 * self.all().map(away).sum::<f32>()).clamp(-1.2, 1.2);
        (aside.abs() > 0.05).then(|| (onward + across * aside).normalize() * step.length())
    }

    /// A unit vector, or zero if there is no room on either side of the friend.
    fn way_round(&self, blocker: &FlagSnapshot, aim: Vec2) -> Vec2 {
        let own = self.own.footprint;
        let onward = blocker.footprint.side_toward(aim);
        let across = onward.perp();
        let offset = (own.centre - blocker.footprint.centre).dot(across);
        let clearance = blocker.footprint.extent(across) + own.extent(across);
        let is_open = |way: Vec2| {
            self.blockers(way).all(|(friend, _)| friend.id == blocker.id)
                && self.grid.is_clear(own.centre, own.centre + way)
        };
        if offset.abs() >= clearance {
            return if is_open(onward) { onward } else { Vec2::ZERO };
        }
        let has_room = |side: &f32| {
            let corner = own.centre + across * (side * clearance - offset);
            let beside =
                Footprint { centre: corner + onward * (blocker.footprint.centre - own.centre).dot(onward), ..own };
            let mut friends =
                self.flag_index.around(beside.centre, self.own.radius).filter(|other| other.side == self.own.side);
            let is_there = |friend: &FlagSnapshot| {
                friend.id != self.own.id
                    && friend.stands()
                    && beside.gap(&friend.footprint).metres < -GRAZE
                    && self.is_solid(friend)
            };
            is_open(across * *side)
                && !friends.any(is_there)
                && self.grid.is_clear(own.centre, corner)
                && self.grid.is_clear(corner, beside.centre)
        };
        [offset.signum(), -offset.signum()].into_iter().find(has_room).map_or(Vec2::ZERO, |side| across * side)
    }

    /// How far it would have to move to leave the ground of those who have as good a claim to it, or cannot move.
    fn push(&self, battle: &Battle, claim: u8) -> Vec2 {
        let keeps_its_ground = |friend: &FlagSnapshot| {
            let theirs = claim_strength(is_fighting(friend), &friend.crowding);
            let is_standing = theirs > 0 || matches!(friend.intent, Intent::Stand | Intent::Face(_) | Intent::Watch(_));
            let is_fixed = battle.catalog.units[friend.unit].speed == 0.0
                || friend.tags.is_at_rest()
                || friend.is_fixed_to_a_wall(friend.intent);
            is_standing && (theirs >= claim || is_fixed)
        };
        let away = |(friend, gap): (&FlagSnapshot, Gap)| {
            // On the very same spot, both would find the same way out.
            let is_level = (friend.footprint.centre - self.own.footprint.centre).dot(gap.direction) == 0.0;
            let flips = is_level && (self.own.key < friend.key) == (gap.direction.dot(Vec2::new(1.0, 0.37)) > 0.0);
            gap.direction * if flips { -gap.metres } else { gap.metres }
        };
        self.all().filter(|(friend, gap)| gap.metres < -TOLERATED && keeps_its_ground(friend)).map(away).sum()
    }
}
