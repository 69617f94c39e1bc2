//! The look of each ability: where it takes effect, and round the bearer of an aura.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance},
    landscape::ramp,
    litter::place_in,
    models::MeshId,
};
use crate::{
    battle::{Battle, BattleEvent, BattleView, CastTarget, EventKind, FlagId, Footprint, Incident},
    client::state::rgb,
    crowd::Quirks,
    defs::AbilityLook,
};

const SECONDS_IN_A_SPELL: f64 = 1.8;
/// An aura is drawn with this share of its parts, again and again, within so many metres of the eye.
const AURA: (f32, f32) = (0.3, 170.0);
const DRAINING: [u8; 3] = [0xc8, 0x14, 0x32];
const HEALING: [u8; 3] = [0xb8, 0xf5, 0xb0];

struct Spell {
    on: CastTarget,
    look: AbilityLook,
    colour: [u8; 3],
    /// Metres round the Flag that it acts on too.
    area: f32,
    began: f64,
}

#[derive(Resource, Default)]
pub(super) struct Spells(Vec<Spell>);

pub(super) fn start_spells(
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut events: MessageReader<BattleEvent>,
    mut spells: ResMut<Spells>,
) {
    spells.0.retain(|spell| view.outcome.is_none() && view.seconds - spell.began < SECONDS_IN_A_SPELL);
    let drains =
        |flag: FlagId| battle.catalog.units[view.flag(flag).unit].attacks.iter().any(|attack| attack.drain > 0.0);
    for event in events.read() {
        let BattleEvent::Incident(Incident { flag: Some(flag), kind }) = *event else { continue };
        let spell = match kind {
            EventKind::Cast { ability, target, at } => {
                let ability = &battle.catalog.abilities[ability];
                let metres = f64::from(view.flag(flag).at().distance(at.unwrap_or(view.flag(target).at())));
                let flight = ability.missile().map_or(0.0, |missile| metres / battle.catalog.missiles[missile].speed);
                let area = ability.area.unwrap_or(0.0);
                // One that is gone is drawn where it stood.
                let at = at.or((!view.flag(target).is_alive()).then(|| view.flag(target).at()));
                Spell {
                    on: at.map_or(CastTarget::Flag(target), CastTarget::Place),
                    look: ability.look,
                    colour: ability.colour,
                    area,
                    began: view.seconds + flight,
                }
            }
            EventKind::Healed { by, health } if by == flag && health >= 1.0 && drains(flag) => Spell {
                on: CastTarget::Flag(flag),
                look: AbilityLook::Sparks,
                colour: DRAINING,
                area: 0.0,
                began: view.seconds,
            },
            EventKind::Rejoined { .. } | EventKind::Supplied { .. } => Spell {
                on: CastTarget::Flag(flag),
                look: AbilityLook::Sparks,
                colour: HEALING,
                area: 0.0,
                began: view.seconds,
            },
            _ => continue,
        };
        if spells.0.iter().all(|other| (other.on, other.look) != (spell.on, spell.look)) {
            spells.0.push(spell);
        }
    }
}

pub(super) fn draw_spells(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    spells: Res<Spells>,
    mut frame: ResMut<Frame>,
) {
    let now = view.seconds + battle.tick * f64::from(frame.between_ticks);
    let eye = frame.eye;
    let mut draw = |on: Footprint, look, colour, age: f32, density| {
        let colour = rgb(colour).to_linear();
        SpellPainter { battle: &battle, scene: &scene, frame: &mut frame, on, colour, age, density }.draw(look);
    };
    for spell in spells.0.iter().filter(|spell| spell.began <= now) {
        let on = match spell.on {
            CastTarget::Place(at) => disc(at, spell.area.max(3.0)),
            CastTarget::Flag(id) => {
                let Some(flag) = view.get(id).filter(|flag| view.shows(&battle, flag)) else { continue };
                let growth = 1.0 + spell.area / 2.0 / flag.footprint.radius().max(1.0);
                Footprint { spacing: flag.footprint.spacing * growth, ..flag.footprint }
            }
        };
        draw(on, spell.look, spell.colour, ((now - spell.began) / SECONDS_IN_A_SPELL).min(1.0) as f32, 1.0);
    }
    for patch in &view.patches {
        let terrain = &battle.catalog.terrain[patch.terrain];
        // In three waves, each turned another way, so that it is never bare.
        for wave in [0.0, 1.0, 2.0] {
            let on = Footprint { facing: Vec2::from_angle(wave * 0.52), ..disc(patch.at, patch.radius) };
            draw(
                on,
                terrain.look,
                terrain.colour,
                (now / SECONDS_IN_A_SPELL + f64::from(wave) / 3.0).fract() as f32,
                (patch.radius / 14.0).min(1.0),
            );
        }
    }
    for flag in view.shown(&battle).filter(|flag| flag.stands() && view.outcome.is_none()) {
        let abilities = battle.catalog.units[flag.unit].own_abilities().map(|(_, id)| &battle.catalog.abilities[id]);
        for aura in abilities.filter(|ability| ability.aura && battle.field.floor(flag.at()).distance(eye) < AURA.1) {
            let age = (now / (2.0 * SECONDS_IN_A_SPELL) + flag.id.index() as f64 * 0.37).fract();
            draw(flag.footprint, aura.look, aura.colour, age as f32, AURA.0);
        }
    }
}

/// A square that nearly fills a circle.
fn disc(centre: Vec2, radius: f32) -> Footprint {
    Footprint { soldiers: 4, width: 2, spacing: (0.72 * radius - 0.8).max(0.5), ..Footprint::point(centre) }
}

