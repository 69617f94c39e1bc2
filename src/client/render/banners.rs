//! Draws each living Flag's banner, in its carrier's hands.

use bevy::prelude::*;

use super::{
    BattleScene,
    altitudes::Altitudes,
    frame::{Frame, MeshInstance, facing},
    models::{BakedMesh, MeshId},
    soldiers::{fly, soldier_instance},
};
use crate::{
    battle::{Battle, BattleView, FlagId},
    crowd::{Animator, AnimatorState, Body, Squads, SubUnit},
    defs::StateTag,
};

const WIND: Vec2 = Vec2::new(-0.6, -0.8);
/// Beyond this many metres a banner grows, up to so many times, so that it still marks its Flag.
const GROWS_BEYOND: f32 = 130.0;
const MAX_SCALE: f32 = 1.3;
/// A chevron for each level above the first: the most that fit, and the metres from one to the next.
const MAX_CHEVRONS: u32 = 5;
const CHEVRON_SPACING: f32 = 0.22;

/// By Flag, where its label goes. It does not bob as the banner does.
#[derive(Resource, Default)]
pub(in crate::client) struct BannerTops(Vec<Option<Vec3>>);

impl BannerTops {
    pub fn of(&self, flag: FlagId) -> Option<Vec3> {
        *self.0.get(flag.index())?
    }
}

pub(super) fn draw_banners(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    (squads, altitudes): (Res<Squads>, Res<Altitudes>),
    soldiers: Query<(&SubUnit, &Body, &Animator)>,
    time: Res<Time<Real>>,
    mut tops: ResMut<BannerTops>,
    mut frame: ResMut<Frame>,
) {
    tops.0.clear();
    tops.0.resize(view.flags.len(), None);
    for flag in view.shown(&battle) {
        let Some(parts) = squads.carrier(flag.id).and_then(|carrier| soldiers.get(carrier).ok()) else { continue };
        let mesh = scene.units[flag.unit.index()].carrier;
        let banner = scene.banner_of(flag);
        let mut carrier =
            soldier_instance((&battle.field, flag.climb.scaling()), &scene.library[mesh], parts, frame.between_ticks);
        let altitude = altitudes.of(flag, frame.between_ticks);
        let steady = carrier.position + Vec3::Y * altitude;
        if altitude > 0.0 {
            fly(
                &mut carrier,
                &scene.library[mesh],
                (parts.0, parts.2),
                altitude,
                (view.seconds + battle.tick * f64::from(frame.between_ticks)) as f32,
            );
        }
        let [grip, old_grip] = carrier.frames.map(|pose| scene.library.banner_foot(mesh, pose));
        let foot = carrier.position + carrier.rotation() * (grip.lerp(old_grip, carrier.lingering) * carrier.scale);
        let size = (foot.distance(frame.eye) / GROWS_BEYOND).clamp(1.0, MAX_SCALE);
        // A routing Flag has no colours to fly.
        let colour = if flag.is(StateTag::Routing) { Color::WHITE } else { battle.colour_of(flag.army) };
        draw_banner(
            &scene,
            &time,
            banner,
            MeshInstance::new(foot, Quat::IDENTITY, size).coloured(colour.to_linear()),
            &mut frame,
        );
        for index in 0..(battle.catalog.units[flag.unit].kit.level - 1).min(MAX_CHEVRONS) {
            let rise = scene.library[banner].height - scene.rank.1 - index as f32 * CHEVRON_SPACING;
            draw_banner(
                &scene,
                &time,
                scene.rank.0,
                MeshInstance::new(foot + Vec3::Y * rise * size, Quat::IDENTITY, size),
                &mut frame,
            );
        }
        let at_rest = scene.library.banner_foot(mesh, scene.library[mesh].frame(AnimatorState::Idle, 0.0));
        tops.0[flag.id.index()] = Some(steady + Vec3::Y * (at_rest.y + scene.library[banner].height * size));
    }
}

/// Draws a banner in the wind.
pub(super) fn draw_banner(scene: &BattleScene, time: &Time<Real>, mesh: MeshId, pole: MeshInstance, frame: &mut Frame) {
    let mut banner = pole.turned(facing(WIND));
    banner.frames[0] = wind_frame(&scene.library[mesh], time, pole.position);
    banner.brightness = 1.25;
    frame.draw(mesh, banner);
}

/// The gusts travel over the field.
pub(super) fn wind_frame(mesh: &BakedMesh, time: &Time<Real>, at: Vec3) -> u32 {
    mesh.frame(AnimatorState::Idle, (time.elapsed_secs_wrapped() / 1.8 + at.xz().dot(WIND) / 40.0).rem_euclid(1.0))
}
