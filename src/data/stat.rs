//! Folds modifiers into a stat.

use serde::Deserialize;

use super::{Cue, Keyword, Modifier, Modifiers, modifier::Condition};

/// Stacked percentages stop here, so that no stat becomes infinite.
const MAX_SCALE: f64 = 1e12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Stat {
    #[default]
    DamageDealt,
    DamageTaken,
    Speed,
    Range,
    AttackSpeed,
    Accuracy,
    Defence,
    Armour,
    Initiative,
    Morale,
    Sight,
    Stamina,
    Recovery,
    StatusDuration,
}

impl Stat {
    pub(super) const COUNT: usize = Self::StatusDuration as usize + 1;
}

/// One side of a modifier's conditions: the bearer or the opponent.
pub(crate) trait Party {
    /// How strongly it has a keyword, from 0 to 1. `cue` is the same keyword, if a situation can give it.
    fn has(&self, keyword: Keyword, cue: Option<Cue>) -> f64;

    /// The keywords of the ground beneath it.
    fn ground(&self) -> &[Keyword];
}

/// Something with keywords and no more, such as a status.
impl Party for Vec<Keyword> {
    fn has(&self, keyword: Keyword, _: Option<Cue>) -> f64 {
        f64::from(self.contains(&keyword))
    }

    fn ground(&self) -> &[Keyword] {
        &[]
    }
}

/// What the modifiers of one stat come to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factors {
    stat: Stat,
    add: f64,
    scale: f64,
}

impl Factors {
    pub fn apply(self, base: f64) -> f64 {
        let value = (base + self.add) * self.scale;
        match self.stat {
            Stat::Accuracy | Stat::Defence | Stat::Armour | Stat::Initiative | Stat::Morale => value,
            _ => value.max(0.0),
        }
    }
}

/// Folds the modifiers that apply, and shows each to `witness` with its strength. Explanations are
/// built from what the witness saw, so they cannot disagree with the battle.
pub(crate) fn fold<'m>(
    stat: Stat,
    sources: impl Iterator<Item = (&'m Modifiers, f64)>,
    bearer: &dyn Party,
    opponent: Option<&dyn Party>,
    mut witness: impl FnMut(&'m Modifier, f64),
) -> Factors {
    let mut factors = Factors { stat, add: 0.0, scale: 1.0 };
    sources.for_each(|(modifiers, source_strength)| {
        for modifier in modifiers.of(stat) {
            let strength = source_strength * holds(modifier, bearer, opponent);
            if strength > 0.0 {
                witness(modifier, strength);
                factors.add += modifier.add * strength;
                factors.scale = (factors.scale * (1.0 + modifier.percent * strength / 100.0).max(0.0)).min(MAX_SCALE);
            }
        }
    });
    factors
}

/// A modifier is as strong as the weakest of its conditions.
fn holds(modifier: &Modifier, bearer: &dyn Party, opponent: Option<&dyn Party>) -> f64 {
    let keywords = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| condition.strength(&|keyword, cue| party.has(keyword, cue)))
    };
    let ground = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| condition.strength(&|keyword, _| f64::from(party.ground().contains(&keyword))))
    };
    let own = keywords(&modifier.only, Some(bearer));
    if own == 0.0 {
        return 0.0;
    }
    own.min(keywords(&modifier.against, opponent))
        .min(ground(&modifier.terrain, Some(bearer)))
        .min(ground(&modifier.against_terrain, opponent))
}
