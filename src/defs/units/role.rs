//! What a Flag is good for, judged from its numbers alone, so that a modded unit is used as well as a shipped one.

use crate::defs::{Attack, Rules, Unit};

/// A weapon that reaches this far is the one to use, however weak.
const LONG_RANGE: f64 = 40.0;
/// Horse are this many times as fast as the slowest who fight beside them.
const FAST: f64 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Line,
    Shooter,
    Horse,
    /// Shooters who can outrun the line.
    Raider,
    Leader,
    /// It has no weapon of its own.
    Support,
}

impl Role {
    /// `attacks` are those that have not run out, and `foot_pace` is from [`Self::foot_pace`].
    pub fn of<'a>(
        rules: &Rules,
        unit: &Unit,
        attacks: impl Iterator<Item = &'a Attack> + Clone,
        foot_pace: f64,
    ) -> Self {
        let attacks = attacks.filter(|attack| attack.officer.is_none());
        let rate = |is_melee: bool| -> f64 {
            let of_kind = attacks.clone().filter(|attack| attack.is_melee() == is_melee);
            of_kind.map(|attack| attack.damage.mean() / attack.cooldown).sum()
        };
        let is_fast = unit.speed > foot_pace * FAST;
        if unit.attacks.iter().all(|attack| attack.officer.is_some()) {
            Self::Support
        } else if rate(false) > rate(true) || attacks.clone().any(|attack| attack.range >= Some(LONG_RANGE)) {
            if is_fast { Self::Raider } else { Self::Shooter }
        } else if rules.morale.as_ref().is_some_and(|morale| unit.keywords.contains(&morale.general)) {
            Self::Leader
        } else if is_fast {
            Self::Horse
        } else {
            Self::Line
        }
    }

    /// The speed of the slowest who fight hand to hand. A lone ram or monster counts only if there is nobody else.
    pub fn foot_pace<'a, A: Iterator<Item = &'a Attack> + Clone>(
        rules: &Rules,
        army: impl Iterator<Item = (&'a Unit, A)>,
    ) -> f64 {
        let line = army.filter(|(unit, attacks)| Self::of(rules, unit, attacks.clone(), f64::INFINITY) == Self::Line);
        let paces = line.map(|(unit, _)| (unit.soldiers == 1, unit.speed)).filter(|(_, speed)| *speed > 0.0);
        paces.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map_or(f64::INFINITY, |(_, speed)| speed)
    }

    /// For each unit, with those of its attacks that have not run out.
    pub fn of_all<'a, A: Iterator<Item = &'a Attack> + Clone>(
        rules: &Rules,
        army: impl Iterator<Item = (&'a Unit, A)> + Clone,
    ) -> Vec<Self> {
        let foot_pace = Self::foot_pace(rules, army.clone());
        army.map(|(unit, attacks)| Self::of(rules, unit, attacks, foot_pace)).collect()
    }

    /// Modifiers may give a short weapon a long range.
    pub fn with_range(self, range: f32) -> Self {
        match self {
            Self::Line if f64::from(range) >= LONG_RANGE => Self::Shooter,
            Self::Horse if f64::from(range) >= LONG_RANGE => Self::Raider,
            role => role,
        }
    }

    pub fn shoots(self) -> bool {
        matches!(self, Self::Shooter | Self::Raider)
    }

    /// Which rank it stands in: those who fight, those who shoot over them, and the rest.
    pub fn rank(self) -> usize {
        match self {
            Self::Line | Self::Horse => 0,
            Self::Shooter | Self::Raider => 1,
            Self::Leader | Self::Support => 2,
        }
    }

    pub fn brawls(self) -> bool {
        matches!(self, Self::Line | Self::Horse | Self::Leader)
    }
}
