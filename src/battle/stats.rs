//! A Flag's stats in its situation. Every one goes through [`Factors::fold`].

use super::{ActiveTags, Battle, Ground};
use crate::defs::{
    Attack, Condition, Factors, Keyword, Modifier, Modifiers, Party, Rules, Stat, StateTag, TagSet, Terrain, Unit,
};

/// A Flag as its modifiers see it.
#[derive(Clone, Copy)]
pub(crate) struct StatContext<'a> {
    pub battle: &'a Battle,
    pub rules: &'a Rules,
    pub unit: &'a Unit,
    pub ground: &'a Ground,
    pub tags: &'a ActiveTags,
    /// The attack it is making, whose keywords it has meanwhile.
    pub attack: Option<&'a Attack>,
    /// How that attack comes.
    how: [f32; StateTag::OF_AN_ATTACK],
    /// Those of `how`, and those that a file may list.
    other_tags: TagSet,
}

impl<'a> StatContext<'a> {
    #[inline]
    pub(super) fn new(battle: &'a Battle, unit: &'a Unit, ground: &'a Ground, tags: &'a ActiveTags) -> Self {
        let how = [0.0; StateTag::OF_AN_ATTACK];
        Self {
            battle,
            rules: battle.rules(),
            unit,
            ground,
            tags,
            attack: None,
            how,
            other_tags: battle.catalog.listed_tags,
        }
    }

    /// Face to face, until it is said to come otherwise.
    pub fn making(self, attack: &'a Attack) -> Self {
        Self { attack: Some(attack), ..self }.coming(StateTag::Front, true).coming(StateTag::Ahead, true)
    }

    pub fn on(self, ground: &'a Ground) -> Self {
        Self { ground, ..self }
    }

    /// For a system that has just changed its tags, and so cannot use the index's copy.
    pub(super) fn in_situation(self, tags: &'a ActiveTags) -> Self {
        Self { tags, ..self }
    }

    /// Says how its attack comes.
    #[inline]
    pub fn coming(mut self, tag: StateTag, strength: impl Into<f32>) -> Self {
        let strength = strength.into().clamp(0.0, 1.0);
        self.how[tag as usize - StateTag::OF_A_FLAG] = strength;
        self.other_tags = self.other_tags.with(tag, strength > 0.0).union(self.battle.catalog.listed_tags);
        self
    }

    pub fn strength(&self, tag: StateTag) -> f32 {
        (tag as usize).checked_sub(StateTag::OF_A_FLAG).map_or_else(|| self.tags.strength(tag), |index| self.how[index])
    }

    /// Everything that gives it modifiers and keywords, with its strength. It is in every inner loop, where a chain of
    /// iterators costs more than the work.
    #[inline(always)]
    fn each_source(&self, mut visit: impl FnMut(&'a Modifiers, &'a [Keyword], f64)) {
        let catalog = &*self.battle.catalog;
        visit(&self.unit.modifiers, &self.unit.keywords, 1.0);
        for officer in self.unit.officers.iter().take(self.tags.officers) {
            visit(&catalog.units[*officer].modifiers, &[], 1.0);
        }
        for (terrain, share) in self.ground.shares(catalog) {
            visit(&terrain.modifiers, &[], share);
        }
        visit(&self.rules.modifiers, &[], 1.0);
        for weather in self.battle.weather.iter().map(|id| &catalog.weather[*id]) {
            visit(&weather.modifiers, &weather.keywords, 1.0);
        }
        if let Some(stance) = self.tags.stance.map(|id| &catalog.stances[id]) {
            visit(&stance.modifiers, &stance.keywords, 1.0);
        }
        if let Some(formation) = self.tags.formation.map(|id| &catalog.formations[id]) {
            visit(&formation.modifiers, &formation.keywords, 1.0);
        }
        for active in &self.tags.statuses {
            let status = &catalog.statuses[active.status];
            visit(&status.modifiers, &status.keywords, active.strength);
        }
    }

    fn lists(&self, keyword: Keyword) -> bool {
        let mut is_listed = self.attack.is_some_and(|attack| attack.keywords.contains(&keyword));
        self.each_source(|_, keywords, _| is_listed = is_listed || keywords.contains(&keyword));
        is_listed
    }

