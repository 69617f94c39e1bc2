//! How a number of duels came out, and how sure that is.

use serde::Serialize;

/// The standard deviations that hold 95 in a hundred.
const Z: f64 = 1.96;
/// Far more than that, since a matrix makes a hundred comparisons.
const Z_OF_A_CHANGE: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Score {
    pub runs: u32,
    pub wins: [u32; 2],
    pub draws: u32,
    /// What each began with.
    pub soldiers: [u32; 2],
    /// The mean of those left alive, whether they stood or fled.
    pub survivors: [f64; 2],
    /// The mean share of its health that the first was left with, less the second's: from 1 to −1. One that fled has none.
    pub margin: f64,
    pub mean_seconds: f64,
    /// The mean share of its health that each was left with, whether it stood or fled.
    #[serde(skip)]
    pub health_left: [f64; 2],
}

pub(super) struct DuelEnd {
    pub winner: Option<usize>,
    pub survivors: [u32; 2],
    pub health_left: [f64; 2],
    pub margin: f64,
    pub seconds: f64,
}

/// For the first of the two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Beats,
    /// The duels do not tell them apart.
    Even,
    Loses,
}

/// Wilson's interval, which stays honest near 0 and 1.
pub(in crate::lab) fn interval(share: f64, runs: u32) -> [f64; 2] {
    let spread = Z * Z / f64::from(runs.max(1));
    let margin = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    [-margin, margin].map(|margin| ((share + spread / 2.0 + margin) / (1.0 + spread)).clamp(0.0, 1.0))
}

impl Score {
    pub(super) fn add(&mut self, DuelEnd { winner, survivors, health_left, margin, seconds }: DuelEnd) {
        self.runs += 1;
        *winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
        let blend = |mean: &mut f64, value: f64| *mean += (value - *mean) / f64::from(self.runs);
        blend(&mut self.mean_seconds, seconds);
        blend(&mut self.margin, margin);
        self.survivors.iter_mut().zip(survivors).for_each(|(mean, living)| blend(mean, living.into()));
        self.health_left.iter_mut().zip(health_left).for_each(|(mean, share)| blend(mean, share));
    }

    pub fn win_rate(&self, side: usize) -> f64 {
        f64::from(self.wins[side]) / f64::from(self.runs.max(1))
    }

    /// The true win rate lies here, 95 times in a hundred.
    pub fn interval(&self, side: usize) -> [f64; 2] {
        interval(self.win_rate(side), self.runs)
    }

    /// The first's wins, with each draw as half of one.
    pub fn points(&self) -> f64 {
        (1.0 + self.win_rate(0) - self.win_rate(1)) / 2.0
    }

    pub fn verdict(&self) -> Verdict {
        match interval(self.points(), self.runs) {
            [least, _] if least > 0.5 => Verdict::Beats,
            [_, most] if most < 0.5 => Verdict::Loses,
            _ => Verdict::Even,
        }
    }

    /// By more than luck would explain.
    pub fn differs_from(&self, other: &Self) -> bool {
        let pooled = (self.points() + other.points()) / 2.0;
        let variance = pooled * (1.0 - pooled) * (1.0 / f64::from(self.runs) + 1.0 / f64::from(other.runs));
        (self.points() - other.points()).abs() > Z_OF_A_CHANGE * variance.sqrt()
    }

    /// As the second sees it.
    pub fn reversed(mut self) -> Self {
        self.margin = -self.margin;
        self.wins.reverse();
        self.soldiers.reverse();
        self.survivors.reverse();
        self.health_left.reverse();
        self
    }
}
