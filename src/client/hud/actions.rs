//! What buttons and keys do to the game rather than to the battle.

use bevy::{prelude::*, time::TimeSystems};

use super::LabelBoxes;
use crate::{
    battle::Battle,
    client::{
        camera::{Framing, Rig},
        session::Selection,
    },
};

#[derive(Component, Message, Clone, Copy)]
pub(in crate::client) enum Action {
    TogglePause,
    Faster,
    Slower,
    FightAgain,
    Quit,
}

pub(super) fn plugin(app: &mut App) {
    // Before the crowd looks for a new battle, so that no frame shows the old soldiers in it,
    // and before time moves on, so that a new battle waits at its first tick.
    app.add_message::<Action>().add_systems(Update, press_buttons).add_systems(First, act.before(TimeSystems));
}

fn press_buttons(buttons: Query<(&Interaction, &Action), Changed<Interaction>>, mut actions: MessageWriter<Action>) {
    actions.write_batch(
        buttons.iter().filter(|(interaction, _)| **interaction == Interaction::Pressed).map(|(_, action)| *action),
    );
}

fn act(
    mut actions: MessageReader<Action>,
    mut time: ResMut<Time<Virtual>>,
    mut exit: MessageWriter<AppExit>,
    mut commands: Commands,
) {
    for action in actions.read() {
        let speed = time.relative_speed();
        match action {
            Action::TogglePause => time.toggle(),
            Action::Faster => time.set_relative_speed((speed * 2.0).min(8.0)),
            Action::Slower => time.set_relative_speed((speed / 2.0).max(0.25)),
            Action::FightAgain => {
                time.pause();
                commands.queue(begin_again);
            }
            Action::Quit => drop(exit.write(AppExit::Success)),
        }
    }
}

fn begin_again(world: &mut World) {
    world.resource::<Battle>().clone().begin(world);
    // These may name summoned Flags, which are gone now.
    world.insert_resource(Selection::default());
    world.insert_resource(LabelBoxes::default());
    world.insert_resource(Rig::framing(world.resource(), world.resource(), &Framing::default()));
}
