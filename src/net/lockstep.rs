//! What every machine does alike: enter the battle, and carry out its turns.

use bevy::prelude::*;

use super::protocol::Turn;
use crate::{
    ai::StandIns,
    battle::{ArmySet, Battle, BattleEvent, CommandQueue, Issuer, Seat, run_between_ticks, run_tick},
    record::{GameId, Replay, Snapshot, branch, seek},
};

/// Runs one tick, and whatever else the program does with each.
pub(crate) type TickRunner<'a> = &'a mut dyn FnMut(&mut World);

/// A battle that must be put in the world before the session is next updated.
pub(crate) struct BattleEntry {
    pub(super) source: EntrySource,
    pub(super) seat: Option<Seat>,
    pub(super) hosted: Option<GameId>,
    /// The world has this battle already, at another moment.
    pub is_a_jump: bool,
}

pub(super) enum EntrySource {
    Fresh(Battle),
    Resumed(Box<Replay>),
    Joined(Battle, Box<Snapshot>),
}

impl BattleEntry {
    pub fn enter(self, world: &mut World) {
        let seen = |battle: Battle| battle.seated(self.seat.clone()).watched(self.seat.is_none());
        world.insert_resource(StandIns(ArmySet::default()));
        match self.source {
            EntrySource::Fresh(battle) => Replay::record(world, seen(battle)),
            EntrySource::Joined(opening, mut snapshot) => {
                snapshot.state.battle = seen(snapshot.state.battle.clone());
                Replay::take_up(world, seen(opening), *snapshot);
            }
            EntrySource::Resumed(replay) => {
                replay.insert(world);
                seek(world, u64::MAX);
                branch(world);
                let battle = seen(world.resource::<Battle>().clone());
                world.insert_resource(battle);
            }
        }
        let workspace = &mut world.resource_mut::<Replay>().into_inner().recording.workspace;
        workspace.seat = self.seat;
        workspace.hosted = self.hosted;
    }
}

impl Turn {
    /// Whatever the host sends is given as a player's, so it can be no edit and no reload.
    pub fn carry_out(&self, world: &mut World, tick: TickRunner) {
        world.insert_resource(StandIns(self.stand_ins));
        let mut queue = world.resource_mut::<CommandQueue>();
        for orders in &self.orders {
            orders.commands.iter().for_each(|command| queue.send_as(Issuer::PlayerOf(orders.army), command.clone()));
        }
        if !queue.is_empty() {
            run_between_ticks(world);
        }
        if self.due.is_some() {
            tick(world);
        }
    }
}

/// For a program with no frames, in which nothing else forgets a tick's events.
pub(crate) fn run_bare_tick(world: &mut World) {
    run_tick(world);
    world.resource_mut::<Messages<BattleEvent>>().clear();
}
