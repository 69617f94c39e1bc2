//! Draws what lies on the field, and how far a Flag has got with taking it.

use bevy::prelude::*;

use super::{
    BattleScene,
    decals::DecalPainter,
    frame::{Frame, MeshInstance, facing},
};
use crate::{
    battle::{Battle, BattleView, PickupState},
    defs::Origin,
};

const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.7, 0.1);
/// Its circle blinks for so long before it is gone.
const LAST_SECONDS: f64 = 15.0;
/// It grows with distance up to so many times, so that it can still be found.
const MAX_SCALE: f32 = 2.5;

pub(super) fn draw_pickups(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    mut frame: ResMut<Frame>,
) {
    for ((pickup, fate), mesh) in battle.scenario().pickups.iter().zip(&view.pickups).zip(&scene.pickups) {
        let PickupState::Lying { at, since, taker } = *fate else { continue };
        let at = Vec2::from(at);
        let mut decals = DecalPainter { battle: &battle, scene: &scene, frame: &mut frame };
        let radius = pickup.reach.max(2.0);
        let size = (1.7 * decals.size_at(at)).min(MAX_SCALE);
        let left = pickup.lasts.map_or(f64::MAX, |lasts| lasts + battle.seconds_at(since) - view.seconds);
        if left > LAST_SECONDS || left.fract() < 0.6 {
            decals.circle(at, radius, GOLD);
        }
        if let Some((_, began)) = taker {
            let share = (view.seconds - battle.seconds_at(began)) / pickup.takes.max(battle.tick);
            decals.ring(at, radius * share.clamp(0.05, 1.0) as f32, GOLD);
        }
        let colour = match pickup.origin {
            Origin::DroppedBy(flag) => battle.colour_of(view.flags[flag].army),
            Origin::At(_) => Color::WHITE,
        };
        let turn = facing((frame.eye.xz() - at).normalize_or(Vec2::Y));
        frame.draw(*mesh, MeshInstance::new(battle.field.floor(at), turn, size).coloured(colour.to_linear()));
    }
}
