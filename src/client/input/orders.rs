//! Clicks and drags on the field become Commands.

use bevy::prelude::*;

use super::{InputState, picking::FieldPicker, walls::orders_at_wall};
use crate::{
    battle::{
        CastTarget, Command, CommandQueue, DivisionOrder, FlagId, FlagView, Footprint, GateId, Issuer, Order,
        form_ranks, keep_shape,
    },
    client::{
        actions::{ControlGroups, OwnDivision, SelectedFlags, fronts_at},
        audio::Sound,
        order_buttons::ORDER_BUTTONS,
        state::{Aiming, FieldHover, LessonProgress, OrderPreview},
    },
    defs::{Aim, Feat, GateState, March},
    net::Signal,
};

/// A line shorter than this many metres is a slip of the hand.
const SHORTEST_LINE: f32 = 2.0;

/// An order was given at a spot, or dragged from it `to` another.
#[derive(Event)]
pub(super) struct OrderGiven {
    pub spot: FieldHover,
    pub to: Option<Vec2>,
}

#[derive(Event)]
pub(in crate::client) struct SignalGiven(pub Signal);

pub(super) fn give_orders(
    point: On<OrderGiven>,
    selected: SelectedFlags,
    pointer: Res<InputState>,
    mut aiming: ResMut<Aiming>,
    mut groups: ResMut<ControlGroups>,
    mut progress: ResMut<LessonProgress>,
    mut queue: ResMut<CommandQueue>,
    mut commands: Commands,
) {
    let (own_flags, aiming, OrderGiven { spot, to }) = (selected.own_flags(), std::mem::take(&mut *aiming), &*point);
    let to = to.filter(|to| spot.ground.is_some_and(|from| from.distance(*to) > SHORTEST_LINE));
    if aiming == Aiming::Signal {
        return spot.ground.into_iter().for_each(|at| commands.trigger(SignalGiven(Signal { at, to })));
    }
    let enemy = spot.flag.filter(|id| selected.battle.is_foe(selected.view.flag(*id).army) && to.is_none());
    let at_wall = selected.at_wall(&own_flags.flags, (spot, to), enemy, aiming);
    let divisions = if spot.gate.is_none() && at_wall.is_empty() {
        selected.ordered_divisions(&pointer, aiming)
    } else {
        Vec::new()
    };
    if let Some(from) = enemy.map(|id| selected.view.flag(id).at()).or(spot.ground) {
        for (division, front) in divisions.iter().zip(fronts_at(&divisions, from, to)) {
            let order = match aiming {
                Aiming::Flank => DivisionOrder::Flank { at: from },
                _ if aiming == Aiming::AttackMove || enemy.is_some() => DivisionOrder::Attack { at: front.at },
                _ if pointer.control => DivisionOrder::Withdraw { to: front.at },
                _ => front.hold(),
            };
            queue.send_as(Issuer::Player, Command::Division { division: division.id, order: Some(order) });
            progress.note(Feat::OrderDivision);
            for flag in division.flags.iter().filter(|flag| flag.running != pointer.is_double) {
                let order = if pointer.is_double { Order::Run } else { Order::Walk };
                queue.send_as(Issuer::Player, Command::Order { flag: flag.id, order });
            }
            commands.trigger(Sound::Order);
        }
    }
    let own = &outside(&own_flags.flags, &divisions);
    if own.is_empty() {
        return;
    }
    let give =
        |flag, order| if pointer.shift { Command::Queue { flag, order } } else { Command::Order { flag, order } };
    let to_all = |order| own.iter().map(|flag| give(flag.id, order)).collect();
    let at_gate = if to.is_none() { spot.gate.and_then(|gate| selected.work_gate(own, gate)) } else { None };
    let sent: Vec<Command> = match (aiming, enemy, at_gate, spot.ground) {
        (Aiming::Ability(ability), ..) => {
            let is_at_ground = selected.battle.catalog.abilities[ability].target == Aim::Ground;
            // A click on a badge stands for the ground under its Flag.
            let place = spot.flag.map(|id| selected.view.flag(id).at()).or(spot.ground);
            let target = if is_at_ground { place.map(CastTarget::Place) } else { spot.flag.map(CastTarget::Flag) };
            target.map_or(Vec::new(), |target| own_flags.cast(ability, Some(target)))
        }
        (Aiming::Order(index), .., ground) => {
            let order =
                |flag: &&FlagView| Some(give(flag.id, ORDER_BUTTONS[index].order_for(&selected.view, flag, ground?)));
            own.iter().filter_map(order).collect()
        }
        (_, Some(target), ..) => {
            progress.note(Feat::Attack);
            let climbs = |flag: &FlagView| at_wall.iter().find(|(id, _)| *id == flag.id).map(|(_, order)| *order);
            own.iter().map(|flag| give(flag.id, climbs(flag).unwrap_or(Order::Attack { target }))).collect()
        }
        _ if !at_wall.is_empty() => {
            let deploys = selected.is_deploying(own, &pointer, aiming);
            let marches: Vec<_> = at_wall.iter().filter_map(|(flag, order)| Some((*flag, order.march()?))).collect();
            let places = selected.settle(&marches, deploys);
            let command = |&(flag, order): &(FlagId, Order)| match places.iter().find(|(id, _)| *id == flag) {
                Some((_, place)) if deploys => {
                    Command::Deploy { flag, place: March::to_face(place.centre, place.facing) }
                }
                _ => give(flag, order),
            };
            at_wall.iter().map(command).collect()
        }
        (_, _, Some(order), _) => to_all(order),
        (.., Some(from)) => {
            let deploys = selected.is_deploying(own, &pointer, aiming);
            let marches = selected.marches(own, from, to, groups.are_locked(own), deploys);
            let group = groups.are_locked(own).then(|| groups.new_march());
            progress.note(if to.is_some() { Feat::DragLine } else { Feat::Move });
            let places = selected.settle(&marches, deploys);
            let command = |((flag, march), (_, place)): ((FlagId, March), (_, Footprint))| match aiming {
                _ if deploys => Command::Deploy { flag, place: March { to: place.centre, ..march } },
                Aiming::AttackMove => give(flag, Order::AttackMove(March { group, ..march })),
                _ if pointer.control => give(flag, Order::Withdraw { to: march.to }),
                _ => give(flag, Order::Move(March { group, ..march })),
            };
            marches.into_iter().zip(places).map(command).collect()
        }
        _ => Vec::new(),
    };
    if sent.is_empty() {
        return;
    }
    progress.note_orders(&sent);
    if pointer.shift {
        progress.note(Feat::Queue);
    }
    let runs = pointer.is_double
        && !matches!(sent[0], Command::Deploy { .. })
        && matches!(aiming, Aiming::Nothing | Aiming::AttackMove);
    // The second click of a pair only makes them run, so that it does not queue the order again.
    if runs {
        progress.note(Feat::Run);
        own.iter().for_each(|flag| queue.send_as(Issuer::Player, Command::Order { flag: flag.id, order: Order::Run }));
    }
    if !(runs && pointer.shift) {
        sent.into_iter().for_each(|command| queue.send_as(Issuer::Player, command));
    }
    commands.trigger(Sound::Order);
}

