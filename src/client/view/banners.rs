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
    data::Cue,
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
    for flag in view.shown(&battle) {
        let banner = &battle.catalog.units[flag.unit].banner;
        // A routing Flag has no colours to fly.
        let colour = if flag.is(Cue::Routing) { Color::WHITE } else { battle.colour_of(flag.army) };
        let pole = Instance::new(banner_foot(&battle, flag, frame.between_ticks), Quat::IDENTITY, banner.scale);
        fly(&stage, &time, banner.file.into(), pole.coloured(colour.to_linear()), &mut frame);
    }
}

/// Draws a banner in the wind.
pub(super) fn fly(stage: &Stage, time: &Time<Real>, mesh: MeshId, pole: Instance, frame: &mut Frame) {
    // The gusts travel over the field.
    let phase = (time.elapsed_secs_wrapped() / 1.8 + pole.position.xz().dot(WIND) / 40.0).rem_euclid(1.0);
    let mut banner = pole.turned(facing(WIND));
    banner.frames[0] = stage.library.meshes[mesh.0].frame(AnimatorState::Idle, phase);
    banner.brightness = 1.25;
    frame.draw(mesh, banner);
}
