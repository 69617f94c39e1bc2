//! Getting through the gates that keep a Flag from a place.

use bevy::prelude::*;
use pathfinding::directed::dijkstra::dijkstra;

use super::{ArmyAi, army::AiFlag};
use crate::{
    battle::{LiveGate, Order, Strike, Structure},
    defs::{GateState, March},
};

/// Metres from a gate's middle to the ground before it, and behind it.
const THRESHOLD: f32 = 3.0;

/// One side of a gate.
#[derive(Clone, Copy)]
struct GateSide<'a> {
    gate: &'a LiveGate,
    at: Vec2,
}

impl<'a> ArmyAi<'a> {
    /// An order to open or break the first gate on the quickest way, if gates keep the Flag from this place and it can do
    /// something about them. With `by_hand`, a shooter uses its melee weapons too.
    pub(super) fn breach(&self, squad: AiFlag, place: Vec2, by_hand: bool) -> Option<Order> {
        let gates = self.view.gates();
        let nav_grid = gates.nav_grid_of(&squad);
        if nav_grid.connects(squad.at(), place) || !self.open_ground(squad).connects(squad.at(), place) {
            return None;
        }
        // A gate's two sides are neighbours here, so `index ^ 1` is the other.
        let barring = gates.all.iter().filter(|gate| !gates.lets_through(gate.id, squad.army));
        let sides = |gate: &'a LiveGate| {
            [-THRESHOLD, THRESHOLD]
                .map(|metres| GateSide { gate, at: gate.footprint.centre + gate.footprint.facing * metres })
        };
        let sides_of_gates: Vec<_> = barring.flat_map(sides).collect();
        let seconds: Vec<_> =
            sides_of_gates.iter().map(|step| self.seconds_to_pass(squad, step.gate, by_hand)).collect();
        let places: Vec<_> = sides_of_gates.iter().map(|step| step.at).chain([squad.at(), place]).collect();
        let regions: Vec<_> = places.iter().map(|at| nav_grid.region(*at)).collect();
        let start = sides_of_gates.len();
        let goal = sides_of_gates.len() + 1;

        let speed = f64::from(self.speed(&squad)).max(0.1);
        let onward = |&from: &usize| {
            let places = &places;
            let regions = &regions;
            let seconds = &seconds;
            let within_walk = (0..places.len())
                .filter(move |to| *to != start && regions[*to].is_some() && regions[*to] == regions[from]);
            within_walk.filter_map(move |to| {
                let walk = f64::from(places[from].distance(places[to])) / speed;
                let (next, wait) = if to == goal { (goal, 0.0) } else { (to ^ 1, seconds[to]?) };
                Some((next, ((walk + wait) * 10.0).min(1e12) as u64))
            })
        };
        let (way, _) = dijkstra(&start, onward, |node| *node == goal)?;
        let GateSide { gate, at } = *sides_of_gates.get(way[1] ^ 1)?;
        Some(match gate.holder {
            _ if !self.can_work(gate) => Order::Breach { gate: gate.id },
            Some(_) => Order::Gate { gate: gate.id, state: GateState::Locked },
            None if gate.answers_to(self.battle, squad.side, &squad.footprint) => {
                Order::Gate { gate: gate.id, state: GateState::Open }
            }
            None => Order::Move(March::to(at)),
        })
    }

    fn can_work(&self, gate: &LiveGate) -> bool {
        gate.holder.map_or(!gate.is_contested(self.view.side), |army| self.battle.side_of(army) == self.view.side)
    }

    /// With the whole army at work as hard as this Flag. Returns `None` if the Flag can neither open nor hurt the gate.
    fn seconds_to_pass(&self, squad: AiFlag, gate: &LiveGate, by_hand: bool) -> Option<f64> {
        if self.can_work(gate) {
            return Some(0.0);
        }
        let attacks = squad.cooldowns.armed(self.battle).map(|(_, attack)| attack);
        let rates =
            attacks.filter(|attack| by_hand || !squad.role.shoots() || !attack.is_melee()).filter_map(|attack| {
                let strike = Strike::on_structure(self.battle, &squad, attack, Structure::Gate(gate.id));
                (strike.best() > 0.0).then(|| strike.expected().max(strike.best() / 10.0) / attack.cooldown)
            });
        Some(gate.health / (rates.reduce(f64::max)? * f64::from(squad.living()) * self.own.len() as f64))
    }
}
