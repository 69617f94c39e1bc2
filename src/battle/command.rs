//! The one way to change a battle from outside.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Flag, FlagId, Health, Orders, Roster, Targets, flag::Route, tick::Clock};
use crate::data::MAX_SOLDIERS_IN_FLAG;

/// Something a Flag is told to do.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// March to `(x, z)`, or as near as the ground allows, and there take a facing in degrees.
    Move { to: Vec2, facing: Option<f32>, width: Option<u32> },
    /// Close with an enemy, or come into range and shoot.
    Attack { target: FlagId },
}

/// A change to a battle. One that makes no sense, such as an attack on a friend, is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Replaces a Flag's orders.
    Order { flag: FlagId, order: Order },
    /// Gives a Flag an order to follow after those it has.
    Queue { flag: FlagId, order: Order },
    /// Clears a Flag's orders.
    Halt { flag: FlagId },
    /// Grows or shrinks a living Flag.
    SetSoldiers { flag: FlagId, soldiers: u32 },
}

/// Commands that wait to be applied, in the order sent, before the next tick.
#[derive(Resource, Default)]
pub struct CommandQueue(Vec<Command>);

impl CommandQueue {
    /// The command takes effect within a frame, even while the battle is paused.
    pub fn send(&mut self, command: Command) {
        self.0.push(command);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

pub(super) fn apply_commands(
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut queue: ResMut<CommandQueue>,
    identities: Query<&Flag>,
    mut flags: Query<(&Targets, &mut Health, &mut Orders, &mut Route)>,
) {
    let entity = |flag: FlagId| roster.0.get(flag.index()).copied();
    let army = |flag| identities.get(entity(flag)?).ok().map(|flag| flag.army);
    let makes_sense = |flag, order| match order {
        Order::Move { to, facing, width } => {
            to.abs().max_element() < 1e5
                && to.is_finite()
                && facing.is_none_or(f32::is_finite)
                && width.is_none_or(|width| width <= MAX_SOLDIERS_IN_FLAG)
        }
        Order::Attack { target } => army(target).is_some() && army(target) != army(flag),
    };
    for command in queue.0.drain(..).filter(|_| clock.outcome.is_none()) {
        let (Command::Order { flag, .. }
        | Command::Queue { flag, .. }
        | Command::Halt { flag }
        | Command::SetSoldiers { flag, .. }) = command;
        let Some((targets, mut health, mut orders, mut route)) =
            entity(flag).and_then(|entity| flags.get_mut(entity).ok())
        else {
            continue;
        };
        match command {
            _ if health.living() == 0 => {}
            Command::Order { order, .. } | Command::Queue { order, .. } if !makes_sense(flag, order) => {}
            Command::Order { order, .. } => {
                orders.queue.clear();
                orders.queue.push_back(order);
                orders.breaking_off = targets.engaged;
                route.forget();
            }
            Command::Queue { order, .. } => orders.queue.push_back(order),
            Command::Halt { .. } => {
                orders.queue.clear();
                route.forget();
            }
            Command::SetSoldiers { soldiers, .. } => health.set_living(soldiers.min(MAX_SOLDIERS_IN_FLAG)),
        }
    }
}
