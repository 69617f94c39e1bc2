//! What must hold after every tick of any battle.

use bevy::prelude::*;

use crate::{
    battle::{Activity, Battle, BattleView, FlagView, Order, name_of},
    crowd::{Body, Squads},
    defs::{Stat, StateTag},
    lab::Simulation,
};

/// A Flag is stuck if it means to be going somewhere, and stays within so many metres for so many seconds.
const STUCK: (f32, f64) = (1.0, 60.0);
/// A fight this near may block its way.
const NEAR_A_FIGHT: f32 = 30.0;
/// Flags that wait this near to each other are in one queue.
const IN_A_QUEUE: f32 = 3.0;

/// By Flag: where it last was when it was not stuck, and when.
#[derive(Default)]
pub(super) struct Invariants(Vec<(Vec2, f64)>);

impl Invariants {
    pub fn look(&mut self, simulation: &Simulation) -> Result<(), String> {
        let (world, view) = (&simulation.world, simulation.view());
        let battle = world.resource::<Battle>();
        self.0.resize(view.flags.len(), (Vec2::MAX, 0.0));
        for (flag, (was_at, since)) in view.flags.iter().zip(&mut self.0) {
            let who = || format!("{} ({})", name_of(world, flag.id), battle.catalog.units.text_id(flag.unit));
            if !has_sound_numbers(flag) {
                return Err(format!("{} has a number that is out of bounds, or is not one", who()));
            }
            if flag.at().distance(*was_at) > STUCK.0 || !means_to_move(battle, view, flag) {
                *was_at = flag.at();
                *since = view.seconds;
            } else if view.seconds - *since > STUCK.1 {
                return Err(format!(
                    "{} is stuck at {}: {:?}, with {:?}",
                    who(),
                    flag.at(),
                    flag.activity,
                    flag.orders.first()
                ));
            }
            let members = world.get_resource::<Squads>().map_or(&[][..], |squads| squads.members(flag.id));
            let soldiers = members.iter().filter_map(|soldier| Some(world.get::<Body>(*soldier)?.at));
            for at in soldiers.chain(flag.is_alive().then(|| flag.at())) {
                let field = battle.battlefield();
                // The file still has the stretches that have fallen, and a climber goes over the parapet.
                let has_fallen =
                    battle.field.breaches.iter().any(|id| battle.field.walls[*id].block.distance(at) < 16.0);
                let is_in_a_gap =
                    has_fallen && battle.field.open.grid.can_stand(at) && battle.field.walkways.rise_at(at) == 0.0;
                let is_climbing =
                    flag.climb.scaling().is_some_and(|scaling| at.distance(scaling.head) < scaling.foot + 12.0);
                let wrong = if is_in_a_gap || is_climbing {
                    None
                } else if field.contains(at) {
                    field.obstacle_for(Some(&battle.catalog.units[flag.unit]), at, &battle.catalog.terrain)
                } else {
                    Some("off the field".into())
                };
                wrong.map_or(Ok(()), |wrong| Err(format!("{} has a soldier at {at}, {wrong}", who())))?;
            }
        }
        Ok(())
    }
}

fn has_sound_numbers(flag: &FlagView) -> bool {
    (0.0..=flag.health.full() * (1.0 + 1e-9)).contains(&flag.health.pool)
        && (0.0..=1.0).contains(&flag.stamina)
        && flag.morale.value.is_finite()
        && flag.at().is_finite()
        && flag.velocity.is_finite()
        && flag.footprint.facing.is_normalized()
        && flag.cooldowns.0.iter().all(|timer| timer.remaining.is_finite())
}

fn means_to_move(battle: &Battle, view: &BattleView, flag: &FlagView) -> bool {
    let is_sent = match flag.orders.first() {
        Some(Order::Move(_) | Order::Withdraw { .. }) => true,
        Some(Order::AttackMove(_)) => !matches!(flag.activity, Activity::Shooting { .. }),
        _ => false,
    };
    let can_move = || flag.is_alive() && flag.tags.can_act() && flag.stats(battle).stat(Stat::Speed) > 0.1;
    is_sent && can_move() && !is_behind_a_fight(view, flag)
}

/// A fight is near it, or near a friend in the same queue. A queue that leads to no fight is no excuse.
fn is_behind_a_fight(view: &BattleView, flag: &FlagView) -> bool {
    let is_waiting = |flag: &FlagView| matches!(flag.activity, Activity::Waiting);
    let (mut queue, mut asked) = (vec![flag], 0);
    while let Some(&last) = queue.get(asked) {
        if view.living_flags().any(|other| other.is(StateTag::Engaged) && last.gap_to(other) < NEAR_A_FIGHT) {
            return true;
        }
        for other in view.living_flags().filter(|other| other.side == flag.side) {
            let is_next = is_waiting(last) && is_waiting(other) && last.gap_to(other) < IN_A_QUEUE;
            if is_next && queue.iter().all(|known| known.id != other.id) {
                queue.push(other);
            }
        }
        asked += 1;
    }
    false
}
