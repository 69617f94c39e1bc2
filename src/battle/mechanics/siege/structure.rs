//! What can be battered: a gate, or a stretch of wall.

use super::Walls;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{Battle, Footprint, GateId, Gates, Order},
    defs::Unit,
    field::{Block, StretchId},
};

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Structure {
    Gate(GateId),
    Wall(StretchId),
}

impl Footprint {
    /// To the nearest metre.
    pub(crate) fn of_block(block: Block) -> Self {
        let size = block.size.round().max(Vec2::ONE).as_uvec2();
        Self {
            centre: block.centre,
            facing: block.along.perp(),
            width: size.x,
            soldiers: size.x * size.y,
            spacing: 1.0,
            ..default()
        }
    }
}

impl Structure {
    /// What is at a place: a gate, or else the nearest stretch.
    pub fn at(battle: &Battle, point: Vec2) -> Option<Self> {
        let gate = battle.battlefield().gates.iter().position(|gate| gate.opens(point));
        let gate = gate.map(|index| Self::Gate(GateId(index as u8)));
        gate.or_else(|| Some(Self::Wall(battle.field.walls.stretch_at(point)?.id)))
    }

    pub fn footprint(self, battle: &Battle, gates: &Gates) -> Footprint {
        match self {
            Self::Gate(gate) => gates.all[gate.index()].footprint,
            Self::Wall(stretch) => Footprint::of_block(battle.field.walls[stretch].block),
        }
    }

    /// Where one who is at `from` goes to strike it, and where he shoots at. The middle of a wall may be its walkway.
    pub fn foot(self, battle: &Battle, from: Vec2) -> Vec2 {
        match self {
            Self::Gate(gate) => battle.battlefield().gates[gate.index()].at,
            Self::Wall(stretch) => battle.field.walls[stretch].block.before(from, 1.5),
        }
    }

    /// What is struck. It has no health if it cannot be broken.
    pub fn body(self, battle: &Battle) -> &Unit {
        match self {
            Self::Gate(gate) => &battle.battlefield().gates[gate.index()].body,
            Self::Wall(stretch) => &battle.battlefield().walls[battle.field.walls[stretch].wall].body,
        }
    }

    /// The share of its health that is left.
    pub fn strength(self, battle: &Battle, gates: &Gates, walls: &Walls) -> f64 {
        match self {
            Self::Gate(gate) => gates.all[gate.index()].health / self.body(battle).health,
            Self::Wall(stretch) => walls.stretches[stretch.index()].strength,
        }
    }

    pub fn noun(self) -> &'static str {
        if matches!(self, Self::Gate(_)) { "gate" } else { "wall" }
    }
}

impl Order {
    /// What it is an order to break.
    #[inline]
    pub(crate) fn structure(self, battle: &Battle) -> Option<Structure> {
        match self {
            Self::Breach { gate } => Some(Structure::Gate(gate)),
            Self::Batter { at } => Structure::at(battle, at),
            _ => None,
        }
    }

    pub(crate) fn batters(self) -> bool {
        matches!(self, Self::Breach { .. } | Self::Batter { .. })
    }
}
