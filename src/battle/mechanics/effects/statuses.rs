//! Statuses begin, stack, pulse and end.

use bevy::prelude::*;

use super::{Cause, Effect};
use crate::{
    battle::{
        ActiveTags, AttackId, Battle, BattleEvent, EventKind, FlagId, FlagSnapshot, StepContext, tags::ActiveStatus,
    },
    defs::{Stacking, Stat, Status},
    files::Id,
};

type Events<'a> = &'a mut Messages<BattleEvent>;

pub(super) fn give(
    battle: &Battle,
    now: u64,
    (id, from): (Id<Status>, FlagId),
    own: &FlagSnapshot,
    tags: &mut ActiveTags,
    events: Events,
) {
    let status = &battle.catalog.statuses[id];
    let ticks =
        battle.ticks_in(status.duration * own.stats(battle).stat_against(Stat::StatusDuration, &status.keywords));
    if ticks == 0 {
        return;
    }
    let ends = now + ticks;
    let pulses = now as f64 + status.every / battle.tick;
    let mut fresh = ActiveStatus { status: id, from, stacks: 1, began: now, ends, pulses, strength: 1.0 };
    let mut is_news = true;
    match tags.statuses.iter_mut().find(|active| active.status == id) {
        Some(_) if status.stacking == Stacking::Ignore => return,
        Some(active) => {
            fresh.pulses = active.pulses;
            fresh.ends = if status.stacking == Stacking::Extend {
                active.ends.saturating_add(ticks)
            } else {
                ends.max(active.ends)
            };
            if status.stacking == Stacking::Intensify {
                fresh.stacks = active.stacks.saturating_add(1).min(status.most_stacks);
            }
            is_news = fresh.stacks != active.stacks;
            *active = ActiveStatus { strength: fresh.stacks.into(), ..fresh };
        }
        None => tags.statuses.push(fresh),
    }
    tags.stunned |= status.stuns;
    events.write_batch(is_news.then(|| EventKind::Status { status: id, stacks: fresh.stacks }.of(own.id)));
}

/// `is_over` is given each status and the tick on which it would end.
pub(super) fn remove(
    battle: &Battle,
    own: &FlagSnapshot,
    tags: &mut ActiveTags,
    is_over: impl Fn(&Status, u64) -> bool,
    events: Events,
) {
    let statuses = &battle.catalog.statuses;
    for active in tags.statuses.extract_if(.., |active| is_over(&statuses[active.status], active.ends)) {
        events.write(EventKind::StatusEnded(active.status).of(own.id));
    }
    tags.review_stun(statuses);
}

pub(in crate::battle) fn expire_statuses(
    StepContext { battle, clock, flag_index, mut flags, events, .. }: StepContext,
) {
    let now = clock.tick;
    for own in flag_index.living().filter(|own| !own.tags.statuses.is_empty()) {
        let tags = flags.get(own.id).tags;
        remove(battle, own, tags, |_, ends| ends <= now, events);
        for active in tags.statuses.iter_mut().filter(|active| battle.catalog.statuses[active.status].fades) {
            active.strength =
                f64::from(active.stacks) * (active.ends - now) as f64 / (active.ends - active.began) as f64;
        }
    }
}

/// A status's harm needs no roll and gets past armour, but not past `DamageTaken` or resistance.
pub(in crate::battle) fn pulse_statuses(
    StepContext { battle, clock, flag_index, mut flags, effects, .. }: StepContext,
) {
    let now = clock.tick as f64 + 1e-6;
    for own in flag_index.living().filter(|own| !own.tags.statuses.is_empty()) {
        let stats = own.stats(battle);
        let soldiers = own.footprint.soldiers;
        for active in flags.get(own.id).tags.statuses.iter_mut().filter(|active| active.pulses <= now) {
            let status = &battle.catalog.statuses[active.status];
            let period = status.every / battle.tick;
            let due = ((now - active.pulses) / period).floor() + 1.0;
            active.pulses += due * period;
            let doses = f64::from(soldiers) * f64::from(active.stacks) * due;
            let damage = (status.harm.damage.flat > 0.0)
                .then(|| Effect::Damage(AttackId::of_status(active.status), doses * stats.suffers(&status.harm)));
            let heal = (status.heal > 0.0).then_some(Effect::Heal(doses * status.heal));
            effects.add(Cause::Flag(active.from), own.id, damage.into_iter().chain(heal));
        }
    }
}
