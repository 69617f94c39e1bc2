//! The 3D picture of a battle.

mod adapter;
mod banners;
mod camera;
mod decals;
mod dust;
mod frame;
mod gpu;
mod landscape;
mod map;
mod marks;
mod missiles;
mod models;
mod pickups;
mod portraits;
mod ragdolls;
mod scene;
mod soldiers;
mod sparks;
mod weather;

use bevy::prelude::*;

use crate::client::state::{FrameStep, OnBattleJump};
pub(super) use {
    adapter::Adapter,
    banners::BannerTops,
    camera::{BattleCamera, OrbitCamera},
    gpu::DrawCalls,
    map::{paint_map, picture, size_of_map},
    portraits::Portraits,
    scene::BattleScene,
    weather::Sky,
};
pub(crate) use {
    camera::Framing,
    models::{check_models, survey_models},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>().init_resource::<missiles::FlyingMissiles>().add_plugins((
        camera::plugin,
        gpu::plugin,
        ragdolls::plugin,
    ));
    app.init_resource::<portraits::PortraitCache>().init_resource::<BannerTops>().init_resource::<dust::Dust>();
    app.add_systems(FixedPostUpdate, (dust::spawn_dust, missiles::launch_missiles, sparks::start_bursts).chain())
        .init_resource::<sparks::SparkBursts>();
    app.add_systems(
        OnBattleJump,
        |mut missiles: ResMut<missiles::FlyingMissiles>,
         mut dust: ResMut<dust::Dust>,
         mut bursts: ResMut<sparks::SparkBursts>| {
            *missiles = default();
            *dust = default();
            *bursts = default();
        },
    );
    app.add_systems(OnBattleJump, BattleScene::keep_up);
    let draw = (
        landscape::draw_scenery,
        soldiers::draw_soldiers,
        banners::draw_banners,
        missiles::draw_missiles,
        landscape::draw_gates,
        marks::draw_marks,
        pickups::draw_pickups,
        sparks::draw_sparks,
        dust::draw_dust,
        weather::draw_rain,
    );
    app.add_systems(Update, (frame::begin_frame, draw.chain().in_set(DrawObjects)).chain().in_set(FrameStep::Scene));
}

/// Draws all but the ground and the sky.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawObjects;
