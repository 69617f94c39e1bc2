//! Keys that act once for each press.

use bevy::prelude::*;

use super::held;
use crate::{
    battle::{Battle, BattleView},
    client::{
        camera::{Framing, Rig},
        deeds::{Aiming, DEEDS, Deed},
        hud::Action,
        session::Selection,
    },
};

pub(super) fn press_keys(
    keys: Res<ButtonInput<KeyCode>>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut selection: ResMut<Selection>,
    mut aiming: ResMut<Aiming>,
    mut deeds: MessageWriter<Deed>,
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
        deeds.write_batch(DEEDS.iter().filter(|(_, own, _)| own == key && !control).map(|(deed, ..)| *deed));
        match key {
            KeyCode::Escape if aiming.0.is_some() => aiming.0 = None,
            KeyCode::Escape => selection.0.clear(),
            KeyCode::KeyA if control => {
                selection.0 =
                    view.living_flags().filter(|flag| battle.is_players(flag.army)).map(|flag| flag.id).collect()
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
