//! The computer's general. It sees what a player would, and sends the Commands that a player would.

mod duties;
mod matchups;
mod search;

use bevy::prelude::*;

use crate::{
    battle::{ArmyView, Battle, BattleTick, BattleView, Command, CommandQueue, FlagView, Order, Phase},
    data::Commander,
};

const SECONDS_BETWEEN_THOUGHTS: f64 = 1.0;

/// Commands the armies whose `commander` is `Ai`.
pub struct AiPlugin;

/// While this is present the AI commands `Player` armies too.
#[derive(Resource)]
pub(crate) struct Unattended;

impl Plugin for AiPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(BattleTick, command_armies.in_set(Phase::Decide));
    }
}

fn command_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut queue: ResMut<CommandQueue>,
) {
    if !view.tick.is_multiple_of(battle.ticks_in(SECONDS_BETWEEN_THOUGHTS)) {
        return;
    }
    for army in battle.armies() {
        let commander = battle.army(army).commander;
        if commander == Commander::Ai || (commander == Commander::Player && unattended.is_some()) {
            let view = view.of_army(army);
            let own = view.flags().filter(|flag| flag.army == army && flag.stands()).collect();
            let enemies = view.flags().filter(|flag| flag.side != view.side).collect();
            General { battle: &battle, view, own, enemies }.think(&mut queue);
        }
    }
}

struct General<'a> {
    battle: &'a Battle,
    view: ArmyView<'a>,
    /// Those that will take an order.
    own: Vec<&'a FlagView>,
    /// Those in sight.
    enemies: Vec<&'a FlagView>,
}

impl<'a> General<'a> {
    fn think(&self, queue: &mut CommandQueue) {
        let mut give = |flag: &FlagView, order: Order| {
            if flag.orders.first() != Some(&order) {
                queue.send(Command::Order { flag: flag.id, order });
            }
        };
        let mut free = Vec::new();
        for &flag in &self.own {
            match self.duty(flag) {
                Some(order) => give(flag, order),
                None => free.push(flag),
            }
        }
        let mut idle = Vec::new();
        for (flag, order) in self.match_up(&free) {
            match order {
                Some(order) => give(flag, order),
                None => idle.push(flag),
            }
        }
        self.search(&idle).into_iter().for_each(|(flag, order)| give(flag, order));
        for flag in idle.into_iter().filter(|flag| self.has_stale_order(flag)) {
            queue.send(Command::Halt { flag: flag.id });
        }
    }

    /// For a Flag that has nobody to fight. It may still follow an enemy who has gone out of sight.
    fn has_stale_order(&self, flag: &FlagView) -> bool {
        match flag.orders.first() {
            Some(Order::Attack { target }) => self.goal().is_some() || self.view.flag(*target).is_some(),
            order => matches!(order, Some(Order::Brace { .. })),
        }
    }

    /// Zero when it has nothing to shoot.
    fn range(&self, flag: &FlagView) -> f32 {
        flag.cooldowns.armed(self.battle).filter_map(|(_, attack)| attack.range).fold(0.0, f64::max) as f32
    }

    fn speed(&self, flag: &FlagView) -> f32 {
        self.battle.catalog.units[flag.unit].speed as f32
    }

    fn enemies_within(&self, flag: &'a FlagView, metres: f32) -> impl Iterator<Item = &'a FlagView> {
        let is_near = move |enemy: &&FlagView| {
            let at_most = metres + flag.footprint.radius() + enemy.footprint.radius();
            enemy.stands() && enemy.at().distance(flag.at()) <= at_most && flag.gap_to(enemy) <= metres
        };
        self.enemies.iter().copied().filter(is_near)
    }
}
