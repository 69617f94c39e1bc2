//! The parts that the menus and the HUD are made of. Nothing here knows of a battle.

mod buttons;
mod theme;

use bevy::prelude::*;

pub(super) use {buttons::*, theme::*};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((buttons::plugin, theme::plugin));
}
