//! The cost at which armies with a unit win half their battles against armies without it.
//!
//! Two armies share most of their troops. One has some Flags of the unit, and the other has other troops in their place,
//! for more points or fewer. A regression says how many points make the battle even. The battles come in rounds, and each
//! round is bought at the prices found so far, so that few battles are foregone.

use bevy_rapier3d::na::{DMatrix, DVector};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::{ArmyTrials, regression::fit};
use crate::{
    battle::Rng,
    defs::{Role, Unit},
    files::{DataError, Id},
    setup::{Market, price},
};

const ROUNDS: u32 = 8;
/// The unit takes about this share of its army's budget.
const SHARE: f64 = 0.25;
const MOST_FLAGS: usize = 4;
/// The other army has up to this share of the budget more or less.
const HANDICAP: f64 = 0.16;
/// What a whole budget more adds to the logarithm of the odds: its mean and standard deviation, before any battle.
const SLOPE: (f64, f64) = (12.0, 5.0);
/// The standard deviation of a price before any battle, as a share of it.
const DOUBT: f64 = 1.0;
/// A price changes by no more than this factor in a round.
const LARGEST_STEP: f64 = 2.5;

#[derive(Serialize)]
pub(crate) struct Worth {
    pub unit: String,
    #[serde(skip)]
    pub name: String,
    pub cost: u32,
    pub suggested: u32,
    /// The true price lies here, 95 times in a hundred.
    pub interval: [u32; 2],
    pub battles: u32,
}

impl Worth {
    pub fn verdict(&self) -> &'static str {
        /// With fewer, the interval is itself a guess.
        const FEWEST_TELLING: u32 = 20;
        match self.interval {
            _ if self.battles < FEWEST_TELLING => "too few battles to tell",
            [least, _] if self.cost < least => "too cheap",
            [_, most] if self.cost > most => "too dear",
            _ => "",
        }
    }
}

struct Fought {
    /// By unit's index, how many more Flags the first army had.
    surplus: Vec<f64>,
    /// For the first army: 1, a half or 0.
    outcome: f64,
}

impl ArmyTrials {
    /// With so many battles for each. The other units are taken to be worth their costs.
    pub fn prices(&self, units: &[Id<Unit>], battles: u32, progress: &ProgressBar) -> Result<Vec<Worth>, DataError> {
        let catalog = &*self.catalog;
        let total = battles * units.len() as u32;
        progress.inc_length(total.into());
        let mut prices: Vec<_> = catalog.units.all().map(|unit| f64::from(price(unit))).collect();
        let mut intervals = Vec::new();
        let mut fought = Vec::new();
        for round in 1..=ROUNDS {
            let numbers = fought.len() as u32..(u64::from(total) * u64::from(round) / u64::from(ROUNDS)) as u32;
            let fight = |number: u32| {
                self.try_unit(units[number as usize / 2 % units.len()], &prices, number).inspect(|_| progress.inc(1))
            };
            fought.extend(numbers.into_par_iter().map(fight).collect::<Result<Vec<_>, _>>()?);
            intervals = self.reprice(units, &fought, &mut prices);
        }
        let worth = |(&id, interval): (&Id<Unit>, [f64; 2])| Worth {
            unit: catalog.units.text_id(id).into(),
            name: catalog.units[id].name.clone(),
            cost: price(&catalog.units[id]),
            suggested: prices[id.index()].round() as u32,
            interval: [interval[0].floor() as u32, interval[1].ceil() as u32],
            battles,
        };
        Ok(units.iter().zip(intervals).map(worth).collect())
    }

