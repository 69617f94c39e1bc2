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
    /// For each unit, with those of its attacks that have not run out.
    pub fn of_all<'a, A: Iterator<Item = &'a Attack> + Clone>(
        rules: &Rules,
        army: impl Iterator<Item = (&'a Unit, A)> + Clone,
    ) -> Vec<Self> {
        let role = |unit: &Unit, attacks: A| {
            let rate = |is_melee: bool| -> f64 {
                let of_kind = attacks.clone().filter(|attack| attack.is_melee() == is_melee);
                of_kind.map(|attack| attack.damage.mean() / attack.cooldown).sum()
            };
            match () {
                () if unit.attacks.is_empty() => Self::Support,
                () if rate(false) > rate(true) || attacks.clone().any(|attack| attack.range >= Some(LONG_RANGE)) => {
                    Self::Shooter
                }
                () if rules.morale.as_ref().is_some_and(|morale| unit.keywords.contains(&morale.general)) => {
                    Self::Leader
                }
                () => Self::Line,
            }
        };
        let roles: Vec<_> = army.map(|(unit, attacks)| (role(unit, attacks), unit.speed)).collect();
        let line = roles.iter().filter(|(role, speed)| *role == Self::Line && *speed > 0.0);
        let pace = line.map(|(_, speed)| *speed).fold(f64::INFINITY, f64::min);
        let mounted = |(role, speed): (Self, f64)| match role {
            Self::Line if speed > pace * FAST => Self::Horse,
            Self::Shooter if speed > pace * FAST => Self::Raider,
            role => role,
        };
        roles.into_iter().map(mounted).collect()
    }

    /// Modifiers may give a short weapon a long range.
    pub(super) fn with_range(self, range: f32) -> Self {
        match self {
            Self::Line if f64::from(range) >= LONG_RANGE => Self::Shooter,
            Self::Horse if f64::from(range) >= LONG_RANGE => Self::Raider,
            role => role,
        }
    }

    pub(super) fn shoots(self) -> bool {
        matches!(self, Self::Shooter | Self::Raider)
    }

    pub(super) fn brawls(self) -> bool {
        matches!(self, Self::Line | Self::Horse | Self::Leader)
    }
}
