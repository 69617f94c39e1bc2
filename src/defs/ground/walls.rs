//! Walls, and their gates, stairs and towers.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

use crate::{
    defs::{Asks, Keyword, Namespace, Terrain, Unit, checks, nearest_edge},
    files::{DEGREES, Distinct, Example, Id, Otherwise, Required, Table, by_default, check, finish, metres, normalise},
};

/// It blocks feet, sight and shots.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::wall))]
pub(crate) struct Wall {
    /// Its course, of 2 to 1,000 points.
    #[reflect(@Required, @check(checks::points::<2>))]
    pub points: Vec<Vec2>,
    /// Above the ground.
    #[reflect(@by_default(4), @metres(0.1..=100.0))]
    pub height: f32,
    /// From face to face. With a `walkway`, at least 3 m.
    #[reflect(@Otherwise("1.5 m, or 5 m with a `walkway`"), @metres(0.2..=20.0))]
    pub thickness: f32,
    /// Flags can stand on top of it. They get there by stairs, ladders or a siege tower.
    pub walkway: bool,
    /// Of each stretch of about 10 m. A stretch is struck like one soldier with the keyword `Wall`, and is never missed.
    #[reflect(@Otherwise("it cannot be broken"), @0.001..=1e9)]
    pub health: Option<f64>,
    /// Taken off each strike. A lighter one does nothing at all.
    #[reflect(@by_default(60), @-1e6..=1e6)]
    pub armour: f64,
    /// What is struck, if it has `health`.
    #[reflect(ignore)]
    pub body: Arc<Unit>,
}

// How strong it is makes no difference to the baked field.
impl PartialEq for Wall {
    fn eq(&self, other: &Self) -> bool {
        let shape = |wall: &Self| (wall.height, wall.thickness, wall.walkway, wall.health.is_some());
        self.points == other.points && shape(self) == shape(other)
    }
}

impl Wall {
    /// With less, no cell of the grid would lie wholly on top of it.
    pub const NARROWEST_WALKWAY: f32 = 3.0;
    /// An order's place stands for a wall whose face is this near.
    pub const REACH: f32 = 6.0;

    pub fn covers(&self, point: Vec2) -> bool {
        nearest_edge(point, self.segments()) < self.thickness / 2.0
    }

    /// Those that have any length.
    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points.windows(2).map(|pair| (pair[0], pair[1])).filter(|(from, to)| from != to)
    }
}

/// Steps up to a walkway. They stand square to the wall, and are as long as it is high.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(@finish(checks::stair))]
pub(crate) struct Stair {
    /// A place beside a wall with a `walkway`, within 15 m, on the side that they come down to.
    pub at: Vec2,
    /// From side to side.
    #[reflect(@by_default(6), @metres(4.0..=30.0))]
    pub width: f32,
    /// The index of its wall.
    #[reflect(ignore)]
    pub wall: usize,
    /// Where it meets the face of that wall.
    #[reflect(ignore)]
    pub top: Vec2,
    /// A unit vector, away from the wall.
    #[reflect(ignore)]
    pub down: Vec2,
    /// Its wall's height.
    #[reflect(ignore)]
    pub rise: f32,
}

impl Stair {
    pub const REACH: f32 = 15.0;

    /// Metres down it from the top, and to one side of its middle.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        Vec2::new((point - self.top).dot(self.down), (point - self.top).perp_dot(self.down).abs())
    }

    pub fn covers(&self, point: Vec2) -> bool {
        let local = self.to_local(point);
        (0.0..self.rise).contains(&local.x) && local.y < self.width / 2.0
    }
}

