//! The one way to change a battle from outside.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ArmyId, Battle, DivisionId, DivisionOrder, Edit, Flag, FlagEntities, FlagId, Order,
    divisions::order_division,
    mechanics::{RECOUNT, UPDATE_FLAG_INDEX, UPDATE_SIGHT, morale::end_pursuit, orders::obey},
    number_check::has_sound_numbers,
    reload::reload,
    sandbox::{edit_flag, spawn_flag},
    step::run_steps,
    tick::Clock,
};
use crate::defs::{Commander, DataChange, March};

/// A change to a battle. One that makes no sense, such as an attack on a friend or on an enemy
/// that cannot be seen, is ignored. So is any order to a routing Flag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Replaces a Flag's orders. A `Cast`, or an order that takes no time, only goes before them.
    Order {
        /// The Flag that is told.
        flag: FlagId,
        /// What it is told.
        order: Order,
    },
    /// Gives a Flag an order to follow after those it has.
    Queue {
        /// The Flag that is told.
        flag: FlagId,
        /// What it is to do after the rest.
        order: Order,
    },
    /// Clears a Flag's orders.
    Halt {
        /// The Flag that is told.
        flag: FlagId,
    },
    /// Before the first tick, puts a Flag in a place, or as near as its army's `deployment` allows.
    Deploy {
        /// The Flag that is placed.
        flag: FlagId,
        /// Where it stands, and how.
        place: March,
    },
    /// Replaces a division's order, and takes it back from the AI. Those of its Flags that were given orders of their
    /// own follow it again.
    Division {
        /// The division that is told.
        division: DivisionId,
        /// With `None`, it leaves its Flags alone.
        order: Option<DivisionOrder>,
    },
    /// Leaves one of the player's divisions to the AI.
    Delegate {
        /// The division that the AI takes.
        division: DivisionId,
    },
    /// Ends a battle whose scenario allows a `pursuit`, once the army's enemies have all broken.
    EndPursuit {
        /// The army that lets them go.
        army: ArmyId,
    },
    /// Changes a Flag of any army on the spot.
    Edit {
        /// The Flag that is changed.
        flag: FlagId,
        /// What changes.
        edit: Edit,
    },
    /// Puts a new Flag of the unit with this id on the field.
    Spawn {
        /// The id of a unit: its file's name, without `.ron`.
        unit: String,
        /// The army that it joins.
        army: ArmyId,
        /// Where it stands, and how.
        place: March,
    },
    /// Brings in changed data, from [`Battle::reload`]. Each Flag keeps its share of its health.
    Reload(DataChange),
}

/// Who sent a [`Command`]. The battle ignores one that its issuer has no right to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Issuer {
    /// The program that runs the battle. It may order any Flag, and it alone may edit, spawn and reload.
    #[default]
    Host,
    /// The player, who may order the armies whose `commander` is `Player`.
    Player,
    /// Whoever commands this army, such as the AI.
    Army(ArmyId),
    /// One of several players, who may order only this army.
    PlayerOf(ArmyId),
}

impl Command {
    /// The Flag that it gives an order to. Returns `None` for any other kind.
    pub(crate) fn ordered_flag(&self) -> Option<FlagId> {
        match *self {
            Self::Order { flag, .. } | Self::Queue { flag, .. } | Self::Halt { flag } | Self::Deploy { flag, .. } => {
                Some(flag)
            }
            Self::Division { .. }
            | Self::Delegate { .. }
            | Self::EndPursuit { .. }
            | Self::Edit { .. }
            | Self::Spawn { .. }
            | Self::Reload(_) => None,
        }
    }
}

