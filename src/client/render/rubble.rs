//! A stretch of wall falls as Rapier bodies, which then sink into the heap that is built there. It has no effect on the
//! battle.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    BattleScene,
    dust::Dust,
    frame::{Frame, MeshInstance, facing},
};
use crate::{
    battle::{Battle, BattleEvent, EventKind, Incident},
    crowd::Quirks,
};

/// The stones of one stretch: along it, upward, and through it.
const STONES: UVec3 = UVec3::new(6, 5, 3);
const MAX_STONES: usize = 400;
/// A stone begins to shrink away after so many seconds, and is gone after so many.
const SECONDS: [f32; 2] = [3.5, 7.0];
const DUST: Vec3 = Vec3::new(0.62, 0.58, 0.5);

#[derive(Component)]
pub(super) struct FallingStone {
    size: Vec3,
    /// Where it was a tick ago, and where it is.
    places: [Transform; 2],
    seconds: f32,
    shade: f32,
}

pub(super) fn topple_walls(
    battle: Res<Battle>,
    mut events: MessageReader<BattleEvent>,
    stones: Query<(), With<FallingStone>>,
    mut dust: ResMut<Dust>,
    mut commands: Commands,
) {
    let mut room = MAX_STONES.saturating_sub(stones.iter().len());
    for event in events.read() {
        let BattleEvent::Incident(Incident { kind: EventKind::Breach { at }, .. }) = *event else { continue };
        let Some(block) = battle.field.walls.stretch_at(at).map(|stretch| stretch.block) else { continue };
        let whole = Vec3::new(block.size.x, block.height, block.size.y);
        let turn = facing(block.along.perp());
        for index in 0..STONES.element_product().min(room as u32) {
            room -= 1;
            let dice = Quirks::new(u64::from(at.x.to_bits()) << 16 ^ u64::from(index));
            let cell = UVec3::new(index % STONES.x, index / STONES.x % STONES.y, index / STONES.x / STONES.y);
            let share = (cell.as_vec3() + 0.5) / STONES.as_vec3() - Vec3::new(0.5, 0.0, 0.5);
            let place =
                Transform::from_translation(battle.field.heights.lift(at) + turn * (share * whole)).with_rotation(turn);
            let size = whole / STONES.as_vec3() * (0.62 + 0.3 * dice.get(0));
            let outward = share.z * 9.0 + (dice.get(1) - 0.5) * 4.0;
            let velocity = Velocity {
                linear: turn * Vec3::new(dice.get(2) - 0.5, 0.0, outward * (0.4 + share.y)),
                angular: Vec3::new(dice.get(1), dice.get(2), dice.get(3)) * 3.0 - 1.5,
            };
            commands.spawn((
                FallingStone { size, places: [place; 2], seconds: dice.get(3), shade: 0.8 + 0.35 * dice.get(2) },
                (place, GlobalTransform::from(place), velocity, RigidBody::Dynamic, Friction::coefficient(1.0)),
                Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            ));
            if index % 3 == 0 {
                dust.raise(place.translation, velocity.linear * 1.4 + Vec3::Y, DUST, 2.0 + 1.5 * dice.get(0));
            }
        }
    }
}

pub(super) fn follow_stones(
    battle: Res<Battle>,
    mut stones: Query<(Entity, &mut FallingStone, &Transform)>,
    mut commands: Commands,
) {
    for (entity, mut stone, place) in &mut stones {
        stone.places = [stone.places[1], *place];
        stone.seconds += battle.tick as f32;
        if stone.seconds > SECONDS[1] {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn draw_stones(scene: Res<BattleScene>, stones: Query<&FallingStone>, mut frame: ResMut<Frame>) {
    for FallingStone { size, places: [from, to], seconds, shade } in &stones {
        let share = frame.between_ticks;
        let left = ((SECONDS[1] - seconds) / (SECONDS[1] - SECONDS[0])).clamp(0.0, 1.0);
        let at = from.translation.lerp(to.translation, share) - Vec3::Y * size.y * (1.0 - left) / 2.0;
        let mut stone = MeshInstance::new(at, from.rotation.slerp(to.rotation, share), 1.0);
        stone.scale = *size * left;
        stone.brightness = *shade;
        frame.draw(scene.stone, stone);
    }
}
