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
mod sparks;
mod stage;
mod walls;
mod weather;

use bevy::prelude::*;

use super::session::FrameStep;
pub(crate) use models::check_models;
pub(super) use {banners::banner_top, stage::Stage, weather::Sky};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>().init_resource::<missiles::Missiles>().add_plugins(render::plugin);
    app.add_systems(FixedPostUpdate, (missiles::loose_missiles, sparks::start_bursts))
        .init_resource::<sparks::Bursts>();
    let draw = (
        frame::begin_frame,
        scenery::draw_scenery,
        soldiers::draw_soldiers,
        banners::draw_banners,
        missiles::draw_missiles,
        walls::draw_gates,
        marks::draw_marks,
        sparks::draw_sparks,
        weather::draw_rain,
    );
    app.add_systems(Update, draw.chain().in_set(FrameStep::Draw));
}
