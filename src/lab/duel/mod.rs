//! One unit against another, many times over, by the real battle code.

mod arena;
mod duel_ai;
mod score;

use std::cell::RefCell;

use bevy::prelude::*;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::Simulation;
use crate::{
    battle::{Battle, BattleView, CommandQueue, FlagView, Footprint, FormationShape, Outcome},
    defs::{Catalog, FlagId, FlagSetup, Habit, MAX_SOLDIERS_IN_FLAG, Order, Stat, Unit},
    files::{Id, LONGEST},
    setup::{price, price_of_soldiers},
};
pub(crate) use arena::Arena;
use score::DuelEnd;
pub(super) use score::interval;
pub(crate) use score::{Score, Verdict};
use serde::Serialize;

/// Metres beyond the longer range at which they start, and the least, which leaves room for a charge.
const GAP: (f32, f32) = (5.0, 32.0);
/// A question that a few duels settle is looked at again after each so many.
const BATCH: u32 = 16;

/// The most that two Flags of "equal cost" may differ by, where some number of soldiers comes so near.
const FAIR: f64 = 0.02;

/// How the second Flag meets the first.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Opening {
    /// Each goes for the other.
    #[default]
    HeadOn,
    /// It stands braced until it is struck.
    Braced,
    /// It stands with its side to the first until it is struck.
    Flank,
}

/// Who meets whom.
#[derive(Clone, Copy)]
pub(crate) struct Matchup {
    pub units: [Id<Unit>; 2],
    pub soldiers: [u32; 2],
    /// Those who shoot keep away while they do.
    pub skirmish: bool,
    pub opening: Opening,
}

impl Matchup {
    pub fn new(catalog: &Catalog, units: [Id<Unit>; 2], equal_cost: bool, skirmish: bool) -> Self {
        let both = units.map(|id| &catalog.units[id]);
        Self {
            units,
            soldiers: if equal_cost { for_equal_cost(both) } else { both.map(|unit| unit.soldiers) },
            skirmish,
            opening: Opening::HeadOn,
        }
    }
}

/// Both spend about what the dearer costs, or what the largest Flag of the cheaper does. The one with the dearer soldier
/// is rounded first, and the other matches it. Where soldiers are too dear to match, both spend more.
fn for_equal_cost(units: [&Unit; 2]) -> [u32; 2] {
    let each = units.map(|unit| price_of_soldiers(unit, 1));
    let bought = |budget: f64, each: f64| (budget / each).round().clamp(1.0, MAX_SOLDIERS_IN_FLAG.into());
    let (dearer, coarser) = (price(units[0]).max(price(units[1])), each[0].max(each[1]));
    let most = each[0].min(each[1]) * f64::from(MAX_SOLDIERS_IN_FLAG);
    let fewest = bought(f64::from(dearer).min(most), coarser);
    let budgets =
        (0..=(0.5 / FAIR) as u32).map(|more| (fewest + f64::from(more)).min(MAX_SOLDIERS_IN_FLAG.into()) * coarser);
    let is_fair = |budget: &f64| each.iter().all(|each| (bought(*budget, *each) * each / budget - 1.0).abs() <= FAIR);
    let budget = budgets.into_iter().find(is_fair).unwrap_or(fewest * coarser);
    each.map(|each| bought(budget, each) as u32)
}

impl Arena {
    fn stage(&self, bout: &Matchup) -> Battle {
        let catalog = &self.catalog;
        let reach = |id: Id<Unit>| {
            let unit = &catalog.units[id];
            let sources =
                [&unit.modifiers, &catalog.terrain[self.terrain].modifiers, &catalog.rules[self.rules].modifiers];
            let gains = || sources.iter().flat_map(|modifiers| modifiers.of(Stat::Range));
            let weapon = unit.attacks.iter().filter_map(|attack| attack.range).reduce(f64::max).map_or(0.0, |range| {
                let range = gains().fold(range, |range, gain| range + gain.add.max(0.0));
                gains().fold(range, |range, gain| range * (1.0 + gain.percent.max(0.0) / 100.0))
            });
            unit.abilities.iter().map(|id| catalog.abilities[*id].range).fold(weapon as f32, f32::max)
        };
        let gap = (reach(bout.units[0]).max(reach(bout.units[1])) + GAP.0).clamp(GAP.1, 3000.0);
        self.battle([0, 1].map(|side| {
            let (unit, soldiers) = (&catalog.units[bout.units[side]], bout.soldiers[side]);
            let wanted_shape = FormationShape::of(unit, unit.formation.map(|id| &catalog.formations[id]));
            let back =
                (gap / 2.0 + Footprint { soldiers, ..default() }.drilled(wanted_shape).half_size().x).min(1900.0);
            let mut flag = FlagSetup::new(["a", "b"][side], bout.units[side], soldiers);
            flag.at = Vec2::X * [-back, back][side];
            let opening = if side == 0 { Opening::HeadOn } else { bout.opening };
            flag.facing = if opening == Opening::Flank { 90.0 } else { [0.0, 180.0][side] };
            flag.orders.extend(bout.skirmish.then_some(Order::Habit { habit: Habit::Skirmish, on: true }));
            flag.orders.push(match opening {
                Opening::HeadOn => Order::Attack { target: FlagId(1 - side as u32) },
                Opening::Braced => Order::Brace { seconds: None },
                Opening::Flank => Order::Wait { seconds: LONGEST },
            });
            if side == 0 && bout.opening != Opening::HeadOn {
                flag.orders.insert(0, Order::Run);
            }
            flag
        }))
    }

