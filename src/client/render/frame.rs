//! What one frame draws: the camera's matrices, and a list of instances for each level of each mesh.

use bevy::{
    camera::primitives::{Frustum, Sphere},
    prelude::*,
};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

use super::{
    BattleScene, Sky,
    camera::{BattleCamera, OrbitCamera},
    landscape::mud_colour,
    models::MeshId,
    scene::BattleMeshData,
};
use crate::{battle::Battle, client::settings::Quality};

pub(super) const SHADOW_TEXELS: u32 = 4096;
/// At low quality a mesh is drawn as if it were this much smaller.
const LOW_QUALITY_DETAIL: f32 = 0.75;

/// `Scene` in the shader.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SceneUniform {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    ray_from_clip: Mat4,
    eye: Vec4,
    sun: Vec4,
    haze: Vec4,
    field: Vec4,
    light: Vec4,
    mud: Vec4,
    sunlight: Vec4,
    skylight: Vec4,
}

/// `Instance` in the shader.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MeshInstance {
    pub position: Vec3,
    rotation: [f32; 4],
    pub scale: Vec3,
    colour: Vec3,
    pub opacity: f32,
    pub frames: [u32; 2],
    /// How much is left of the second frame.
    pub lingering: f32,
    /// Below zero, it is unlit and casts no shadow. Above 1.5, it whitens.
    pub brightness: f32,
}

impl MeshInstance {
    /// In its rest pose.
    pub fn new(position: Vec3, rotation: Quat, scale: f32) -> Self {
        Self {
            position,
            rotation: rotation.to_array(),
            scale: Vec3::splat(scale),
            colour: Vec3::ONE,
            opacity: 1.0,
            frames: [0; 2],
            lingering: 0.0,
            brightness: 1.0,
        }
    }

    pub fn coloured(self, colour: LinearRgba) -> Self {
        Self { colour: colour.to_vec3(), ..self }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_array(self.rotation)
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
pub(in crate::client) struct Frame {
    pub(super) uniform: SceneUniform,
    /// By level, those that are solid and those that are seen through.
    pub(super) instances: [Vec<Vec<MeshInstance>>; 2],
    /// How far this frame lies from the last tick to the next, from 0 to 1.
    pub between_ticks: f32,
    pub eye: Vec3,
    /// Any of the picture is above the horizon.
    pub(super) shows_sky: bool,
    frustum: Frustum,
    /// The pixels that a metre covers at a metre from the eye.
    sharpness: f32,
    pub(super) meshes: Option<Arc<BattleMeshData>>,
}

impl Frame {
    /// Whether anything within this sphere can be in view.
    #[inline]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.frustum.intersects_sphere(&Sphere { center: centre.into(), radius }, false)
    }

    /// Those that so many metres cover, so far from the eye.
    #[inline]
    pub(super) fn pixels(&self, metres: f32, distance: f32) -> f32 {
        metres * self.sharpness / distance
    }

    /// Draws solid instances at one level, whether they are in view or not.
    pub(super) fn draw_all(&mut self, level: usize, instances: impl Iterator<Item = MeshInstance>) {
        self.instances[0][level].extend(instances);
    }

    /// Draws the instance, as finely as its size calls for, unless neither it nor its shadow can be in view.
    #[inline]
    pub(super) fn draw(&mut self, mesh: MeshId, mut instance: MeshInstance) {
        let Some(library) = self.meshes.as_ref().map(|meshes| &meshes.library) else { return };
        let mesh = &library[mesh];
        let scale = instance.scale.max_element();
        if !self.sees(instance.position, 2.0 * mesh.radius * scale) {
            return;
        }
        // Scenery, missiles and pickups choose no frame, but their models may have clips.
        instance.frames[0] = instance.frames[0].max(mesh.first_frame());
        let pixels = self.pixels(mesh.size * scale, instance.position.distance(self.eye));
        let level =
            mesh.levels.clone().rfind(|level| pixels <= library.levels[*level].pixels).unwrap_or(mesh.levels.start);
        instance.scale *= Vec3::new(library.levels[level].bulk, 1.0, library.levels[level].bulk);
        self.instances[usize::from(instance.opacity < 1.0)][level].push(instance);
    }
}

pub(super) fn begin_frame(
    battle: Res<Battle>,
    scene: Res<BattleScene>,
    rig: Res<OrbitCamera>,
    quality: Res<Quality>,
    fixed: Res<Time<Fixed>>,
    real: Res<Time<Real>>,
    camera: Single<(&Camera, &GlobalTransform, &Projection), With<BattleCamera>>,
    mut frame: ResMut<Frame>,
) {
    let (camera, transform, projection) = *camera;
    if scene.is_changed() || frame.meshes.is_none() {
        frame.instances = std::array::from_fn(|_| vec![Vec::new(); scene.library.levels.len()]);
        frame.meshes = Some(scene.meshes.clone());
    }
    frame.instances.iter_mut().flatten().for_each(Vec::clear);
    let clip_from_view = projection.get_clip_from_view();
    let rows = camera.physical_viewport_size().map_or(720, |size| size.y);
    frame.sharpness =
        clip_from_view.y_axis.y * rows as f32 / 2.0 * if *quality == Quality::High { 1.0 } else { LOW_QUALITY_DETAIL };
    frame.between_ticks = fixed.overstep_fraction();
    frame.eye = transform.translation();
    frame.shows_sky = (*transform.forward() + *transform.up() / clip_from_view.y_axis.y).y > -0.02;
    frame.frustum = projection.compute_frustum(transform);

    let orbit = rig.now;
    let sky = Sky::of(&battle);
    // Steps in its size, and moves of whole texels, keep the shadows' edges from crawling.
    let radius = 1.25_f32.powf((orbit.distance * 1.15 + 45.0).log(1.25).ceil());
    let texel = 2.0 * radius / SHADOW_TEXELS as f32;
    let sun_from_world = Mat4::look_to_rh(Vec3::ZERO, -sky.toward_sun, Vec3::Y);
    let centre = sun_from_world.transform_point3(battle.field.heights.lift(orbit.focus + orbit.ahead() * radius * 0.3));
    let Vec3 { x, y, z } = (centre / texel).round() * texel;
    let depth = 2.0 * radius + 100.0;
    frame.uniform = SceneUniform {
        clip_from_world: clip_from_view * transform.to_matrix().inverse(),
        ray_from_clip: Mat4::from_cols(
            (*transform.right() / clip_from_view.x_axis.x).extend(0.0),
            (*transform.up() / clip_from_view.y_axis.y).extend(0.0),
            Vec4::ZERO,
            transform.forward().extend(0.0),
        ),
        mud: mud_colour(battle.battlefield().season).extend(sky.cloud()),
        sunlight: sky.sunlight().extend(sky.level_sun()),
        skylight: sky.skylight().extend(0.0),
        shadow_from_world: Mat4::orthographic_rh(
            x - radius,
            x + radius,
            y - radius,
            y + radius,
            -z - depth,
            -z + depth,
        ) * sun_from_world,
        eye: frame.eye.extend(real.elapsed_secs_wrapped()),
        sun: sky.toward_sun.extend(1.0 / SHADOW_TEXELS as f32),
        haze: sky.haze().to_vec3().extend(f32::lerp(
            420.0 + orbit.distance * 1.6,
            40.0 + orbit.distance * 1.2,
            sky.mist.sqrt(),
        )),
        light: sky.light.extend(sky.mist),
        // In clear weather, the troops that are looked at keep their colours.
        field: battle.battlefield().size.extend(texel).extend(orbit.distance * (1.0 - sky.mist.sqrt())),
    };
}
