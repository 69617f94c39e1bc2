//! A Flag's stats in its situation. Every one goes through [`fold`].

use crate::data::{Attack, Factors, Modifier, Party, Rules, Stat, Terrain, Unit, fold};

/// A Flag as its modifiers see it.
#[derive(Clone, Copy)]
pub(crate) struct Fighter<'a> {
    pub unit: &'a Unit,
    pub ground: &'a Terrain,
    pub rules: &'a Rules,
    /// The attack it is making, whose keywords it has meanwhile.
    pub attack: Option<&'a Attack>,
}

impl<'a> Fighter<'a> {
    pub fn making(self, attack: &'a Attack) -> Self {
        Self { attack: Some(attack), ..self }
    }

    fn modifiers(self) -> impl Iterator<Item = &'a Modifier> {
        self.unit.modifiers.iter().chain(&self.ground.modifiers).chain(&self.rules.modifiers)
    }

    fn party(self) -> Party<'a> {
        let attack = self.attack.map_or(&[][..], |attack| &attack.keywords);
        Party { keywords: [&self.unit.keywords, attack], ground: self.ground }
    }

    /// Shows each modifier that applies to `witness`.
    pub fn explain(self, stat: Stat, opponent: Option<Self>, witness: impl FnMut(&'a Modifier)) -> Factors {
        fold(stat, self.modifiers(), self.party(), opponent.map(Self::party), witness)
    }

    pub fn factors(self, stat: Stat, opponent: Option<Self>) -> Factors {
        self.explain(stat, opponent, |_| {})
    }

    /// A stat before any modifier. For the two kinds of damage, that of one mean strike.
    pub fn base(self, stat: Stat) -> f64 {
        match stat {
            Stat::DamageDealt => self.attack.map_or(0.0, |attack| attack.damage.mean()),
            Stat::DamageTaken | Stat::AttackSpeed => 1.0,
            Stat::Speed => self.unit.speed,
            Stat::Range => self.attack.and_then(|attack| attack.range).unwrap_or(0.0),
            Stat::Accuracy => self.unit.accuracy,
            Stat::Defence => self.unit.defence,
            Stat::Armour => self.unit.armour,
        }
    }

    pub fn stat(self, stat: Stat, opponent: Option<Self>) -> f64 {
        self.factors(stat, opponent).apply(self.base(stat))
    }

    /// No opponent lies in range beyond this, whatever conditions it meets.
    pub fn longest_range(self) -> f64 {
        let ranges = || self.modifiers().filter(|modifier| modifier.stat == Stat::Range);
        let added: f64 = ranges().map(|modifier| modifier.add.max(0.0)).sum();
        let scale: f64 = ranges().map(|modifier| 1.0 + modifier.percent.max(0.0) / 100.0).product();
        (self.base(Stat::Range) + added) * scale
    }
}