    /// Each duel moves `progress` on, and once that is finished no more are fought. Nor are any if one cannot stand on the ground.
    pub fn duel(&self, bout: &Matchup, seed: u64, runs: u32, progress: &ProgressBar) -> Score {
        let mut score = Score { soldiers: bout.soldiers, ..default() };
        if self.admit(&bout.units).is_err() {
            return score;
        }
        fight_more(&self.stage(bout), seed, runs, &mut score, progress);
        score
    }

    /// Stops as soon as it is clear on which side of `share` the first's wins lie, or the second's.
    pub fn duel_until_clear(&self, bout: &Matchup, seed: u64, most: u32, (side, share): (usize, f64)) -> Score {
        let (battle, mut score) = (self.stage(bout), Score { soldiers: bout.soldiers, ..default() });
        let is_open = |[least, most]: [f64; 2]| least < share && share <= most;
        while score.runs == 0 || (score.runs < most && is_open(score.interval(side))) {
            fight_more(&battle, seed, BATCH.min(most - score.runs).max(1), &mut score, &ProgressBar::hidden());
        }
        score
    }

    /// The fewest soldiers with which the first wins half of its duels, if any number will do.
    pub fn break_even(&self, bout: &Matchup, seed: u64, most: u32, progress: &ProgressBar) -> Option<u32> {
        let is_enough = |soldiers| {
            progress.inc(1);
            let bout = Matchup { soldiers: [soldiers, bout.soldiers[1]], ..*bout };
            progress.is_finished() || self.duel_until_clear(&bout, seed, most, (0, 0.5)).win_rate(0) >= 0.5
        };
        let (mut too_few, mut enough) = (0, bout.soldiers[0]);
        while !is_enough(enough) {
            too_few = enough;
            enough = Some((2 * enough).min(MAX_SOLDIERS_IN_FLAG)).filter(|more| *more > enough)?;
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            *if is_enough(middle) { &mut enough } else { &mut too_few } = middle;
        }
        Some(enough)
    }
}

fn fight_more(battle: &Battle, seed: u64, runs: u32, score: &mut Score, progress: &ProgressBar) {
    let runs = (score.runs..score.runs + runs).into_par_iter().filter(|_| !progress.is_finished());
    let ends = runs.map(|run| fight(battle.with_seed(seed.wrapping_add(run.into())))).inspect(|_| progress.inc(1));
    // Added in order, so that the means do not depend on the threads.
    ends.collect::<Vec<_>>().into_iter().for_each(|end| score.add(end));
}

fn fight(battle: Battle) -> DuelEnd {
    thread_local! {
        // Building the schedule takes longer than a duel does.
        static SIMULATION: RefCell<Simulation> = RefCell::new(Simulation::empty());
    }
    SIMULATION.with_borrow_mut(|simulation| {
        battle.clone().begin(&mut simulation.world);
        while simulation.view().outcome.is_none() {
            simulation.skip(battle.ticks_in(duel_ai::SECONDS_BETWEEN_ORDERS));
            simulation.world.resource_scope(|world, mut queue: Mut<CommandQueue>| {
                let view = world.resource::<BattleView>();
                let flags = view.living_flags().filter(|flag| flag.stands());
                flags.filter_map(|flag| duel_ai::command(&battle, view, flag)).for_each(|command| queue.send(command));
            });
        }
        let view = simulation.view();
        let winner = if let Some(Outcome::Victory(army)) = view.outcome { Some(army.index()) } else { None };
        let left = |flag: &FlagView| if flag.stands() { (flag.health.pool / flag.health.full()).min(1.0) } else { 0.0 };
        let survivors = [0, 1].map(|side| view.flags[side].health.living());
        let health_left = [0, 1].map(|side| (view.flags[side].health.pool / view.flags[side].health.full()).min(1.0));
        DuelEnd {
            winner,
            survivors,
            health_left,
            margin: left(&view.flags[0]) - left(&view.flags[1]),
            seconds: view.seconds,
        }
    })
}
