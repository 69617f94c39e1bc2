//! The one way to change a battle from outside.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyId, Battle, BattleEvent, Edit, Flag, FlagId, Footprint, Gates, Health, Order, Orders, Roster, Situation,
    Targets,
    combat::count_the_living,
    flag::ById,
    lineup::{Lineup, take_lineup},
    movement::Route,
    orders::AtOnce,
    perception::{Sighting, look_about},
    reload::reload,
    sandbox::{edit_flag, spawn_flag},
    step::run_steps,
    tick::Clock,
};
use crate::data::{Aim, Cue, DataChange, MAX_SOLDIERS_IN_FLAG, March};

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
    /// Changes a Flag of any army on the spot.
    Edit { flag: FlagId, edit: Edit },
    /// Puts a new Flag of the unit with this id on the field.
    Spawn { unit: String, army: ArmyId, place: March },
    /// Brings in changed data, from [`Battle::reload`]. Each Flag keeps its share of its health.
    Reload(DataChange),
}

impl Command {
    fn flag(&self) -> Option<FlagId> {
        match *self {
            Self::Order { flag, .. } | Self::Queue { flag, .. } | Self::Halt { flag } => Some(flag),
            Self::Deploy { flag, .. } | Self::Edit { flag, .. } => Some(flag),
            Self::Spawn { .. } | Self::Reload(_) => None,
        }
    }
}

/// Commands that wait to be applied, in the order sent, before the next tick.
#[derive(Resource, Default)]
pub struct CommandQueue(Vec<Command>);

impl CommandQueue {
    /// The command takes effect within a frame, even while the battle is paused.
    pub fn send(&mut self, command: Command) {
        self.0.push(command);
    }

    pub(crate) fn replace(&mut self, commands: impl Iterator<Item = Command>) {
        self.0.clear();
        self.0.extend(commands);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// When a Command was applied. The AI thinks after `Between`, and so knows of those.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Moment {
    Opening,
    Between,
    Tick,
}

/// A Command, and the ticks that had been run before it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry(pub u64, pub Moment, pub Command);

/// While this is present, each Command is written down as it is applied.
#[derive(Resource, Default)]
pub(crate) struct Journal(pub Vec<Entry>);

/// Each has the same effect whether it comes alone or with others, so a recording need keep only their order.
pub(super) fn apply_commands(moment: Moment, world: &mut World) {
    let mut commands = std::mem::take(&mut world.resource_mut::<CommandQueue>().0);
    let Clock { tick, outcome, .. } = *world.resource();
    for command in commands.drain(..).filter(|_| outcome.is_none()) {
        if let Some(mut journal) = world.get_resource_mut::<Journal>() {
            journal.0.push(Entry(tick, moment, command.clone()));
        }
        match command {
            Command::Edit { flag, edit } => meddle(world, |world| run(world, edit_flag, (flag, edit))),
            Command::Spawn { unit, army, place } => {
                meddle(world, |world| spawn_flag(world, &unit, army, place));
                run_steps(world, &[look_about]);
            }
            Command::Reload(change) => meddle(world, |world| reload(world, &change)),
            order => {
                if matches!(order, Command::Order { order: Order::Gate { .. }, .. }) {
                    run_steps(world, &[take_lineup]);
                }
                run(world, obey, order);
            }
        }
    }
    world.resource_mut::<CommandQueue>().0 = commands;
}

fn meddle(world: &mut World, change: impl FnOnce(&mut World)) {
    run_steps(world, &[take_lineup]);
    change(world);
    run_steps(world, &[count_the_living, take_lineup]);
}

pub(super) fn run<I: SystemInput + 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, (), M> + 'static,
    input: I::Inner<'_>,
) {
    world.run_system_cached_with(system, input).expect("a battle that has begun has all its resources");
}

fn obey(
    In(command): In<Command>,
    battle: Res<Battle>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    lineup: Res<Lineup>,
    mut gates: ResMut<Gates>,
    mut events: ResMut<Messages<BattleEvent>>,
    others: Query<(&Flag, &Sighting)>,
    mut flags: ById<(&Flag, &mut Footprint, &mut Targets, &Health, &mut Orders, &mut Situation, &mut Route)>,
) {
    let mut at_once = AtOnce { battle: &battle, lineup: &lineup, gates: &mut gates, events: &mut events };
    let find = |flag: FlagId| others.get(*roster.0.get(flag.index())?).ok();
    let Some(flag) = command.flag().filter(|flag| flags.has(*flag)) else { return };
    let (own, mut footprint, mut targets, health, mut orders, mut situation, mut route) = flags.get(flag);
    match command {
        _ if footprint.soldiers == 0 || health.living() == 0 => {}
        _ if situation.is(Cue::Routing) => {}
        Command::Order { order, .. } | Command::Queue { order, .. } if !makes_sense(&battle, own, order, find) => {}
        Command::Order { order, .. } => {
            let is_repeat = matches!(order, Order::Brace { .. } | Order::Hide { .. } | Order::Rest { .. })
                && orders.current() == Some(order);
            if is_repeat || at_once.obey(order, (own, &footprint), &mut orders, &mut situation) {
                if clock.tick == 0 && matches!(order, Order::Formation { .. }) {
                    *footprint = footprint.drilled(orders.drill);
                }
                return;
            }
            // The way to one enemy may serve for another near him, which saves a search and its turn at a passage.
            let keeps_its_route = orders.target().is_some() && matches!(order, Order::Attack { .. });
            match (order, orders.current()) {
                (Order::Cast { .. }, Some(Order::Cast { .. })) => orders.finish(),
                (Order::Cast { .. }, _) => {}
                _ => orders.clear(),
            }
            orders.interject(order);
            orders.breaking_off = targets.engaged;
            orders.stays_out = orders.is_marching() && (targets.engaged || orders.stays_out);
            if !keeps_its_route {
                route.abandon();
            }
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
        Command::Edit { .. } | Command::Spawn { .. } | Command::Reload(_) => {}
    }
}

pub(super) fn is_place(to: Vec2) -> bool {
    to.is_finite() && to.abs().max_element() < 1e5
}

pub(super) fn is_sound(March { to, facing, width, .. }: March) -> bool {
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
