//! What one unit's attacks would do to another, in a situation that a designer names.

mod lines;

use std::sync::Arc;

use bevy::prelude::*;
use clap::ValueEnum;
use serde::Serialize;

use super::{Arena, Simulation};
use crate::battle::Targeting;
use crate::defs::{Ability, Reaction, Trigger};
use crate::{
    battle::{Battle, DamageBreakdown, FlagSnapshot, Footprint, Ground, StatBreakdown},
    defs::{Catalog, FlagSetup, Stat, StateTag},
    files::suggest,
};
use crate::{defs::Terrain, files::Span};
pub(crate) use lines::{ExplanationLine, figure};

/// One of the two. What is absent is as usual.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ExplainedFlag {
    pub unit: String,
    pub terrain: Option<String>,
    pub stance: Option<String>,
    pub formation: Option<String>,
    /// Those left.
    pub soldiers: Option<u32>,
    /// Of its situation, such as `Charging`, or a status's id.
    pub keywords: Vec<String>,
}

/// The side of the defender that is struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, ValueEnum)]
pub(crate) enum ExplainedSide {
    #[default]
    Front,
    Flank,
    Rear,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Question {
    /// The attacker, then the defender.
    pub parties: [ExplainedFlag; 2],
    pub side: ExplainedSide,
    pub rules: String,
}

#[derive(Serialize)]
pub(crate) struct Explanation {
    #[serde(flatten)]
    pub working: DamageBreakdown,
    pub range: Option<StatBreakdown>,
    pub cooldown: f64,
    pub attack_speed: StatBreakdown,
    pub damage_per_second: f64,
    /// The defender's soldiers that one attack fells.
    pub kills: f64,
    /// For a reaction, what sets it off.
    #[serde(skip)]
    pub trigger: Option<&'static str>,
    /// What else bears on the fight, each with the place where it is written. Only the last attack has them.
    pub notes: Vec<ExplanationNote>,
}

#[derive(Clone, Serialize)]
pub(crate) struct ExplanationNote {
    pub words: String,
    pub source: String,
}

/// What sets each Flag apart, and what the ground does to it.
fn notes_on(battle: &Battle, flag: &FlagSnapshot) -> Vec<ExplanationNote> {
    let unit = &battle.catalog.units[flag.unit];
    let note = |words: &str, origin: &Span| ExplanationNote {
        words: format!("{}: {words}", unit.name),
        source: origin.to_string(),
    };
    let harm = |(terrain, _): (&Terrain, f64)| {
        let each = flag.stats(battle).harm_from(terrain);
        (each != 0.0).then(|| {
            note(&format!("{} takes {} health a second from each soldier", terrain.name, figure(each)), &terrain.origin)
        })
    };
    let traits = unit.traits(&battle.catalog);
    traits
        .iter()
        .map(|found| note(&found.words, &found.origin))
        .chain(flag.ground.shares(&battle.catalog).filter_map(harm))
        .collect()
}

impl Question {
    /// One for each attack, and each ability that does harm.
    pub fn answer(&self, catalog: &Arc<Catalog>) -> Result<Vec<Explanation>, String> {
        let [attacker, defender] = &self.parties;
        let arena = Arena::named(catalog.clone(), "grass", &self.rules)?;
        let battle = arena.battle([attacker.setup(catalog)?, defender.setup(catalog)?]);
        let simulation = Simulation::new(battle.clone());
        let [own, target] = [0, 1].map(|index| simulation.view().flag(crate::battle::FlagId(index)));
        let facing = Footprint::direction_of([180.0, 90.0, 0.0][self.side as usize]);
        let apart = own.footprint.half_size().x + Footprint { facing, ..target.footprint }.extent(Vec2::X) + 0.2;
        let (posed, tags) = attacker.pose(&battle, own.moved(&battle, Vec2::ZERO, Vec2::X))?;
        let (target, misplaced) = defender.pose(&battle, target.moved(&battle, Vec2::X * apart, facing))?;
        if let Some(tag) = misplaced.first() {
            return Err(format!("`{}` says how an attack comes, so only the attacker can have it", tag.name()));
        }

        let unit = &catalog.units[own.unit];
        // What sets off an ability that is never ordered.
        let trigger_of = |ability: &Ability| {
            let is_it = |reaction: &&Reaction| {
                unit.ability_slots[reaction.slot].only_reacts
                    && std::ptr::eq(&catalog.abilities[reaction.ability], ability)
            };
            unit.reactions.iter().find(is_it).map(|reaction| reaction.on)
        };
        let weapons = own.cooldowns.0.iter().map(|timer| battle.attack(timer.attack)).map(|attack| (attack, None));
        let abilities = catalog.units[own.unit].abilities.iter().map(|id| &catalog.abilities[*id]);
        let spells = abilities.filter(|ability| ability.suits(&target.stats(&battle)));
        let spells = spells.filter_map(|ability| Some((ability.harm.as_ref()?, Some(ability))));
        let notes = [&posed, &target].map(|flag| notes_on(&battle, flag)).concat();
        let explanations = weapons.chain(spells).map(|(attack, ability)| {
            let fixed = ability.map(|ability| ability.cooldown);
            let trigger = ability.and_then(trigger_of);
            let [mut posed, mut target] = [posed.clone(), target.clone()];
            // It answers a blow, so the two are in melee.
            if matches!(trigger, Some(Trigger::Hit | Trigger::Struck | Trigger::Charge)) {
                posed.tags.set(StateTag::Engaged, true);
                target.tags.set(StateTag::Engaged, true);
            }
            let casters = ability.map(|ability| {
                Targeting { battle: &battle, gates: &simulation.view().gates, own: &posed, ability }.casters()
            });
            let working = DamageBreakdown::expected(
                &battle,
                (&posed, casters.unwrap_or(posed.strikers(attack))),
                attack,
                &target,
                &tags,
            );
            let stats =
                tags.iter().fold(posed.attacking(&battle, attack, &target), |stats, tag| stats.coming(*tag, true));
            let fold = |stat| stats.breakdown(stat, Some(&target.stats(&battle)));
            let unmoved = |base| StatBreakdown { stat: Stat::AttackSpeed, base, modifiers: Vec::new(), value: base };
            let attack_speed = if fixed.is_some() { unmoved(1.0) } else { fold(Stat::AttackSpeed) };
            let cooldown = fixed.unwrap_or(attack.cooldown);
            Explanation {
                range: attack
                    .range
                    .filter(|_| trigger.is_none() || ability.is_some_and(|ability| ability.has_range))
                    .map(|range| {
                        if fixed.is_some() {
                            StatBreakdown { stat: Stat::Range, ..unmoved(range) }
                        } else {
                            fold(Stat::Range)
                        }
                    }),
                damage_per_second: working.damage * attack_speed.value / cooldown,
                kills: (working.damage / target.health.per_soldier).clamp(0.0, target.footprint.soldiers.into()),
                cooldown,
                attack_speed,
                working,
                trigger: trigger.map(Trigger::words),
                notes: Vec::new(),
            }
        });
        let none = || format!("`{}` has no attack under these rules", attacker.unit);
        let mut all: Vec<_> = explanations.collect();
        all.last_mut().ok_or_else(none)?.notes = notes;
        Ok(all)
    }
}

impl ExplainedFlag {
    fn setup(&self, catalog: &Catalog) -> Result<FlagSetup, String> {
        let id = catalog.units.named(&self.unit)?;
        let mut flag = FlagSetup::new(&self.unit, id, self.soldiers.unwrap_or(catalog.units[id].soldiers));
        flag.stance = self.stance.as_deref().map(|id| catalog.stances.named(id)).transpose()?;
        flag.formation = self.formation.as_deref().map(|id| catalog.formations.named(id)).transpose()?;
        match flag.formation.map(|id| &catalog.formations[id]).filter(|formation| !formation.suits(&catalog.units[id]))
        {
            Some(formation) => Err(format!("{} cannot form {}", catalog.units[id].name, formation.name)),
            None => Ok(flag),
        }
    }

