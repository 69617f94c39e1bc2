//! Every faction against every other, at equal cost.

use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::ArmyTrials;
use crate::{
    battle::Rng,
    defs::Faction,
    files::{DataError, Id},
    lab::duel::interval,
    setup::{price_of_all, random_roster},
};

/// Armies are drawn again, so many times at most, until their costs are within this share of the budget.
const DRAWS: u32 = 50;
const FAIR: f64 = 0.015;

#[derive(Serialize)]
pub(crate) struct FactionMatch {
    pub factions: [String; 2],
    #[serde(skip)]
    pub names: [String; 2],
    pub battles: u32,
    pub wins: [u32; 2],
    /// The first's wins, with a draw as half of one, and where the true share lies 95 times in a hundred.
    pub share: f64,
    pub interval: [f64; 2],
}

impl ArmyTrials {
    /// Each pair of the factions that are offered, if one of the two is `wanted` or none is.
    pub fn factions(
        &self,
        wanted: &[Id<Faction>],
        battles: u32,
        progress: &ProgressBar,
    ) -> Result<Vec<FactionMatch>, DataError> {
        let all = self.catalog.offered_factions();
        let pairs = (0..all.len()).flat_map(|first| (first + 1..all.len()).map(move |second| [first, second]));
        let pairs = pairs.map(|pair| pair.map(|index| all[index]));
        let pairs: Vec<_> =
            pairs.filter(|pair| wanted.is_empty() || pair.iter().any(|id| wanted.contains(id))).collect();
        progress.inc_length(pairs.len() as u64 * u64::from(battles));
        pairs.into_par_iter().map(|pair| self.series(pair, battles, progress)).collect()
    }

    fn series(&self, pair: [Id<Faction>; 2], battles: u32, progress: &ProgressBar) -> Result<FactionMatch, DataError> {
        let catalog = &*self.catalog;
        let fight = |number: u32| {
            let mut dice = Rng::of_seed(self.seed, number.into());
            let mut draws = (0..DRAWS).map(|_| {
                pair.map(|id| (Some(id), random_roster(catalog, self.rules, Some(id), self.budget, dice.bits())))
            });
            let first = draws.next().unwrap_or_default();
            let is_fair = |[first, second]: &[(_, Vec<_>); 2]| {
                price_of_all(catalog, &first.1).abs_diff(price_of_all(catalog, &second.1)) as f64
                    <= FAIR * f64::from(self.budget)
            };
            self.fight(number, draws.find(is_fair).unwrap_or(first)).inspect(|_| progress.inc(1))
        };
        let winners: Vec<_> = (0..battles).into_par_iter().map(fight).collect::<Result<_, _>>()?;
        let wins = [0, 1].map(|side| winners.iter().filter(|winner| **winner == Some(side)).count() as u32);
        let share = 0.5 + (f64::from(wins[0]) - f64::from(wins[1])) / 2.0 / f64::from(battles.max(1));
        Ok(FactionMatch {
            factions: pair.map(|id| catalog.factions.text_id(id).into()),
            names: pair.map(|id| catalog.factions[id].name.clone()),
            battles,
            wins,
            share,
            interval: interval(share, battles),
        })
    }
}
