//! How high each Flag is drawn. A flier climbs and stoops over a second or so, though the battle has it up or down at once.

use bevy::prelude::*;

use crate::{
    battle::{Battle, BattleView, FLYING_HEIGHT, FlagId, FlagView, Intent},
    defs::StateTag,
};

/// Metres a second.
const CLIMB: f32 = 6.0;
/// One that is going for an enemy on the ground comes down over this many metres.
const STOOP: f32 = 22.0;

/// By Flag: a tick ago, and now.
#[derive(Resource, Default)]
pub(super) struct Altitudes(Vec<[f32; 2]>);

impl Altitudes {
    pub fn of(&self, flag: &FlagView, between_ticks: f32) -> f32 {
        let unknown = FLYING_HEIGHT * flag.tags.strength(StateTag::Airborne);
        self.0.get(flag.id.index()).map_or(unknown, |[before, now]| before.lerp(*now, between_ticks))
    }
}

pub(super) fn climb(battle: Res<Battle>, view: Res<BattleView>, mut altitudes: ResMut<Altitudes>) {
    let wanted = |flag: &FlagView| {
        let prey = |id: FlagId| {
            Some(view.flag(id)).filter(|prey| !prey.is(StateTag::Airborne) && flag.cooldowns.is_brawler(&battle))
        };
        let nearness = if let Intent::Close(enemy) = flag.intent {
            prey(enemy).map(|prey| flag.gap_to(prey) / STOOP)
        } else {
            None
        };
        FLYING_HEIGHT * nearness.unwrap_or(1.0).clamp(0.1, 1.0)
    };
    for flag in &view.flags {
        let height = if flag.is(StateTag::Airborne) { wanted(flag) } else { 0.0 };
        match altitudes.0.get_mut(flag.id.index()) {
            Some([before, now]) => {
                *before = *now;
                *now += (height - *now).clamp(-2.0 * CLIMB * battle.tick as f32, CLIMB * battle.tick as f32);
            }
            None => altitudes.0.push([height; 2]),
        }
    }
}
