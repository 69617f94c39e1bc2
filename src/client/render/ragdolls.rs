//! Those whom a charge, a giant or a stone throws fly as Rapier bodies, and the living get up again. It has no effect on
//! the battle.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{
    BattleScene, OrbitCamera,
    frame::{MeshInstance, facing},
    models::BakedMesh,
    rubble,
};
use crate::{
    battle::{Battle, BattleView},
    crowd::{Animator, AnimatorState, Body, Casualties, Squads, SubUnit},
};

/// The rest stay where they stand. The second half are kept for those near to where the camera looks.
const MAX_BODIES: usize = 192;
/// After this long he lies where he is, and is a body no more.
const SECONDS_IN_FLIGHT: f32 = 3.5;
/// One who lives starts to get up within this span of seconds, and takes so long about it.
const SECONDS_DOWN: [f32; 2] = [2.0, 3.2];
const SECONDS_TO_RISE: f32 = 0.9;
/// A horse or a troll is too heavy.
const LARGEST_THROWN: f32 = 3.0;
/// The box round a man who lies on his back: its middle, from between his feet as he stood, and half its size.
const MIDDLE: Vec3 = Vec3::new(0.0, 0.14, -0.42);
const HALF_SIZE: Vec3 = Vec3::new(0.36, 0.14, 0.85);

/// Runs only while somebody, or some stone, is in the air.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct RagdollPhysics;

#[derive(Component)]
pub(super) struct RagdollPose {
    /// Where his box was a tick ago, and where it is.
    boxes: [Transform; 2],
    /// Since he was thrown.
    seconds: f32,
    /// When he starts to get up, if he lives.
    rises_at: f32,
}

/// With the soldier whom it carries.
#[derive(Component)]
struct RagdollBody(Entity);

impl RagdollPose {
    /// The place and turn of the model.
    fn at(&self, between_ticks: f32) -> (Vec3, Quat) {
        let [from, to] = self.boxes;
        let rotation = from.rotation.slerp(to.rotation, between_ticks);
        (from.translation.lerp(to.translation, between_ticks) - rotation * MIDDLE, rotation)
    }

    /// Where he will stand, and which way he will face.
    fn footing(&self) -> (Vec2, Vec2) {
        let (position, rotation) = self.at(1.0);
        (position.xz(), (rotation * Vec3::Z).xz().normalize_or(Vec2::X))
    }

    /// One who lives falls as the dead do, and gets up by the same clip played backward.
    pub fn pose(
        &self,
        instance: &mut MeshInstance,
        battle: &Battle,
        mesh: &BakedMesh,
        is_alive: bool,
        between_ticks: f32,
    ) {
        let (mut position, mut rotation) = self.at(between_ticks);
        if is_alive {
            let seconds = self.seconds + battle.tick as f32 * (between_ticks - 1.0);
            let risen = ((seconds - self.rises_at) / SECONDS_TO_RISE).clamp(0.0, 1.0);
            let (at, heading) = self.footing();
            position = position.lerp(battle.field.floor(at), (2.0 * risen).min(1.0));
            rotation = rotation.slerp(facing(heading), (2.0 * risen).min(1.0));
            let down = (seconds / 0.5).clamp(0.0, 1.0).min(1.0 - risen);
            instance.frames[0] = mesh.frame(AnimatorState::Die, down);
            instance.lingering = 0.0;
            if !mesh.can_fall {
                rotation *= Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2 * down * down);
            }
        }
        *instance = instance.turned(rotation);
        instance.position = position;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_schedule(RagdollPhysics));
    let step = (|world: &mut World| world.run_schedule(RagdollPhysics)).run_if(any_with_component::<RigidBody>);
    app.add_systems(
        FixedPostUpdate,
        (spawn_colliders, throw, rubble::topple_walls, step, follow, rubble::follow_stones).chain(),
    );
}

/// Another battle has nothing in the air. A breach leaves what is.
fn spawn_colliders(
    (battle, scene): (Res<Battle>, Res<BattleScene>),
    old: Query<(Entity, Has<RigidBody>), With<Collider>>,
    mut simulations: Query<&mut RapierContextSimulation>,
    mut breaches: Local<usize>,
    mut commands: Commands,
) {
    let is_another = battle.is_changed() || scene.is_changed();
    if std::mem::replace(&mut *breaches, battle.field.breaches.len()) == *breaches && !is_another {
        return;
    }
    old.iter().filter(|(_, flies)| is_another || !flies).for_each(|(solid, _)| commands.entity(solid).despawn());
    commands.spawn_batch(battle.field.colliders.solids(&battle.field.heights).collect::<Vec<_>>());
    // Rapier keeps a list of the solids, and panics on one that was removed in a step with no fast body.
    simulations.iter_mut().for_each(|mut simulation| simulation.ccd_solver = default());
    let dt = battle.tick as f32;
    commands.insert_resource(TimestepMode::Fixed { dt, substeps: (dt * 60.0).ceil().clamp(1.0, 16.0) as usize });
}