struct SpellPainter<'a> {
    battle: &'a Battle,
    scene: &'a BattleScene,
    frame: &'a mut Frame,
    on: Footprint,
    colour: LinearRgba,
    /// From 0 to 1.
    age: f32,
    density: f32,
}

impl SpellPainter<'_> {
    fn put(&mut self, mesh: MeshId, at: Vec3, scale: Vec3, colour: LinearRgba, opacity: f32) {
        let mut instance = MeshInstance::new(at, Quat::from_rotation_y(at.x + at.y), 1.0).coloured(colour).unlit();
        instance.scale = scale.max(Vec3::splat(1e-3));
        instance.opacity = opacity;
        self.frame.draw(mesh, instance);
    }

    /// Each with its place on the ground, its own age, and its dice.
    fn parts(&self, count: f32) -> Vec<(Vec3, f32, Quirks)> {
        let part = |dice: Quirks| {
            let age = ramp(0.35 * dice.get(2), 0.65 + 0.35 * dice.get(2), self.age);
            (self.battle.field.floor(place_in(&self.on, dice)), age, dice)
        };
        (0..(count * self.density) as u64)
            .map(Quirks::new)
            .map(part)
            .filter(|(_, age, _)| 0.0 < *age && *age < 1.0)
            .collect()
    }

    fn draw(mut self, look: AbilityLook) {
        let Self { scene, colour, .. } = self;
        let middle = self.battle.field.floor(self.on.centre);
        let boldness = (middle.distance(self.frame.eye) / 50.0).clamp(1.0, 3.0);
        let swell = |age: f32| 4.0 * age * (1.0 - age);
        let pale = colour.mix(&LinearRgba::WHITE, 0.55);
        match look {
            AbilityLook::Sparks => {
                for (at, age, _) in self.parts(self.on.radius().mul_add(5.0, 4.0).min(60.0)) {
                    self.put(
                        scene.spark,
                        at + Vec3::Y * (1.8 + 2.4 * age),
                        Vec3::new(0.15, 0.26, 0.15) * (swell(age) * boldness).sqrt(),
                        colour,
                        1.0,
                    );
                }
            }
            AbilityLook::Flames => {
                for (at, age, dice) in self.parts(70.0) {
                    let heat = LinearRgba::rgb(1.0, 0.85, 0.3).mix(&colour, (1.6 * age).min(1.0));
                    let tongue = Vec3::new(0.5, 1.2 + 1.2 * dice.get(3), 0.5) * swell(age);
                    self.put(scene.spark, at + Vec3::Y * (0.8 + 1.6 * age), tongue, heat, 1.0);
                    let smoke = at + Vec3::Y * (2.0 + 5.0 * age);
                    self.put(scene.puff, smoke, Vec3::splat(0.3 + age), LinearRgba::gray(0.05), 0.25 * swell(age));
                }
            }
            AbilityLook::Rays => {
                for (at, age, _) in self.parts(16.0) {
                    self.put(
                        scene.spark,
                        at + Vec3::Y * 2.0,
                        Vec3::new(0.45, 10.0, 0.45),
                        pale,
                        0.4 * swell(age) * self.density.sqrt() / boldness,
                    );
                }
            }
            AbilityLook::Mist => {
                for (at, age, dice) in self.parts(44.0) {
                    let at = middle
                        + Quat::from_rotation_y(1.3 * age) * (at - middle) * (1.0 + 0.4 * age)
                        + Vec3::Y * (0.3 + age);
                    self.put(
                        scene.puff,
                        at,
                        Vec3::new(1.0, 0.55, 1.0) * (0.8 + dice.get(3) + age),
                        colour,
                        0.3 * swell(age),
                    );
                }
            }
            AbilityLook::Ring => self.ring(self.age, boldness),
            AbilityLook::Lightning => {
                self.ring((2.5 * self.age).min(1.0), boldness);
                if self.age < 0.3 {
                    (0..3).for_each(|fork| self.bolt(fork + 3 * (self.age * 14.0) as u64, pale, boldness));
                }
            }
            AbilityLook::Unseen => {}
        }
    }

    fn ring(&mut self, age: f32, boldness: f32) {
        const POINTS: u32 = 64;
        let radius = (self.on.radius() + 4.0) * age.sqrt();
        for way in (0..POINTS).map(|point| Vec2::from_angle(point as f32 * TAU / POINTS as f32)).filter(|_| age < 1.0) {
            let at = self.battle.field.floor(self.on.centre + way * radius) + Vec3::Y * 0.5;
            self.put(
                self.scene.spark,
                at,
                Vec3::new(0.3 * boldness, 2.2, 0.3 * boldness) * (1.0 - age),
                self.colour,
                0.8,
            );
        }
    }

    fn bolt(&mut self, seed: u64, colour: LinearRgba, boldness: f32) {
        let mut from = self.battle.field.floor(place_in(&self.on, Quirks::new(seed)));
        for dice in (0..10).map(|joint| Quirks::new(seed << 8 | joint)) {
            let step = Vec3::new(dice.get(0) - 0.5, 0.6 + 0.4 * dice.get(1), dice.get(2) - 0.5) * 4.0;
            let turn = Quat::from_rotation_arc(Vec3::Y, step.normalize());
            let mut stroke = MeshInstance::new(from + step / 2.0, turn, 1.0).coloured(colour).unlit();
            stroke.scale = Vec3::new(0.17 * boldness, step.length() * 0.62, 0.17 * boldness);
            self.frame.draw(self.scene.spark, stroke);
            from += step;
        }
    }
}
