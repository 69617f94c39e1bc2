//! Scripted orders that are never followed, or that must fail.

use std::collections::HashMap;

use bevy::math::Vec2;

use super::{LintContext, Written, keyword_index::AnyFlagOf, scenarios::Setup};
use crate::defs::{Army, Attack, Commander, FlagSetup, GateState, Habit, March, Order, Stat, Unit, Wall, nearest_edge};

type Problem = Option<(&'static str, &'static str)>;

pub(super) struct OrderLint<'a> {
    setup: Setup<'a>,
    /// By an army's name and a `group`, how many marches have that number.
    groups: HashMap<(&'a str, u32), usize>,
    /// All of the scenario's.
    flags: Vec<&'a FlagSetup>,
}

fn march_of(order: &Order) -> Option<&March> {
    match order {
        Order::Move(march) | Order::AttackMove(march) => Some(march),
        _ => None,
    }
}

impl<'a> OrderLint<'a> {
    pub fn of(setup: Setup<'a>) -> Self {
        let mut groups = HashMap::new();
        for (army, flag) in setup.scenario.flags() {
            for group in flag.orders.iter().filter_map(|order| march_of(order)?.group) {
                *groups.entry((&*setup.scenario.armies[army].name, group)).or_default() += 1;
            }
        }
        Self { setup, groups, flags: setup.scenario.flags().map(|(_, flag)| flag).collect() }
    }

    pub fn check(&self, list: Written, army: &Army, flag: &FlagSetup, unit: &Unit) {
        let written = list.items();
        // The loader drops an order that names something with a fault of its own.
        if written.len() != flag.orders.len() {
            return;
        }
        // The AI leaves a Flag hiding or resting until it is needed.
        let lies_in_wait = matches!(flag.orders[..], [] | [Order::Hide { .. } | Order::Rest { .. }, ..]);
        if army.commander == Commander::Ai && !lies_in_wait {
            return list.warn(
                "the AI replaces the `orders` of the army that it commands",
                "give the army `commander: Scripted`",
            );
        }
        let mut position = Some(flag.at);
        let mut earliest = flag.arrives;
        for (index, (written, order)) in written.into_iter().zip(&flag.orders).enumerate() {
            if earliest >= self.setup.scenario.time_limit && earliest > flag.arrives {
                return self.setup.check_in_time(written, earliest, "before this order begins");
            }
            let problem = self
                .unsuited(written, order, unit)
                .or(self.switched_off(order))
                .or(self.at_gate(order, army, unit))
                .or(self.at_wall(order, unit));
            if let Some((cause, help)) =
                problem.or(self.nowhere_to_hide(order, position)).or(too_late(&flag.orders, index))
            {
                written.warn(cause, help);
            }
            let is_alone = march_of(order).and_then(|march| self.groups.get(&(&*army.name, march.group?))) == Some(&1);
            let cause = "no other Flag of this army marches in this `group`";
            written.get("group").warn_if(is_alone, cause, "give the same number to each that should keep pace");
            match order {
                Order::Move(march) | Order::AttackMove(march) => position = Some(march.to),
                Order::Withdraw { to } => position = Some(*to),
                Order::Attack { .. }
                | Order::Cast { .. }
                | Order::CastAt { .. }
                | Order::Merge { .. }
                | Order::Climb { .. }
                | Order::Batter { .. }
                | Order::Breach { .. } => position = None,
                Order::Wait { seconds } | Order::Brace { seconds: Some(seconds) } => earliest += seconds,
                _ => {}
            }
        }
    }

    fn weapons<'u>(&'u self, unit: &'u Unit) -> impl Iterator<Item = &'u Attack> {
        unit.attacks.iter().chain(&self.setup.rules.unarmed)
    }

    fn unsuited(&self, written: Written, order: &Order, unit: &Unit) -> Problem {
        let can_move = unit.speed > 0.0 || unit.modifiers.of(Stat::Speed).iter().any(|found| found.add > 0.0);
        match order {
            Order::Move(_) | Order::AttackMove(_) | Order::Withdraw { .. } if !can_move => {
                Some(("this Flag cannot move", "its unit's `speed` is 0"))
            }
            Order::Attack { .. } | Order::Breach { .. } | Order::Batter { .. }
                if self.weapons(unit).next().is_none() =>
            {
                Some(("this Flag has nothing to attack with", "its unit has no `attacks`, and the rules no `unarmed`"))
            }
            Order::Habit { habit: Habit::Skirmish | Habit::FireAtWill, .. }
                if unit.attacks.iter().all(Attack::is_melee) =>
            {
                Some(("this habit is for those who shoot", "none of this unit's attacks has a `range`"))
            }
            Order::Cast { ability, target } if written.has("target") => {
                let LintContext { catalog, keywords, .. } = self.setup.context;
                let target = AnyFlagOf(catalog.units.sound(self.flags[target.index()].unit)?, keywords);
                let never_suits = !catalog.abilities[unit.abilities[*ability]].suits(&target);
                never_suits.then_some(("this ability never works on that Flag", "see the ability's `only_on`"))
            }
            _ => None,
        }
    }

