//! Missiles in flight, and those left standing in the ground. They land when their damage does.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use super::{
    BattleScene,
    dust::{Dust, EARTH},
    frame::{Frame, MeshInstance},
};
use crate::{
    battle::{Battle, BattleEvent, BattleView},
    client::state::rgb,
    crowd::{Body, Casualties, Quirks, Squads},
    defs::Missile,
    files::Id,
};

const MAX_MISSILES: usize = 20_000;
const MAX_IN_A_VOLLEY: usize = 200;
const SECONDS_IN_THE_GROUND: f32 = 9.0;
const SPARKS_IN_A_TRAIL: u64 = 14;
const SECONDS_IN_A_BLAST: f32 = 0.6;

struct FlyingMissile {
    missile: Id<Missile>,
    from: Vec3,
    to: Vec3,
    /// The soldier whom it will strike, wherever he goes.
    mark: Option<Entity>,
    /// Metres above the straight line, half way.
    rise: f32,
    launched: f64,
    seconds: f32,
    /// Seconds for which it lies where it lands.
    lies: f32,
}

impl FlyingMissile {
    /// `share` is how far along it is.
    fn position(&self, share: f32) -> Vec3 {
        self.from.lerp(self.to, share) + Vec3::Y * 4.0 * self.rise * share * (1.0 - share)
    }
}

#[derive(Resource, Default)]
pub(super) struct FlyingMissiles {
    /// The oldest first.
    flights: VecDeque<FlyingMissile>,
    /// Goes on after the battle's own clock has stopped.
    now: f64,
}

pub(super) fn launch_missiles(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    (squads, casualties): (Res<Squads>, Res<Casualties>),
    bodies: Query<&Body>,
    mut events: MessageReader<BattleEvent>,
    mut missiles: ResMut<FlyingMissiles>,
    mut dust: ResMut<Dust>,
) {
    let FlyingMissiles { flights, now } = &mut *missiles;
    let heights = &battle.field.heights;
    let tick = battle.tick;
    *now += tick;
    if battle.is_changed() {
        flights.clear();
    }
    for event in events.read() {
        let BattleEvent::Volley { from, to, at, attack, flight, .. } = *event else { continue };
        let Some(id) = battle.attack(attack).missile else { continue };
        let missile = &battle.catalog.missiles[id];
        let target = to.map(|to| view.flag(to));
        let flight = flight as f32;
        let hands = (scene.library[scene.units[view.flag(from).unit.index()].soldier].size * 0.68).min(4.0);
        let mut marks = casualties.marks(from, attack, view.tick);
        for (body, index) in bodies.iter_many(squads.members(from)).take(MAX_IN_A_VOLLEY).zip(0..) {
            let dice = Quirks::new(view.tick << 32 ^ (from.index() as u64) << 12 ^ index);
            let spread = Vec2::new(dice.get(0), dice.get(1)) * 2.0 - 1.0;
            let mark = marks.next();
            let drift = target.map_or(Vec2::ZERO, |target| target.velocity * flight);
            let scatter = target
                .map_or(spread, |target| target.footprint.facing.rotate(spread * (target.footprint.half_size() + 0.8)));
            let aim = mark.and_then(|mark| bodies.get(mark).ok()).map_or(at + scatter, |body| body.at) + drift;
            let delay = dice.get(2) * flight * 0.12 * f32::from(mark.is_none());
            flights.push_back(FlyingMissile {
                missile: id,
                from: heights.lift(body.at) + Vec3::Y * hands,
                to: heights.lift(aim) - Vec3::Y * 0.15,
                mark,
                rise: body.at.distance(aim) * missile.arc * (0.9 + 0.2 * dice.get(3)),
                launched: *now + f64::from(delay),
                seconds: flight - delay,
                lies: if missile.stays { SECONDS_IN_THE_GROUND } else { SECONDS_IN_A_BLAST },
            });
        }
    }
    flights.drain(..flights.len().saturating_sub(MAX_MISSILES));
    flights.retain(|flight| ((*now - flight.launched) as f32) < flight.seconds + flight.lies);
    for flight in flights {
        let left = flight.seconds - (*now - flight.launched) as f32;
        if left > 0.0
            && let Some(body) = flight.mark.and_then(|mark| bodies.get(mark).ok())
        {
            let expected = body.at + (body.at - body.before) / tick as f32 * left.min(1.0);
            flight.to = flight.to.lerp(heights.lift(expected) - Vec3::Y * 0.15, (2.0 * tick as f32 / left).min(1.0));
        }
        if battle.catalog.missiles[flight.missile].throws && left.abs() < tick as f32 / 2.0 {
            for way in (0..7).map(|index| Vec2::from_angle(index as f32 * TAU / 7.0 + flight.to.x)) {
                dust.raise(flight.to, (way * 2.6).extend(1.6 + way.x).xzy(), EARTH, 1.5);
            }
        }
    }
}

