//! What one frame draws: the camera's matrices, and a list of instances for each mesh.

use bevy::{
    camera::primitives::{Frustum, Sphere},
    prelude::*,
};
use bytemuck::{Pod, Zeroable};

use super::{Sky, Stage, models::MeshId};
use crate::{
    battle::Battle,
    client::{
        Quality,
        camera::{BattleCamera, Rig},
    },
};

pub(super) const SHADOW_TEXELS: u32 = 4096;
const TOWARD_SUN: Vec3 = Vec3::new(-0.32, 0.72, 0.616);

/// `Scene` in the shader.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SceneUniform {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    sun: Vec4,
    haze: Vec4,
    field: Vec4,
    light: Vec4,
}

/// `Instance` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    pub position: Vec3,
    rotation: [f32; 4],
    pub scale: Vec3,
    colour: Vec3,
    pub frames: [u32; 2],
    /// How much is left of the second frame.
    pub lingering: f32,
    /// Below zero, it is unlit and casts no shadow.
    pub brightness: f32,
}

impl Instance {
    /// In its rest pose.
    pub fn new(position: Vec3, rotation: Quat, scale: f32) -> Self {
        Self {
            position,
            rotation: rotation.to_array(),
            scale: Vec3::splat(scale),
            colour: Vec3::ONE,
            frames: [0; 2],
            lingering: 0.0,
            brightness: 1.0,
        }
    }

    pub fn coloured(self, colour: LinearRgba) -> Self {
        Self { colour: colour.to_vec3(), ..self }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation: rotation.to_array(), ..self }
    }

    pub fn unlit(self) -> Self {
        Self { brightness: -1.0, ..self }
    }
}

/// Turns a model, which faces +z, toward a unit vector on the ground.
pub(super) fn facing(heading: Vec2) -> Quat {
    let half_way = Vec2::new(heading.x, heading.y + 1.0).normalize_or(Vec2::X);
    Quat::from_xyzw(0.0, half_way.x, 0.0, half_way.y)
}

/// Tips what stands upright to lie along a slope.
pub(super) fn on_slope(slope: Vec2) -> Quat {
    Quat::from_rotation_arc(Vec3::Y, Vec3::new(-slope.x, 1.0, -slope.y).normalize())
}

#[derive(Resource, Default)]
pub(super) struct Frame {
    pub scene: SceneUniform,
    /// By [`MeshId`].
    pub instances: Vec<Vec<Instance>>,
    /// How far this frame lies from the last tick to the next, from 0 to 1.
    pub between_ticks: f32,
    pub eye: Vec3,
    frustum: Frustum,
    /// Each mesh's radius.
    radii: Vec<f32>,
}

impl Frame {
    /// Draws the instance unless neither it nor its shadow can be in view.
    #[inline]
    pub fn draw(&mut self, mesh: MeshId, instance: Instance) {
        let radius = 2.0 * self.radii[mesh.0] * instance.scale.max_element();
        if self.frustum.intersects_sphere(&Sphere { center: instance.position.into(), radius }, false) {
            self.instances[mesh.0].push(instance);
        }
    }
}

pub(super) fn begin_frame(
    battle: Res<Battle>,
    stage: Res<Stage>,
    rig: Res<Rig>,
    quality: Res<Quality>,
    fixed: Res<Time<Fixed>>,
    real: Res<Time<Real>>,
    camera: Single<(&GlobalTransform, &Projection), With<BattleCamera>>,
    mut frame: ResMut<Frame>,
) {
    let (transform, projection) = *camera;
    if stage.is_changed() {
        frame.radii = stage.library.meshes.iter().map(|mesh| mesh.radius).collect();
        frame.instances = vec![Vec::new(); frame.radii.len()];
    }
    frame.instances.iter_mut().for_each(Vec::clear);
    frame.between_ticks = fixed.overstep_fraction();
    frame.eye = transform.translation();
    frame.frustum = projection.compute_frustum(transform);

    let orbit = rig.now;
    // Steps in its size, and moves of whole texels, keep the shadows' edges from crawling.
    let radius = 1.25_f32.powf((orbit.distance * 1.15 + 45.0).log(1.25).ceil());
    let texel = 2.0 * radius / SHADOW_TEXELS as f32;
    let sun_from_world = Mat4::look_to_rh(Vec3::ZERO, -TOWARD_SUN, Vec3::Y);
    let centre = sun_from_world.transform_point3(battle.field.heights.lift(orbit.focus + orbit.ahead() * radius * 0.3));
    let Vec3 { x, y, z } = (centre / texel).round() * texel;
    let depth = 2.0 * radius + 100.0;
    let sky = Sky::of(&battle);
    frame.scene = SceneUniform {
        clip_from_world: projection.get_clip_from_view() * transform.to_matrix().inverse(),
        shadow_from_world: Mat4::orthographic_rh(
            x - radius,
            x + radius,
            y - radius,
            y + radius,
            -z - depth,
            -z + depth,
        ) * sun_from_world,
        eye: frame.eye.extend(real.elapsed_secs_wrapped()),
        sun: TOWARD_SUN.extend(if *quality == Quality::High { 1.0 / SHADOW_TEXELS as f32 } else { 0.0 }),
        haze: sky.haze().to_vec3().extend(f32::lerp(
            420.0 + orbit.distance * 2.6,
            40.0 + orbit.distance * 1.2,
            sky.mist.sqrt(),
        )),
        light: sky.light.extend(sky.mist),
        field: battle.battlefield().size.extend(texel).extend(0.0),
    };
}
