//! An attack, factor by factor. It is written down by the code that deals the damage.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::Serialize;

use super::{Strike, frontage::MeleeFront};
use crate::{
    battle::{Battle, FlagId, FlagSnapshot, StatBreakdown, StatContext, random::Rng},
    defs::{Attack, HitRoll, Stat, StateTag},
};

#[derive(Clone, Serialize)]
pub(crate) struct DamageBreakdown {
    #[serde(skip)]
    pub tick: u64,
    #[serde(skip)]
    pub flags: [FlagId; 2],
    pub attack: String,
    /// Those of the attacker's keywords that come from its situation.
    pub how: Vec<&'static str>,
    pub soldiers: u32,
    pub hit: HitRoll,
    pub accuracy: StatBreakdown,
    pub defence: StatBreakdown,
    pub chance: f64,
    pub dice: String,
    /// Each damage that was rolled, and by how many of the strikes that landed. Where it is only expected, that
    /// number need not be whole.
    pub rolls: Vec<(f64, f64)>,
    pub criticals: f64,
    pub dealt: StatBreakdown,
    pub armour: StatBreakdown,
    /// Defence that counts as armour.
    pub soaked: f64,
    pub min_damage: f64,
    pub taken: StatBreakdown,
    pub damage_type: Option<String>,
    pub resistance: f64,
    pub frontage: f64,
    /// As rolled, and then after `dealt`, the armour, `taken` and the resistance.
    pub totals: [f64; 5],
    pub damage: f64,
}

/// While this is present, attacks on Flags are written down. Whoever reads them takes them out.
#[derive(Resource, Default)]
pub(crate) struct DamageLog {
    pub written: Vec<DamageBreakdown>,
}

impl DamageBreakdown {
    /// `rng` is a copy of the one that the strikes are about to be rolled from.
    pub(super) fn rolled(
        attacker: &StatContext,
        target: &StatContext,
        soldiers: u32,
        frontage: f64,
        mut rng: Rng,
    ) -> Self {
        Self::of(attacker, target, soldiers, frontage, |strike| {
            let mut rolls = BTreeMap::new();
            let mut criticals = 0.0;
            for (rolled, is_critical) in (0..soldiers).filter_map(|_| strike.roll_one(&mut rng)) {
                rolls.entry(rolled.to_bits()).or_insert((rolled, 0.0)).1 += 1.0;
                criticals += f64::from(is_critical);
            }
            (rolls.into_values().collect(), criticals)
        })
    }

    /// The mean over every way that the dice can fall. `tags` say how it comes, beyond what the ground does.
    pub fn expected(
        battle: &Battle,
        (own, soldiers): (&FlagSnapshot, u32),
        attack: &Attack,
        target: &FlagSnapshot,
        tags: &[StateTag],
    ) -> Self {
        let attacker = tags.iter().fold(own.attacking(battle, attack, target), |stats, tag| stats.coming(*tag, true));
        let frontage = if attack.is_melee() && attack.area.is_none() {
            MeleeFront::against(battle, own, &target.footprint)
        } else {
            None
        };

        Self::of(&attacker, &target.stats(battle), soldiers, frontage.unwrap_or(1.0), |strike| {
            let (rolls, criticals) = strike.chances();
            let rolls = rolls.into_iter().map(|(rolled, chance)| (rolled, chance * f64::from(soldiers)));
            (rolls.collect(), criticals * f64::from(soldiers))
        })
    }

    fn of(
        attacker: &StatContext,
        target: &StatContext,
        soldiers: u32,
        frontage: f64,
        roll: impl FnOnce(&Strike) -> (Vec<(f64, f64)>, f64),
    ) -> Self {
        let attack = attacker.attack.expect("an attacker is making an attack");
        let strike = Strike::new(attacker, attack, target);
        let (rolls, criticals) = roll(&strike);
        let totals =
            std::array::from_fn(|step| rolls.iter().map(|(rolled, times)| strike.steps(*rolled)[step] * times).sum());
        let armour = target.breakdown(Stat::Armour, Some(attacker));
        Self {
            tick: 0,
            flags: default(),
            attack: attack.name.clone(),
            how: StateTag::ALL.iter().filter(|tag| attacker.strength(**tag) > 0.0).map(|tag| tag.name()).collect(),
            soldiers,
            hit: strike.hit,
            accuracy: attacker.breakdown(Stat::Accuracy, Some(target)),
            defence: target.breakdown(Stat::Defence, Some(attacker)),
            chance: strike.chance(),
            dice: attack.damage.to_string(),
            rolls,
            criticals,
            dealt: attacker.breakdown(Stat::DamageDealt, Some(target)),
            soaked: strike.armour - armour.value,
            armour,
            min_damage: attacker.rules.min_damage,
            taken: target.breakdown(Stat::DamageTaken, Some(attacker)),
            damage_type: attack.type_name.clone(),
            resistance: strike.resistance,
            frontage,
            totals,
            damage: totals[4] * frontage,
        }
    }

    pub fn hits(&self) -> f64 {
        self.rolls.iter().map(|(_, times)| times).sum()
    }
}
