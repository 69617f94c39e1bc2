//! The 3D picture of a battle.

mod banners;
mod decks;
mod frame;
mod ground;
mod marks;
mod missiles;
mod models;
mod render;
mod scenery;
mod soldiers;
mod stage;

use bevy::prelude::*;

use super::session::FrameStep;
pub(crate) use models::check_models;
pub(super) use {banners::banner_top, stage::Stage};

/// The colour of the far distance.
pub(super) const HAZE: Color = Color::srgb(0.76, 0.84, 0.89);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>().init_resource::<missiles::Missiles>().add_plugins(render::plugin);
    app.add_systems(FixedPostUpdate, missiles::loose_missiles);
    let draw = (
        frame::begin_frame,
        scenery::draw_scenery,
        soldiers::draw_soldiers,
        banners::draw_banners,
        missiles::draw_missiles,
        marks::draw_marks,
    );
    app.add_systems(Update, draw.chain().in_set(FrameStep::Draw));
}
