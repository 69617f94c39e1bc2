//! In a battle with others: allies' pings and arrows, and where the player's orders that are still on their way will go.

use bevy::prelude::*;

use super::{BattleScene, decals::DecalPainter, frame::Frame};
use crate::{
    battle::{Battle, BattleView, Command, DivisionOrder, Order},
    client::state::rgb,
    net::{Session, Signal},
};

const ON_ITS_WAY: LinearRgba = LinearRgba::rgb(1.0, 0.82, 0.2);

pub(super) fn draw_signals(
    (battle, view, scene): (Res<Battle>, Res<BattleView>, Res<BattleScene>),
    session: Res<Session>,
    mut frame: ResMut<Frame>,
) {
    let mut decals = DecalPainter { battle: &battle, scene: &scene, frame: &mut frame };
    let room = &session.room;
    for (age, from, Signal { at, to }) in room.fresh_signals() {
        let army = room.lobby.member(from).and_then(|member| room.lobby.army_of(member));
        let colour = army.map_or(Color::WHITE, |army| rgb(army.colour).lighter(0.25)).to_linear();
        let size = decals.size_at(at);
        if let Some(to) = to {
            let back = (at - to).normalize_or_zero() * 7.0 * size;
            for start in [at, to + back + back.perp() * 0.6, to + back - back.perp() * 0.6] {
                decals.line(start, to, 4.0, colour);
            }
        } else {
            for wave in [0.0, 0.5] {
                decals.ring(at, 9.0 * size * (age + wave).fract(), colour);
            }
            decals.circle(at, 11.0 * size, colour);
        }
    }
    let pending = room.pending.iter().flat_map(|pending| &pending.commands);
    for at in pending.filter_map(|command| goal_of(command, &view)) {
        decals.ring(at, 2.0 * decals.size_at(at), ON_ITS_WAY);
    }
}

fn goal_of(command: &Command, view: &BattleView) -> Option<Vec2> {
    match *command {
        Command::Order { order, .. } | Command::Queue { order, .. } => match order {
            Order::Withdraw { to: at } | Order::CastAt { at, .. } | Order::Batter { at } | Order::Climb { at } => {
                Some(at)
            }
            Order::Attack { target } | Order::Cast { target, .. } => Some(view.get(target)?.at()),
            _ => Some(order.march()?.to),
        },
        Command::Deploy { place, .. } => Some(place.to),
        Command::Division { order, .. } => match order? {
            DivisionOrder::Hold { at, .. }
            | DivisionOrder::Attack { at }
            | DivisionOrder::Flank { at }
            | DivisionOrder::Withdraw { to: at } => Some(at),
            DivisionOrder::Advance => None,
        },
        _ => None,
    }
}
