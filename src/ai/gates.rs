//! Getting through the gates that keep a Flag from a place.

use bevy::prelude::*;
use pathfinding::directed::dijkstra::dijkstra;

use super::{General, general::Piece};
use crate::{
    battle::{Gateway, Order, Strike},
    data::{GateState, March},
};

/// Metres from a gate's middle to the ground before it, and behind it.
const THRESHOLD: f32 = 3.0;

/// One side of a gate.
#[derive(Clone, Copy)]
struct Doorstep<'a> {
    gate: &'a Gateway,
    at: Vec2,
}

impl<'a> General<'a> {
    /// An order to open or break the first gate on the quickest way, if gates keep the Flag from this place and it can do
    /// something about them. With `by_hand`, a shooter uses its melee weapons too.
    pub(super) fn breach(&self, piece: Piece, place: Vec2, by_hand: bool) -> Option<Order> {
        let gates = self.view.gates();
        let ways = gates.ways(piece.army);
        if ways.connects(piece.at(), place) || !self.battle.field.open.connects(piece.at(), place) {
            return None;
        }
        // A gate's two sides are neighbours here, so `index ^ 1` is the other.
        let barring = gates.all.iter().filter(|gate| !gates.lets_through(gate.id, piece.army));
        let sides = |gate: &'a Gateway| {
            [-THRESHOLD, THRESHOLD]
                .map(|metres| Doorstep { gate, at: gate.footprint.centre + gate.footprint.facing * metres })
        };
        let doorsteps: Vec<_> = barring.flat_map(sides).collect();
        let seconds: Vec<_> = doorsteps.iter().map(|step| self.seconds_to_pass(piece, step.gate, by_hand)).collect();
        let places: Vec<_> = doorsteps.iter().map(|step| step.at).chain([piece.at(), place]).collect();
        let regions: Vec<_> = places.iter().map(|at| ways.region(*at)).collect();
        let (start, goal) = (doorsteps.len(), doorsteps.len() + 1);

        let speed = f64::from(self.speed(&piece)).max(0.1);
        let onward = |&from: &usize| {
            let (places, regions, seconds) = (&places, &regions, &seconds);
            let within_walk = (0..places.len())
                .filter(move |to| *to != start && regions[*to].is_some() && regions[*to] == regions[from]);
            within_walk.filter_map(move |to| {
                let walk = f64::from(places[from].distance(places[to])) / speed;
                let (next, wait) = if to == goal { (goal, 0.0) } else { (to ^ 1, seconds[to]?) };
                Some((next, ((walk + wait) * 10.0).min(1e12) as u64))
            })
        };
        let (way, _) = dijkstra(&start, onward, |node| *node == goal)?;
        let Doorstep { gate, at } = *doorsteps.get(way[1] ^ 1)?;
        Some(match gate.holder {
            _ if !self.can_work(gate) => Order::Breach { gate: gate.id },
            Some(_) => Order::Gate { gate: gate.id, state: GateState::Locked },
            None if gate.answers_to(self.battle, piece.side, &piece.footprint) => {
                Order::Gate { gate: gate.id, state: GateState::Open }
            }
            None => Order::Move(March::to(at)),
        })
    }

    fn can_work(&self, gate: &Gateway) -> bool {
        gate.holder.map_or(!gate.is_contested(self.view.side), |army| self.battle.side_of(army) == self.view.side)
    }

    /// With the whole army at work as hard as this Flag. Returns `None` if the Flag can neither open nor hurt the gate.
    fn seconds_to_pass(&self, piece: Piece, gate: &Gateway, by_hand: bool) -> Option<f64> {
        if self.can_work(gate) {
            return Some(0.0);
        }
        let attacks = piece.cooldowns.armed(self.battle).map(|(_, attack)| attack);
        let rates =
            attacks.filter(|attack| by_hand || !piece.role.shoots() || !attack.is_melee()).filter_map(|attack| {
                let strike = Strike::on_gate(self.battle, &piece, attack, gate.id);
                (strike.best() > 0.0).then(|| strike.expected().max(strike.best() / 10.0) / attack.cooldown)
            });
        Some(gate.health / (rates.reduce(f64::max)? * f64::from(piece.living()) * self.own.len() as f64))
    }
}
