//! Dust from hooves and boulders, and smoke from fire.

use bevy::prelude::*;

use super::{
    BattleScene, Sky,
    frame::{Frame, MeshInstance},
    models::Vertex,
};
use crate::{
    battle::{Battle, BattleView},
    client::settings::Quality,
    crowd::{Body, Quirks, Squads},
    defs::{StateTag, Surface},
};

const MAX_PUFFS: usize = 500;
const SECONDS_IN_THE_AIR: f32 = 1.5;
/// A Flag raises dust from this many metres a second.
const GALLOP: f32 = 5.0;
pub(super) const EARTH: Vec3 = Vec3::new(0.58, 0.5, 0.34);
const SPRAY: Vec3 = Vec3::new(0.8, 0.88, 0.9);

struct Puff {
    at: Vec3,
    drift: Vec3,
    colour: Vec3,
    size: f32,
    age: f32,
}

#[derive(Resource, Default)]
pub(super) struct Dust(Vec<Puff>);

impl Dust {
    pub fn raise(&mut self, at: Vec3, drift: Vec3, colour: Vec3, size: f32) {
        if self.0.len() < MAX_PUFFS {
            self.0.push(Puff { at, drift, colour, size, age: 0.0 });
        }
    }
}

pub(super) fn spawn_dust(
    battle: Res<Battle>,
    view: Res<BattleView>,
    squads: Res<Squads>,
    bodies: Query<&Body>,
    mut dust: ResMut<Dust>,
) {
    dust.0.iter_mut().for_each(|puff| puff.age += battle.tick as f32);
    dust.0.retain(|puff| puff.age < SECONDS_IN_THE_AIR && !battle.is_changed());
    for flag in
        view.shown(&battle).filter(|flag| !flag.is(StateTag::Airborne)).filter(|flag| flag.velocity.length() > GALLOP)
    {
        let members = squads.members(flag.id);
        let dice = Quirks::new(view.tick << 20 ^ flag.id.index() as u64);
        let member = members.get((dice.get(0) * members.len().max(12) as f32) as usize);
        let Some(body) = member.and_then(|member| bodies.get(*member).ok()) else { continue };
        let is_wet = battle.catalog.terrain[battle.field.terrain_at(body.at)].surface == Surface::Water;
        let drift = (flag.velocity * 0.2).extend(0.5 + dice.get(1)).xzy();
        dust.raise(battle.field.floor(body.at), drift, if is_wet { SPRAY } else { EARTH }, 0.7 + 0.6 * dice.get(2));
    }
}

pub(super) fn draw_dust(
    battle: Res<Battle>,
    scene: Res<BattleScene>,
    quality: Res<Quality>,
    dust: Res<Dust>,
    mut frame: ResMut<Frame>,
) {
    /// At low quality, only dust that is this many metres from the eye or less is drawn.
    const LOW_DISTANCE: f32 = 90.0;
    let light = Sky::of(&battle).light;
    let eye = frame.eye;
    for puff in dust.0.iter().filter(|puff| *quality == Quality::High || puff.at.distance(eye) < LOW_DISTANCE) {
        let age = ((puff.age + battle.tick as f32 * frame.between_ticks) / SECONDS_IN_THE_AIR).min(1.0);
        let spread = age * (2.0 - age);
        let turn = Quat::from_scaled_axis(puff.at % 3.0 + puff.drift * age * 0.3);
        let cloud = MeshInstance::new(puff.at + puff.drift * spread, turn, puff.size * (0.3 + spread));
        let mut cloud = cloud.coloured(LinearRgba::from_vec3(puff.colour * light)).unlit();
        cloud.opacity = 0.38 * (1.0 - age) * (1.0 - age);
        frame.draw(scene.puff, cloud);
    }
}

/// A ball of radius 1, in twenty faces.
pub(super) fn build_puff() -> Vec<Vertex> {
    let ring = |index: usize| {
        let round = Vec2::from_angle(index as f32 * std::f32::consts::TAU / 10.0) * 0.894;
        Vec3::new(round.x, if index.is_multiple_of(2) { 0.447 } else { -0.447 }, round.y)
    };
    let faces = (0..5).map(|side| [0, 1, 2, 3].map(|step| ring((2 * side + step) % 10)));
    faces.flat_map(|[a, b, c, d]| [Vec3::Y, c, a, a, c, b, b, c, d, b, d, Vec3::NEG_Y]).map(Vertex::tinted).collect()
}
