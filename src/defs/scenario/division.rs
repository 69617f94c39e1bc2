//! A body of Flags that is written, and can be ordered, as one.

use super::Directive;
use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::{
    defs::{MAX_FLAGS, Unit, checks},
    files::{DEGREES, Deferred, Example, Id, Otherwise, Required, SECONDS, by_default, check, custom, metres},
};

/// A division's number in its battle, from [`Battle::division`](crate::Battle::division).
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub struct DivisionId(pub(crate) u16);

impl DivisionId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Flags that are laid out together in rows, clear of one another and of impassable ground.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Division {
    /// Its Flags are called this, with `-1`, `-2` and so on.
    pub id: String,
    /// What players call it.
    #[reflect(@Otherwise("its id"))]
    pub name: String,
    /// Its middle.
    #[reflect(@check(checks::on_field))]
    pub at: Vec2,
    /// 0 is along +x, and 90 along +z.
    #[reflect(@by_default(0), @DEGREES)]
    pub facing: f32,
    /// Of its front.
    #[reflect(@Otherwise("about five times its depth"), @metres(1.0..=4000.0))]
    pub width: Option<f32>,
    /// The time at which it takes the field.
    #[reflect(@by_default(0), @SECONDS)]
    pub arrives: f64,
    /// It stays off the field until a trigger says `Arrive`.
    pub held_back: bool,
    /// What the AI does with it.
    #[reflect(@Deferred, @Otherwise("its army's"))]
    pub plan: Option<Directive>,
    /// Each of its Flags has this many times its unit's soldiers, in the same shape.
    #[reflect(@by_default(1), @0.1..=100.0)]
    pub size: f32,
    /// How many of each unit. They stand from the front in this order, but with shooters behind, and leaders behind those.
    #[reflect(@Required, @Example(r#"{"spearmen": 40, "archers": 20}"#), @1..=MAX_FLAGS as u32)]
    pub flags: Vec<(Id<Unit>, u32)>,
}

/// One of a scenario's divisions, whether it is written or has been formed from a large army's `flags`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedDivision {
    /// The index of its army.
    pub army: usize,
    pub id: String,
    pub name: String,
    /// Which of its army's `divisions` it is.
    pub written: Option<usize>,
}
