//! Folds modifiers into a stat.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::defs::{Condition, Keyword, Modifier, StateTag, TagSet};

/// Stacked percentages stop here, so that no stat becomes infinite.
const MAX_SCALE: f64 = 1e12;

/// What a modifier changes.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Stat {
    /// Each strike, before armour.
    #[default]
    DamageDealt,
    /// Each strike that it bears, after armour.
    DamageTaken,
    /// Its pace.
    Speed,
    /// Of its ranged attacks.
    Range,
    /// Divides each cooldown. Its base is 1.
    AttackSpeed,
    /// As in `Unit`.
    Accuracy,
    /// As in `Unit`.
    Defence,
    /// As in `Unit`.
    Armour,
    /// As in `Unit`.
    Initiative,
    /// The value that its morale drifts to.
    Morale,
    /// How far it sees.
    Sight,
    /// As in `Unit`.
    Stamina,
    /// Scales the return of health, morale, stamina and resources.
    Recovery,
    /// Scales a status's time. The opponent is that status.
    StatusDuration,
}

impl Stat {
    pub const COUNT: usize = Self::StatusDuration as usize + 1;
}

/// One side of a modifier's conditions: the bearer or the opponent.
pub(crate) trait Party {
    /// How strongly it has a keyword, from 0 to 1. `tag` is the same keyword, if a situation can give it.
    fn has(&self, keyword: Keyword, tag: Option<StateTag>) -> f64;

    /// The share of it that stands on terrain whose keywords meet the condition.
    fn ground(&self, condition: &Condition) -> f64;

    /// It has no state tag but these.
    fn tags(&self) -> TagSet {
        TagSet::ALL
    }

    /// The same as `has`, where that takes no search.
    fn unlisted_strength(&self, _tag: StateTag) -> Option<f64> {
        None
    }
}

/// Something with keywords and no more, such as a status.
impl Party for Vec<Keyword> {
    fn has(&self, keyword: Keyword, _: Option<StateTag>) -> f64 {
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
    #[inline(always)]
    pub fn fold<'m>(
        &mut self,
        modifier: &'m Modifier,
        source_strength: f64,
        bearer: &impl Party,
        opponent: Option<&dyn Party>,
        witness: &mut impl FnMut(&'m Modifier, f64),
    ) {
        let needs = &modifier.needs;
        if !bearer.tags().meets(needs.of_bearer) {
            return;
        }
        let plain = needs.only_tag.and_then(|tag| bearer.unlisted_strength(tag));
        let strength = source_strength * plain.unwrap_or_else(|| holds(modifier, bearer, opponent));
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
#[inline(never)]
fn holds(modifier: &Modifier, bearer: &impl Party, opponent: Option<&dyn Party>) -> f64 {
    if modifier.against.is_some() && opponent.is_none_or(|party| !party.tags().meets(modifier.needs.of_opponent)) {
        return 0.0;
    }
    let keywords = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| condition.strength(&|keyword, tag| party.has(keyword, tag)))
    };
    let ground = |condition: &Option<Condition>, party: Option<&dyn Party>| {
        let Some(condition) = condition else { return 1.0 };
        party.map_or(0.0, |party| party.ground(condition))
    };
    let own = match &modifier.only {
        // By far the commonest, and worth not recursing for.
        Some(Condition::Has(keyword, tag)) => bearer.has(*keyword, *tag),
        only => keywords(only, Some(bearer)),
    };
    if own == 0.0 {
        return 0.0;
    }
    own.min(keywords(&modifier.against, opponent))
        .min(ground(&modifier.terrain, Some(bearer)))
        .min(ground(&modifier.against_terrain, opponent))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, seq::SliceRandom};
    use rand_pcg::Pcg32;

    use super::*;

    /// It has every keyword at this strength, and this share of it is on any ground.
    struct Uniform(f64);

    impl Party for Uniform {
        fn has(&self, _: Keyword, _: Option<StateTag>) -> f64 {
            self.0
        }

        fn ground(&self, _: &Condition) -> f64 {
            self.0
        }
    }

    fn modifier(add: f64, percent: f64) -> Modifier {
        let mut modifier = Modifier::default();
        modifier.add = add;
        modifier.percent = percent;
        modifier
    }

    fn keyword() -> Option<Condition> {
        Some(Condition::Has(Keyword::new("a"), None))
    }

    /// With the strength of each modifier that the witness saw.
    fn fold(stat: Stat, base: f64, modifiers: &[Modifier], opponent: Option<&dyn Party>) -> (f64, Vec<f64>) {
        let mut factors = Factors::none(stat);
        let mut seen = Vec::new();
        for modifier in modifiers {
            factors.fold(modifier, 1.0, &Uniform(0.5), opponent, &mut |_, strength| seen.push(strength));
        }
        (factors.apply(base), seen)
    }

    #[test]
    fn adds_come_first_and_percentages_multiply() {
        let modifiers = [modifier(0.0, 50.0), modifier(2.0, 0.0), modifier(0.0, 100.0)];
        assert_eq!(fold(Stat::Speed, 10.0, &modifiers, None).0, 36.0);
    }

    #[test]
    fn only_a_rating_goes_below_zero() {
        assert_eq!(fold(Stat::Armour, 1.0, &[modifier(-3.0, 0.0)], None).0, -2.0);
        assert_eq!(fold(Stat::Speed, 1.0, &[modifier(-3.0, 0.0)], None).0, 0.0);
        assert_eq!(fold(Stat::Armour, 1.0, &[modifier(0.0, -300.0), modifier(0.0, -300.0)], None).0, 0.0);
    }

    #[test]
    fn a_modifier_is_as_strong_as_its_weakest_condition() {
        let mut both = modifier(8.0, 0.0);
        both.only = keyword();
        both.against_terrain = keyword();
        let modifiers = [both];
        assert_eq!(fold(Stat::Speed, 0.0, &modifiers, None), (0.0, Vec::new()));
        assert!(!modifiers[0].usage.has_applied());
        assert_eq!(fold(Stat::Speed, 0.0, &modifiers, Some(&Uniform(0.25))), (2.0, vec![0.25]));
        assert_eq!(fold(Stat::Speed, 0.0, &modifiers, Some(&Uniform(1.0))), (4.0, vec![0.5]));
        assert!(modifiers[0].usage.has_applied());
    }

    #[test]
    fn no_stack_of_percentages_is_infinite() {
        assert_eq!(fold(Stat::Speed, 1.0, &vec![modifier(0.0, 1e6); 200], None).0, MAX_SCALE);
    }

    #[test]
    fn the_order_of_modifiers_does_not_matter() {
        let mut rng = Pcg32::seed_from_u64(5);
        for _ in 0..500 {
            let random = |_| {
                let mut modifier = modifier(rng.random_range(-5.0..5.0), rng.random_range(-120.0..200.0));
                modifier.only = if rng.random() { keyword() } else { None };
                modifier
            };
            let mut modifiers: Vec<_> = (0..6).map(random).collect();
            let before = fold(Stat::Armour, 10.0, &modifiers, None).0;
            modifiers.shuffle(&mut rng);
            assert!((fold(Stat::Armour, 10.0, &modifiers, None).0 - before).abs() < 1e-9);
        }
    }
}