pub(super) fn preview(
    selected: SelectedFlags,
    picker: FieldPicker,
    (pointer, groups, hover, aiming): (Res<InputState>, Res<ControlGroups>, Res<FieldHover>, Res<Aiming>),
    mut preview: ResMut<OrderPreview>,
) {
    let own = &selected.own_flags().flags;
    *preview = OrderPreview::default();
    let (Some(first), Aiming::Nothing | Aiming::AttackMove) = (own.first(), *aiming) else { return };
    let deploys = selected.is_deploying(own, &pointer, *aiming);
    if let Some((from, to)) = pointer.line(&picker) {
        let spot = FieldHover { ground: Some(from), ..default() };
        let at_wall = selected.at_wall(own, (&spot, Some(to)), None, *aiming);
        if !at_wall.is_empty() {
            let marches: Vec<_> = at_wall.iter().filter_map(|(flag, order)| Some((*flag, order.march()?))).collect();
            preview.places = selected.settle(&marches, deploys);
            return;
        }
        let divisions = selected.ordered_divisions(&pointer, *aiming);
        let own = &outside(own, &divisions);
        preview.places =
            selected.settle(&selected.marches(own, from, Some(to), groups.are_locked(own), deploys), deploys);
        for (division, front) in divisions.iter().zip(fronts_at(&divisions, from, Some(to))) {
            let places = front.places_of(&selected.battle, &division.flags);
            preview.places.extend(division.flags.iter().map(|flag| flag.id).zip(places));
        }
    } else if let FieldHover { ground: Some(ground), flag: None, gate: None, wall: None, .. } = *hover {
        let nav_grid = selected.view.gates.nav_grid_of(first);
        let area =
            selected.view.deployment(&selected.battle, first.army).filter(|area| deploys && !area.contains(ground));
        preview.warning = match area {
            Some(area) => Some(("Outside your deployment zone", ground.clamp(area.min, area.max))),
            None if own.iter().all(|flag| nav_grid.connects(flag.at(), ground)) => None,
            None => Some(("They cannot get there", nav_grid.nearest_reachable(first.at(), ground))),
        };
    }
}

/// Those that are in none of these divisions.
fn outside<'a>(flags: &[&'a FlagView], divisions: &[OwnDivision]) -> Vec<&'a FlagView> {
    flags.iter().copied().filter(|flag| divisions.iter().all(|division| flag.division != Some(division.id))).collect()
}

