//! The parts that the menus and the HUD are made of. Nothing here knows of a battle.

mod bindings;
mod buttons;
mod focus;
mod nameplate;
mod text_box;
mod theme;

use bevy::prelude::*;

pub(super) use {
    bindings::{bound, bound_caption, bound_text, last_change_of, on_change, section},
    buttons::*,
    focus::{MoveFocus, TextEntry},
    nameplate::{CardName, nameplate},
    text_box::{OnEnterKey, text_box},
    theme::*,
};

/// What a picture needs too.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((nameplate::plugin, theme::plugin));
}

/// What only a player needs.
pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((bindings::plugin, buttons::plugin, focus::plugin, text_box::plugin));
}
