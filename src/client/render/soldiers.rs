//! Draws the SubUnits, living or fallen, of each Flag that is in view.

use std::f32::consts::FRAC_PI_2;

use bevy::{
    math::bounding::{BoundingCircle, BoundingVolume},
    prelude::*,
};

use super::{
    BattleScene,
    altitudes::Altitudes,
    frame::{Frame, MeshInstance, facing, on_slope},
    models::{BakedMesh, MeshId, Vertex},
    ragdolls::RagdollPose,
};
use crate::{
    battle::{Battle, BattleView, Scaling},
    crowd::{Animator, AnimatorState, Body, Squads, SubUnit},
    defs::StateTag,
    field::Field,
};

/// The fallen are dulled, so that the living stand out among them.
const FALLEN_BRIGHTNESS: f32 = 0.45;
const FLASH_BRIGHTNESS: f32 = 1.5;
/// A soldier of fewer pixels than this is a speck: a pyramid in his army's colour.
const SPECK_PIXELS: f32 = 3.0;
/// Where he is fewer than this, neighbours in a rank share one speck, but no more than so many of them.
const SHARED_SPECK: (f32, usize) = (2.0, 8);
/// Metres beyond where a man stood that he may be thrown.
const THROW: f32 = 15.0;

type Soldiers<'w, 's> =
    Query<'w, 's, (&'static SubUnit, &'static Body, &'static Animator, Option<&'static RagdollPose>)>;

/// The living or the fallen of one Flag.
struct Troop<'a> {
    soldiers: &'a [Entity],
    extent: BoundingCircle,
    mesh: MeshId,
    /// Its officers, and then its carrier.
    others: &'a [(Entity, MeshId)],
    altitude: f32,
    scaling: Option<&'a Scaling>,
    /// For the beat of wings.
    seconds: f32,
    colour: LinearRgba,
    spacing: f32,
}

pub(super) fn draw_soldiers(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    (squads, altitudes): (Res<Squads>, Res<Altitudes>),
    mut others: Local<Vec<(Entity, MeshId)>>,
    soldiers: Soldiers,
    mut frame: ResMut<Frame>,
) {
    for flag in &view.flags {
        let meshes = &scene.units[flag.unit.index()];
        let [living, fallen] = squads.extents(flag.id);
        let officers = squads.officers(flag.id).iter().zip(&battle.catalog.units[flag.unit].officers);
        others.clear();
        others.extend(officers.map(|(entity, unit)| (*entity, scene.units[unit.index()].soldier)));
        others.extend(squads.carrier(flag.id).map(|carrier| (carrier, meshes.carrier)));
        let living = Troop {
            soldiers: if view.shows(&battle, flag) { squads.members(flag.id) } else { &[] },
            extent: living.grow(THROW / 2.0),
            mesh: scene.library[meshes.soldier]
                .shieldless
                .filter(|_| flag.is(StateTag::Routing))
                .unwrap_or(meshes.soldier),
            others: &others,
            altitude: altitudes.of(flag, frame.between_ticks),
            scaling: flag.climb.scaling(),
            seconds: (view.seconds + battle.tick * f64::from(frame.between_ticks)) as f32,
            colour: battle.colour_of(flag.army).to_linear(),
            spacing: flag.footprint.spacing,
        };
        let extent = BoundingCircle::new(fallen.center, fallen.radius() + THROW);
        for troop in [Troop { soldiers: squads.fallen(flag.id), extent, mesh: meshes.soldier, ..living }, living] {
            troop.draw(&battle, &scene, &soldiers, &mut frame);
        }
    }
}

