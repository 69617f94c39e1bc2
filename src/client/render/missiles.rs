//! Missiles in flight. They land when their damage does.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;

use super::{
    BattleScene, OrbitCamera,
    altitudes::Altitudes,
    dust::{Dust, EARTH},
    frame::{Frame, MeshInstance},
    landscape::tower_posts,
    litter::Litter,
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
/// Within so many metres of the camera, a missile kicks up earth where it lands.
const SEEN_TO_LAND: f32 = 130.0;
const SPARKS_IN_A_TRAIL: u64 = 14;
const SECONDS_IN_A_BLAST: f32 = 0.6;

struct FlyingMissile {
    missile: Id<Missile>,
    from: Vec3,
    to: Vec3,
    /// The soldier whom it will strike, wherever he goes.
    mark: Option<Entity>,
    /// How high its target flies.
    aloft: f32,
    /// Metres above the straight line, half way.
    rise: f32,
    launched: f64,
    seconds: f32,
    /// It is the first of those that are drawn for its soldier, and so may be left on the field.
    is_first: bool,
    has_landed: bool,
}

impl FlyingMissile {
    /// `share` is how far along it is.
    fn position(&self, share: f32) -> Vec3 {
        self.from.lerp(self.to, share) + Vec3::Y * 4.0 * self.rise * share * (1.0 - share)
    }

    fn rotation(&self, missile: &Missile, share: f32) -> Quat {
        let direction = (self.to - self.from + Vec3::Y * 4.0 * self.rise * (1.0 - 2.0 * share)).normalize_or(Vec3::Z);
        let turns = missile.spin * (share - 1.0) * self.seconds;
        Transform::IDENTITY.looking_to(-direction, Vec3::Y).rotation * Quat::from_rotation_x(turns * TAU)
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
    (squads, casualties, altitudes): (Res<Squads>, Res<Casualties>, Res<Altitudes>),
    bodies: Query<&Body>,
    mut events: MessageReader<BattleEvent>,
    mut missiles: ResMut<FlyingMissiles>,
    (mut dust, mut litter, camera): (ResMut<Dust>, ResMut<Litter>, Res<OrbitCamera>),
) {
    let FlyingMissiles { flights, now } = &mut *missiles;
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
        let is_siege_tower = battle.catalog.units[view.flag(from).unit].is_a_siege_tower();
        let hands = (scene.library[scene.units[view.flag(from).unit.index()].soldier].size * 0.68)
            .min(if is_siege_tower { f32::MAX } else { 4.0 })
            + altitudes.of(view.flag(from), 1.0);
        let aloft = target.map_or(0.0, |target| altitudes.of(target, 1.0));
        let mut marks = casualties.marks(from, attack, view.tick);
        let members = squads.members(from);
        let tower = attack.tower(&battle);
        let own = bodies.iter_many(members.iter().step_by(members.len().div_ceil(MAX_IN_A_VOLLEY).max(1)));
        let own = own
            .take(if tower.is_some() { 0 } else { usize::MAX })
            .map(|body| battle.field.floor(body.at) + Vec3::Y * hands);
        let shooters =
            own.chain(tower.into_iter().flat_map(|tower| tower_posts(&battle, tower).map(|post| post + Vec3::Y * 1.3)));
        for ((hands, copy), index) in
            shooters.flat_map(|hands| (0..missile.drawn).map(move |copy| (hands, copy))).zip(0..)
        {
            let dice = Quirks::new(view.tick << 32 ^ (from.index() as u64) << 12 ^ index);
            let spread = Vec2::new(dice.get(0), dice.get(1)) * 2.0 - 1.0;
            let mark = marks.next();
            let drift = target.map_or(Vec2::ZERO, |target| target.velocity * flight);
            let scatter = target
                .map_or(spread, |target| target.footprint.facing.rotate(spread * (target.footprint.half_size() + 0.8)));
            let aim = mark.and_then(|mark| bodies.get(mark).ok()).map_or(at + scatter, |body| body.at) + drift;
            let delay = dice.get(2) * flight * 0.2 * f32::from(mark.is_none());
            flights.push_back(FlyingMissile {
                missile: id,
                from: hands,
                to: battle.field.floor(aim) + Vec3::Y * (aloft - 0.15),
                mark,
                aloft,
                rise: hands.xz().distance(aim) * missile.arc * (0.85 + 0.3 * dice.get(3)),
                launched: *now + f64::from(delay),
                seconds: flight - delay,
                is_first: copy == 0,
                has_landed: false,
            });
        }
    }
    flights.drain(..flights.len().saturating_sub(MAX_MISSILES));
    flights.retain(|flight| ((*now - flight.launched) as f32) < flight.seconds + SECONDS_IN_A_BLAST);
    for flight in flights {
        let left = flight.seconds - (*now - flight.launched) as f32;
        if left > 0.0
            && let Some(body) = flight.mark.and_then(|mark| bodies.get(mark).ok())
        {
            let expected = body.at + (body.at - body.before) / tick as f32 * left.min(1.0);
            flight.to = flight.to.lerp(
                battle.field.floor(expected) + Vec3::Y * (flight.aloft - 0.15),
                (2.0 * tick as f32 / left).min(1.0),
            );
        }
        if left > tick as f32 / 2.0 || std::mem::replace(&mut flight.has_landed, true) || flight.aloft > 1.0 {
            continue;
        }
        let missile = &battle.catalog.missiles[flight.missile];
        if missile.throws {
            for way in (0..7).map(|index| Vec2::from_angle(index as f32 * TAU / 7.0 + flight.to.x)) {
                dust.raise(flight.to, (way * 2.6).extend(1.6 + way.x).xzy(), EARTH, 1.5);
            }
        } else if flight.is_first && flight.to.xz().distance(camera.now.focus).hypot(camera.now.distance) < SEEN_TO_LAND
        {
            dust.raise(flight.to + Vec3::Y * 0.3, Vec3::Y * 0.9, EARTH * 1.25, 0.4);
        }
        if missile.stays && flight.is_first {
            litter.add_missile(view.tick, flight.missile, flight.to, flight.rotation(missile, 1.0));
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
        let mut instance = MeshInstance::new(position, flight.rotation(missile, share), 1.0);
        if share < 1.0 {
            // From afar, a missile of its true thickness would fall between the pixels. It is dark against the ground.
            let boldness =
                (position.distance(frame.eye) / 900.0 / scene.library[mesh].height.max(0.05)).clamp(1.0, 5.0);
            instance.scale *= Vec3::new(boldness, boldness, boldness.sqrt() * 1.2);
            instance.brightness = 1.0 / boldness.powi(2).min(6.0);
        }
        if let Some(colour) = missile.trail {
            draw_trail(&scene, flight, age, rgb(colour).to_linear(), &mut frame);
            instance = instance.unlit();
        }
        if !flight.has_landed && (share < 1.0 || missile.stays) {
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
