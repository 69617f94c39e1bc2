//! Draws every SubUnit, living or fallen.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance, facing, on_slope},
    models::{BakedMesh, MeshId},
    ragdolls::RagdollPose,
};
use crate::{
    battle::{Battle, BattleView},
    crowd::{Animator, Body, Squads, SubUnit},
    field::Heights,
};

/// The fallen are dulled, so that the living stand out among them.
const FALLEN_BRIGHTNESS: f32 = 0.45;
const FLASH_BRIGHTNESS: f32 = 1.5;

/// What the soldiers of one Flag share.
pub(super) struct SquadStyle {
    soldier: MeshId,
    carrier: (Option<Entity>, MeshId),
    colour: LinearRgba,
    is_shown: bool,
}

pub(super) fn draw_soldiers(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    squads: Res<Squads>,
    soldiers: Query<(Entity, &SubUnit, &Body, &Animator, Option<&RagdollPose>)>,
    mut frame: ResMut<Frame>,
    mut styles: Local<Vec<SquadStyle>>,
) {
    styles.clear();
    styles.extend(view.flags.iter().map(|flag| {
        let meshes = &scene.units[flag.unit.index()];
        SquadStyle {
            soldier: meshes.soldier,
            carrier: (squads.carrier(flag.id), meshes.carrier),
            colour: battle.colour_of(flag.army).to_linear(),
            is_shown: view.shows(&battle, flag),
        }
    }));
    let frame = &mut *frame;
    let heights = &battle.field.heights;
    soldiers.iter().for_each(|(entity, soldier, body, animator, ragdoll)| {
        let style = &styles[soldier.flag.index()];
        if !style.is_shown && animator.is_alive() {
            return;
        }
        let mesh = if style.carrier.0 == Some(entity) { style.carrier.1 } else { style.soldier };
        let mut instance =
            soldier_instance(heights, &scene.library[mesh], (soldier, body, animator), frame.between_ticks);
        if let Some(ragdoll) = ragdoll {
            let (position, rotation) = ragdoll.at(frame.between_ticks);
            instance = instance.turned(rotation);
            instance.position = position;
        }
        // No two tunics are quite the same dye.
        let faded = style.colour.mix(&LinearRgba::gray(0.35), 0.12 * soldier.quirks.get(3));
        frame.draw(mesh, instance.coloured(faded));
    });
}

/// Where a soldier is at this moment between two ticks, and in what pose.
#[inline]
pub(super) fn soldier_instance(
    heights: &Heights,
    mesh: &BakedMesh,
    (soldier, body, animator): (&SubUnit, &Body, &Animator),
    between_ticks: f32,
) -> MeshInstance {
    let at = body.before.lerp(body.at, between_ticks);
    let quirks = soldier.quirks;
    let phase = animator.phase - animator.advanced * (1.0 - between_ticks);
    let mut rotation = facing(body.heading);
    let mut brightness = 0.88 + 0.24 * quirks.get(2);
    if !animator.is_alive() {
        // Each falls his own way, and lies along the ground.
        let twist = Quat::from_rotation_y((quirks.get(1) - 0.5) * 2.4 * phase);
        let topple = Quat::from_rotation_x(if mesh.can_fall { 0.0 } else { -FRAC_PI_2 * phase * phase });
        rotation = on_slope(heights.slope(at) * phase) * rotation * twist * topple;
        brightness *= 1.0_f32.lerp(FALLEN_BRIGHTNESS, phase);
    }
    let mut instance = MeshInstance::new(heights.lift(at), rotation, quirks.size());
    instance.frames = [mesh.frame(animator.state, phase), mesh.frame(animator.previous.0, animator.previous.1)];
    instance.lingering = animator.lingering;
    instance.brightness = brightness + FLASH_BRIGHTNESS * animator.flash;
    instance
}
