//! The one way in which abilities, auras, reactions, attacks, statuses, supplies and terrain change a Flag or the ground.
//!
//! A cause chooses its targets and lists its effects, and `apply` alone carries them out.

mod statuses;
mod summoning;
mod supplies;
mod terrain;

use bevy::prelude::*;

use super::combat::{Landed, PendingHit};
use crate::{
    battle::{AttackId, EventKind, FlagId, FlagMut, Footprint, LivePatch, Manner, Presence, StepContext, Target},
    defs::{Ability, Status},
    files::Id,
};
pub(in crate::battle) use {
    statuses::{expire_statuses, pulse_statuses},
    supplies::{Supplies, use_supplies},
    terrain::{harm_on_terrain, heal_on_terrain},
};

#[derive(Clone, Copy)]
pub(in crate::battle) enum Effect {
    /// Health taken with no roll. Damage that is rolled is an attack, and goes through `combat`.
    Damage(AttackId, f64),
    /// Ends the statuses that this ability cures.
    Cure(Id<Ability>),
    Heal(f64),
    Status(Id<Status>),
    /// Brings back at most so many of the dead.
    Raise(u32),
    /// Counts through the abilities of the Flag that caused it, and says what the new Flag is put beside.
    Summon(usize, Footprint),
    /// Ground is laid round a place, or will be when a missile lands.
    Leave(LivePatch),
    /// The share of its health that this ability costs its caster.
    Sacrifice(Id<Ability>, f64),
}

#[derive(Clone, Copy)]
pub(in crate::battle) enum Cause {
    /// By an ability, an attack or a status that it gave.
    Flag(FlagId),
    /// Counts through the target's own supplies.
    Supply(usize),
    Terrain,
}

/// When in the tick an effect is applied.
#[derive(Clone, Copy, PartialEq)]
enum EffectStage {
    Damage,
    /// Before the rest, or the order in which casters are listed would decide whether a status sticks.
    Cures,
    Others,
    /// Once the dead have been counted.
    Spawns,
}

impl Effect {
    fn stage(self) -> EffectStage {
        match self {
            Self::Damage(..) | Self::Sacrifice(..) => EffectStage::Damage,
            Self::Cure(_) => EffectStage::Cures,
            Self::Heal(_) | Self::Status(_) => EffectStage::Others,
            Self::Raise(_) | Self::Summon(..) | Self::Leave(_) => EffectStage::Spawns,
        }
    }
}

/// The effects that wait for their stage. It is empty between ticks.
#[derive(Default)]
pub(in crate::battle) struct Effects {
    queue: Vec<(Cause, FlagId, Effect)>,
    /// In this tick. They count toward the battle's limit before they are on the field.
    summoned_soldiers: u64,
}

impl Effects {
    pub fn has_summoned(&self) -> bool {
        self.summoned_soldiers > 0
    }

    pub fn add(&mut self, cause: Cause, target: FlagId, effects: impl IntoIterator<Item = Effect>) {
        self.queue.extend(effects.into_iter().map(|effect| (cause, target, effect)));
    }
}

pub(in crate::battle) fn apply_damage_effects(mut context: StepContext) {
    apply_queued(&mut context, EffectStage::Damage);
}

pub(in crate::battle) fn apply_effects(mut context: StepContext) {
    apply_queued(&mut context, EffectStage::Cures);
    apply_queued(&mut context, EffectStage::Others);
}

pub(in crate::battle) fn apply_spawn_effects(mut context: StepContext) {
    context.effects.summoned_soldiers = 0;
    apply_queued(&mut context, EffectStage::Spawns);
}

fn apply_queued(context: &mut StepContext, stage: EffectStage) {
    if context.effects.queue.is_empty() {
        return;
    }
    let mut queue = std::mem::take(&mut context.effects.queue);
    for (cause, target, effect) in queue.extract_if(.., |(.., effect)| effect.stage() == stage) {
        apply(context, cause, target, effect);
    }
    context.effects.queue = queue;
}

/// A cause that acts after the damage has landed calls this itself, and the others queue their effects.
fn apply(context: &mut StepContext, cause: Cause, to: FlagId, effect: Effect) {
    let StepContext { battle, clock, flag_index, flags, pending_hits, patches, events, .. } = context;
    let target = &flag_index[to];
    // These two act on a place, so a Flag that has been destroyed can still cause them.
    if !target.is_alive() && !matches!(effect, Effect::Summon(..) | Effect::Leave(_)) {
        return;
    }
    let by = if let Cause::Flag(by) = cause { by } else { to };
    let FlagMut { health, presence, tags, .. } = flags.get(to);
    let mut hurt = |attack, landed| {
        let soldiers = target.footprint.soldiers;
        let landed = Landed { hits: soldiers, ..landed };
        pending_hits.0.push(PendingHit {
            lands: clock.tick,
            from: by,
            to: Target::Flag(to),
            attack,
            soldiers,
            landed,
            how: Manner::PLAIN,
            status: None,
            is_reaction: false,
        });
    };
    match effect {
        Effect::Damage(attack, damage) => hurt(attack, Landed { damage, ..default() }),
        Effect::Sacrifice(ability, share) => {
            let damage = share * health.pool.max(0.0);
            hurt(AttackId::of_sacrifice(ability), Landed { damage, mortal: damage, ..default() });
        }
        Effect::Leave(patch) => patches.add(patch),
        Effect::Cure(ability) => {
            let cures = &battle.catalog.abilities[ability].cures;
            let is_cured = |status: &Status, _| status.keywords.iter().any(|keyword| cures.contains(keyword));
            statuses::remove(battle, target, tags, is_cured, events);
        }
        Effect::Heal(amount) => {
            let health = health.mend(amount, target.footprint.soldiers);
            let event = match cause {
                Cause::Flag(by) if health > 0.0 => Some(EventKind::Healed { by, health }),
                Cause::Supply(supply) => Some(EventKind::Supplied { supply, health }),
                Cause::Flag(_) | Cause::Terrain => None,
            };
            events.write_batch(event.map(|event| event.of(to)));
        }
        Effect::Status(status) => statuses::give(battle, clock.tick, (status, by), target, tags, events),
        Effect::Raise(most) => {
            let living = health.living();
            let soldiers = most.min(health.dead());
            if *presence == Presence::Present && living > 0 && soldiers > 0 {
                health.set_living(living + soldiers);
                events.write(EventKind::Raised { by, soldiers }.of(to));
            }
        }
        Effect::Summon(ability, beside) => summoning::summon(context, by, ability, &beside),
    }
}
