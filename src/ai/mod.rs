//! The computer's general. It sees what a player would, and sends the Commands that a player would.

mod array;
mod drill;
mod duties;
mod gates;
mod general;
mod ground;
mod manoeuvres;
mod matchups;
mod odds;
mod plan;
mod roles;
mod search;
mod search_map;
mod skill;

use bevy::prelude::*;

use crate::{
    battle::{ArmyId, Battle, BattleTick, BattleView, CommandQueue, Opening, Phase},
    data::Commander,
};
pub(crate) use {array::draw_up, roles::Role};
use {general::General, plan::Plan, skill::Skill};

/// Commands the armies whose `commander` is `Ai`.
pub struct AiPlugin;

/// While this is present the AI commands `Player` armies too.
#[derive(Resource)]
pub(crate) struct Unattended;

/// All that the AI remembers, by army. No outcome depends on it but through its Commands.
#[derive(Resource, Clone, Default)]
pub(crate) struct Plans(Vec<Plan>);

impl Plugin for AiPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Plans>();
        app.add_systems(Opening, deploy_armies.in_set(Phase::Decide));
        app.add_systems(BattleTick, command_armies.in_set(Phase::Decide));
    }
}

fn commanded(battle: &Battle, is_unattended: bool) -> impl Iterator<Item = ArmyId> {
    battle.armies().filter(move |army| match battle.army(*army).commander {
        Commander::Ai => true,
        Commander::Player => is_unattended,
        Commander::Scripted => false,
    })
}

fn deploy_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    plans.0 = battle.armies().map(|_| Plan::default()).collect();
    for army in commanded(&battle, unattended.is_some()) {
        General::new(&battle, &view, army).deploy().into_iter().for_each(|command| queue.send(command));
    }
}

fn command_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    for army in commanded(&battle, unattended.is_some()) {
        if view.tick.is_multiple_of(battle.ticks_in(Skill::of(battle.difficulty_of(army)).seconds_between_thoughts)) {
            General::new(&battle, &view, army).think(&mut plans.0[army.index()], &mut queue);
        }
    }
}
