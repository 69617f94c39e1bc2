//! From the ground to the window, and back.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_inspector_egui::egui::{self, Pos2};

use crate::{
    battle::Battle,
    client::render::BattleCamera,
    field::{Field, GateSet},
};

pub(super) struct Lens {
    camera: Camera,
    place: GlobalTransform,
    field: Arc<Field>,
    /// The window's logical pixels in one of egui's points.
    zoom: f32,
}

impl Lens {
    pub fn of(world: &mut World, context: &egui::Context) -> Option<Self> {
        let field = world.resource::<Battle>().field.clone();
        let (camera, place) =
            world.query_filtered::<(&Camera, &GlobalTransform), With<BattleCamera>>().single(world).ok()?;
        Some(Self { camera: camera.clone(), place: *place, field, zoom: context.zoom_factor() })
    }

    pub fn on_screen(&self, at: Vec2) -> Option<Pos2> {
        let pixel = self.camera.world_to_viewport(&self.place, self.field.floor(at)).ok()? / self.zoom;
        Some(egui::pos2(pixel.x, pixel.y))
    }

    /// Beyond the field, it is on a plain at the height of the nearest edge.
    pub fn on_ground(&self, point: Pos2) -> Option<Vec2> {
        let ray = self.camera.viewport_to_world(&self.place, Vec2::new(point.x, point.y) * self.zoom).ok()?;
        let heights = &self.field.heights;
        let on_plain = |height: f32| ray.plane_intersection_point(Vec3::Y * height, InfinitePlane3d::new(Vec3::Y));
        let beyond = || on_plain(heights.at(on_plain(heights.at(Vec2::ZERO))?.xz()));
        Some(self.field.cast_ray(ray.origin, *ray.direction, GateSet::default()).or_else(beyond)?.xz())
    }

    /// Across one of egui's points, there.
    pub fn metres_at(&self, at: Vec2) -> f32 {
        let right = self.place.right().xz().normalize_or(Vec2::X);
        self.on_screen(at).zip(self.on_screen(at + right)).map_or(1.0, |(from, to)| 1.0 / from.distance(to).max(1e-3))
    }
}