/// It shoots for a side that has a Flag near it and no enemy there. On a walkway, only Flags on that count, and they
/// pass through it.
#[derive(Reflect, Clone, Debug, Default, Serialize, Deserialize)]
#[reflect(@finish(checks::tower))]
pub(crate) struct Tower {
    /// Its middle. It is set square on any wall within 3 m.
    pub at: Vec2,
    /// Of each of its four sides.
    #[reflect(@by_default(8), @metres(3.0..=30.0))]
    pub width: f32,
    /// Of the floor that it shoots from.
    #[reflect(@Otherwise("5 m above its wall, or 10 m"), @metres(2.0..=200.0))]
    pub height: f32,
    /// It makes this unit's first ranged attack, which never runs out.
    #[reflect(@by_default("archers"))]
    pub unit: Id<Unit>,
    /// How many shoot. They cannot be harmed.
    #[reflect(@by_default(8), @0..=1000)]
    pub soldiers: u32,
    /// A unit vector along one side.
    #[reflect(ignore)]
    pub along: Vec2,
    /// The height of the walkway that goes through it, if one does.
    #[reflect(ignore)]
    pub walkway: Option<f32>,
}

// Who shoots from it makes no difference to the baked field.
impl PartialEq for Tower {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.width, self.height, self.along) == (other.at, other.width, other.height, other.along)
    }
}

impl Tower {
    pub fn covers(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        offset.dot(self.along).abs().max(offset.perp_dot(self.along).abs()) < self.width / 2.0
    }
}

/// The ground that walls make, by the ids that `assets/terrain/` has for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallTerrains {
    pub walkway: Id<Terrain>,
    pub stairs: Id<Terrain>,
    pub ladders: Id<Terrain>,
    pub rubble: Id<Terrain>,
}

impl WallTerrains {
    /// Returns `None` in data from before there were any.
    pub fn find(terrain: &Table<Terrain>) -> Option<Self> {
        let find = |id| terrain.find(id).ok();
        Some(Self {
            walkway: find("walkway")?,
            stairs: find("stairs")?,
            ladders: find("ladders")?,
            rubble: find("rubble")?,
        })
    }
}

/// In a battlefield. It cuts its own opening in any wall that it stands in.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@finish(checks::gate))]
pub(crate) struct Gate {
    /// What scenarios and orders call it.
    pub id: String,
    /// It is set square in any wall within 3 m.
    pub at: Vec2,
    /// The way through it.
    #[reflect(@Otherwise("its wall's, or 0"), @DEGREES)]
    pub facing: Option<f32>,
    /// Of its opening.
    #[reflect(@by_default(8), @metres(4.0..=100.0))]
    pub width: f32,
    /// Above the ground.
    #[reflect(@by_default(4), @metres(0.1..=100.0))]
    pub height: f32,
    /// It is struck like one soldier, and is never missed.
    #[reflect(@by_default(5000), @0.001..=1e9)]
    pub health: f64,
    /// As in `Unit`.
    #[reflect(@by_default(0), @-1e6..=1e6)]
    pub armour: f64,
    /// As in `Unit`.
    #[reflect(@Example(r#"{"Fire": 0.5}"#), @Asks(Namespace::DamageTypes), @-1000..=1000)]
    pub resistances: Vec<(Keyword, f64)>,
    /// As in `Unit`. It also has the keyword `Gate`.
    #[reflect(@Distinct)]
    pub keywords: Vec<Keyword>,
    /// The direction of `facing`, square to its wall.
    #[reflect(ignore)]
    pub through: Vec2,
    /// What is struck.
    #[reflect(ignore)]
    pub body: Arc<Unit>,
}

/// Who can pass a gate.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GateState {
    /// Everyone.
    Open,
    /// Nobody.
    #[default]
    Closed,
    /// The army that holds it, and its allies.
    Locked,
    /// Everyone, for good.
    Broken,
}

impl GateState {
    pub(crate) fn name(self) -> &'static str {
        ["open", "closed", "locked", "broken"][self as usize]
    }
}

impl Gate {
    /// A wall whose middle line passes this near to a gate's is cut by it.
    pub const CUTS: f32 = 3.0;

    pub fn opens(&self, point: Vec2) -> bool {
        let offset = point - self.at;
        offset.dot(self.through).abs() < Self::CUTS && offset.perp_dot(self.through).abs() < self.width / 2.0
    }

    pub fn is_called(&self, id: &str) -> bool {
        normalise(&self.id) == normalise(id)
    }
}