fn throw(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    casualties: Res<Casualties>,
    (squads, camera): (Res<Squads>, Res<OrbitCamera>),
    soldiers: Query<(&SubUnit, &Body), Without<RagdollPose>>,
    flying: Query<(), With<RagdollBody>>,
    mut commands: Commands,
) {
    let mut bodies = flying.iter().len();
    for (index, throw) in casualties.throws.iter().enumerate() {
        let Ok((soldier, body)) = soldiers.get(throw.soldier) else { continue };
        let is_watched = body.at.distance(camera.now.focus) < 40.0 + camera.now.distance;
        if bodies >= if is_watched { MAX_BODIES } else { MAX_BODIES / 2 }
            || scene.library[scene.units[view.flag(soldier.flag).unit.index()].soldier].size > LARGEST_THROWN
            || squads.carrier(soldier.flag) == Some(throw.soldier)
            || casualties.throws[..index].iter().any(|other| other.soldier == throw.soldier)
        {
            continue;
        }
        bodies += 1;
        let [force, lift, twist] = [1, 2, 3].map(|index| soldier.quirks.get(index));
        let rotation = facing(-throw.velocity.normalize_or(body.heading));
        let feet = battle.field.floor(body.at) + Vec3::Y * (0.3 + throw.drop);
        let start = Transform::from_translation(feet + rotation * MIDDLE).with_rotation(rotation);
        let velocity = Velocity {
            linear: (throw.velocity * (0.6 + 0.6 * force)).extend(3.8 + 4.2 * lift).xzy(),
            angular: rotation * Vec3::new(-1.5 * force, 4.0 * twist - 2.0, 9.0 * (lift - 0.5)),
        };
        let rises_at = SECONDS_DOWN[0].lerp(SECONDS_DOWN[1], twist);
        commands.entity(throw.soldier).insert(RagdollPose { boxes: [start; 2], seconds: 0.0, rises_at });
        commands.spawn((
            RagdollBody(throw.soldier),
            // They start inside one another, and would burst apart.
            CollisionGroups::new(Group::GROUP_2, !Group::GROUP_2),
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
    view: Res<BattleView>,
    flying: Query<(Entity, &RagdollBody, &Transform)>,
    mut thrown: Query<(Entity, &mut RagdollPose, &SubUnit, &mut Body, &Animator)>,
    mut squads: ResMut<Squads>,
    mut commands: Commands,
) {
    for (entity, mut ragdoll, soldier, mut body, animator) in &mut thrown {
        ragdoll.boxes[0] = ragdoll.boxes[1];
        // One who is brought back to life then starts to get up at once.
        let latest = if animator.is_alive() { f32::MAX } else { SECONDS_IN_FLIGHT };
        ragdoll.seconds = (ragdoll.seconds + battle.tick as f32).min(latest);
        let (at, heading) = ragdoll.footing();
        if !animator.is_alive() {
            ragdoll.rises_at = SECONDS_IN_FLIGHT;
            *body = Body { at, before: at, heading };
        } else if ragdoll.seconds > ragdoll.rises_at + SECONDS_TO_RISE {
            let Some(flag) = view.get(soldier.flag) else { continue };
            // He may have landed in a river.
            let grid = view.gates.grid_of(flag);
            let at = Some(grid.toward(body.at, at)).filter(|at| grid.can_stand(*at)).unwrap_or(body.at);
            *body = Body { at, before: at, heading };
            squads.reread(flag.id);
            commands.entity(entity).remove::<RagdollPose>();
        }
    }
    for (entity, &RagdollBody(soldier), transform) in &flying {
        match thrown.get_mut(soldier) {
            Ok((_, mut ragdoll, ..)) if ragdoll.seconds < ragdoll.rises_at => {
                // Beyond the field's edge there is nothing to land on.
                let floor = battle.field.heights.at(transform.translation.xz()) + HALF_SIZE.y * 0.8;
                ragdoll.boxes[1] =
                    transform.with_translation(transform.translation.with_y(transform.translation.y.max(floor)));
            }
            _ => commands.entity(entity).despawn(),
        }
    }
}
