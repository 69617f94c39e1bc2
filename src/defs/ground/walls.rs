//! Walls, and the gates in them.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

use crate::{
    defs::{Asks, Keyword, Namespace, Unit, checks, nearest_edge},
    files::{DEGREES, Distinct, Example, Otherwise, Required, by_default, check, finish, metres, normalise},
};

/// It blocks feet, sight and shots.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wall {
    /// Its course, of 2 to 1,000 points.
    #[reflect(@Required, @check(checks::points::<2>))]
    pub points: Vec<Vec2>,
    /// Above the ground.
    #[reflect(@by_default(4), @metres(0.1..=100.0))]
    pub height: f32,
    /// From face to face.
    #[reflect(@by_default(1.5), @metres(0.2..=20.0))]
    pub thickness: f32,
}

impl Wall {
    pub fn covers(&self, point: Vec2) -> bool {
        nearest_edge(point, self.points.windows(2).map(|pair| (pair[0], pair[1]))) < self.thickness / 2.0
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
