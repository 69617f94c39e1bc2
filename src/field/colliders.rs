//! The shape of the world as Rapier colliders.
//!
//! Queries go to the colliders directly: `RapierContext` syncs by frame, and a tick must not.

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_rapier3d::{
    parry::{
        bounding_volume::Aabb,
        partitioning::{Bvh, BvhBuildStrategy},
        query::Ray,
    },
    prelude::Collider,
};

use super::{Block, GateSet, Heights, StretchId, Walkways, WallLayout};
use crate::defs::{Battlefield, Rock};

pub(crate) struct Colliders {
    /// All but the gates.
    pub(super) fixed: Vec<Obstacle>,
    /// Its leaves count through `fixed`, and then through `gates`.
    tree: Bvh,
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

        Self {
            collider: Collider::cuboid(half.x, block.height, half.y),
            centre: heights.lift(block.centre),
            along: block.along,
            bounds: block.bounds(),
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

    fn aabb(&self) -> Aabb {
        let height = self.collider.raw.compute_local_aabb().maxs.y;
        let corner = |at: Vec2, sign: f32| Vec3::new(at.x, self.centre.y + sign * height, at.y);
        Aabb::new(corner(self.bounds.min, -1.0), corner(self.bounds.max, 1.0))
    }

    /// Whether a line over the ground passes from one side of its x axis to the other, within its length.
    fn is_crossed(&self, from: Vec2, to: Vec2) -> bool {
        let local = |point: Vec2| self.to_local(point.extend(0.0).xzy() - self.centre).xz();
        let from = local(from);
        let to = local(to);
        let half_length = || self.collider.raw.compute_local_aabb().maxs.x;
        (from.y < 0.0) != (to.y < 0.0) && from.lerp(to, from.y / (from.y - to.y)).x.abs() <= half_length()
    }

    /// In lengths of `direction`.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, longest: f32) -> Option<f32> {
        self.collider.cast_local_ray(self.to_local(origin - self.centre), self.to_local(direction), longest, true)
    }
}

impl Colliders {
    pub(super) fn new(
        battlefield: &Battlefield,
        heights: &Heights,
        (walls, breaches): (&WallLayout, &[StretchId]),
        walkways: &Walkways,
    ) -> Self {
        let rocks = battlefield.rocks.iter().map(|rock| Obstacle::rock(rock, heights));
        let standing = walls.blocks.iter().filter(|part| part.stretch.is_none_or(|id| !breaches.contains(&id)));
        let blocks = (standing.map(|part| part.block).chain(walkways.stairs.iter().flat_map(Block::of_stair)))
            .chain(battlefield.towers.iter().map(Block::of_tower))
            .chain(battlefield.buildings.iter().map(Block::of_building));
        let fixed: Vec<_> = rocks.chain(blocks.map(|block| Obstacle::block(block, heights))).collect();
        let gates: Vec<_> =
            battlefield.gates.iter().map(|gate| Obstacle::block(Block::of_gate(gate), heights)).collect();
        let leaves: Vec<_> = fixed.iter().chain(&gates).map(Obstacle::aabb).collect();
        Self { fixed, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves), gates }
    }

    /// The ground, the rocks and the walls, each with its place, for what is thrown against them.
    #[cfg(feature = "client")]
    pub fn solids(&self, heights: &Heights) -> impl Iterator<Item = (Collider, bevy::prelude::Transform)> {
        use bevy::prelude::{Quat, Transform};
        let placed = |obstacle: &Obstacle| {
            let turn = Quat::from_rotation_y(-obstacle.along.to_angle());
            (obstacle.collider.clone(), Transform::from_translation(obstacle.centre).with_rotation(turn))
        };
        let scale = Vec3::new(heights.extent.x, 1.0, heights.extent.y);
        let ground =
            Collider::heightfield(heights.samples.clone(), heights.count.y as usize, heights.count.x as usize, scale);
        self.fixed.iter().map(placed).chain([(ground, Transform::IDENTITY)])
    }

    /// Each obstacle's outline where it meets the ground, and its height above that.
    pub fn outlines(&self, shut: GateSet) -> impl Iterator<Item = (Vec<Vec3>, f32)> {
        self.fixed.iter().chain(self.shut_gates(shut)).filter_map(|Obstacle { collider, centre, along, .. }| {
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

    fn shut_gates(&self, shut: GateSet) -> impl Iterator<Item = &Obstacle> {
        self.gates.iter().enumerate().filter(move |(index, _)| shut.contains(*index)).map(|(_, gate)| gate)
    }

    /// The share of the straight line that lies before the first rock, wall or shut gate on it.
    pub fn first_hit(&self, from: Vec3, to: Vec3, shut: GateSet) -> Option<f32> {
        let hit = |leaf: u32, longest: f32| {
            let obstacle = match (leaf as usize).checked_sub(self.fixed.len()) {
                None => &self.fixed[leaf as usize],
                Some(gate) => shut.contains(gate).then(|| &self.gates[gate])?,
            };
            obstacle.cast_ray(from, to - from, longest)
        };
        self.tree.cast_ray(&Ray::new(from, to - from), 1.0, hit).map(|(_, share)| share)
    }

    pub fn crosses_a_gate(&self, from: Vec2, to: Vec2, shut: GateSet) -> bool {
        self.shut_gates(shut).any(|gate| gate.is_crossed(from, to))
    }
}
