//! Commands by lot, sensible or not.

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, Command, Edit, FlagId, GateId, Order, Rng},
    defs::{GateState, Habit, March},
};

const IN_A_SECOND: f64 = 0.6;
/// After this the battle is left alone, so that a Flag that is stuck stays stuck.
const UNTIL: f64 = 100.0;

pub(super) fn command(battle: &Battle, view: &BattleView, dice: &mut Rng) -> Option<Command> {
    if view.seconds > UNTIL || dice.share() > IN_A_SECOND * battle.tick {
        return None;
    }
    let flag = any_flag(view, dice);
    Some(match dice.die(40) {
        1 => Command::Halt { flag },
        2 => Command::Deploy { flag, place: march(battle, dice) },
        3 => Command::Edit { flag, edit: edit(battle, dice) },
        4 if dice.share() < 0.3 => {
            let unit = battle.catalog.units.text_id(battle.catalog.units.draw(dice)?).into();
            Command::Spawn { unit, army: dice.pick(&view.flags)?.army, place: march(battle, dice) }
        }
        5..=12 => Command::Queue { flag, order: order(battle, view, dice)? },
        _ => Command::Order { flag, order: order(battle, view, dice)? },
    })
}

/// Now and then, one that is not there.
fn any_flag(view: &BattleView, dice: &mut Rng) -> FlagId {
    let beyond = u32::from(dice.share() < 0.05);
    FlagId(dice.die(view.flags.len() as u32 + beyond) - 1)
}

/// It may be off the field.
fn place(battle: &Battle, dice: &mut Rng) -> Vec2 {
    (Vec2::new(dice.share() as f32, dice.share() as f32) - 0.5) * battle.battlefield().size * 1.1
}

fn sometimes<T>(dice: &mut Rng, value: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (dice.share() < 0.4).then(|| value(dice))
}

fn march(battle: &Battle, dice: &mut Rng) -> March {
    let (facing, width) =
        (sometimes(dice, |dice| dice.share() as f32 * 720.0 - 360.0), sometimes(dice, |dice| dice.die(40) - 1));
    March { facing, width, group: sometimes(dice, |dice| dice.die(2)), ..March::to(place(battle, dice)) }
}

fn edit(battle: &Battle, dice: &mut Rng) -> Edit {
    Edit {
        soldiers: sometimes(dice, |dice| dice.die(80) - 1),
        morale: sometimes(dice, |dice| dice.share() * 200.0 - 100.0),
        stamina: sometimes(dice, |dice| dice.share()),
        at: sometimes(dice, |dice| place(battle, dice)),
        present: sometimes(dice, |dice| dice.share() < 0.7),
        ..default()
    }
}

fn order(battle: &Battle, view: &BattleView, dice: &mut Rng) -> Option<Order> {
    let (other, seconds) = (any_flag(view, dice), sometimes(dice, |dice| dice.share() * 20.0));
    let gate = GateId(dice.die(3) as u8 - 1);
    Some(match dice.die(24) {
        1..=5 => Order::Move(march(battle, dice)),
        6..=8 => Order::AttackMove(march(battle, dice)),
        9..=11 => Order::Attack { target: other },
        12 => Order::Withdraw { to: place(battle, dice) },
        13 => Order::Wait { seconds: seconds? },
        14 => Order::Brace { seconds },
        15 => Order::Hide { seconds, within: sometimes(dice, |dice| dice.share() as f32 * 40.0) },
        16 => Order::Rest { seconds },
        17 => Order::Cast { ability: dice.die(3) as usize - 1, target: other },
        18 => Order::Merge { into: other },
        19 => *dice.pick(&[Order::Run, Order::Walk, Order::Breach { gate }])?,
        20 => Order::Stance { stance: battle.catalog.stances.draw(dice)?.into() },
        21 | 22 => Order::Formation { formation: battle.catalog.formations.draw(dice)?.into() },
        23 => Order::Habit {
            habit: *dice.pick(&[Habit::Hold, Habit::Skirmish, Habit::FireAtWill])?,
            on: dice.share() < 0.6,
        },
        _ => Order::Gate { gate, state: *dice.pick(&[GateState::Open, GateState::Closed, GateState::Locked])? },
    })
}
