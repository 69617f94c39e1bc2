//! Statuses begin, stack, pulse and end.

use bevy::prelude::*;

use super::Effect;
use crate::{
    battle::{
        AttackId, Battle, BattleEvent, FlagId, Manner, Situation, Standing, Target, Tick, What,
        combat::{Blow, Landed},
        situation::Borne,
    },
    data::{Id, Stacking, Stat, Status},
};

type Events<'a> = &'a mut Messages<BattleEvent>;

pub(super) fn give(
    battle: &Battle,
    now: u64,
    (id, from): (Id<Status>, FlagId),
    own: &Standing,
    situation: &mut Situation,
    events: Events,
) {
    let status = &battle.catalog.statuses[id];
    let ticks =
        battle.ticks_in(status.duration * own.fighter(battle).stat_against(Stat::StatusDuration, &status.keywords));
    if ticks == 0 {
        return;
    }
    let (ends, pulses) = (now + ticks, now as f64 + status.every / battle.tick);
    let mut fresh = Borne { status: id, from, stacks: 1, began: now, ends, pulses, strength: 1.0 };
    let mut is_news = true;
    match situation.statuses.iter_mut().find(|borne| borne.status == id) {
        Some(_) if status.stacking == Stacking::Ignore => return,
        Some(borne) => {
            fresh.pulses = borne.pulses;
            fresh.ends = if status.stacking == Stacking::Extend {
                borne.ends.saturating_add(ticks)
            } else {
                ends.max(borne.ends)
            };
            if status.stacking == Stacking::Intensify {
                fresh.stacks = (borne.stacks + 1).min(status.most_stacks);
            }
            is_news = fresh.stacks != borne.stacks;
            *borne = Borne { strength: fresh.stacks.into(), ..fresh };
        }
        None => situation.statuses.push(fresh),
    }
    situation.stunned |= status.stuns;
    events.write_batch(is_news.then(|| What::Status { status: id, stacks: fresh.stacks }.of(own.id)));
}

/// `is_over` is given each status and the tick on which it would end.
pub(super) fn remove(
    battle: &Battle,
    own: &Standing,
    situation: &mut Situation,
    is_over: impl Fn(&Status, u64) -> bool,
    events: Events,
) {
    let statuses = &battle.catalog.statuses;
    for borne in situation.statuses.extract_if(.., |borne| is_over(&statuses[borne.status], borne.ends)) {
        events.write(What::StatusEnded(borne.status).of(own.id));
    }
    situation.review_stun(statuses);
}

pub(super) fn expire(battle: &Battle, now: u64, own: &Standing, situation: &mut Situation, events: Events) {
    remove(battle, own, situation, |_, ends| ends <= now, events);
    for borne in situation.statuses.iter_mut().filter(|borne| battle.catalog.statuses[borne.status].fades) {
        borne.strength = f64::from(borne.stacks) * (borne.ends - now) as f64 / (borne.ends - borne.began) as f64;
    }
}

/// A status's harm needs no roll and gets past armour, but not past `DamageTaken` or resistance.
pub(in crate::battle) fn pulse_statuses(Tick { battle, clock, lineup, mut flags, blows, effects, .. }: Tick) {
    let now = clock.tick as f64 + 1e-6;
    for own in lineup.living().filter(|own| !own.situation.statuses.is_empty()) {
        let (fighter, soldiers) = (own.fighter(battle), own.footprint.soldiers);
        for borne in flags.get(own.id).situation.statuses.iter_mut().filter(|borne| borne.pulses <= now) {
            let status = &battle.catalog.statuses[borne.status];
            let period = status.every / battle.tick;
            let due = ((now - borne.pulses) / period).floor() + 1.0;
            borne.pulses += due * period;
            let doses = f64::from(soldiers) * f64::from(borne.stacks) * due;
            if status.harm.damage.flat > 0.0 {
                let taken =
                    fighter.factors(Stat::DamageTaken, Some(&status.harm.keywords)).apply(status.harm.damage.flat);
                let damage = doses * taken * fighter.unit.resistance(status.harm.resisted_as);
                blows.0.push(Blow {
                    lands: clock.tick,
                    from: borne.from,
                    to: Target::Flag(own.id),
                    attack: AttackId::of_status(borne.status),
                    soldiers,
                    landed: Landed { hits: soldiers, damage, ..default() },
                    how: Manner::PLAIN,
                    status: None,
                });
            }
            effects.0.extend((status.heal > 0.0).then_some((borne.from, own.id, Effect::Heal(doses * status.heal))));
        }
    }
}