    fn switched_off(&self, order: &Order) -> Problem {
        let rules = self.setup.rules;
        match order {
            Order::Hide { .. } if rules.hiding.is_none() => {
                Some(("nobody can hide under these rules", "give them `hiding: ()`"))
            }
            Order::Brace { .. } if rules.charges.is_none() => {
                Some(("under these rules, `Brace` only waits", "give them `charges: ()`"))
            }
            Order::Rest { .. } if rules.regeneration.is_none() => {
                Some(("under these rules, `Rest` only waits", "give them `regeneration: ()`"))
            }
            _ => None,
        }
    }

    fn nowhere_to_hide(&self, order: &Order, position: Option<Vec2>) -> Problem {
        let (Order::Hide { .. }, Some(at)) = (order, position) else { return None };
        let ground = self.setup.context.catalog.terrain.sound(self.setup.field.terrain_at(at))?;
        let help = "it hides only on terrain that `conceals`, such as forest";
        (!ground.conceals).then_some(("the ground where this Flag will be gives nowhere to hide", help))
    }

    fn at_wall(&self, order: &Order, unit: &Unit) -> Problem {
        let (Order::Climb { at } | Order::Batter { at }) = *order else { return None };
        let field = self.setup.field;
        let near =
            || field.walls.iter().filter(|wall| nearest_edge(at, wall.segments()) < wall.thickness / 2.0 + Wall::REACH);
        let walkway = field.wall_terrains.and_then(|ids| self.setup.context.catalog.terrain.sound(ids.walkway));
        match order {
            Order::Batter { .. } if field.gates.iter().any(|gate| gate.opens(at)) => None,
            _ if near().next().is_none() => Some(("there is no wall at this place", "give a place on the wall")),
            Order::Batter { .. } if near().all(|wall| wall.health.is_none()) => {
                Some(("this wall cannot be broken", "give it `health`"))
            }
            Order::Climb { .. } if near().all(|wall| !wall.walkway) => {
                Some(("there is nothing to stand on up there", "give the wall `walkway: true`"))
            }
            Order::Climb { .. } if unit.gangway.is_none() && walkway.is_some_and(|walkway| !walkway.admits(unit)) => {
                Some(("this unit cannot climb", "the `passable_for` of the terrain `walkway` says who can"))
            }
            _ => None,
        }
    }

    fn at_gate(&self, order: &Order, army: &Army, unit: &Unit) -> Problem {
        let (Order::Gate { gate, .. } | Order::Breach { gate }) = *order else { return None };
        let scenario = self.setup.scenario;
        let start = scenario.gates.iter().rfind(|setup| setup.gate == gate.index());
        let holder = start.and_then(|start| start.army).map(|holder| scenario.armies[holder].side);
        let body = &self.setup.field.gates[gate.index()].body;
        match order {
            _ if start.is_some_and(|start| start.state == GateState::Broken) => {
                Some(("this gate is `Broken` from the start", "nothing can shut it, and anyone can pass"))
            }
            Order::Gate { .. } if holder.is_some_and(|side| side != army.side) => {
                Some(("the enemy holds this gate, so this Flag cannot work it", "order a `Breach` of it"))
            }
            Order::Breach { .. } if self.weapons(unit).all(|attack| body.resistance(attack.resisted_as) <= 0.0) => {
                Some(("this Flag has nothing that can hurt the gate", "see the gate's `resistances`"))
            }
            _ => None,
        }
    }
}

fn too_late(orders: &[Order], index: usize) -> Problem {
    let is_last = index + 1 == orders.len() && orders[index] == Order::Run;
    (is_last && orders.iter().any(|order| march_of(order).is_some()))
        .then_some(("`Run` speeds up only the orders after it, and there are none", "put it first"))
}
