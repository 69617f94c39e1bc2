//! Clicks on the field become Commands.

use bevy::prelude::*;

use super::{held, pointer::Gesture, shift_held};
use crate::{
    battle::{Battle, BattleView, Command, CommandQueue, FlagView, Footprint, GateId, Order},
    client::{
        deeds::{Aiming, Troop},
        session::Selection,
    },
    data::GateState,
};

pub(super) fn give_orders(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    keys: Res<ButtonInput<KeyCode>>,
    mut gestures: MessageReader<Gesture>,
    mut aiming: ResMut<Aiming>,
    mut queue: ResMut<CommandQueue>,
) {
    for gesture in gestures.read() {
        let troop = Troop::selected(&battle, &view, &selection);
        if let Gesture::Aim(target) = *gesture
            && let (Some(ability), Some(_)) = (aiming.0.take(), target)
        {
            troop.cast(ability, target).into_iter().for_each(|command| queue.send(command));
        }
        let Gesture::Order { flag: pointed, gate, ground } = *gesture else { continue };
        let (own, half_field) = (troop.flags, battle.battlefield().size / 2.0);
        let withdraws = held(&keys, [KeyCode::ControlLeft, KeyCode::ControlRight]);
        let at_gate = gate.and_then(|gate| work_gate(&battle, &view, &own, gate));
        let orders = match (pointed.filter(|id| battle.is_foe(view.flag(*id).army)), at_gate, ground) {
            (Some(target), ..) => vec![Order::Attack { target }; own.len()],
            (None, Some(order), _) => vec![order; own.len()],
            (None, None, Some(ground)) if withdraws => {
                let shift = ground.clamp(-half_field, half_field) - centre_of(&own);
                own.iter().map(|flag| Order::Withdraw { to: flag.at() + shift }).collect()
            }
            (None, None, Some(ground)) => march_together(&own, ground.clamp(-half_field, half_field)),
            (None, None, None) => continue,
        };
        for (flag, order) in own.iter().map(|flag| flag.id).zip(orders) {
            queue.send(if shift_held(&keys) { Command::Queue { flag, order } } else { Command::Order { flag, order } });
        }
    }
}

/// `None` for a gate that they can only walk through.
fn work_gate(battle: &Battle, view: &BattleView, flags: &[&FlagView], id: GateId) -> Option<Order> {
    let gate = &view.gates.all[id.index()];
    match flags.iter().any(|flag| gate.answers_to(battle, flag.side, &flag.footprint)) {
        true => Some(Order::Gate { gate: id, state: if gate.is_shut() { GateState::Open } else { GateState::Locked } }),
        false => gate.is_shut().then_some(Order::Breach { gate: id }),
    }
}

fn centre_of(flags: &[&FlagView]) -> Vec2 {
    flags.iter().map(|flag| flag.at()).sum::<Vec2>() / flags.len() as f32
}

/// The Flags keep their places in the group, which turns to face the way it goes.
fn march_together(flags: &[&FlagView], goal: Vec2) -> Vec<Order> {
    if flags.len() == 1 {
        return vec![Order::Move { to: goal, facing: None, width: None }];
    }
    let centre = centre_of(flags);
    let front = flags.iter().map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X);
    let reach = flags.iter().map(|flag| flag.at().distance(centre)).fold(0.0, f32::max);
    // A short shift is no reason to wheel the whole line.
    let onward = if goal.distance(centre) > reach { (goal - centre).normalize_or(front) } else { front };
    // Going back, each turns about where it stands, so that the wings do not cross.
    let turn = Vec2::new(front.dot(onward), front.perp_dot(onward)) * front.dot(onward).signum();
    let order = |flag: &&FlagView| Order::Move {
        to: goal + turn.rotate(flag.at() - centre),
        facing: Some(Footprint::degrees_of(onward)),
        width: None,
    };
    flags.iter().map(order).collect()
}
