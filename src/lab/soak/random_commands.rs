//! Random Commands, sensible or not.

use bevy::{prelude::*, reflect::Typed};

use crate::{
    battle::{Battle, BattleView, Command, DivisionId, DivisionOrder, Edit, FlagId, GateId, Order, Rng},
    defs::{GateState, Habit, March},
    files::{Spelling, set_number},
};

const IN_A_SECOND: f64 = 0.6;
/// After this the battle is left alone, so that a Flag that is stuck stays stuck.
const UNTIL: f64 = 100.0;

pub(crate) fn command(battle: &Battle, view: &BattleView, rng: &mut Rng) -> Option<Command> {
    if view.seconds > UNTIL || rng.share() > IN_A_SECOND * battle.tick {
        return None;
    }
    let flag = any_flag(view, rng);
    Some(match rng.die(40) {
        1 => Command::Halt { flag },
        2 => Command::Deploy { flag, place: march(battle, rng) },
        3 => Command::Edit { flag, edit: edit(battle, rng) },
        4 if rng.share() < 0.3 => {
            let unit = battle.catalog.units.text_id(battle.catalog.units.draw(rng)?).into();
            Command::Spawn { unit, army: rng.pick(&view.flags)?.army, place: march(battle, rng) }
        }
        38 if rng.share() < 0.2 => Command::EndPursuit { army: rng.pick(&view.flags)?.army },
        39 | 40 => division_command(battle, rng),
        5..=12 => Command::Queue { flag, order: order(battle, view, rng)? },
        _ => Command::Order { flag, order: order(battle, view, rng)? },
    })
}

/// Now and then, one that is not there.
fn any_flag(view: &BattleView, rng: &mut Rng) -> FlagId {
    let beyond = u32::from(rng.share() < 0.05);
    FlagId(rng.die(view.flags.len() as u32 + beyond) - 1)
}

/// The division may not be there.
fn division_command(battle: &Battle, rng: &mut Rng) -> Command {
    let division = DivisionId(rng.die(battle.scenario().divisions.len() as u32 + 1) as u16 - 1);
    let at = place(battle, rng);
    let order = match rng.die(7) {
        1 => return Command::Delegate { division },
        2 => None,
        3 => Some(DivisionOrder::Hold { at, facing: rng.share() as f32 * 360.0, width: rng.share() as f32 * 200.0 }),
        4 => Some(DivisionOrder::Advance),
        5 => Some(DivisionOrder::Attack { at }),
        6 => Some(DivisionOrder::Flank { at }),
        _ => Some(DivisionOrder::Withdraw { to: at }),
    };
    Command::Division { division, order }
}

/// It may be off the field, and is often on a wall.
fn place(battle: &Battle, rng: &mut Rng) -> Vec2 {
    let stretches = &battle.field.walls.stretches;
    if !stretches.is_empty()
        && rng.share() < 0.5
        && let Some(stretch) = rng.pick(stretches)
    {
        return stretch.block.centre + (Vec2::new(rng.share() as f32, rng.share() as f32) - 0.5) * 8.0;
    }
    (Vec2::new(rng.share() as f32, rng.share() as f32) - 0.5) * battle.battlefield().size * 1.1
}

fn sometimes<T>(rng: &mut Rng, value: impl FnOnce(&mut Rng) -> T) -> Option<T> {
    (rng.share() < 0.4).then(|| value(rng))
}

fn march(battle: &Battle, rng: &mut Rng) -> March {
    let (facing, width) =
        (sometimes(rng, |rng| rng.share() as f32 * 720.0 - 360.0), sometimes(rng, |rng| rng.die(40) - 1));
    March { facing, width, group: sometimes(rng, |rng| rng.die(2)), ..March::to(place(battle, rng)) }
}

fn edit(battle: &Battle, rng: &mut Rng) -> Edit {
    Edit {
        soldiers: sometimes(rng, |rng| rng.die(80) - 1),
        morale: sometimes(rng, |rng| rng.share() * 200.0 - 100.0),
        stamina: sometimes(rng, |rng| rng.share()),
        at: sometimes(rng, |rng| place(battle, rng)),
        present: sometimes(rng, |rng| rng.share() < 0.7),
        ..default()
    }
}

fn order(battle: &Battle, view: &BattleView, rng: &mut Rng) -> Option<Order> {
    let (other, seconds) = (any_flag(view, rng), sometimes(rng, |rng| rng.share() * 20.0));
    let gate = GateId(rng.die(3) as u8 - 1);
    Some(match rng.die(25) {
        1 | 6 | 13 | 14 if !battle.field.walls.stretches.is_empty() => Order::Climb { at: place(battle, rng) },
        2 | 15 if !battle.field.walls.stretches.is_empty() => Order::Batter { at: place(battle, rng) },
        1..=5 => Order::Move(march(battle, rng)),
        6..=8 => Order::AttackMove(march(battle, rng)),
        9..=11 => Order::Attack { target: other },
        12 => Order::Withdraw { to: place(battle, rng) },
        13 => Order::Wait { seconds: seconds? },
        14 => Order::Brace { seconds },
        15 => Order::Hide { seconds, within: sometimes(rng, |rng| rng.share() as f32 * 40.0) },
        16 => Order::Rest { seconds },
        17 if rng.share() < 0.4 => Order::CastAt { ability: rng.die(3) as usize - 1, at: march(battle, rng).to },
        17 => Order::Cast { ability: rng.die(3) as usize - 1, target: other },
        18 => Order::Merge { into: other },
        19 => *rng.pick(&[Order::Run, Order::Walk, Order::Breach { gate }])?,
        20 => Order::Stance { stance: battle.catalog.stances.draw(rng)?.into() },
        21 | 22 => Order::Formation { formation: battle.catalog.formations.draw(rng)?.into() },
        23 => Order::Habit {
            habit: *rng.pick(&[Habit::Hold, Habit::Skirmish, Habit::FireAtWill])?,
            on: rng.share() < 0.6,
        },
        24 => Order::Gate { gate, state: *rng.pick(&[GateState::Open, GateState::Closed, GateState::Locked])? },
        // Any kind, so that a new order is tried without being listed above.
        _ => {
            let mut order = Order::Run;
            let spelling = *rng.pick(&Spelling::all_of(Order::type_info().as_enum().ok()?))?;
            spelling.select(&mut order);
            for field in spelling.fields() {
                let value = field.get_mut(&mut order);
                set_number(value, rng.share() * 20.0);
                value.try_downcast_mut().into_iter().for_each(|at: &mut Vec2| *at = place(battle, rng));
                value.try_downcast_mut().into_iter().for_each(|flag: &mut FlagId| *flag = other);
            }
            order
        }
    })
}
