//! Which screen is shown, and what has gone wrong.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) enum Screen {
    MainMenu,
    Scenarios,
    CustomBattle,
    Camp,
    Recordings,
    NameRecording,
    Settings,
    /// The only one that is not a menu.
    Battle,
    Paused,
    Results,
}

/// Asks for the pause menu, or for the results if the battle is over.
#[derive(Event)]
pub(in crate::client) struct OpenBattleMenu;

/// Something that has gone wrong. It is shown over any screen until it is dismissed.
#[derive(Resource, Default)]
pub(in crate::client) struct ErrorNotice(pub Option<String>);
