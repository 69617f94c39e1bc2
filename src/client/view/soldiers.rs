//! Draws every SubUnit, living or fallen.

use bevy::prelude::*;

use super::{
    Stage,
    frame::{Frame, Instance, facing, on_slope},
    models::MeshId,
};
use crate::{
    battle::{Battle, BattleView},
    crowd::{Animator, AnimatorState, Body, SubUnit},
};

/// The fallen are dulled, so that the living stand out among them.
const FALLEN_BRIGHTNESS: f32 = 0.5;

pub(super) fn draw_soldiers(
    battle: Res<Battle>,
    view: Res<BattleView>,
    stage: Res<Stage>,
    soldiers: Query<(&SubUnit, &Body, &Animator)>,
    mut frame: ResMut<Frame>,
    mut looks: Local<Vec<(MeshId, f32, LinearRgba, bool)>>,
) {
    looks.clear();
    looks.extend(view.flags.iter().map(|flag| {
        let model = &battle.catalog.units[flag.unit].model;
        (model.file.into(), model.scale, battle.colour_of(flag.army).to_linear(), view.shows(&battle, flag))
    }));
    let (heights, share) = (&battle.field.heights, frame.between_ticks);
    for (soldier, body, animator) in &soldiers {
        let (mesh, scale, colour, is_shown) = looks[soldier.flag.index()];
        if !is_shown && animator.is_alive() {
            continue;
        }
        let at = body.before.lerp(body.at, share);
        let phase = animator.phase - animator.advanced * (1.0 - share);
        let mut rotation = facing(body.heading);
        let mut brightness = 0.88 + 0.24 * soldier.quirks.get(2);
        if animator.state == AnimatorState::Die {
            // Each falls his own way, and lies along the ground.
            let twist = Quat::from_rotation_y((soldier.quirks.get(1) - 0.5) * 2.4 * phase);
            rotation = on_slope(heights.slope(at) * phase) * rotation * twist;
            brightness *= 1.0_f32.lerp(FALLEN_BRIGHTNESS, phase);
        }
        let baked = &stage.library.meshes[mesh.0];
        let mut instance =
            Instance::new(heights.lift(at), rotation, scale * (0.96 + 0.08 * soldier.quirks.get(0))).coloured(colour);
        instance.frames = [baked.frame(animator.state, phase), baked.frame(animator.previous.0, animator.previous.1)];
        (instance.lingering, instance.brightness) = (animator.lingering, brightness);
        frame.draw(mesh, instance);
    }
}
