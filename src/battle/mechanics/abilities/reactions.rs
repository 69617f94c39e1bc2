//! Abilities that act by themselves when something befalls their Flag.
//!
//! A trigger is noted where it happens, and answered once in a tick, after the blows have landed. What that sets off
//! waits for the next tick. A reaction's own blows set off only `Kill` and `Destroyed`, so every chain ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CastTarget, casting::Caster, release::release};
use crate::{
    battle::{
        AttackId, Battle, EventKind, FlagBundle, FlagComponent, FlagId, FlagMut, FlagSnapshot, Presence, StepContext,
        mechanics::combat::AttackLauncher,
        random::{Rng, RngPurpose},
    },
    defs::{Aim, Condition, Reaction, Trigger, Unit},
    files::Id,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Provocation {
    trigger: Trigger,
    other: Option<FlagId>,
    attack: Option<AttackId>,
    /// How many it had then, since it may have none by the time that it answers.
    soldiers: u32,
}

/// What it has yet to answer.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::battle) struct Reactions(Vec<Provocation>);

impl FlagComponent for Reactions {
    fn spawn(battle: &Battle, unit: Id<Unit>) -> Self {
        let starts = battle.catalog.units[unit].reactions.iter().any(|reaction| reaction.on == Trigger::Start);
        Self(
            starts
                .then_some(Provocation { trigger: Trigger::Start, other: None, attack: None, soldiers: 0 })
                .into_iter()
                .collect(),
        )
    }

    fn fits(FlagBundle { reactions, .. }: &FlagBundle, battle: &Battle, _: u64) -> bool {
        reactions.0.iter().filter_map(|noted| noted.attack).all(|attack| attack.is_known(battle))
    }
}

impl Reactions {
    /// The battle waits for it.
    pub fn has_a_last_word(&self) -> bool {
        self.0.iter().any(|noted| noted.trigger == Trigger::Destroyed)
    }
}

impl FlagMut<'_> {
    #[inline]
    pub(in crate::battle) fn note(
        &mut self,
        battle: &Battle,
        trigger: Trigger,
        other: Option<FlagId>,
        attack: Option<AttackId>,
    ) {
        if battle.catalog.units[self.flag.unit].reactions.iter().any(|reaction| reaction.on == trigger) {
            self.reactions.0.push(Provocation { trigger, other, attack, soldiers: self.footprint.soldiers });
        }
    }
}

pub(in crate::battle) fn react(context: StepContext) {
    let (mut launcher, mut flags, effects) = AttackLauncher::of(context);
    launcher.is_reacting = true;
    let AttackLauncher { battle, clock, flag_index, gates, .. } = launcher;
    for own in &flag_index.flags {
        let FlagMut { reactions, presence, .. } = flags.read(own.id);
        if reactions.0.is_empty() || (matches!(presence, Presence::Coming { .. }) && !reactions.has_a_last_word()) {
            continue;
        }
        let unit = &battle.catalog.units[own.unit];
        let mut rng = Rng::new(battle.seed, own.key, clock.tick, RngPurpose::Reactions);
        for noted in std::mem::take(&mut flags.get(own.id).reactions.0) {
            // Healing may have saved it in the same tick.
            let has_fallen = |id: FlagId| flags.read(id).health.living() == 0;
            let still_holds = match noted.trigger {
                Trigger::Destroyed => has_fallen(own.id),
                Trigger::Kill => noted.other.is_some_and(has_fallen) && own.is_alive(),
                _ => own.is_alive(),
            };
            let other = noted.other.map(|id| &flag_index[id]);
            let mut caster = Caster {
                battle,
                flag_index,
                gates,
                now: clock.tick,
                own,
                unit,
                abilities: flags.get(own.id).abilities,
            };
            for reaction in unit.reactions.iter().filter(|reaction| still_holds && reaction.on == noted.trigger) {
                let soldiers = if own.is_alive() { own.footprint.soldiers } else { noted.soldiers };
                let officers = own.health.officers_among(soldiers);
                let casters =
                    reaction.officer.map_or((soldiers - officers).max(1), |rank| u32::from(rank < officers as usize));
                let targeting = caster.targeting(reaction.slot);
                let target = match (targeting.ability.target, other) {
                    (Aim::Enemy, Some(other)) if other.is_alive() && targeting.accepts(other) => {
                        CastTarget::Flag(other.id)
                    }
                    (Aim::Enemy, _) => continue,
                    (Aim::Ground, other) => CastTarget::Place(other.unwrap_or(own).footprint.centre),
                    (Aim::Caster | Aim::Friend, _) => CastTarget::Flag(own.id),
                };
                let is_in_range = !targeting.ability.has_range || targeting.can_reach(flag_index, target, 0.0);
                if casters > 0
                    && is_in_range
                    && caster.can_use(reaction.slot)
                    && applies(battle, reaction, noted, own, other)
                    && rng.share() < reaction.chance
                {
                    launcher.events.write(EventKind::cast(reaction.ability, own.id, target).of(own.id));
                    release(targeting, (reaction.slot, casters), &[target], &mut launcher, effects);
                    caster.spend(reaction.slot);
                }
            }
        }
    }
}

fn applies(
    battle: &Battle,
    reaction: &Reaction,
    noted: Provocation,
    own: &FlagSnapshot,
    other: Option<&FlagSnapshot>,
) -> bool {
    let is_own_attack = matches!(noted.trigger, Trigger::Hit | Trigger::Kill);
    let meets = |condition: &Option<Condition>, flag: Option<&FlagSnapshot>, is_attacker: bool| {
        condition.as_ref().is_none_or(|condition| {
            flag.is_some_and(|flag| {
                let stats = flag.stats(battle);
                let attack = noted.attack.filter(|_| is_attacker);
                condition.is_met_by(&attack.map_or(stats, |attack| stats.making(battle.attack(attack))))
            })
        })
    };
    meets(&reaction.only, Some(own), is_own_attack) && meets(&reaction.against, other, !is_own_attack)
}