impl SelectedFlags<'_> {
    /// Those that take a click as a whole. Deploying, queueing and casting are for their Flags.
    fn ordered_divisions(&self, pointer: &InputState, aiming: Aiming) -> Vec<OwnDivision<'_>> {
        let own_flags = self.own_flags();
        let is_for_flags = pointer.shift || matches!(aiming, Aiming::Ability(_) | Aiming::Order(_));
        if is_for_flags || self.is_deploying(&own_flags.flags, pointer, aiming) {
            Vec::new()
        } else {
            own_flags.divisions()
        }
    }

    /// Shift gives an order for when the battle begins.
    fn is_deploying(&self, flags: &[&FlagView], pointer: &InputState, aiming: Aiming) -> bool {
        let can_deploy = flags.iter().all(|flag| self.view.deployment(&self.battle, flag.army).is_some());
        can_deploy && !pointer.shift && aiming == Aiming::Nothing
    }

    fn marches(
        &self,
        flags: &[&FlagView],
        from: Vec2,
        to: Option<Vec2>,
        are_locked: bool,
        deploys: bool,
    ) -> Vec<(FlagId, March)> {
        let half = self.battle.battlefield().size / 2.0;
        let from = from.clamp(-half, half);
        match to.map(|to| to.clamp(-half, half)) {
            Some(to) if are_locked => keep_shape(flags, from.midpoint(to), (from - to).perp().try_normalize()),
            Some(to) => form_ranks(&self.battle, flags, from, to),
            None => keep_shape(
                flags,
                from,
                deploys.then(|| flags.iter().map(|flag| flag.footprint.facing).sum::<Vec2>().normalize_or(Vec2::X)),
            ),
        }
    }

    /// Where each would come to stand, given the ground and its friends.
    fn settle(&self, marches: &[(FlagId, March)], deploys: bool) -> Vec<(FlagId, Footprint)> {
        let side = self.battle.side_of(self.battle.home_army());
        let others =
            self.view.living_flags().filter(|flag| flag.side == side && marches.iter().all(|(id, _)| *id != flag.id));
        let mut taken: Vec<_> = others.filter_map(|flag| flag.claim).collect();
        let settle = |&(id, march): &(FlagId, March)| {
            let flag = self.view.flag(id);
            let nav_grid = self.view.gates.nav_grid_of(flag);
            let area = if deploys { self.view.deployment(&self.battle, flag.army) } else { None };
            let wanted = flag.footprint.after(march, flag.wanted_shape);
            let wanted = area.map_or(wanted, |area| wanted.kept_in(area));
            let reached = Footprint { centre: nav_grid.nearest_reachable(flag.at(), wanted.centre), ..wanted };
            let on_a_wall = nav_grid.walkway_at(reached.centre);
            let reached = on_a_wall.map_or(reached, |spot| {
                reached.settled_on(spot, &nav_grid.grid, march.facing.map(Footprint::direction_of))
            });
            let place = reached.moved_to_free_ground(nav_grid, flag.at(), &taken, area);
            taken.push(place);
            (id, place)
        };
        marches.iter().map(settle).collect()
    }

    /// The orders of those to whom a click or a drag is on a wall. An enemy on one is climbed to, by those who cannot shoot
    /// him or walk to him.
    fn at_wall(
        &self,
        flags: &[&FlagView],
        (spot, to): (&FieldHover, Option<Vec2>),
        enemy: Option<FlagId>,
        aiming: Aiming,
    ) -> Vec<(FlagId, Order)> {
        let (battle, view) = (&*self.battle, &*self.view);
        let is_on_a_wall = |at: Vec2| battle.field.walkways.spot_at(at).is_some();
        match (enemy.map(|id| view.flag(id)), spot.ground, to) {
            _ if aiming != Aiming::Nothing => Vec::new(),
            (Some(enemy), ..) if is_on_a_wall(enemy.at()) => {
                let must_climb = |flag: &&FlagView| {
                    (flag.cooldowns.is_brawler(battle) || battle.catalog.units[flag.unit].is_a_siege_tower())
                        && !view.gates.nav_grid_of(flag).connects(flag.at(), enemy.at())
                };
                orders_at_wall(
                    battle,
                    view,
                    &flags.iter().copied().filter(must_climb).collect::<Vec<_>>(),
                    (enemy.at(), None),
                )
            }
            (None, Some(from), Some(to)) if is_on_a_wall(from) && is_on_a_wall(to) => {
                orders_at_wall(battle, view, flags, (from, Some(to)))
            }
            (None, Some(at), None) if spot.wall.is_some() => orders_at_wall(battle, view, flags, (at, None)),
            _ => Vec::new(),
        }
    }

    /// `None` for a gate that they can only walk through.
    fn work_gate(&self, flags: &[&FlagView], id: GateId) -> Option<Order> {
        let gate = &self.view.gates.all[id.index()];
        match flags.iter().any(|flag| gate.answers_to(&self.battle, flag.side, &flag.footprint)) {
            true => {
                Some(Order::Gate { gate: id, state: if gate.is_shut() { GateState::Open } else { GateState::Locked } })
            }
            false => gate.is_shut().then_some(Order::Breach { gate: id }),
        }
    }
}
