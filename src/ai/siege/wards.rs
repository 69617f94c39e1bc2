//! A field as wards: the parts that its walls and gates cut it into, and the places where one can get from one to the next.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    battle::{ArmyId, ArmyView, Battle, GateId, Structure},
    field::{Block, Field, Mobility, NavGrid, Region},
};

/// Metres from the face of a wall to the ground that is taken for its side.
const THRESHOLD: f32 = 2.5;

/// A gate, or a stretch of wall, with another ward on each side.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub structure: Structure,
    block: Block,
    /// To the left of its block, and to the right.
    sides: [Region; 2],
    /// The ward that its walkway's stairs come down in.
    top: Option<Region>,
}

/// A crossing, and the way through it that leads toward the keep.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Entrance {
    /// Among the field's crossings.
    pub index: usize,
    pub structure: Structure,
    pub at: Vec2,
    /// A unit vector.
    pub inward: Vec2,
    half_thickness: f32,
    /// How many walls lie between its outer side and the keep.
    pub depth: u32,
    pub outside: Region,
    /// It has a walkway, from which one can get down on the inside.
    pub can_be_manned: bool,
}

impl Entrance {
    /// So many metres inside its inner face. Below zero, outside its outer face.
    pub fn point(&self, metres: f32) -> Vec2 {
        self.at + self.inward * (metres + self.half_thickness.copysign(metres))
    }

    pub fn is_gate(&self) -> bool {
        matches!(self.structure, Structure::Gate(_))
    }

    /// The share of its health that is left.
    pub fn strength(&self, battle: &Battle, view: ArmyView) -> f64 {
        self.structure.strength(battle, view.gates(), view.walls())
    }

    pub fn is_open_to(&self, battle: &Battle, view: ArmyView, army: ArmyId) -> bool {
        match self.structure {
            Structure::Gate(gate) => view.gates().lets_through(gate, army),
            Structure::Wall(stretch) => battle.field.has_fallen(stretch),
        }
    }
}

/// They are those of the field with no wall fallen and every gate shut, so they stay the same all through a battle.
pub(super) struct Wards {
    pub field: Arc<Field>,
    ground: Arc<NavGrid>,
    crossings: Vec<Crossing>,
}

/// How many walls lie between each ward and the keep.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Depths {
    by_ward: Vec<(Region, u32)>,
    pub entrances: Vec<Entrance>,
}

impl Depths {
    /// Returns `None` for ground from which no crossing leads to the keep.
    pub fn of(&self, ward: Option<Region>) -> Option<u32> {
        self.by_ward.iter().find(|(other, _)| Some(*other) == ward).map(|(_, depth)| *depth)
    }
}

impl Wards {
    pub fn of(battle: &Battle) -> Self {
        let field = battle.whole_field.clone();
        let battlefield = battle.battlefield();
        let ground = field.nav_grid(battlefield.gates.iter().map(|_| true).collect(), Mobility::WALKING);
        let gates =
            battlefield.gates.iter().zip(0..).map(|(gate, id)| (Structure::Gate(GateId(id)), Block::of_gate(gate)));
        let walls = field.walls.stretches.iter().map(|stretch| (Structure::Wall(stretch.id), stretch.block));
        let crossing = |(structure, block): (Structure, Block)| {
            let feet = [-1.0, 1.0].map(|side| block.before(block.centre + block.along.perp() * side, THRESHOLD));
            let [left, right] = feet.map(|foot| ground.region(foot));
            let top = ground.walkway_at(block.centre).and_then(|spot| ground.region(spot.at));
            (left != right).then_some(Crossing { structure, block, sides: [left?, right?], top })
        };
        Self { crossings: gates.chain(walls).filter_map(crossing).collect(), ground, field }
    }

    /// One who is in a gate or a breach is in whichever ward is nearer.
    pub fn at(&self, point: Vec2) -> Option<Region> {
        self.ground.region(point).or_else(|| self.ground.region(self.ground.nearest_open(point)))
    }

    /// Whether its stairs lead to a walkway.
    pub fn has_walls(&self, ward: Region) -> bool {
        self.crossings.iter().any(|crossing| crossing.top == Some(ward))
    }

    pub fn depths_from(&self, keep: Region) -> Depths {
        let mut depths = Depths { by_ward: vec![(keep, 0)], entrances: Vec::new() };
        let mut next = 0;
        while let Some(&(ward, depth)) = depths.by_ward.get(next) {
            next += 1;
            for (index, crossing) in self.crossings.iter().enumerate() {
                let Some(side) = crossing.sides.iter().position(|side| *side == ward) else { continue };
                let outside = crossing.sides[1 - side];
                if depths.of(Some(outside)).is_none() {
                    depths.by_ward.push((outside, depth + 1));
                }
                if depths.of(Some(outside)) == Some(depth + 1) {
                    let Crossing { structure, block, top, .. } = *crossing;
                    depths.entrances.push(Entrance {
                        index,
                        structure,
                        at: block.centre,
                        inward: block.along.perp() * if side == 1 { 1.0 } else { -1.0 },
                        half_thickness: block.size.y / 2.0,
                        depth: depth + 1,
                        outside,
                        can_be_manned: top == Some(ward),
                    });
                }
            }
        }
        depths
    }
}
