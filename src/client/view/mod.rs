//! The 3D picture of a battle.

mod banners;
mod blocks;
mod chalk;
mod decks;
mod dust;
mod frame;
mod ground;
mod marks;
mod missiles;
mod models;
mod pickups;
mod portraits;
mod render;
mod scenery;
mod soldiers;
mod sparks;
mod stage;
mod tumbling;
mod walls;
mod weather;

use bevy::prelude::*;

use super::{launch::Jumped, session::FrameStep};
pub(crate) use models::{check_models, survey_models};
pub(super) use {banners::BannerTops, frame::Frame, portraits::Portraits, stage::Stage, weather::Sky};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>()
        .init_resource::<missiles::Missiles>()
        .add_plugins((render::plugin, tumbling::plugin));
    app.init_resource::<portraits::Gallery>().init_resource::<BannerTops>().init_resource::<dust::Dust>();
    app.add_systems(FixedPostUpdate, (dust::stir_dust, missiles::loose_missiles, sparks::start_bursts).chain())
        .init_resource::<sparks::Bursts>();
    app.add_systems(
        Jumped,
        |mut missiles: ResMut<missiles::Missiles>, mut dust: ResMut<dust::Dust>, mut bursts: ResMut<sparks::Bursts>| {
            (*missiles, *dust, *bursts) = default();
        },
    );
    let draw = (
        scenery::draw_scenery,
        soldiers::draw_soldiers,
        banners::draw_banners,
        missiles::draw_missiles,
        walls::draw_gates,
        marks::draw_marks,
        pickups::draw_pickups,
        sparks::draw_sparks,
        dust::draw_dust,
        weather::draw_rain,
    );
    app.add_systems(Update, (frame::begin_frame, draw.chain().in_set(Props)).chain().in_set(FrameStep::Stage));
}

/// Draws all but the ground and the sky.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Props;
