//! Right clicks become Commands.

use bevy::prelude::*;

use super::{pointer::Gesture, shift_held};
use crate::{
    battle::{Battle, BattleView, Command, CommandQueue, FlagView, Footprint, Order},
    client::session::Selection,
};

pub(super) fn give_orders(
    battle: Res<Battle>,
    view: Res<BattleView>,
    selection: Res<Selection>,
    keys: Res<ButtonInput<KeyCode>>,
    mut gestures: MessageReader<Gesture>,
    mut queue: ResMut<CommandQueue>,
) {
    for gesture in gestures.read() {
        let Gesture::Order { flag: pointed, ground } = *gesture else { continue };
        let own: Vec<&FlagView> =
            selection.0.iter().map(|id| view.flag(*id)).filter(|flag| battle.is_players(flag.army)).collect();
        let half_field = battle.battlefield().size / 2.0;
        let orders = match (pointed.filter(|id| !battle.is_players(view.flag(*id).army)), ground) {
            (Some(target), _) => vec![Order::Attack { target }; own.len()],
            (None, Some(ground)) => march_together(&own, ground.clamp(-half_field, half_field)),
            (None, None) => continue,
        };
        for (flag, order) in own.iter().map(|flag| flag.id).zip(orders) {
            queue.send(if shift_held(&keys) { Command::Queue { flag, order } } else { Command::Order { flag, order } });
        }
    }
}

/// The Flags keep their places in the group, which turns to face the way it goes.
fn march_together(flags: &[&FlagView], goal: Vec2) -> Vec<Order> {
    if flags.len() == 1 {
        return vec![Order::Move { to: goal, facing: None, width: None }];
    }
    let centre = flags.iter().map(|flag| flag.at()).sum::<Vec2>() / flags.len() as f32;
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