pub(super) fn draw_missiles(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    missiles: Res<FlyingMissiles>,
    mut frame: ResMut<Frame>,
) {
    // A tick ahead of the soldiers, so that a missile arrives as the tick of its damage is run.
    let now = missiles.now + battle.tick * f64::from(frame.between_ticks);
    for flight in missiles.flights.iter().filter(|flight| flight.launched <= now && view.tick > 0) {
        let missile = &battle.catalog.missiles[flight.missile];
        let mesh = scene.missiles[flight.missile.index()];
        let age = (now - flight.launched) as f32;
        let share = (age / flight.seconds).min(1.0);
        let position = flight.position(share);
        let direction =
            (flight.to - flight.from + Vec3::Y * 4.0 * flight.rise * (1.0 - 2.0 * share)).normalize_or(Vec3::Z);
        let turns = missile.spin * (share - 1.0) * flight.seconds;
        let rotation =
            Transform::IDENTITY.looking_to(-direction, Vec3::Y).rotation * Quat::from_rotation_x(turns * TAU);
        let fading = (flight.seconds + flight.lies - age).clamp(0.01, 1.0);
        let mut instance = MeshInstance::new(position, rotation, if share < 1.0 { 1.0 } else { fading });
        if share < 1.0 {
            // From afar, a missile of its true thickness would fall between the pixels.
            let boldness =
                (position.distance(frame.eye) / 900.0 / scene.library[mesh].height.max(0.05)).clamp(1.0, 5.0);
            instance.scale *= Vec3::new(boldness, boldness, boldness.sqrt());
        }
        if let Some(colour) = missile.trail {
            draw_trail(&scene, flight, age, rgb(colour).to_linear(), &mut frame);
            instance = instance.unlit();
        }
        if share < 1.0 || missile.stays {
            frame.draw(mesh, instance);
        }
    }
}

/// Sparks behind it as it flies, and a blast of them where it lands.
fn draw_trail(scene: &BattleScene, flight: &FlyingMissile, age: f32, colour: LinearRgba, frame: &mut Frame) {
    let blast = (age - flight.seconds) / SECONDS_IN_A_BLAST;
    if blast >= 1.0 {
        return;
    }
    for index in 0..SPARKS_IN_A_TRAIL {
        let dice = Quirks::new(index ^ u64::from(flight.rise.to_bits()) << 8);
        let behind = index as f32 / SPARKS_IN_A_TRAIL as f32;
        let way = Vec3::new(dice.get(0), dice.get(1), dice.get(2)) - 0.5;
        let (at, size) = match blast < 0.0 {
            true => (
                flight.position(((age - 0.25 * behind) / flight.seconds).max(0.0)) + way * behind,
                0.2 * (1.0 - behind),
            ),
            false => (flight.to + (way + Vec3::Y * 0.4) * 7.0 * blast.sqrt(), 0.7 * (1.0 - blast)),
        };
        let heat = colour.mix(&LinearRgba::rgb(1.0, 0.95, 0.6), dice.get(3) * 0.5);
        frame.draw(scene.spark, MeshInstance::new(at, Quat::from_scaled_axis(way * 9.0), size).coloured(heat).unlit());
    }
}
