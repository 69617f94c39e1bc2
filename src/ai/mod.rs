//! The computer's general. It sees what a player would, and sends the Commands that a player would.

mod army;
mod deployment;
mod directives;
mod divisions;
mod flag_map;
mod gates;
mod ground;
mod manoeuvres;
mod mapped_army;
mod matchups;
mod odds;
mod plan;
mod priorities;
mod search;
mod search_map;
mod settings;
mod siege;
mod skill;

use bevy::prelude::*;
use mapped_army::MappedArmy;

use crate::{
    battle::{
        ArmyId, Battle, BattleStart, BattleTick, BattleView, CommandQueue, DivisionId, Issuer, Threads, TickPhase,
    },
    defs::{Commander, Role},
};
use army::ArmyAi;
pub(crate) use deployment::draw_up;
use plan::Plan;
use skill::AiSkill;

/// Commands the armies whose `commander` is `Ai`, and carries out the orders of every army's divisions.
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

fn is_commanded(battle: &Battle, army: ArmyId, is_unattended: bool) -> bool {
    match battle.army(army).commander {
        Commander::Ai => true,
        Commander::Player => is_unattended || battle.is_watched,
        Commander::Scripted => false,
    }
}

fn has_divisions(battle: &Battle, army: ArmyId) -> bool {
    battle.divisions().any(|division| battle.army_of(division) == Some(army))
}

fn deploy_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    plans.0 = battle.armies().map(|_| Plan::default()).collect();
    // Divisions begin as they were drawn up.
    let deploys = |army: &ArmyId| is_commanded(&battle, *army, unattended.is_some()) && !has_divisions(&battle, *army);
    for army in battle.armies().filter(deploys) {
        if plans.0[army.index()].siege.is_on(&battle, &view, army) {
            continue;
        }
        for command in ArmyAi::new(&battle, &view, army).deploy() {
            queue.send_as(Issuer::Army(army), command);
        }
    }
}

fn command_armies(
    battle: Res<Battle>,
    threads: Res<Threads>,
    view: Res<BattleView>,
    unattended: Option<Res<Unattended>>,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    for (army, plan) in battle.armies().zip(&mut plans.0) {
        let is_commanded = is_commanded(&battle, army, unattended.is_some());
        let period = battle.ticks_in(AiSkill::of(battle.difficulty_of(army)).seconds_between_thoughts);
        let is_active = |id: DivisionId| {
            let state = view.divisions[id.index()];
            battle.army_of(id) == Some(army) && (state.order.is_some() || state.is_delegated)
        };
        if !is_commanded && !battle.divisions().any(is_active) {
            continue;
        }
        let is_in_a_siege = plan.siege.is_on(&battle, &view, army);
        let has_divisions = has_divisions(&battle, army);
        if is_in_a_siege || has_divisions {
            let mapped = MappedArmy::new(&battle, &view, army, is_commanded, is_in_a_siege);
            if has_divisions {
                divisions::command(&mapped, &view, plan, &mut queue, &threads);
            }
            if is_in_a_siege {
                siege::command(&mapped, view.flags.len(), plan, &mut queue);
            }
        } else if view.tick.is_multiple_of(period) {
            ArmyAi::new(&battle, &view, army).think(plan, &mut queue);
        }
    }
}
