//! The menus. Each is built as its `Screen` is entered, and its bindings keep it up to date.

mod camp;
mod chart;
mod custom;
mod custom_armies;
mod custom_setup;
mod error_notice;
mod lobby;
mod menus;
mod mod_list;
mod mods;
mod navigation;
mod page;
mod play_together;
mod recordings;
mod results;
mod sandbox;
mod saved_armies;
mod scenarios;
mod settings;

use bevy::prelude::*;

pub(crate) use camp::CampOptions;
pub(super) use camp::choose_camp;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((navigation::plugin, page::plugin, error_notice::plugin));
    app.add_plugins((menus::plugin, scenarios::plugin, custom::plugin, settings::plugin, recordings::plugin));
    app.add_plugins((
        sandbox::plugin,
        mods::plugin,
        results::plugin,
        camp::plugin,
        play_together::plugin,
        lobby::plugin,
    ));
}
