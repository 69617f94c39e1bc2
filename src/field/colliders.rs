//! The shape of the world as Rapier colliders.
//!
//! Queries go to the colliders directly: `RapierContext` syncs by frame, and a tick must not.

use bevy::math::{Rect, Vec2, Vec3};
use bevy_rapier3d::prelude::Collider;

use super::Heights;
use crate::data::{Battlefield, Rock};

pub(crate) struct Colliders {
    ground: Collider,
    pub(super) obstacles: Vec<Obstacle>,
}

pub(super) struct Obstacle {
    collider: Collider,
    centre: Vec3,
    pub bounds: Rect,
}

impl Obstacle {
    /// It reaches as far below the ground as above, so that no gap opens under it on a slope.
    fn rock(rock: &Rock, heights: &Heights) -> Self {
        Self {
            collider: Collider::cylinder(rock.height, rock.radius),
            centre: heights.lift(rock.at),
            bounds: Rect::from_center_half_size(rock.at, Vec2::splat(rock.radius)),
        }
    }

    /// Metres over the ground to its side; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let local = Vec3::new(point.x - self.centre.x, 0.0, point.y - self.centre.z);
        self.collider.distance_to_local_point(local, true)
    }
}

impl Colliders {
    pub(super) fn new(battlefield: &Battlefield, heights: &Heights) -> Self {
        let scale = Vec3::new(heights.extent.x, 1.0, heights.extent.y);
        let (rows, columns) = (heights.count.y as usize, heights.count.x as usize);
        Self {
            ground: Collider::heightfield(heights.samples.clone(), rows, columns, scale),
            obstacles: battlefield.rocks.iter().map(|rock| Obstacle::rock(rock, heights)).collect(),
        }
    }

    /// Where a ray first meets the ground or an obstacle.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let obstacles = self.obstacles.iter().map(|obstacle| (&obstacle.collider, obstacle.centre));
        let hits = obstacles
            .chain([(&self.ground, Vec3::ZERO)])
            .filter_map(|(collider, centre)| collider.cast_local_ray(origin - centre, direction, 1e5, true));
        hits.min_by(f32::total_cmp).map(|distance| origin + direction * distance)
    }
}