impl Troop<'_> {
    fn draw(&self, battle: &Battle, scene: &BattleScene, soldiers: &Soldiers, frame: &mut Frame) {
        if self.soldiers.is_empty() {
            return;
        }
        let mesh = &scene.library[self.mesh];
        let centre = battle.field.floor(self.extent.center);
        // Enough for a steep slope, and for their shadows.
        let radius = 1.5 * self.extent.radius() + 2.0 * mesh.radius + self.altitude;
        if !frame.sees(centre, radius) {
            return;
        }
        let pixels = frame.pixels(mesh.size, (centre.distance(frame.eye) - self.extent.radius()).max(1.0));
        if pixels < SPECK_PIXELS {
            let sharing = ((SHARED_SPECK.0 / pixels).powi(2) as usize).clamp(1, SHARED_SPECK.1);
            return self.draw_specks(&battle.field, scene, soldiers, sharing, frame);
        }
        for &entity in self.soldiers {
            let Ok((soldier, body, animator, ragdoll)) = soldiers.get(entity) else { continue };
            let mesh = self.others.iter().find(|(other, _)| *other == entity).map_or(self.mesh, |(_, mesh)| *mesh);
            let mut instance = soldier_instance(
                (&battle.field, self.scaling),
                &scene.library[mesh],
                (soldier, body, animator),
                frame.between_ticks,
            );
            if let Some(ragdoll) = ragdoll {
                ragdoll.pose(&mut instance, battle, &scene.library[mesh], animator.is_alive(), frame.between_ticks);
            }
            if self.altitude > 0.0 {
                fly(&mut instance, &scene.library[mesh], (soldier, animator), self.altitude, self.seconds);
            }
            // No two tunics are quite the same dye.
            let faded = self.colour.mix(&LinearRgba::gray(0.35), 0.12 * soldier.quirks.get(3));
            frame.draw(mesh, instance.coloured(faded));
        }
    }

    fn draw_specks(&self, field: &Field, scene: &BattleScene, soldiers: &Soldiers, sharing: usize, frame: &mut Frame) {
        let height = scene.library[self.mesh].size.min(scene.library[self.mesh].height);
        let between_ticks = frame.between_ticks;
        let specks = self.soldiers.chunks(sharing).filter_map(|neighbours| {
            let (soldier, body, animator, _) = soldiers.get(neighbours[neighbours.len() / 2]).ok()?;
            let at = field.floor(body.before.lerp(body.at, between_ticks))
                + Vec3::Y * self.altitude * f32::from(animator.is_alive());
            let mut speck = MeshInstance::new(at, facing(body.heading), 1.0).coloured(self.colour);
            speck.scale = Vec3::new(self.spacing * neighbours.len() as f32, height, self.spacing);
            speck.brightness = 0.8 + 0.3 * soldier.quirks.get(2);
            if !animator.is_alive() {
                speck.scale = Vec3::new(0.6, 0.25, 0.6) * speck.scale;
                speck.brightness *= FALLEN_BRIGHTNESS;
            }
            Some(speck)
        });
        frame.draw_all(scene.library[scene.speck].levels.start, specks);
    }
}

/// Each keeps his own height and beat. One who is killed drops as he dies.
pub(super) fn fly(
    instance: &mut MeshInstance,
    mesh: &BakedMesh,
    (soldier, animator): (&SubUnit, &Animator),
    altitude: f32,
    seconds: f32,
) {
    const BEATS_A_SECOND: f32 = 1.4;
    let beat = (seconds * BEATS_A_SECOND + soldier.quirks.get(0)).fract();
    let own = altitude * (0.85 + 0.3 * soldier.quirks.get(1)) + 0.02 * altitude * (beat * std::f32::consts::TAU).sin();
    instance.position.y += if animator.is_alive() { own } else { altitude * (1.0 - animator.phase * animator.phase) };
    if animator.is_alive() && altitude > 0.5 && !matches!(animator.state, AnimatorState::Attack | AnimatorState::Shoot)
    {
        instance.frames[0] = mesh.frame(AnimatorState::Fly, beat);
        instance.lingering = 0.0;
    }
}

/// A pyramid of height 1, on a square of side 1.
pub(super) fn build_speck() -> Vec<Vertex> {
    let corners = [(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)].map(|(x, z)| Vec3::new(x, 0.0, z));
    (0..4).flat_map(|side| [Vec3::Y, corners[side], corners[(side + 1) % 4]]).map(Vertex::tinted).collect()
}

/// Where a soldier is at this moment between two ticks, and in what pose.
#[inline]
pub(super) fn soldier_instance(
    (field, scaling): (&Field, Option<&Scaling>),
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
        rotation = on_slope(field.heights.slope(at) * phase) * rotation * twist * topple;
        brightness *= 1.0_f32.lerp(FALLEN_BRIGHTNESS, phase);
    }
    let mut feet = field.floor(at);
    if let Some(rise) = scaling.and_then(|scaling| scaling.rise_at(at)) {
        // One who is killed on a ladder drops from it.
        let left = if animator.is_alive() { 1.0 } else { 1.0 - phase * phase };
        feet.y = feet.y.max(field.heights.at(at) + rise * left);
    }
    let mut instance = MeshInstance::new(feet, rotation, quirks.size());
    instance.frames = [mesh.frame(animator.state, phase), mesh.frame(animator.previous, animator.previous_phase)];
    instance.lingering = animator.lingering;
    instance.brightness = brightness + FLASH_BRIGHTNESS * animator.flash;
    instance
}
