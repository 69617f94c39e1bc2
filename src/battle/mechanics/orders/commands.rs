//! Takes a Command into a Flag's orders.

use bevy::prelude::*;

use super::{AtOnce, is_valid_march, meanings::OtherFlag};
use crate::{
    battle::{
        Battle, BattleEvent, Command, FlagMut, Footprint, Gates, Issuer, Order, flag::FlagLookup,
        flag_index::FlagIndex, tick::Clock,
    },
    defs::{March, StateTag},
};

pub(in crate::battle) fn obey(
    In((issuer, command)): In<(Issuer, Command)>,
    battle: Res<Battle>,
    clock: Res<Clock>,
    flag_index: Res<FlagIndex>,
    mut gates: ResMut<Gates>,
    mut events: ResMut<Messages<BattleEvent>>,
    mut flags: FlagLookup,
) {
    let Some(id) = command.ordered_flag() else { return };
    if let Command::Order { order, .. } | Command::Queue { order, .. } = command {
        let other = order.other_flag().and_then(|id| flags.get(id));
        let other = other.map(|other| OtherFlag { flag: *other.flag, seen_by: other.sighting.by });
        if !flags.get(id).is_some_and(|own| order.is_valid(&battle, own.flag, other)) {
            return;
        }
    }
    let Some(own) = flags.get(id) else { return };
    if own.footprint.soldiers == 0 || own.health.living() == 0 || own.tags.is(StateTag::Routing) {
        return;
    }
    let is_deploying = clock.tick == 0;
    let is_setting = matches!(command, Command::Order { order, .. } if order.is_instant() || order.ability().is_some());
    if own.flag.division.is_some()
        && !is_setting
        && !matches!((issuer, &command), (Issuer::Army(_), _) | (_, Command::Deploy { .. }))
    {
        own.in_hand.0 = true;
    }
    match command {
        Command::Order { order, .. } => {
            let at_once = AtOnce { battle: &battle, flag_index: &flag_index, gates: &mut gates, events: &mut events };
            replace_orders(own, order, at_once, is_deploying);
        }
        Command::Queue { order, .. } => {
            own.orders.returning = false;
            own.orders.queue.push_back(order);
        }
        Command::Halt { .. } => {
            own.targets.quarry = None;
            own.targets.post = None;
            own.orders.clear();
            own.route.abandon();
        }
        Command::Deploy { place, .. } if is_deploying && is_valid_march(place) => deploy(own, place, &battle, &gates),
        _ => {}
    }
}

fn replace_orders(own: FlagMut, order: Order, mut at_once: AtOnce, is_deploying: bool) {
    let FlagMut { flag, footprint, targets, orders, tags, route, .. } = own;
    let is_repeat = order.is_posture() && orders.current() == Some(order);
    if is_repeat || at_once.obey(order, (flag, footprint), orders, tags) {
        if is_deploying && matches!(order, Order::Formation { .. }) {
            *footprint = footprint.drilled(orders.wanted_shape);
        }
        return;
    }
    // The way to one enemy may serve for another near him, which saves a search and its turn at a passage.
    let keeps_its_route = orders.target().is_some() && matches!(order, Order::Attack { .. });
    if order.ability().is_none() {
        orders.clear();
    } else if orders.current().and_then(Order::ability).is_some() {
        orders.finish();
    }
    orders.interject(order);
    orders.breaking_off = targets.engaged;
    orders.stays_out = orders.is_marching() && (targets.engaged || orders.stays_out);
    if !keeps_its_route {
        route.abandon();
    }
}

fn deploy(FlagMut { flag, footprint, orders, .. }: FlagMut, place: March, battle: &Battle, gates: &Gates) {
    let Some(area) = battle.army(flag.army).deployment else { return };
    orders.wanted_shape = orders.wanted_shape.widened(place.width);
    let wanted = footprint.after(place, orders.wanted_shape).kept_in(area);
    let centre = gates.nav_grid_of(flag).nearest_reachable(footprint.centre, wanted.centre);
    if area.contains(centre) {
        *footprint = Footprint { centre, ..wanted }.fitted_to(gates.nav_grid_of(flag));
    }
}
