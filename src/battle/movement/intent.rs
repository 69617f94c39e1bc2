//! What a Flag's orders and situation make it do with its feet.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    battle::{AttackId, Battle, Cooldowns, FlagId, Order, Orders, Own, Standing, Target, Tick},
    data::{Cue, Habit, March},
};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(in crate::battle) enum Intent {
    #[default]
    Stand,
    March {
        to: Vec2,
        facing: Option<f32>,
    },
    /// Backs away without turning.
    Withdraw {
        to: Vec2,
    },
    /// Runs from those who would close with it, or who are too near to shoot at, whatever its order.
    Evade {
        to: Vec2,
    },
    /// Goes to fight hand to hand, or to come into range.
    Close(FlagId),
    /// Goes toward a Flag that it does not mean to fight.
    Approach(FlagId),
    /// Stands and turns to a Flag, or to a place.
    Face(FlagId),
    Watch(Vec2),
}

pub(in crate::battle) fn decide_intents(Tick { battle, lineup, gates, mut flags, .. }: Tick) {
    for own in lineup.living() {
        let Own { orders, targets, cooldowns, situation, nerve, powers, intent, .. } = flags.get(own.id);
        let is_aiming_at = |target| !targets.engaged && targets.aims.contains(&Some(target));
        let march = |to| Intent::March { to, facing: None };
        let is_unseen = |target: FlagId| !lineup[target].is_seen_by(own.side) && targets.foe != Some(target);
        *intent = match (orders.current(), targets.foe) {
            _ if !situation.can_act() || situation.is_at_rest() => Intent::Stand,
            _ if situation.is(Cue::Routing) => nerve.refuge.map_or(Intent::Stand, march),
            _ if let Some(to) = targets.refuge.or(targets.backing_to) => Intent::Evade { to },
            (None, Some(foe)) if lets_go(battle, own, orders, cooldowns, &lineup[foe]) => Intent::Stand,
            (Some(Order::Move(March { to, facing, .. })), _) => Intent::March { to, facing },
            (Some(Order::Withdraw { to }), _) => Intent::Withdraw { to },
            (Some(Order::Cast { target, .. }), _) if situation.is(Cue::Casting) => Intent::Face(target),
            // These hold their ground, and are not drawn after a foe who leaves.
            (Some(Order::Brace { .. } | Order::Wait { .. }), Some(foe)) if lineup[foe].velocity != Vec2::ZERO => {
                Intent::Stand
            }
            (Some(_), Some(foe)) if targets.engaged && !orders.breaking_off => Intent::Close(foe),
            (Some(Order::AttackMove(March { to, facing, .. })), _) => {
                let mark = targets.aims.iter().find_map(|aim| aim.as_ref()?.flag());
                (targets.quarry.map(Intent::Close).or(mark.map(Intent::Face))).unwrap_or(Intent::March { to, facing })
            }
            (Some(Order::Attack { target }), _) if !lineup[target].is_alive() => Intent::Stand,
            (Some(Order::Attack { target } | Order::Cast { target, .. }), _) if is_unseen(target) => {
                march(lineup[target].known_place(own.side))
            }
            (Some(Order::Attack { target }), _) => {
                // If it cannot back off, it closes only if it has a real weapon for that.
                let is_stuck =
                    targets.is_too_near && cooldowns.weapon(battle).is_none_or(|(id, _)| id == AttackId::UNARMED);
                if is_aiming_at(Target::Flag(target)) || is_stuck {
                    Intent::Face(target)
                } else {
                    Intent::Close(target)
                }
            }
            (Some(Order::Cast { target, .. }), _) if powers.is_out_of_range => Intent::Approach(target),
            (Some(Order::Merge { into }), _) => Intent::Approach(into),
            (Some(Order::Breach { gate }), _) => {
                let at = gates.all[gate.index()].footprint.centre;
                if is_aiming_at(Target::Gate(gate)) { Intent::Watch(at) } else { march(at) }
            }
            (Some(_), _) => Intent::Stand,
            (None, foe) => foe.or(targets.quarry).map_or(Intent::Stand, Intent::Close),
        };
    }
}

/// With no orders, only those who fight hand to hand go after a foe who leaves, and nobody after one who withdraws.
fn lets_go(battle: &Battle, own: &Standing, orders: &Orders, cooldowns: &Cooldowns, foe: &Standing) -> bool {
    let is_leaving = foe.velocity.dot(foe.footprint.centre - own.footprint.centre) > 0.0 || !own.is(Cue::Engaged);
    let stays = orders.habits.has(Habit::Hold) || orders.stays_out || !cooldowns.is_brawler(battle);
    foe.is(Cue::Withdrawing) || (is_leaving && stays)
}
