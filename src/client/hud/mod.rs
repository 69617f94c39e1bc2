//! What is written over the picture, in Bevy UI.

mod actions;
mod briefing;
mod card;
mod describe;
mod labels;
mod order_bar;
mod result;
mod status;
mod tags;
pub(super) mod theme;

use bevy::prelude::*;

use super::{camera::BattleCamera, session::FrameStep};
pub(super) use {actions::Action, labels::LabelBoxes};

/// A root of the interface.
#[derive(Component)]
pub(super) struct Hud;

/// The field does not hear the mouse through this.
#[derive(Component)]
pub(super) struct Panel;

/// What a picture shows too.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((theme::plugin, labels::plugin, status::plugin, tags::plugin));
    app.add_systems(Update, scale_to_fit.in_set(FrameStep::Camera));
}

/// What only a player needs.
pub(super) fn window_plugin(app: &mut App) {
    app.add_plugins((actions::plugin, briefing::plugin, card::plugin, order_bar::plugin, result::plugin));
}

/// The interface is laid out for a height of 760, and grows with the window.
fn scale_to_fit(camera: Single<&Camera, With<BattleCamera>>, mut scale: ResMut<UiScale>) {
    let wanted = camera
        .logical_viewport_size()
        .map_or(1.0, |size| ((size.y / 760.0).min(size.x / 1200.0) * 8.0).round() / 8.0)
        .max(0.75);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}
