//! What a Flag's orders and state make it do with its feet.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        BatchContext, Battle, Cooldowns, FlagComponent, FlagId, FlagMut, FlagSnapshot, Orders, ScalingStage,
        mechanics::orders::OrderContext,
    },
    defs::{Habit, StateTag},
};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Intent {
    #[default]
    Stand,
    /// It ends the order when it arrives. With `to` where it stands, it only turns, and exactly.
    March { to: Vec2, facing: Option<f32> },
    /// Backs away without turning.
    Withdraw { to: Vec2 },
    /// Runs from those who would close with it, or who are too near to shoot at, whatever its order.
    Evade { to: Vec2 },
    /// Goes to fight hand to hand, or to come into range.
    Close(FlagId),
    /// Goes toward a Flag that it does not mean to fight.
    Approach(FlagId),
    /// Stands, and turns until this Flag is roughly ahead. It ends no order; to turn exactly, use `March`.
    Face(FlagId),
    /// The same, for a place.
    Watch(Vec2),
}

impl FlagComponent for Intent {}

pub(in crate::battle) fn decide_intents(BatchContext { battle, flag_index, gates, mut flags, .. }: BatchContext) {
    for own in flags.living() {
        let flag = flags.read(own.id);
        let FlagMut { orders, targets, cooldowns, tags, morale, climb, .. } = flag;
        let intent = match (orders.current(), targets.foe) {
            _ if !tags.can_act() || tags.is_at_rest() || climb.scaling().is_some() => Intent::Stand,
            (None, _) if climb.is(ScalingStage::Docked) && !tags.is(StateTag::Routing) => Intent::Stand,
            _ if tags.is(StateTag::Routing) => {
                morale.refuge.map_or(Intent::Stand, |to| Intent::March { to, facing: None })
            }
            _ if let Some(to) = targets.refuge.or(targets.backing_to) => Intent::Evade { to },
            (Some(order), _) => order.intent(&OrderContext { battle, flag_index, gates, own, flag }),
            (None, Some(foe)) if lets_go(battle, own, orders, cooldowns, &flag_index[foe]) => Intent::Stand,
            (None, foe) => foe.or(targets.quarry).map_or(Intent::Stand, Intent::Close),
        };
        *flags.get(own.id).intent = intent;
    }
}

/// With no orders, only those who fight hand to hand go after a foe who leaves, and nobody after one who withdraws.
fn lets_go(battle: &Battle, own: &FlagSnapshot, orders: &Orders, cooldowns: &Cooldowns, foe: &FlagSnapshot) -> bool {
    let is_leaving = foe.velocity.dot(foe.footprint.centre - own.footprint.centre) > 0.0 || !own.is(StateTag::Engaged);
    let stays = orders.habits.has(Habit::Hold) || orders.stays_out || !cooldowns.is_brawler(battle);
    foe.is(StateTag::Withdrawing) || (is_leaving && stays)
}