    fn try_unit(&self, unit: Id<Unit>, prices: &[f64], number: u32) -> Result<Fought, DataError> {
        let catalog = &*self.catalog;
        let mut dice = Rng::of_seed(self.seed, number.into());
        // It is tried among its own, since a healer or a necromancer is worth what his friends make of him.
        let mut homes = catalog.offered_factions();
        homes.retain(|id| catalog.factions[*id].units.len() > 3 && catalog.factions[*id].units.contains(&unit));
        let faction = dice.pick(&homes).copied();
        let market =
            Market::new(catalog, self.rules, faction, |id| (id != unit).then(|| prices[id.index()].round() as u32));
        let each = prices[unit.index()];
        let budget = f64::from(self.budget).max(each / 2.0 / SHARE);
        // A second general or healer adds little, and so would hide what the first is worth.
        let own = &catalog.units[unit];
        let is_lone = matches!(
            Role::of(&catalog.rules[self.rules], own, own.attacks.iter(), f64::INFINITY),
            Role::Leader | Role::Support
        );
        let most = if is_lone { 1 } else { catalog.most_of(faction, unit).min(MOST_FLAGS) };
        let count = ((SHARE * budget / each).round() as usize).clamp(1, most);
        let stake = each * count as f64;
        let handicap = HANDICAP * budget * (2.0 * dice.share() - 1.0);
        // Whichever army has points to spare spends them on top of what both have.
        let spare = [(-stake - handicap).max(0.0), (stake + handicap).max(0.0)];
        let shared = market.buy((budget - stake - spare[0]) as u32, dice.bits());
        let mut rosters =
            spare.map(|points| market.add_to(shared.clone(), (budget - stake - spare[0] + points) as u32, dice.bits()));
        rosters[0].extend(std::iter::repeat_n(unit, count));
        let mut surplus = vec![0.0; prices.len()];
        for (roster, sign) in rosters.iter().zip([1.0, -1.0]) {
            roster.iter().for_each(|id| surplus[id.index()] += sign * f64::from(self.budget) / budget);
        }
        let winner = self.fight(number, rosters.map(|roster| (None, roster)))?;
        Ok(Fought { surplus, outcome: winner.map_or(0.5, |winner| 1.0 - winner as f64) })
    }

    /// Returns each unit's interval.
    fn reprice(&self, units: &[Id<Unit>], fought: &[Fought], prices: &mut [f64]) -> Vec<[f64; 2]> {
        // The first column is the first army's lead in points. Each other is the part of that lead which is of one unit.
        let lead = |battle: &Fought, index: usize| battle.surplus[index] * prices[index] / f64::from(self.budget);
        let rows = DMatrix::from_fn(fought.len(), 1 + units.len(), |row, column| match column.checked_sub(1) {
            None => (0..prices.len()).map(|index| lead(&fought[row], index)).sum(),
            Some(column) => lead(&fought[row], units[column].index()),
        });
        let outcomes = DVector::from_iterator(fought.len(), fought.iter().map(|battle| battle.outcome));
        let priors: Vec<_> = [SLOPE].into_iter().chain(units.iter().map(|_| (0.0, SLOPE.0 * DOUBT))).collect();
        let fit = fit(&rows, &outcomes, &priors);
        let slope = fit.weights[0].max(1.0);
        let costs: Vec<_> = units.iter().map(|id| f64::from(price(&self.catalog.units[*id]))).collect();
        let estimate = |(id, column): (&Id<Unit>, usize)| {
            let ratio = fit.weights[column] / slope;
            let variance = fit.covariance[(column, column)] - 2.0 * ratio * fit.covariance[(0, column)]
                + ratio * ratio * fit.covariance[(0, 0)];
            let margin = 1.96 * variance.max(0.0).sqrt() / slope;
            [ratio - margin, ratio, ratio + margin].map(|ratio| prices[id.index()] * (1.0 + ratio))
        };
        let mut found: Vec<_> = units.iter().zip(1..).map(estimate).collect();
        // When all are priced only their ratios are known, so their total is kept.
        if self.catalog.for_sale(None).iter().all(|id| units.contains(id)) {
            let scale = costs.iter().sum::<f64>() / found.iter().map(|[_, price, _]| price.max(1.0)).sum::<f64>();
            found.iter_mut().flatten().for_each(|price| *price *= scale);
        }
        let settle = |(id, [least, price, most]): (&Id<Unit>, [f64; 3])| {
            let old = &mut prices[id.index()];
            *old = price.clamp(*old / LARGEST_STEP, *old * LARGEST_STEP).max(1.0);
            [least.clamp(0.0, *old), most.max(*old)]
        };
        units.iter().zip(found).map(settle).collect()
    }
}
