//! Folds modifiers into a stat.

use serde::{Deserialize, Serialize};

use super::{Cue, Keyword, Modifier, modifier::Condition};

/// Stacked percentages stop here, so that no stat becomes infinite.
const MAX_SCALE: f64 = 1e12;

/// What a modifier changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stat {
    /// `DamageDealt`: Each strike, before armour.
    #[default]
    DamageDealt,
    /// `DamageTaken`: Each strike that it bears, after armour.
    DamageTaken,
    /// `Speed`: Its pace.
    Speed,
    /// `Range`: Of its ranged attacks.
    Range,
    /// `AttackSpeed`: Divides each cooldown. Its base is 1.
    AttackSpeed,
    /// `Accuracy`: As in `Unit`.
    Accuracy,
    /// `Defence`: As in `Unit`.
    Defence,
    /// `Armour`: As in `Unit`.
    Armour,
    /// `Initiative`: As in `Unit`.
    Initiative,
    /// `Morale`: The value that its morale drifts to.
    Morale,
    /// `Sight`: How far it sees.
    Sight,
    /// `Stamina`: As in `Unit`.
    Stamina,
    /// `Recovery`: Scales the return of health, morale, stamina and resources.
    Recovery,
    /// `StatusDuration`: Scales a status's time. The opponent is that status.
    StatusDuration,
}

impl Stat {
    pub(super) const COUNT: usize = Self::StatusDuration as usize + 1;
}

/// One side of a modifier's conditions: the bearer or the opponent.
pub(crate) trait Party {
    /// How strongly it has a keyword, from 0 to 1. `cue` is the same keyword, if a situation can give it.
    fn has(&self, keyword: Keyword, cue: Option<Cue>) -> f64;

    /// The share of it that stands on terrain whose keywords meet the condition.
    fn ground(&self, condition: &Condition) -> f64;
}

/// Something with keywords and no more, such as a status.
impl Party for Vec<Keyword> {
    fn has(&self, keyword: Keyword, _: Option<Cue>) -> f64 {
        f64::from(self.contains(&keyword))
    }

    fn ground(&self, condition: &Condition) -> f64 {
        condition.strength(&|_, _| 0.0)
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
    pub fn none(stat: Stat) -> Self {
        Self { stat, add: 0.0, scale: 1.0 }
    }

    /// Takes in a modifier if it applies, and shows it to `witness` with its strength. Explanations are built from
    /// what the witness saw, so they cannot disagree with the battle.
    #[inline(never)]
    pub fn fold<'m>(
        &mut self,
        modifier: &'m Modifier,
        source_strength: f64,
        bearer: &impl Party,
        opponent: Option<&dyn Party>,
        witness: &mut impl FnMut(&'m Modifier, f64),
    ) {
        let strength = source_strength * holds(modifier, bearer, opponent);
        if strength > 0.0 {
            witness(modifier, strength);
            modifier.usage.note();
            self.add += modifier.add * strength;
            self.scale = (self.scale * (1.0 + modifier.percent * strength / 100.0).max(0.0)).min(MAX_SCALE);
        }
    }

    pub fn apply(self, base: f64) -> f64 {
        let value = (base + self.add) * self.scale;
        match self.stat {
            Stat::Accuracy | Stat::Defence | Stat::Armour | Stat::Initiative | Stat::Morale => value,
            _ => value.max(0.0),
        }
    }
}

/// A modifier is as strong as the weakest of its conditions.
#[inline]
fn holds(modifier: &Modifier, bearer: &impl Party, opponent: Option<&dyn Party>) -> f64 {
    let keywords = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| condition.strength(&|keyword, cue| party.has(keyword, cue)))
    };
    let ground = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| party.ground(condition))
    };
    let own = match &modifier.only {
        // By far the commonest, and worth not recursing for.
        Some(Condition::Has(keyword, cue)) => bearer.has(*keyword, *cue),
        only => keywords(only, Some(bearer)),
    };
    if own == 0.0 {
        return 0.0;
    }
    own.min(keywords(&modifier.against, opponent))
        .min(ground(&modifier.terrain, Some(bearer)))
        .min(ground(&modifier.against_terrain, opponent))
}
