//! Missiles in flight, and those left standing in the ground. They land when their damage does.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    Stage,
    frame::{Frame, Instance},
    models::MeshId,
};
use crate::{
    battle::{Battle, BattleEvent, BattleView},
    crowd::{Body, Quirks, Squads},
};

const MOST_MISSILES: usize = 12_000;
const MOST_IN_A_VOLLEY: usize = 200;
const SECONDS_IN_THE_GROUND: f32 = 9.0;

struct Flight {
    mesh: MeshId,
    scale: f32,
    from: Vec3,
    to: Vec3,
    /// Metres above the straight line, half way.
    rise: f32,
    loosed: f64,
    seconds: f32,
    /// Seconds for which it lies where it lands.
    lies: f32,
}

#[derive(Resource, Default)]
pub(super) struct Missiles {
    /// The oldest first.
    flights: VecDeque<Flight>,
    /// Goes on after the battle's own clock has stopped.
    now: f64,
}

pub(super) fn loose_missiles(
    battle: Res<Battle>,
    view: Res<BattleView>,
    squads: Res<Squads>,
    bodies: Query<&Body>,
    mut events: MessageReader<BattleEvent>,
    mut missiles: ResMut<Missiles>,
) {
    let Missiles { flights, now } = &mut *missiles;
    *now += battle.rules().tick;
    let heights = &battle.field.heights;
    for event in events.read() {
        let BattleEvent::Volley { from, to, at, attack, flight, .. } = *event else { continue };
        let Some(missile) = battle.attack(attack).missile else { continue };
        let (missile, target, flight) = (&battle.catalog.missiles[missile], to.map(|to| view.flag(to)), flight as f32);
        for (body, index) in bodies.iter_many(squads.members(from)).take(MOST_IN_A_VOLLEY).zip(0..) {
            let dice = Quirks::new(view.tick << 32 ^ (from.index() as u64) << 12 ^ index);
            let spread = Vec2::new(dice.get(0), dice.get(1)) * 2.0 - 1.0;
            let aim = at
                + target.map_or(spread, |target| {
                    target.footprint.facing.rotate(spread * (target.footprint.half_size() + 0.8))
                        + target.velocity * flight
                });
            let delay = dice.get(2) * flight * 0.12;
            flights.push_back(Flight {
                mesh: missile.model.file.into(),
                scale: missile.model.scale,
                from: heights.lift(body.at) + Vec3::Y * 1.6,
                to: heights.lift(aim) - Vec3::Y * 0.15,
                rise: body.at.distance(aim) * missile.arc * (0.9 + 0.2 * dice.get(3)),
                loosed: *now + f64::from(delay),
                seconds: flight - delay,
                lies: if missile.stays { SECONDS_IN_THE_GROUND } else { 0.1 },
            });
        }
    }
    flights.drain(..flights.len().saturating_sub(MOST_MISSILES));
    flights.retain(|flight| ((*now - flight.loosed) as f32) < flight.seconds + flight.lies);
}

pub(super) fn draw_missiles(
    battle: Res<Battle>,
    stage: Res<Stage>,
    mut missiles: ResMut<Missiles>,
    mut frame: ResMut<Frame>,
) {
    if battle.is_changed() {
        missiles.flights.clear();
    }
    let now = missiles.now - battle.rules().tick * f64::from(1.0 - frame.between_ticks);
    for flight in missiles.flights.iter().filter(|flight| flight.loosed <= now) {
        let age = (now - flight.loosed) as f32;
        let share = (age / flight.seconds).min(1.0);
        let position = flight.from.lerp(flight.to, share) + Vec3::Y * 4.0 * flight.rise * share * (1.0 - share);
        let direction =
            (flight.to - flight.from + Vec3::Y * 4.0 * flight.rise * (1.0 - 2.0 * share)).normalize_or(Vec3::Z);
        let fading = ((flight.seconds + flight.lies - age) / flight.lies.min(1.0)).clamp(0.01, 1.0);
        let mut instance = Instance::new(position, Quat::from_rotation_arc(Vec3::Z, direction), flight.scale * fading);
        if share < 1.0 {
            // From afar, a missile of its true thickness would fall between the pixels.
            let thickness = stage.library.meshes[flight.mesh.0].height * flight.scale;
            let boldness = (position.distance(frame.eye) / 900.0 / thickness.max(0.05)).clamp(1.0, 5.0);
            instance.scale *= Vec3::new(boldness, boldness, boldness.sqrt());
        }
        frame.draw(flight.mesh, instance);
    }
}
