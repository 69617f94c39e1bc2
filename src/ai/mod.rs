//! The computer's general. It sees what a player would, and sends the Commands that a player would.

mod army;
mod deployment;
mod gates;
mod ground;
mod manoeuvres;
mod matchups;
mod odds;
mod plan;
mod priorities;
mod roles;
mod search;
mod search_map;
mod settings;
mod skill;

use bevy::prelude::*;

use crate::{
    battle::{ArmyId, Battle, BattleStart, BattleTick, BattleView, CommandQueue, Issuer, TickPhase},
    defs::Commander,
};
use {army::ArmyAi, plan::Plan, skill::AiSkill};
pub(crate) use {deployment::draw_up, roles::Role};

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
        app.add_systems(BattleStart, deploy_armies.in_set(TickPhase::Decide));
        app.add_systems(BattleTick, command_armies.in_set(TickPhase::Decide));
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
        for command in ArmyAi::new(&battle, &view, army).deploy() {
            queue.send_as(Issuer::Army(army), command);
        }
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
        if view.tick.is_multiple_of(battle.ticks_in(AiSkill::of(battle.difficulty_of(army)).seconds_between_thoughts)) {
            ArmyAi::new(&battle, &view, army).think(&mut plans.0[army.index()], &mut queue);
        }
    }
}
