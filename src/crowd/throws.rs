//! Which of the living are knocked off their feet by a charge, a giant or a stone, and which horses rear.

use bevy::prelude::*;

use super::{
    AnimatorState, Body, Squads,
    casualties::{Impacts, LandedAttack},
    ranks::SoldierQuery,
};
use crate::{
    battle::{FlagId, FlagView},
    defs::StateTag,
};

/// In one tick.
pub(super) const MAX_THROWS: usize = 96;
/// Metres a second.
pub(super) const SPEED: f32 = 6.5;
/// A soldier throws one whose Flag stands this many times as close.
const HEAVIER: f32 = 1.4;
/// The length and the breadth, in metres, of the lane that each clears.
const HORSE_LANE: Vec2 = Vec2::new(4.6, 1.1);
const GIANT_LANE: Vec2 = Vec2::new(5.5, 2.6);
const STONE_LANE: Vec2 = Vec2::new(10.0, 2.8);
/// So many giants of a Flag sweep at once.
const MAX_SWEEPS: usize = 2;

/// A soldier who has been thrown, with his speed over the ground. If he lives, his place in the ranks waits for him.
#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub soldier: Entity,
    pub velocity: Vec2,
    /// The height of the wall that has fallen from under him, or 0.
    pub drop: f32,
}

struct ThrowLane {
    from: Vec2,
    onward: Vec2,
    size: Vec2,
    /// How far they are thrown aside, for each metre onward.
    spread: f32,
}

impl ThrowLane {
    fn clear(&self, members: &[Entity], soldiers: &SoldierQuery, throws: &mut Vec<Throw>) {
        for &soldier in members {
            let Ok((own, body, _)) = soldiers.get(soldier) else { continue };
            let ahead = (body.at - self.from).dot(self.onward);
            let aside = (body.at - self.from).dot(self.onward.perp());
            if (0.0..self.size.x).contains(&ahead) && aside.abs() < self.size.y / 2.0 && throws.len() < MAX_THROWS {
                let side = self.spread * (0.4 + own.quirks.get(2)).copysign(aside);
                let way = (self.onward + self.onward.perp() * side).normalize();
                throws.push(Throw { soldier, velocity: way * SPEED * (1.0 - 0.4 * ahead / self.size.x), drop: 0.0 });
            }
        }
    }
}

pub(super) fn outweighs(attacker: &FlagView, target: &FlagView) -> bool {
    attacker.footprint.spacing > HEAVIER * target.footprint.spacing
}

/// Whether a soldier is in the rank that is next to the enemy.
fn is_in_front(body: &Body, own: &FlagView, enemy: &FlagView) -> bool {
    enemy.footprint.distance_to(body.at) < own.footprint.spacing * 1.3
}

pub(super) fn at_charge(
    attacker: &FlagView,
    target: &FlagView,
    squads: &Squads,
    soldiers: &mut SoldierQuery,
    throws: &mut Vec<Throw>,
) {
    if !outweighs(attacker, target) {
        return;
    }
    let is_balked = target.is(StateTag::Braced) && target.facing().dot(attacker.facing()) < -0.3;
    for &member in squads.members(attacker.id) {
        let Ok((soldier, body, mut animator)) = soldiers.get_mut(member) else { continue };
        if !is_in_front(&body, attacker, target) {
            continue;
        }
        if is_balked {
            animator.play(AnimatorState::Rear, 0.15 * soldier.quirks.get(0));
        } else {
            let from = target.footprint.nearest(body.at) - attacker.facing();
            let lane = ThrowLane { from, onward: attacker.facing(), size: HORSE_LANE, spread: 0.35 };
            lane.clear(squads.members(target.id), soldiers, throws);
        }
    }
}

pub(super) fn after_attack(
    landed: &LandedAttack,
    impacts: &Impacts,
    squads: &Squads,
    soldiers: &SoldierQuery,
    throws: &mut Vec<Throw>,
) {
    let attack = landed.battle.attack(landed.attack);
    let [attacker, target] = [landed.from, landed.to].map(|id| landed.view.flag(id));
    let victims = squads.members(landed.to);
    if attack.missile.is_some_and(|missile| landed.battle.catalog.missiles[missile].throws) {
        for &impact in impacts.iter().flatten() {
            let onward = (impact - attacker.at()).normalize_or(attacker.facing());
            ThrowLane { from: impact - onward, onward, size: STONE_LANE, spread: 1.3 }.clear(victims, soldiers, throws);
        }
    } else if attack.throws && landed.is_melee() && outweighs(attacker, target) {
        let members = squads.members(landed.from);
        // They take turns.
        let in_turn = members.iter().cycle().skip(landed.view.tick as usize % members.len().max(1)).take(members.len());
        let giants = in_turn.filter_map(|member| soldiers.get(*member).ok()).map(|(_, body, _)| body);
        for giant in giants.filter(|body| is_in_front(body, attacker, target)).take(MAX_SWEEPS) {
            let onward = (target.at() - attacker.at()).normalize_or(giant.heading);
            ThrowLane { from: giant.at, onward, size: GIANT_LANE, spread: 0.9 }.clear(victims, soldiers, throws);
        }
    }
}

impl Squads {
    /// A living soldier has been put somewhere else, and must walk back to his place from there.
    pub fn reread(&mut self, flag: FlagId) {
        if let Some(squad) = self.0.get_mut(flag.index()) {
            squad.is_stale = true;
        }
    }
}
