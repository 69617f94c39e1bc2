//! Draws each living Flag's banner.

use bevy::prelude::*;

use super::{
    Stage,
    frame::{Frame, Instance, facing},
    models::MeshId,
};
use crate::{
    battle::{Battle, BattleView, FlagView},
    crowd::AnimatorState,
};

const WIND: Vec2 = Vec2::new(-0.6, -0.8);

fn banner_foot(battle: &Battle, flag: &FlagView, between_ticks: f32) -> Vec3 {
    battle.field.heights.lift(flag.at() - flag.velocity * battle.rules().tick as f32 * (1.0 - between_ticks))
}

/// Where a Flag's label goes.
pub(in crate::client) fn banner_top(battle: &Battle, stage: &Stage, flag: &FlagView, between_ticks: f32) -> Vec3 {
    let banner = &battle.catalog.units[flag.unit].banner;
    banner_foot(battle, flag, between_ticks)
        + Vec3::Y * stage.library.meshes[MeshId::from(banner.file).0].height * banner.scale
}

pub(super) fn draw_banners(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    time: Res<Time<Real>>,
    mut frame: ResMut<Frame>,
) {
    for flag in view.living_flags() {
        let banner = &battle.catalog.units[flag.unit].banner;
        let mesh = MeshId::from(banner.file);
        let phase = (time.elapsed_secs_wrapped() / 1.8 + flag.id.index() as f32 * 0.37).fract();
        let foot = banner_foot(&battle, flag, frame.between_ticks);
        let mut instance =
            Instance::new(foot, facing(WIND), banner.scale).coloured(battle.colour_of(flag.army).to_linear());
        instance.frames[0] = stage.library.meshes[mesh.0].frame(AnimatorState::Idle, phase);
        instance.brightness = 1.25;
        frame.draw(mesh, instance);
    }
}
