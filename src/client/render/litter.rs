//! What is left lying on the field: spent missiles, the shields of routers, and the banners of Flags that are gone.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::{
    BattleScene,
    frame::{Frame, MeshInstance, on_slope},
};
use crate::{
    battle::{Battle, BattleEvent, BattleView, EventKind, FlagView, Footprint, Incident, MoraleState},
    crowd::Quirks,
    defs::Missile,
    files::Id,
};

/// Of missiles, and of shields. Past this, every other one is dropped, so that a long battle thins out evenly.
const MOST_KEPT: usize = 12_000;
const MOST_SHIELDS_OF_A_FLAG: u32 = 120;
/// A thing of fewer pixels than this is not drawn.
const LEAST_PIXELS: f32 = 2.5;

#[derive(Clone, Copy)]
enum LitterKind {
    Missile(Id<Missile>),
    Shield,
    Banner,
}

#[derive(Default)]
struct LitterPile {
    /// Each with the tick in which it fell.
    things: Vec<(u64, LitterKind, MeshInstance)>,
    thinnings: u32,
    offered: u64,
}

#[derive(Resource, Default)]
pub(super) struct Litter {
    missiles: LitterPile,
    shields: LitterPile,
    banners: LitterPile,
}

impl LitterPile {
    fn add(&mut self, tick: u64, kind: LitterKind, instance: impl FnOnce() -> MeshInstance) {
        self.offered += 1;
        if self.offered.is_multiple_of(1 << self.thinnings) {
            self.things.push((tick, kind, instance()));
        }
        if self.things.len() > MOST_KEPT {
            self.things = self.things.iter().copied().step_by(2).collect();
            self.thinnings += 1;
        }
    }
}

/// A place in a footprint or up to a metre outside it.
pub(super) fn place_in(footprint: &Footprint, dice: Quirks) -> Vec2 {
    let spread = Vec2::new(dice.get(0), dice.get(1)) * 2.0 - 1.0;
    footprint.centre + footprint.facing.rotate(spread * (footprint.half_size() + 0.8))
}

fn lying(battle: &Battle, flag: &FlagView, at: Vec2, dice: Quirks) -> MeshInstance {
    let heights = &battle.field.heights;
    let rotation = on_slope(heights.slope(at)) * Quat::from_rotation_y(dice.get(2) * TAU);
    let mut instance =
        MeshInstance::new(battle.field.floor(at), rotation, 1.0).coloured(battle.colour_of(flag.army).to_linear());
    instance.brightness = 0.7;
    instance
}

impl Litter {
    pub fn add_missile(&mut self, tick: u64, missile: Id<Missile>, at: Vec3, rotation: Quat) {
        self.missiles.add(tick, LitterKind::Missile(missile), || MeshInstance::new(at, rotation, 1.0));
    }

    /// For a volley that nobody saw fly.
    pub fn add_volley(&mut self, battle: &Battle, tick: u64, missile: Id<Missile>, from: &Footprint, to: &Footprint) {
        let falling =
            (to.centre - from.centre).normalize_or(Vec2::X).extend(-4.0 * battle.catalog.missiles[missile].arc).xzy();
        for shooter in 0..from.soldiers.min(200) {
            self.missiles.add(tick, LitterKind::Missile(missile), || {
                let at =
                    place_in(to, Quirks::new(tick << 32 ^ u64::from(from.centre.x.to_bits()) ^ u64::from(shooter)));
                let rotation = Transform::IDENTITY.looking_to(-falling, Vec3::Y).rotation;
                MeshInstance::new(battle.field.floor(at) - Vec3::Y * 0.15, rotation, 1.0)
            });
        }
    }

    pub fn add_shields(&mut self, battle: &Battle, scene: &BattleScene, tick: u64, flag: &FlagView, stood: &Footprint) {
        if scene.library[scene.units[flag.unit.index()].soldier].shieldless.is_some() {
            for soldier in 0..stood.soldiers.min(MOST_SHIELDS_OF_A_FLAG) {
                let dice = Quirks::new((flag.id.index() as u64) << 16 | u64::from(soldier));
                self.shields.add(tick, LitterKind::Shield, || lying(battle, flag, place_in(stood, dice), dice));
            }
        }
    }

    pub fn add_banner(&mut self, battle: &Battle, tick: u64, flag: &FlagView, at: Vec2) {
        self.banners.add(tick, LitterKind::Banner, || lying(battle, flag, at, Quirks::new(flag.id.index() as u64)));
    }

    pub fn forget_after(&mut self, tick: u64) {
        for pile in [&mut self.missiles, &mut self.shields, &mut self.banners] {
            pile.things.retain(|(fell, ..)| *fell <= tick);
        }
    }
}

pub(super) fn drop_litter(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    mut events: MessageReader<BattleEvent>,
    mut litter: ResMut<Litter>,
) {
    for event in events.read() {
        match *event {
            BattleEvent::Destroyed { flag } => {
                litter.add_banner(&battle, view.tick, view.flag(flag), view.flag(flag).at())
            }
            BattleEvent::Incident(Incident {
                flag: Some(flag),
                kind: EventKind::MoraleState(MoraleState::Routing),
            }) => {
                litter.add_shields(&battle, &scene, view.tick, view.flag(flag), &view.flag(flag).footprint);
            }
            _ => {}
        }
    }
}

pub(super) fn draw_litter(scene: Res<BattleScene>, litter: Res<Litter>, mut frame: ResMut<Frame>) {
    for pile in [&litter.missiles, &litter.shields, &litter.banners] {
        for &(_, kind, instance) in &pile.things {
            let mesh = match kind {
                LitterKind::Missile(missile) => scene.missiles.get(missile.index()).copied(),
                LitterKind::Shield => Some(scene.dropped_shield),
                LitterKind::Banner => Some(scene.fallen_banner),
            };
            let is_seen = |mesh: &_| {
                frame.pixels(scene.library[*mesh].size, instance.position.distance(frame.eye)) > LEAST_PIXELS
            };
            if let Some(mesh) = mesh.filter(is_seen) {
                frame.draw(mesh, instance);
            }
        }
    }
}
