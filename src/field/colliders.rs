//! The shape of the world as Rapier colliders.
//!
//! Queries go to the colliders directly: `RapierContext` syncs by frame, and a tick must not.

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_rapier3d::prelude::Collider;

use super::{Block, GateSet, Heights};
use crate::data::{Battlefield, Rock};

pub(crate) struct Colliders {
    ground: Collider,
    /// A line that stays above this cannot meet the ground.
    summit: f32,
    pub(super) rocks: Vec<Obstacle>,
    pub(super) walls: Vec<Obstacle>,
    pub(super) gates: Vec<Obstacle>,
}

/// It reaches as far below the ground as above, so that no gap opens under it on a slope.
pub(super) struct Obstacle {
    collider: Collider,
    centre: Vec3,
    /// Its own x axis, over the ground.
    along: Vec2,
    pub bounds: Rect,
}

impl Obstacle {
    fn rock(rock: &Rock, heights: &Heights) -> Self {
        Self {
            collider: Collider::cylinder(rock.height, rock.radius),
            centre: heights.lift(rock.at),
            along: Vec2::X,
            bounds: Rect::from_center_half_size(rock.at, Vec2::splat(rock.radius)),
        }
    }

    fn block(block: Block, heights: &Heights) -> Self {
        let half = block.size / 2.0;
        let reach = block.along.abs() * half.x + block.along.perp().abs() * half.y;
        Self {
            collider: Collider::cuboid(half.x, block.height, half.y),
            centre: heights.lift(block.centre),
            along: block.along,
            bounds: Rect::from_center_half_size(block.centre, reach),
        }
    }

    fn to_local(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.along.dot(vector.xz()), vector.y, self.along.perp_dot(vector.xz()))
    }

    /// Metres over the ground to its side; 0 inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let offset = Vec3::new(point.x - self.centre.x, 0.0, point.y - self.centre.z);
        self.collider.distance_to_local_point(self.to_local(offset), true)
    }

    /// In lengths of `direction`.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, longest: f32) -> Option<f32> {
        self.collider.cast_local_ray(self.to_local(origin - self.centre), self.to_local(direction), longest, true)
    }
}

impl Colliders {
    pub(super) fn new(battlefield: &Battlefield, heights: &Heights) -> Self {
        let scale = Vec3::new(heights.extent.x, 1.0, heights.extent.y);
        let (rows, columns) = (heights.count.y as usize, heights.count.x as usize);
        Self {
            ground: Collider::heightfield(heights.samples.clone(), rows, columns, scale),
            summit: heights.samples.iter().copied().fold(f32::MIN, f32::max),
            rocks: battlefield.rocks.iter().map(|rock| Obstacle::rock(rock, heights)).collect(),
            walls: Block::of_walls(battlefield).into_iter().map(|block| Obstacle::block(block, heights)).collect(),
            gates: battlefield.gates.iter().map(|gate| Obstacle::block(Block::of_gate(gate), heights)).collect(),
        }
    }

    /// The ground, the rocks and the walls, each with its place, for what is thrown against them.
    #[cfg(feature = "client")]
    pub fn solids(&self) -> impl Iterator<Item = (Collider, bevy::prelude::Transform)> {
        use bevy::prelude::{Quat, Transform};
        let placed = |obstacle: &Obstacle| {
            let turn = Quat::from_rotation_y(-obstacle.along.to_angle());
            (obstacle.collider.clone(), Transform::from_translation(obstacle.centre).with_rotation(turn))
        };
        self.rocks.iter().chain(&self.walls).map(placed).chain([(self.ground.clone(), Transform::IDENTITY)])
    }

    /// Each obstacle's outline where it meets the ground, and its height above that.
    pub fn outlines(&self, shut: GateSet) -> impl Iterator<Item = (Vec<Vec3>, f32)> {
        self.rocks.iter().chain(self.masonry(shut)).filter_map(|Obstacle { collider, centre, along, .. }| {
            let boxed = collider.as_cuboid().map(|cuboid| cuboid.half_extents()).map(|half| {
                let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)];
                (corners.map(|signs| along.rotate(half.xz() * Vec2::from(signs))).to_vec(), half.y)
            });
            let round = collider.as_cylinder().map(|rock| {
                let corner = |step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 12.0) * rock.radius();
                ((0..12).map(corner).collect(), rock.half_height())
            });
            let (corners, height) = boxed.or(round)?;
            Some((corners.into_iter().map(|corner: Vec2| centre + corner.extend(0.0).xzy()).collect(), height))
        })
    }

    fn masonry(&self, shut: GateSet) -> impl Iterator<Item = &Obstacle> {
        let gates = self.gates.iter().enumerate().filter(move |(index, _)| shut.contains(*index));
        self.walls.iter().chain(gates.map(|(_, gate)| gate))
    }

    /// Where a ray first meets the ground or an obstacle.
    pub fn cast_ray(&self, origin: Vec3, direction: Vec3, shut: GateSet) -> Option<Vec3> {
        const LONGEST: f32 = 1e5;
        let obstacles = self.rocks.iter().chain(self.masonry(shut));
        let hits = obstacles
            .filter_map(|obstacle| obstacle.cast_ray(origin, direction, LONGEST))
            .chain(self.ground.cast_local_ray(origin, direction, LONGEST, true));
        hits.min_by(f32::total_cmp).map(|distance| origin + direction * distance)
    }

    /// Whether a hill, rock, wall or shut gate lies on the straight line.
    pub fn blocks(&self, from: Vec3, to: Vec3, shut: GateSet) -> bool {
        any_between(self.rocks.iter().chain(self.masonry(shut)), from, to)
            || (from.y.min(to.y) < self.summit && self.ground.cast_local_ray(from, to - from, 1.0, true).is_some())
    }

    /// Whether a wall or shut gate does.
    pub fn walls_off(&self, from: Vec3, to: Vec3, shut: GateSet) -> bool {
        any_between(self.masonry(shut), from, to)
    }
}

fn any_between<'a>(mut obstacles: impl Iterator<Item = &'a Obstacle>, from: Vec3, to: Vec3) -> bool {
    let Rect { min, max } = Rect::from_corners(from.xz(), to.xz());
    obstacles.any(|obstacle| {
        let may_meet = obstacle.bounds.min.cmple(max).all() && obstacle.bounds.max.cmpge(min).all();
        may_meet && obstacle.cast_ray(from, to - from, 1.0).is_some()
    })
}
