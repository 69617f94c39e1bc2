//! When two Flags meet, the slower waits before its first blow.

use crate::{
    battle::{
        BatchContext, EventKind, FlagSnapshot,
        random::{Rng, RngPurpose},
    },
    defs::{Stat, StateTag},
};

pub(in crate::battle) fn roll_initiative(
    BatchContext { battle, clock, flag_index, mut flags, events, .. }: BatchContext,
) {
    for own in flags.living() {
        let targets = flags.get(own.id).targets;
        let foe = match (targets.foe, targets.met) {
            (Some(foe), None) => &flag_index[foe],
            (None, _) => {
                targets.met = None;
                continue;
            }
            _ => continue,
        };
        targets.met = Some(clock.tick);
        let Some(rules) = &battle.rules().initiative else { continue };
        if foe.is(StateTag::Routing) {
            continue;
        }
        // Each Flag's roll comes from its own stream, so that both see the same two rolls.
        let score = |flag: &FlagSnapshot, other: &FlagSnapshot| {
            let roll = |sides| Rng::new(battle.seed, flag.key, clock.tick, RngPurpose::Initiative).die(sides);
            flag.stats(battle).stat_against(Stat::Initiative, &other.stats(battle))
                + f64::from(rules.die.map_or(0, roll))
        };
        let ticks = battle.ticks_in(((score(foe, own) - score(own, foe)) * rules.delay).clamp(0.0, rules.longest));
        if ticks > 0 {
            targets.first_blow = clock.tick + ticks;
            events.push(EventKind::Outpaced { by: foe.id, seconds: battle.seconds_at(ticks) }.of(own.id));
        }
    }
}
