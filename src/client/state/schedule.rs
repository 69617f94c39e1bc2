//! When things run.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

/// The order of a frame's work.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) enum FrameStep {
    Input,
    Camera,
    /// The 3D picture.
    Scene,
    /// What is written over it.
    Draw,
}

/// In `First`, before time moves on: carries out a [`Launch`](super::Launch), if there is one.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) struct LaunchBattle;

/// Run as a battle begins, for whatever must forget the one before.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) struct OnBattleStart;

/// Run whenever the battle is at a moment that it did not come to tick by tick, as a new one is.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) struct OnBattleJump;