    /// With those of its keywords that belong to an attack and not to a Flag.
    fn pose(&self, battle: &Battle, mut flag: FlagSnapshot) -> Result<(FlagSnapshot, Vec<StateTag>), String> {
        if let Some(terrain) = self.terrain.as_deref().map(|id| battle.catalog.terrain.named(id)).transpose()? {
            if !battle.catalog.terrain[terrain].admits(&battle.catalog.units[flag.unit]) {
                return Err(format!("`{}` cannot stand on `{}`", self.unit, battle.catalog.terrain.text_id(terrain)));
            }
            flag.ground = Ground::all(terrain);
        }
        // Blows are traded on the ground, unless the question has it in the air.
        flag.tags.set(StateTag::Airborne, false);
        let (statuses, mut tags) = (&battle.catalog.statuses, Vec::new());
        for word in &self.keywords {
            let tag = StateTag::ALL.iter().copied().find(|tag| tag.name().eq_ignore_ascii_case(word.trim()));
            match (tag, statuses.find(word)) {
                (Some(tag), _) => tags.push(tag),
                (None, Ok(status)) => flag.tags.suppose(status, flag.id),
                (None, Err(_)) => {
                    let ids = statuses.iter().map(|(id, _)| statuses.text_id(id));
                    let help = suggest(word, ids.chain(StateTag::ALL.iter().map(|tag| tag.name())));
                    return Err(format!("no situation or status gives the keyword `{word}`; {help}"));
                }
            }
        }
        if let Some(side) = tags.iter().find(|tag| [StateTag::Front, StateTag::Flank, StateTag::Rear].contains(tag)) {
            return Err(format!("`{}` comes from the side that is struck, so use `--side`", side.name()));
        }
        let (own, of_attack): (Vec<_>, _) = tags.into_iter().partition(|tag| (*tag as usize) < StateTag::OF_A_FLAG);
        if battle.rules().morale.is_some() {
            let left = flag.footprint.soldiers as f32 / battle.catalog.units[flag.unit].soldiers as f32;
            flag.tags.set(StateTag::Bloodied, 1.0 - left);
        }
        own.into_iter().for_each(|tag| flag.tags.set(tag, true));
        Ok((flag, of_attack))
    }
}
