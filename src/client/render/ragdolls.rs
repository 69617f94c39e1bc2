//! Those whom a charge or a boulder kills are thrown, as Rapier bodies. It has no effect on the battle.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{BattleScene, frame::facing};
use crate::{
    battle::{Battle, BattleView},
    crowd::{Animator, Body, Casualties, SubUnit},
};

/// The rest fall where they stand.
const MAX_BODIES: usize = 64;
/// After this long he lies where he is, and is a body no more.
const SECONDS_IN_FLIGHT: f32 = 3.5;
/// A horse or a troll is too heavy.
const LARGEST_THROWN: f32 = 3.0;
/// The box round a man who lies on his back: its middle, from between his feet as he stood, and half its size.
const MIDDLE: Vec3 = Vec3::new(0.0, 0.14, -0.42);
const HALF_SIZE: Vec3 = Vec3::new(0.36, 0.14, 0.85);

/// Runs only while somebody is in the air.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct RagdollPhysics;

/// Where a thrown soldier's box was a tick ago, and where it is.
#[derive(Component)]
pub(super) struct RagdollPose([Transform; 2]);

#[derive(Component)]
struct RagdollBody {
    soldier: Entity,
    seconds: f32,
}

impl RagdollPose {
    /// The place and turn of the model.
    pub fn at(&self, between_ticks: f32) -> (Vec3, Quat) {
        let [from, to] = self.0;
        let rotation = from.rotation.slerp(to.rotation, between_ticks);
        (from.translation.lerp(to.translation, between_ticks) - rotation * MIDDLE, rotation)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(RagdollPhysics));
    let step = (|world: &mut World| world.run_schedule(RagdollPhysics)).run_if(any_with_component::<RagdollBody>);
    app.add_systems(
        FixedPostUpdate,
        (
            spawn_colliders.run_if(resource_changed::<Battle>.or_eager(resource_changed::<BattleScene>)),
            throw,
            step,
            follow,
        )
            .chain(),
    );
}

fn spawn_colliders(battle: Res<Battle>, old: Query<Entity, With<Collider>>, mut commands: Commands) {
    old.iter().for_each(|solid| commands.entity(solid).despawn());
    commands.spawn_batch(battle.field.colliders.solids(&battle.field.heights).collect::<Vec<_>>());
    let dt = battle.tick as f32;
    commands.insert_resource(TimestepMode::Fixed { dt, substeps: (dt * 60.0).ceil().clamp(1.0, 16.0) as usize });
}

fn throw(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    casualties: Res<Casualties>,
    soldiers: Query<(&SubUnit, &Body)>,
    flying: Query<(), With<RagdollBody>>,
    mut commands: Commands,
) {
    for throw in casualties.throws.iter().take(MAX_BODIES.saturating_sub(flying.iter().len())) {
        let Ok((soldier, body)) = soldiers.get(throw.soldier) else { continue };
        if scene.library[scene.units[view.flag(soldier.flag).unit.index()].soldier].size > LARGEST_THROWN {
            continue;
        }
        let [force, lift, twist] = [1, 2, 3].map(|index| soldier.quirks.get(index));
        let rotation = facing(-throw.velocity.normalize_or(body.heading));
        let feet = battle.field.heights.lift(body.at) + Vec3::Y * 0.3;
        let start = Transform::from_translation(feet + rotation * MIDDLE).with_rotation(rotation);
        let velocity = Velocity {
            linear: (throw.velocity * (0.6 + 0.6 * force)).extend(3.5 + 3.0 * lift).xzy(),
            angular: rotation * Vec3::new(-1.5 * force, 4.0 * twist - 2.0, 9.0 * (lift - 0.5)),
        };
        commands.entity(throw.soldier).insert(RagdollPose([start; 2]));
        commands.spawn((
            RagdollBody { soldier: throw.soldier, seconds: 0.0 },
            (start, GlobalTransform::from(start), velocity, RigidBody::Dynamic, Ccd::enabled()),
            Collider::cuboid(HALF_SIZE.x, HALF_SIZE.y, HALF_SIZE.z),
            (
                Friction::coefficient(1.2),
                Restitution::coefficient(0.15),
                Damping { linear_damping: 0.2, angular_damping: 0.8 },
            ),
        ));
    }
}

fn follow(
    battle: Res<Battle>,
    mut flying: Query<(Entity, &mut RagdollBody, &Transform)>,
    mut thrown: Query<(Entity, &mut RagdollPose, &Animator)>,
    mut commands: Commands,
) {
    for (soldier, mut ragdoll, animator) in &mut thrown {
        ragdoll.0[0] = ragdoll.0[1];
        if animator.is_alive() {
            commands.entity(soldier).remove::<RagdollPose>();
        }
    }
    for (body, mut flight, transform) in &mut flying {
        flight.seconds += battle.tick as f32;
        if let Ok((_, mut ragdoll, _)) = thrown.get_mut(flight.soldier) {
            // Beyond the field's edge there is nothing to land on.
            let floor = battle.field.heights.at(transform.translation.xz()) + HALF_SIZE.y * 0.8;
            ragdoll.0[1] = transform.with_translation(transform.translation.with_y(transform.translation.y.max(floor)));
        }
        if flight.seconds > SECONDS_IN_FLIGHT {
            commands.entity(body).despawn();
        }
    }
}
