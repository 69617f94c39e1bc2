//! What is given to a Flag in a tick besides damage.

use bevy::prelude::*;

use super::statuses::{expire, give, remove};
use crate::{
    battle::{FlagId, Own, Tick, What},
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
#[derive(Default)]
pub(in crate::battle) struct Effects(pub Vec<(FlagId, FlagId, Effect)>);

pub(in crate::battle) fn apply_effects(Tick { battle, clock, lineup, effects, mut flags, events, .. }: Tick) {
    for own in lineup.living().filter(|own| !own.situation.statuses.is_empty()) {
        expire(battle, clock.tick, own, flags.get(own.id).situation, events);
    }
    // Cures come first, or the order in which the casters are listed would decide whether a status sticks.
    let those = |are_cures| effects.0.iter().filter(move |(.., effect)| matches!(effect, Effect::Cure(_)) == are_cures);
    for &(from, to, effect) in those(true).chain(those(false)).filter(|(_, to, _)| lineup[*to].is_alive()) {
        let (own, Own { health, situation, .. }) = (&lineup[to], flags.get(to));
        match effect {
            Effect::Heal(amount) => {
                let health = health.mend(amount, own.footprint.soldiers);
                events.write_batch((health > 0.0).then(|| What::Healed { by: from, health }.of(to)));
            }
            Effect::Status(status) => give(battle, clock.tick, (status, from), own, situation, events),
            Effect::Cure(ability) => {
                let cures = &battle.catalog.abilities[ability].cures;
                let is_cured = |status: &Status, _| status.keywords.iter().any(|keyword| cures.contains(keyword));
                remove(battle, own, situation, is_cured, events);
            }
            Effect::Raise(_) | Effect::Summon(_) => {}
        }
    }
}