impl Issuer {
    fn may_send(self, command: &Command, world: &World) -> bool {
        let entity = command.ordered_flag().and_then(|id| world.resource::<FlagEntities>().0.get(id.index()));
        let army = match *command {
            Command::Division { division, .. } | Command::Delegate { division } => {
                world.resource::<Battle>().army_of(division)
            }
            Command::EndPursuit { army } => world.resource::<Battle>().armies().find(|other| *other == army),
            _ => entity.and_then(|entity| world.get::<Flag>(*entity)).map(|flag| flag.army),
        };
        match self {
            Self::Host => true,
            Self::Player => army.is_some_and(|army| world.resource::<Battle>().commander_of(army) == Commander::Player),
            Self::Army(own) | Self::PlayerOf(own) => army == Some(own),
        }
    }
}

/// Commands that wait to be applied, in the order sent, before the next tick.
#[derive(Resource, Default)]
pub struct CommandQueue(Vec<(Issuer, Command)>);

impl CommandQueue {
    /// Sends it as the [`Issuer::Host`]. It takes effect within a frame, even while the battle is paused.
    pub fn send(&mut self, command: Command) {
        self.send_as(Issuer::Host, command);
    }

    /// Sends it for someone who may order only his own Flags.
    pub fn send_as(&mut self, issuer: Issuer, command: Command) {
        self.0.push((issuer, command));
    }

    pub(crate) fn replace(&mut self, commands: impl Iterator<Item = (Issuer, Command)>) {
        self.0.clear();
        self.0.extend(commands);
    }

    pub(crate) fn take(&mut self) -> Vec<(Issuer, Command)> {
        std::mem::take(&mut self.0)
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

/// A Command with the ticks that had been run before it, and its issuer, whom version 1 of a recording does not give.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct JournalEntry(pub u64, pub Moment, pub Command, #[serde(default)] pub Issuer);

/// While this is present, each Command is written down as it is applied.
#[derive(Resource, Default)]
pub(crate) struct Journal(pub Vec<JournalEntry>);

/// Each has the same effect whether it comes alone or with others, so a recording need keep only their order.
pub(super) fn apply_commands(moment: Moment, world: &mut World) {
    let mut commands = std::mem::take(&mut world.resource_mut::<CommandQueue>().0);
    let Clock { tick, outcome, .. } = *world.resource();
    for (issuer, command) in commands.drain(..) {
        if outcome.is_some() || !issuer.may_send(&command, world) {
            continue;
        }
        if let Some(mut journal) = world.get_resource_mut::<Journal>() {
            // JSON has no NaN or infinity, so a recording with one in it could not be opened.
            if !has_sound_numbers(&command, &[]) {
                continue;
            }
            journal.0.push(JournalEntry(tick, moment, command.clone(), issuer));
        }
        match command {
            Command::Edit { flag, edit } => change_from_outside(world, |world| run(world, edit_flag, (flag, edit))),
            Command::Spawn { unit, army, place } => {
                change_from_outside(world, |world| spawn_flag(world, &unit, army, place));
                run_steps(world, UPDATE_SIGHT);
            }
            Command::Reload(change) => change_from_outside(world, |world| reload(world, &change)),
            Command::Division { division, order } => run(world, order_division, (issuer, division, order, false)),
            Command::Delegate { division } => run(world, order_division, (issuer, division, None, true)),
            Command::EndPursuit { army } => run(world, end_pursuit, army),
            order => {
                if matches!(order, Command::Order { order: Order::Gate { .. }, .. }) {
                    run_steps(world, &[UPDATE_FLAG_INDEX]);
                }
                run(world, obey, (issuer, order));
            }
        }
    }
    world.resource_mut::<CommandQueue>().0 = commands;
}

fn change_from_outside(world: &mut World, change: impl FnOnce(&mut World)) {
    run_steps(world, &[UPDATE_FLAG_INDEX]);
    change(world);
    run_steps(world, RECOUNT);
}

pub(super) fn run<I: SystemInput + 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, (), M> + 'static,
    input: I::Inner<'_>,
) {
    world.run_system_cached_with(system, input).expect("a battle that has begun has all its resources");
}
