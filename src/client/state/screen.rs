//! Which screen is shown, and what has gone wrong.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::client) enum Screen {
    MainMenu,
    Scenarios,
    CustomBattle,
    Sandbox,
    Camp,
    PlayTogether,
    Lobby,
    Recordings,
    NameRecording,
    Mods,
    Settings,
    Editor,
    Battle,
    Paused,
    Results,
}

impl Screen {
    /// At once, so that the next key or click of this frame goes to the new screen.
    pub fn open(self, world: &mut World) {
        NextState::set_if_neq(&mut world.resource_mut(), self);
        world.run_schedule(StateTransition);
    }

    pub fn current(world: &World) -> Self {
        *world.resource::<State<Self>>().get()
    }
}

/// Asks for the pause menu, or for the results if the battle is over.
#[derive(Event)]
pub(in crate::client) struct OpenBattleMenu;

/// Something that has gone wrong. It is shown over any screen until it is dismissed.
#[derive(Resource, Default)]
pub(in crate::client) struct ErrorNotice(pub Option<String>);
