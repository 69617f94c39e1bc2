//! How worn the ground is where troops have marched and fought.

use bevy::prelude::*;

use super::{BattleScene, landscape::ramp};
use crate::{
    battle::{Battle, BattleView, Footprint},
    defs::StateTag,
};

/// What a Flag adds by passing over a place: more for a deep column than for a thin line.
const PASSING: (f32, f32) = (0.22, 0.7);
const PASSING_BY_METRE_OF_DEPTH: f32 = 0.025;
/// What it adds by fighting on a place for a second.
const FIGHTING: f32 = 0.022;
/// Metres a second beyond which a Flag has been put somewhere else, and did not walk.
const FASTEST: f32 = 40.0;
const SECONDS_BETWEEN_TREADS: f64 = 0.5;

#[derive(Resource, Default)]
pub(super) struct Trampling {
    /// For each vertex of the ground, from 0 to 1.
    pub wear: Vec<f32>,
}

impl Trampling {
    pub fn clear(&mut self, scene: &BattleScene) {
        self.wear = vec![0.0; scene.ground.relief.vertex_count()];
    }

    /// A Flag has come `from` somewhere in so many seconds.
    pub fn tread(&mut self, scene: &BattleScene, footprint: Footprint, from: Vec2, seconds: f32, is_fighting: bool) {
        let metres = from.distance(footprint.centre);
        if metres > FASTEST * seconds || (metres == 0.0 && !is_fighting) {
            return;
        }
        let depth = 2.0 * footprint.half_size().x + 2.0;
        let steps = (metres / depth).ceil().max(1.0);
        let passing = (PASSING_BY_METRE_OF_DEPTH * depth).clamp(PASSING.0, PASSING.1);
        let wear = (passing * metres / depth + if is_fighting { FIGHTING * seconds } else { 0.0 }) / steps;
        for step in 1..=steps as u32 {
            let footprint = Footprint { centre: from.lerp(footprint.centre, step as f32 / steps), ..footprint };
            let half = footprint.half_size();
            let area = Rect::from_center_half_size(footprint.centre, Vec2::splat(half.length() + 2.0));
            for (vertex, at) in scene.ground.relief.vertices_in(area) {
                let outside = (footprint.to_local(at - footprint.centre).abs() - half).max_element();
                if let Some(worn) = self.wear.get_mut(vertex) {
                    *worn += (1.0 - *worn) * wear.min(1.0) * ramp(2.0, -0.5, outside);
                }
            }
        }
    }
}

pub(super) fn trample(
    battle: Res<Battle>,
    view: Res<BattleView>,
    scene: Res<BattleScene>,
    mut trampling: ResMut<Trampling>,
) {
    if trampling.wear.len() != scene.ground.relief.vertex_count() {
        trampling.clear(&scene);
    }
    let period = battle.ticks_in(SECONDS_BETWEEN_TREADS);
    if view.tick.is_multiple_of(period) && view.outcome.is_none() {
        let seconds = battle.seconds_at(period) as f32;
        // The tracks of one who is not seen would give him away.
        for flag in view.shown(&battle).filter(|flag| !flag.is(StateTag::Airborne)) {
            trampling.tread(
                &scene,
                flag.footprint,
                flag.at() - flag.velocity * seconds,
                seconds,
                flag.is(StateTag::Engaged),
            );
        }
    }
}
