//! Keys that act once for each press.

use bevy::prelude::*;

use super::held;
use crate::{
    battle::{Battle, BattleView, Command, CommandQueue},
    client::{
        camera::{Framing, Rig},
        hud::Action,
        session::Selection,
    },
};

pub(super) fn press_keys(
    keys: Res<ButtonInput<KeyCode>>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut selection: ResMut<Selection>,
    mut queue: ResMut<CommandQueue>,
    mut rig: ResMut<Rig>,
    mut actions: MessageWriter<Action>,
) {
    let control = held(&keys, [KeyCode::ControlLeft, KeyCode::ControlRight]);
    for key in keys.get_just_pressed() {
        actions.write_batch(match key {
            KeyCode::Space | KeyCode::KeyP => Some(Action::TogglePause),
            KeyCode::Equal | KeyCode::NumpadAdd => Some(Action::Faster),
            KeyCode::Minus | KeyCode::NumpadSubtract => Some(Action::Slower),
            KeyCode::KeyQ if control => Some(Action::Quit),
            _ => None,
        });
        match key {
            KeyCode::Escape => selection.0.clear(),
            KeyCode::KeyA if control => {
                selection.0 =
                    view.living_flags().filter(|flag| battle.is_players(flag.army)).map(|flag| flag.id).collect()
            }
            KeyCode::KeyH => {
                let own = selection.0.iter().filter(|id| battle.is_players(view.flag(**id).army));
                own.for_each(|&flag| queue.send(Command::Halt { flag }));
            }
            KeyCode::Home => {
                rig.wanted =
                    Rig::framing(&battle, &view, &Framing { facing: Some(rig.wanted.facing.to_degrees()), ..default() })
                        .wanted
            }
            _ => {}
        }
    }
}
