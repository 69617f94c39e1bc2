//! The components of a Flag.

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Order;
use crate::data::{Id, Unit};

/// A Flag's number in its battle. It is never reused.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FlagId(pub(crate) u32);

impl FlagId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An army's place in its scenario.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ArmyId(pub(crate) u8);

impl ArmyId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// The Flags' entities, by [`FlagId`]. Whatever depends on order goes through this, not a query.
#[derive(Resource, Default)]
pub(crate) struct Roster(pub Vec<Entity>);

/// Who a Flag is.
#[derive(Component, Clone, Debug)]
pub(crate) struct Flag {
    pub id: FlagId,
    pub army: ArmyId,
    pub unit: Id<Unit>,
    /// Keys its random streams. It comes from the Flag's name, so the order of listing is no matter.
    pub key: u64,
}

#[derive(Component, Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Health {
    /// The health of all its soldiers together.
    pub pool: f64,
    pub per_soldier: f64,
    /// Soldiers at full strength.
    pub full_strength: u32,
}

impl Health {
    pub fn living(&self) -> u32 {
        (self.pool / self.per_soldier - 1e-6).ceil().max(0.0) as u32
    }

    /// Adds unhurt soldiers or takes some away, leaving the others' injuries as they are.
    pub fn set_living(&mut self, soldiers: u32) {
        let change = f64::from(soldiers) - f64::from(self.living());
        self.pool = if soldiers == 0 { 0.0 } else { self.pool + change * self.per_soldier };
        self.full_strength = self.full_strength.max(soldiers);
    }
}

/// A timer for each of the unit's attacks.
#[derive(Component, Reflect, Clone, Debug, Serialize)]
pub(crate) struct Cooldowns(pub Vec<Cooldown>);

#[derive(Reflect, Clone, Copy, Debug, Serialize)]
pub(crate) struct Cooldown {
    /// Seconds at an attack speed of 1. Below zero, it is the remainder carried to the next attack.
    pub remaining: f64,
    /// Volleys left, unless they are endless.
    pub ammo: Option<u32>,
}

#[derive(Component, Reflect, Clone, Debug, Serialize)]
pub(crate) struct Orders {
    /// The current one first.
    pub queue: VecDeque<Order>,
    /// Files wanted in the front rank.
    pub width: u32,
    /// The current order was given in melee, so it outranks the fight.
    pub breaking_off: bool,
}

impl Orders {
    pub fn target(&self) -> Option<FlagId> {
        match self.queue.front() {
            Some(Order::Attack { target }) => Some(*target),
            _ => None,
        }
    }
}

#[derive(Component, Reflect, Clone, Debug, Default, Serialize)]
pub(crate) struct Targets {
    /// An enemy is within melee reach.
    pub engaged: bool,
    /// The enemy it fights hand to hand. It is remembered across a small gap, so as to close it.
    pub foe: Option<FlagId>,
    /// What each attack would strike now.
    pub aims: Vec<Option<FlagId>>,
}

/// The way a Flag is going, and the way it came.
#[derive(Component, Clone, Debug, Default, Serialize)]
pub(crate) struct Route {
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