    /// Shows each modifier that applies to `witness`, with its strength.
    pub fn explain(
        &self,
        stat: Stat,
        opponent: Option<&dyn Party>,
        mut witness: impl FnMut(&'a Modifier, f64),
    ) -> Factors {
        let mut factors = Factors::none(stat);
        self.each_source(
            #[inline(always)]
            |modifiers, _, strength| {
                if !modifiers.of(stat).is_empty() {
                    self.fold_all(&mut factors, (modifiers.of(stat), strength), opponent, &mut witness);
                }
            },
        );
        factors
    }

    #[inline(never)]
    fn fold_all(
        &self,
        factors: &mut Factors,
        (modifiers, strength): (&'a [Modifier], f64),
        opponent: Option<&dyn Party>,
        witness: &mut impl FnMut(&'a Modifier, f64),
    ) {
        for modifier in modifiers {
            factors.fold(modifier, strength, self, opponent, witness);
        }
    }

    pub fn factors(&self, stat: Stat, opponent: Option<&dyn Party>) -> Factors {
        self.explain(stat, opponent, |_, _| {})
    }

    /// Whether it matters to this stat whom its attack is on, or how that comes.
    pub fn depends_on_target(&self, stat: Stat) -> bool {
        let mut depends = false;
        self.each_source(|modifiers, _, _| depends |= modifiers.of(stat).iter().any(|found| found.needs.has_target));
        depends
    }

    /// A stat before any modifier. For the two kinds of damage, that of one mean strike.
    #[inline]
    pub fn base(&self, stat: Stat) -> f64 {
        match stat {
            Stat::DamageDealt => self.attack.map_or(0.0, |attack| attack.damage.mean()),
            Stat::DamageTaken | Stat::AttackSpeed | Stat::StatusDuration => 1.0,
            Stat::Speed => self.unit.speed,
            Stat::Range => self.attack.and_then(|attack| attack.range).unwrap_or(0.0),
            Stat::Accuracy => self
                .attack
                .filter(|attack| attack.officer.is_some())
                .map_or(self.unit.accuracy, |attack| attack.officers_accuracy),
            Stat::Defence => self.unit.defence,
            Stat::Armour => self.unit.armour,
            Stat::Initiative => self.unit.initiative,
            Stat::Morale => self.unit.morale,
            Stat::Stamina => self.unit.stamina,
            Stat::Sight => self.rules.sight.as_ref().map_or(0.0, |sight| sight.range.into()),
            Stat::Recovery => {
                let depths = self.rules.regeneration.iter().flat_map(|rules| rules.depths.iter().zip(StateTag::REST));
                depths.filter(|(_, tag)| self.tags.is(*tag)).fold(1.0, |_, (depth, _)| depth.rate)
            }
        }
    }

    /// With no opponent.
    #[inline]
    pub fn stat(&self, stat: Stat) -> f64 {
        self.factors(stat, None).apply(self.base(stat))
    }

    pub fn stat_against(&self, stat: Stat, opponent: &dyn Party) -> f64 {
        self.factors(stat, Some(opponent)).apply(self.base(stat))
    }

    /// What this much damage, dealt with no roll and past armour, takes from one soldier.
    pub fn suffers(&self, harm: &Attack) -> f64 {
        self.factors(Stat::DamageTaken, Some(&harm.keywords)).apply(harm.damage.flat)
            * self.unit.resistance(harm.resisted_as)
    }

    /// What a second on this ground would take from one soldier.
    pub fn harm_from(&self, terrain: &Terrain) -> f64 {
        let is_harmed = terrain.damage > 0.0 && terrain.harms.as_ref().is_none_or(|limit| limit.admits(self));
        if is_harmed { self.suffers(&terrain.harm) } else { 0.0 }
    }

    /// No opponent lies in range beyond this, whatever conditions it meets.
    pub fn longest_range(&self) -> f64 {
        let mut added = 0.0;
        let mut scale = 1.0;
        self.each_source(|modifiers, _, strength| {
            for modifier in modifiers.of(Stat::Range) {
                added += modifier.add.max(0.0) * strength;
                scale *= 1.0 + modifier.percent.max(0.0) * strength / 100.0;
            }
        });
        ((self.base(Stat::Range) + added) * scale).min(1e6)
    }
}

impl Party for StatContext<'_> {
    #[inline]
    fn has(&self, keyword: Keyword, tag: Option<StateTag>) -> f64 {
        let is_listed = tag.is_none_or(|tag| self.battle.catalog.listed_tags.contains(tag)) && self.lists(keyword);
        if is_listed { 1.0 } else { tag.map_or(0.0, |tag| self.strength(tag).into()) }
    }

    #[inline]
    fn tags(&self) -> TagSet {
        self.tags.active().union(self.other_tags)
    }

    #[inline]
    fn unlisted_strength(&self, tag: StateTag) -> Option<f64> {
        (!self.battle.catalog.listed_tags.contains(tag)).then(|| self.strength(tag).into())
    }

    fn ground(&self, condition: &Condition) -> f64 {
        self.ground.mean(&self.battle.catalog, |terrain| condition.is_met_by(&terrain.keywords).into())
    }
}
