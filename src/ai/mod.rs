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
mod pilot;
mod plan;
mod priorities;
mod search;
mod search_map;
mod settings;
mod siege;
mod skill;

use bevy::{ecs::system::SystemParam, prelude::*};
use mapped_army::MappedArmy;

use serde::{Deserialize, Serialize};

use crate::{
    battle::{
        ArmyId, ArmySet, Battle, BattleStart, BattleTick, BattleView, CommandQueue, DivisionId, Issuer, Threads,
        TickPhase,
    },
    defs::{Commander, Role},
};
use army::ArmyAi;
pub(crate) use deployment::draw_up;
pub(crate) use pilot::Pilot;
use plan::Plan;
use skill::AiSkill;

/// Commands the armies whose `commander` is `Ai`, and carries out the orders of every army's divisions.
pub struct AiPlugin;

/// While this is present the AI commands `Player` armies too.
#[derive(Resource)]
pub(crate) struct Unattended;

/// In a battle between people: the armies whose players are away. Every machine has the same.
#[derive(Resource, Clone, Copy)]
pub(crate) struct StandIns(pub ArmySet);

/// All that the AI remembers, by army. No outcome depends on it but through its Commands.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Plans(Vec<Plan>);

impl Plugin for AiPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Plans>();
        app.add_systems(BattleStart, deploy_armies.in_set(TickPhase::Decide));
        app.add_systems(BattleTick, command_armies.in_set(TickPhase::Decide));
    }
}

/// Which `Player` armies the AI has.
#[derive(SystemParam)]
struct Absences<'w> {
    unattended: Option<Res<'w, Unattended>>,
    stand_ins: Option<Res<'w, StandIns>>,
}

impl Absences<'_> {
    fn is_commanded(&self, battle: &Battle, army: ArmyId) -> bool {
        match (battle.commander_of(army), &self.stand_ins) {
            (Commander::Ai, _) => true,
            (Commander::Player, Some(stand_ins)) => stand_ins.0.has(army),
            (Commander::Player, None) => self.unattended.is_some() || !battle.is_players(army),
            (Commander::Scripted, _) => false,
        }
    }
}

fn has_divisions(battle: &Battle, army: ArmyId) -> bool {
    battle.divisions().any(|division| battle.army_of(division) == Some(army))
}

fn deploy_armies(
    battle: Res<Battle>,
    view: Res<BattleView>,
    absences: Absences,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    plans.0 = battle.armies().map(|_| Plan::default()).collect();
    for army in battle.armies().filter(|army| absences.is_commanded(&battle, *army)) {
        deploy_army(&battle, &view, army, &mut plans.0[army.index()], &mut queue);
    }
}

fn deploy_army(battle: &Battle, view: &BattleView, army: ArmyId, plan: &mut Plan, queue: &mut CommandQueue) {
    // Divisions begin as they were drawn up.
    if !has_divisions(battle, army) && !plan.siege.is_on(battle, view, army) {
        for command in ArmyAi::new(battle, view, army).deploy() {
            queue.send_as(Issuer::Army(army), command);
        }
    }
}

fn command_armies(
    battle: Res<Battle>,
    threads: Res<Threads>,
    view: Res<BattleView>,
    absences: Absences,
    mut plans: ResMut<Plans>,
    mut queue: ResMut<CommandQueue>,
) {
    for (army, plan) in battle.armies().zip(&mut plans.0) {
        command_army((&battle, &view, &threads), army, absences.is_commanded(&battle, army), plan, &mut queue);
    }
}

/// Unless `is_commanded`, it only carries out the orders of the army's divisions.
fn command_army(
    (battle, view, threads): (&Battle, &BattleView, &Threads),
    army: ArmyId,
    is_commanded: bool,
    plan: &mut Plan,
    queue: &mut CommandQueue,
) {
    let period = battle.ticks_in(AiSkill::of(battle.difficulty_of(army)).seconds_between_thoughts);
    let is_active = |id: DivisionId| {
        let state = view.divisions[id.index()];
        battle.army_of(id) == Some(army) && (state.order.is_some() || state.is_delegated)
    };
    if !is_commanded && !battle.divisions().any(is_active) {
        return;
    }
    let is_in_a_siege = plan.siege.is_on(battle, view, army);
    let has_divisions = has_divisions(battle, army);
    if is_in_a_siege || has_divisions {
        let mapped = MappedArmy::new(battle, view, army, is_commanded, is_in_a_siege);
        if has_divisions {
            divisions::command(&mapped, view, plan, queue, threads);
        }
        if is_in_a_siege {
            siege::command(&mapped, view.flags.len(), plan, queue);
        }
    } else if view.tick.is_multiple_of(period) {
        ArmyAi::new(battle, view, army).think(plan, queue);
    }
}
