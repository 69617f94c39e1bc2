//! The AI in one player's seat. It runs on his machine alone, and its Commands travel as his would.

use bevy::prelude::*;

use super::{Plan, command_army, deploy_army};
use crate::battle::{Battle, BattleView, Command, CommandQueue, DivisionId, Seat};

#[derive(Default)]
pub(crate) struct Pilot(Plan);

impl Pilot {
    pub fn deploy(&mut self, world: &World, seat: &Seat) -> Vec<Command> {
        let mut queue = CommandQueue::default();
        deploy_army(world.resource(), world.resource(), seat.army, &mut self.0, &mut queue);
        as_a_player(queue, world.resource(), seat)
    }

    /// After each tick.
    pub fn think(&mut self, world: &World, seat: &Seat) -> Vec<Command> {
        let mut queue = CommandQueue::default();
        let (battle, view) = (world.resource::<Battle>(), world.resource());
        command_army((battle, view, world.resource()), seat.army, true, &mut self.0, &mut queue);
        as_a_player(queue, view, seat)
    }
}

/// Every machine handles the Flags of a division that has an order, so those need not be sent.
fn as_a_player(mut queue: CommandQueue, view: &BattleView, seat: &Seat) -> Vec<Command> {
    let is_led = |id: DivisionId| view.divisions[id.index()].order.is_some() || view.divisions[id.index()].is_delegated;
    let is_needed =
        |command: &Command| !command.ordered_flag().and_then(|id| view.flag(id).division).is_some_and(is_led);
    let commands = queue.take().into_iter().map(|(_, command)| command);
    commands.filter(|command| seat.may_send(command, view) && is_needed(command)).collect()
}
