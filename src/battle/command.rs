//! The one way to change a battle from outside.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Battle, Flag, FlagId, Footprint, Health, Order, Orders, Roster, Situation, Targets, flag::Flags, movement::Route,
    orders::AtOnce, perception::Sighting, tick::Clock,
};
use crate::data::{Aim, Cue, MAX_SOLDIERS_IN_FLAG, March};

/// A change to a battle. One that makes no sense, such as an attack on a friend or on an enemy
/// that cannot be seen, is ignored. So is any order to a routing Flag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Replaces a Flag's orders. A `Cast`, or an order that takes no time, only goes before them.
    Order { flag: FlagId, order: Order },
    /// Gives a Flag an order to follow after those it has.
    Queue { flag: FlagId, order: Order },
    /// Clears a Flag's orders.
    Halt { flag: FlagId },
    /// Before the first tick, puts a Flag in a place, or as near as its army's `deployment` allows.
    Deploy { flag: FlagId, place: March },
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
    battle: Res<Battle>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    mut queue: ResMut<CommandQueue>,
    mut at_once: AtOnce,
    others: Query<(&Flag, &Sighting)>,
    mut flags: Flags<(&Flag, &mut Footprint, &mut Targets, &mut Health, &mut Orders, &mut Situation, &mut Route)>,
) {
    let find = |flag: FlagId| others.get(*roster.0.get(flag.index())?).ok();
    for command in queue.0.drain(..).filter(|_| clock.outcome.is_none()) {
        let (Command::Order { flag, .. }
        | Command::Queue { flag, .. }
        | Command::Halt { flag }
        | Command::Deploy { flag, .. }
        | Command::SetSoldiers { flag, .. }) = command;
        if find(flag).is_none() {
            continue;
        }
        let (own, mut footprint, mut targets, mut health, mut orders, mut situation, mut route) = flags.get(flag);
        match command {
            _ if footprint.soldiers == 0 || health.living() == 0 => {}
            Command::SetSoldiers { soldiers, .. } => health.set_living(soldiers.min(MAX_SOLDIERS_IN_FLAG)),
            _ if situation.is(Cue::Routing) => {}
            Command::Order { order, .. } | Command::Queue { order, .. } if !makes_sense(&battle, own, order, find) => {}
            Command::Order { order, .. } => {
                let is_repeat = matches!(order, Order::Brace { .. } | Order::Hide { .. } | Order::Rest { .. })
                    && orders.current() == Some(order);
                if is_repeat || at_once.obey(order, (own, &footprint), &mut orders, &mut situation) {
                    if clock.tick == 0 && matches!(order, Order::Formation { .. }) {
                        *footprint = footprint.drilled(orders.drill);
                    }
                    continue;
                }
                match (order, orders.current()) {
                    (Order::Cast { .. }, Some(Order::Cast { .. })) => orders.finish(),
                    (Order::Cast { .. }, _) => {}
                    _ => orders.clear(),
                }
                orders.interject(order);
                orders.breaking_off = targets.engaged;
                orders.stays_out = orders.is_marching() && (targets.engaged || orders.stays_out);
                route.abandon();
            }
            Command::Deploy { place, .. } => {
                if let Some(area) = battle.army(own.army).deployment.filter(|_| clock.tick == 0 && is_sound(place)) {
                    orders.drill = orders.drill.widened(place.width);
                    let wanted = footprint.after(place, orders.drill).kept_in(area);
                    let centre = at_once.gates.ways(own.army).nearest_reachable(footprint.centre, wanted.centre);
                    if area.contains(centre) {
                        *footprint = Footprint { centre, ..wanted };
                    }
                }
            }
            Command::Queue { order, .. } => {
                orders.returning = false;
                orders.queue.push_back(order);
            }
            Command::Halt { .. } => {
                (targets.quarry, targets.post) = (None, None);
                orders.clear();
                route.abandon();
            }
        }
    }
}

fn is_place(to: Vec2) -> bool {
    to.is_finite() && to.abs().max_element() < 1e5
}

fn is_sound(March { to, facing, width, .. }: March) -> bool {
    is_place(to) && facing.is_none_or(f32::is_finite) && width.is_none_or(|width| width <= MAX_SOLDIERS_IN_FLAG)
}

fn makes_sense<'a>(
    battle: &Battle,
    own: &Flag,
    order: Order,
    find: impl Fn(FlagId) -> Option<(&'a Flag, &'a Sighting)>,
) -> bool {
    let is_time = |seconds: Option<f64>| seconds.is_none_or(|seconds| seconds >= 0.0);
    let is_enemy = |id| find(id).is_some_and(|(other, seen)| other.side != own.side && seen.by.has(own.side));
    match order {
        Order::Move(march) | Order::AttackMove(march) => is_sound(march),
        Order::Withdraw { to } => is_place(to),
        Order::Attack { target } => is_enemy(target),
        Order::Wait { seconds } => is_time(Some(seconds)),
        Order::Brace { seconds } | Order::Rest { seconds } => is_time(seconds),
        Order::Hide { seconds, within } => is_time(seconds) && within.is_none_or(|metres| (0.0..1e5).contains(&metres)),
        Order::Cast { ability, target } => {
            let ability =
                battle.catalog.units[own.unit].abilities.get(ability).map(|id| &battle.catalog.abilities[*id]);
            ability.filter(|ability| !ability.aura).is_some_and(|ability| match ability.target {
                Aim::Enemy => is_enemy(target),
                Aim::Friend => find(target).is_some_and(|(other, _)| other.side == own.side),
                Aim::Caster => target == own.id,
            })
        }
        Order::Merge { into } => {
            into != own.id && find(into).is_some_and(|(other, _)| other.army == own.army && other.unit == own.unit)
        }
        Order::Breach { gate } | Order::Gate { gate, .. } => gate.index() < battle.battlefield().gates.len(),
        Order::Run | Order::Walk | Order::Stance { .. } | Order::Formation { .. } | Order::Habit { .. } => true,
    }
}
