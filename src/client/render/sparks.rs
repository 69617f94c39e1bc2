//! Motes of colour: over soldiers who bear a status or are casting.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance},
    models::Vertex,
};
use crate::{
    battle::{Battle, BattleView},
    crowd::{Body, Quirks, Squads},
};

const SPARKS: usize = 36;

pub(super) fn draw_sparks(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    squads: Res<Squads>,
    bodies: Query<&Body>,
    mut frame: ResMut<Frame>,
) {
    let now = view.seconds + battle.tick * f64::from(frame.between_ticks);
    for flag in view.shown(&battle) {
        let statuses = flag.tags.statuses.iter().map(|borne| battle.catalog.statuses[borne.status].colour);
        let abilities = &battle.catalog.units[flag.unit].abilities;
        let casting = flag.abilities.casting.map(|casting| battle.catalog.abilities[abilities[casting.ability]].colour);
        let members = squads.members(flag.id);
        for ([red, green, blue], kind) in statuses.chain(casting).zip(0_u64..) {
            let colour = Color::srgb_u8(red, green, blue).to_linear();
            for mote in 0..SPARKS.min(members.len() * 3) {
                let dice = Quirks::new(kind << 16 | mote as u64);
                let Ok(body) = bodies.get(members[mote * 7 % members.len()]) else { continue };
                let age = (now / 1.4 + f64::from(dice.get(0))).fract() as f32;
                let place = body.at + Vec2::from_angle(dice.get(1) * TAU + age * 2.0) * 0.45;
                let at = battle.field.floor(place) + Vec3::Y * (1.2 + 1.9 * age);
                let size = (4.0 * age * (1.0 - age)) * 0.11 * (at.distance(frame.eye) / 50.0).clamp(1.0, 3.0);
                if size > 0.0 {
                    frame.draw(scene.spark, MeshInstance::new(at, Quat::IDENTITY, size).coloured(colour).unlit());
                }
            }
        }
    }
}

/// An octahedron of radius 1 that takes its instance's colour.
pub(super) fn build_spark() -> Vec<Vertex> {
    let round = [Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
    let faces =
        (0..4).map(|side| (round[side], round[(side + 1) % 4])).flat_map(|(a, b)| [a, b, Vec3::Y, b, a, Vec3::NEG_Y]);
    faces.map(Vertex::tinted).collect()
}
