//! Folds modifiers into a stat.

use serde::Deserialize;

use super::{Keyword, Modifier, Terrain, modifier::Condition};

/// Stacked percentages stop here, so that no stat becomes infinite.
const MAX_SCALE: f64 = 1e12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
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
}

/// One side of a modifier's conditions: the bearer or the opponent.
#[derive(Clone, Copy)]
pub(crate) struct Party<'a> {
    /// Its unit's keywords, and those of the attack it is making.
    pub keywords: [&'a [Keyword]; 2],
    pub ground: &'a Terrain,
}

/// What the modifiers of one stat come to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Factors {
    stat: Stat,
    add: f64,
    scale: f64,
}

impl Factors {
    /// The modifiers taken together, whatever their conditions.
    pub fn of<'m>(stat: Stat, modifiers: impl Iterator<Item = &'m Modifier>) -> Self {
        modifiers.fold(Self { stat, add: 0.0, scale: 1.0 }, |sum, modifier| Self {
            stat,
            add: sum.add + modifier.add,
            scale: (sum.scale * (1.0 + modifier.percent / 100.0).max(0.0)).min(MAX_SCALE),
        })
    }

    pub fn apply(self, base: f64) -> f64 {
        let value = (base + self.add) * self.scale;
        match self.stat {
            Stat::Accuracy | Stat::Defence | Stat::Armour => value,
            _ => value.max(0.0),
        }
    }
}

/// Folds the modifiers that apply, and shows each to `witness`. Explanations are built from what
/// the witness saw, so they cannot disagree with the battle.
pub(crate) fn fold<'m>(
    stat: Stat,
    modifiers: impl Iterator<Item = &'m Modifier>,
    bearer: Party,
    opponent: Option<Party>,
    mut witness: impl FnMut(&'m Modifier),
) -> Factors {
    let keywords = |condition: &Option<Condition>, party: Option<Party>| {
        condition.as_ref().is_none_or(|condition| party.is_some_and(|party| condition.holds(&party.keywords)))
    };
    let ground = |condition: &Option<Condition>, party: Option<Party>| {
        condition.as_ref().is_none_or(|condition| party.is_some_and(|party| condition.holds(&[&party.ground.keywords])))
    };
    let applying = modifiers.filter(|modifier| {
        modifier.stat == stat
            && keywords(&modifier.only, Some(bearer))
            && keywords(&modifier.against, opponent)
            && ground(&modifier.terrain, Some(bearer))
            && ground(&modifier.against_terrain, opponent)
    });
    Factors::of(stat, applying.inspect(|modifier| witness(modifier)))
}
