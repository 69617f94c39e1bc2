//! The steps by which a scenario teaches the controls.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::files::FreeText;

/// One step of a tutorial.
#[derive(Reflect, Debug, Serialize, Deserialize)]
pub(crate) struct Lesson {
    /// A control's name in braces, such as `{Pause}`, is shown as the player's key for it.
    #[reflect(@FreeText)]
    pub text: String,
    /// What ends it.
    pub until: Feat,
}

/// What the player must do to end a lesson.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Feat {
    /// Move the camera.
    Pan,
    /// Zoom in or out.
    Zoom,
    /// Select a Flag.
    Select,
    /// Select two or more.
    SelectSeveral,
    /// Make a group.
    Group,
    /// Order a march.
    Move,
    /// Drag out a line to stand on.
    DragLine,
    /// Queue an order.
    Queue,
    /// Place a Flag in its deployment zone.
    Deploy,
    /// Order a Flag to brace.
    Brace,
    /// Use an ability.
    Cast,
    /// Select a whole division.
    SelectDivision,
    /// Give a division an order.
    OrderDivision,
    /// Begin the battle.
    Begin,
    /// Order a run.
    Run,
    /// Order an attack.
    Attack,
    /// Land a shot.
    Shoot,
    /// Strike a blow.
    Fight,
    /// Strike a blow from the side or from behind.
    Flank,
    /// Win the battle.
    Win,
}
