//! The 3D picture of a battle.

mod adapter;
mod aftermath;
mod altitudes;
mod badges;
mod banners;
mod camera;
mod decals;
mod director;
mod dust;
mod frame;
mod gpu;
mod landscape;
mod litter;
mod march_map;
mod marks;
mod missiles;
mod models;
mod overlays;
mod patches;
mod pickups;
mod portraits;
mod ragdolls;
mod rubble;
mod scene;
mod signals;
mod soldiers;
mod sparks;
mod spells;
mod trampling;
mod weather;

use super::state::LaunchBattle;
use bevy::prelude::*;

use crate::client::state::{Backdrop, FrameStep, OnBattleJump, OnBattleStart, PhotoMode};
use crate::net::Session;
pub(super) use adapter::Adapter;
pub(super) use badges::{Badge, Badges, Glyph};
pub(super) use banners::BannerTops;
pub(crate) use camera::Framing;
pub(super) use camera::{BattleCamera, CameraMode, Orbit, OrbitCamera};
pub(super) use gpu::DrawCalls;
pub(super) use landscape::{paint_diorama, paint_map, picture, size_of_map};
pub(super) use march_map::{MapFrame, MarchMapPainter};
pub(crate) use models::{check_models, survey_models};
pub(super) use portraits::Portraits;
pub(super) use scene::BattleScene;
pub(super) use weather::Sky;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<frame::Frame>().init_resource::<missiles::FlyingMissiles>().add_plugins((
        camera::plugin,
        gpu::plugin,
        ragdolls::plugin,
    ));
    app.init_resource::<portraits::PortraitCache>().init_resource::<BannerTops>().init_resource::<dust::Dust>();
    app.init_resource::<spells::Spells>().init_resource::<litter::Litter>().init_resource::<trampling::Trampling>();
    app.init_resource::<aftermath::ShownTick>().init_resource::<overlays::GroundTint>();
    app.init_resource::<badges::BadgeCache>().init_resource::<director::Director>();
    app.init_resource::<altitudes::Altitudes>().init_resource::<landscape::Repairs>();
    app.add_systems(First, (|mut repairs: ResMut<landscape::Repairs>| *repairs = default()).before(LaunchBattle));
    let after_a_tick = (
        altitudes::climb,
        dust::spawn_dust,
        missiles::launch_missiles,
        spells::start_spells,
        litter::drop_litter,
        trampling::trample,
        aftermath::note_tick,
    );
    app.add_systems(FixedPostUpdate, after_a_tick.chain());
    app.add_systems(
        OnBattleStart,
        (aftermath::clear_field, |mut badges: ResMut<badges::BadgeCache>| *badges = default()),
    );
    app.add_systems(OnBattleJump, (forget_last_moment, BattleScene::keep_up, aftermath::restore_field).chain());
    let draw = (
        landscape::draw_scenery,
        soldiers::draw_soldiers,
        banners::draw_banners,
        missiles::draw_missiles,
        landscape::draw_gates,
        landscape::draw_siege,
        rubble::draw_stones,
        litter::draw_litter,
        marks::draw_marks.run_if(not(resource_exists::<PhotoMode>)),
        signals::draw_signals.run_if(resource_exists::<Session>.and_then(not(resource_exists::<Backdrop>))),
        overlays::tint_ground,
        pickups::draw_pickups,
        patches::draw_patches,
        sparks::draw_sparks,
        spells::draw_spells,
        dust::draw_dust,
        weather::draw_rain,
    );
    app.add_systems(
        Update,
        (BattleScene::follow_breaches, frame::begin_frame, draw.chain().in_set(DrawObjects))
            .chain()
            .in_set(FrameStep::Scene),
    );
}

fn forget_last_moment(world: &mut World) {
    world.insert_resource(missiles::FlyingMissiles::default());
    world.insert_resource(dust::Dust::default());
    world.insert_resource(altitudes::Altitudes::default());
    world.insert_resource(spells::Spells::default());
    world.insert_resource(director::Director::default());
}

/// Draws all but the ground and the sky.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawObjects;
