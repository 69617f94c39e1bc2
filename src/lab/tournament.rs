//! One difficulty of the AI against another, with equal armies on generated fields.

use rayon::prelude::*;
use serde::Serialize;

use super::Simulation;
use crate::{
    battle::Outcome,
    defs::{Catalog, Commander, Difficulty, Rules, Stronghold},
    files::{DataError, Id},
    setup::{CustomArmy, CustomBattle, price_of_all, random_roster},
};

pub(crate) struct Tournament {
    pub rivals: [Difficulty; 2],
    pub battles: u32,
    pub seed: u64,
    pub budget: u32,
    pub rules: Id<Rules>,
    /// The second rival holds it, and the first attacks with so many times his points.
    pub siege: Option<(Stronghold, f64)>,
}

#[derive(Serialize)]
pub(crate) struct TournamentScore {
    pub battles: u32,
    pub wins: [u32; 2],
    /// Neither side was left.
    pub draws: u32,
    pub time_limits: u32,
    pub mean_seconds: f64,
}

impl Tournament {
    /// In the open, each field and army is fought twice, with the sides swapped. `fought` is told of each battle.
    pub fn run(&self, catalog: &Catalog, fought: impl Fn() + Sync) -> Result<TournamentScore, DataError> {
        let fight = |index: u32| {
            let (number, western) = if self.siege.is_some() { (index, 0) } else { (index / 2, index as usize % 2) };
            let seed = self.seed.wrapping_add(number.into());
            let roster = random_roster(catalog, self.rules, None, self.budget, seed);
            let host = |side: usize, rival: usize| CustomArmy {
                faction: None,
                side,
                commander: Commander::Ai,
                difficulty: self.rivals[rival],
                roster: roster.clone(),
            };
            let mut custom = CustomBattle::of(seed, self.rules, [host(0, western), host(1, 1 - western)]);
            custom.stronghold = self.siege.map(|(kind, _)| (kind, 1));
            if let Some((siege, (_, odds))) = custom.siege(catalog).zip(self.siege) {
                // His siege train is paid for out of his points.
                let points = (f64::from(self.budget) * odds) as u64;
                let left = points.saturating_sub(price_of_all(catalog, &siege.plan.train(catalog)));
                custom.armies[0].roster =
                    random_roster(catalog, self.rules, None, left.min(u32::MAX.into()) as u32, !seed);
            }
            let mut simulation = Simulation::new(custom.battle(catalog)?);
            simulation.fight_to_the_end();
            fought();
            Ok((western, simulation.view().outcome, simulation.view().seconds))
        };
        let results: Vec<_> = (0..self.battles).into_par_iter().map(fight).collect::<Result<_, DataError>>()?;
        let mut score =
            TournamentScore { battles: self.battles, wins: [0; 2], draws: 0, time_limits: 0, mean_seconds: 0.0 };
        for (western, outcome, seconds) in results {
            match outcome {
                Some(Outcome::Victory(army)) => score.wins[(army.index() % 2) ^ western] += 1,
                Some(Outcome::TimeLimit) => score.time_limits += 1,
                _ => score.draws += 1,
            }
            score.mean_seconds += seconds / f64::from(self.battles);
        }
        Ok(score)
    }
}
