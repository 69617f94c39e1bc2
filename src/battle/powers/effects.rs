//! What is given to a Flag in a tick besides damage.

use bevy::prelude::*;

use super::statuses::{expire, give, remove};
use crate::{
    battle::{Battle, BattleEvent, FlagId, Health, Situation, What, flag::Flags, lineup::Lineup, tick::Clock},
    data::{Ability, Id, Status},
};

#[derive(Clone, Copy)]
pub(in crate::battle) enum Effect {
    Heal(f64),
    Status(Id<Status>),
    Cure(Id<Ability>),
    /// This and `Summon`, which counts through the caster's abilities, wait until the dead are counted.
    Raise(u32),
    Summon(usize),
}

/// From whom, to whom, and what. It is empty between ticks.
#[derive(Resource, Default)]
pub(in crate::battle) struct Effects(pub Vec<(FlagId, FlagId, Effect)>);

pub(in crate::battle) fn apply_effects(
    battle: Res<Battle>,
    clock: Res<Clock>,
    lineup: Res<Lineup>,
    effects: Res<Effects>,
    mut flags: Flags<(&mut Health, &mut Situation)>,
    mut events: MessageWriter<BattleEvent>,
) {
    for own in lineup.living().filter(|own| !own.situation.statuses.is_empty()) {
        expire(&battle, clock.tick, own, &mut flags.get(own.id).1, &mut events);
    }
    for &(from, to, effect) in effects.0.iter().filter(|(_, to, _)| lineup[*to].is_alive()) {
        let (own, (mut health, mut situation)) = (&lineup[to], flags.get(to));
        match effect {
            Effect::Heal(amount) => {
                let health = health.mend(amount, own.footprint.soldiers);
                events.write_batch((health > 0.0).then(|| What::Healed { by: from, health }.of(to)));
            }
            Effect::Status(status) => give(&battle, clock.tick, (status, from), own, &mut situation, &mut events),
            Effect::Cure(ability) => {
                let cures = &battle.catalog.abilities[ability].cures;
                let is_cured = |status: &Status, _| status.keywords.iter().any(|keyword| cures.contains(keyword));
                remove(&battle, own, &mut situation, is_cured, &mut events);
            }
            Effect::Raise(_) | Effect::Summon(_) => {}
        }
    }
}
