//! Balance in whole armies, under the Hard AI on generated fields.

mod factions;
mod prices;
mod regression;

use std::sync::Arc;

pub(crate) use {factions::FactionMatch, prices::Worth};

use super::Simulation;
use crate::{
    battle::Outcome,
    defs::{Catalog, Commander, Difficulty, Faction, Rules, Unit},
    files::{DataError, Id},
    setup::{CustomArmy, CustomBattle},
};

pub(crate) const USUAL_BUDGET: u32 = 1500;

#[derive(Clone)]
pub(crate) struct ArmyTrials {
    pub catalog: Arc<Catalog>,
    pub rules: Id<Rules>,
    /// What each army is bought with.
    pub budget: u32,
    pub seed: u64,
}

impl ArmyTrials {
    /// Returns which of the two won. They change ends with each `number`, and fields with every second.
    fn fight(
        &self,
        number: u32,
        armies: [(Option<Id<Faction>>, Vec<Id<Unit>>); 2],
    ) -> Result<Option<usize>, DataError> {
        if let Some(absent) = armies.iter().position(|(_, roster)| roster.is_empty()) {
            return Ok(Some(1 - absent).filter(|other| !armies[*other].1.is_empty()));
        }
        let western = number as usize % 2;
        let army = |side: usize| {
            let (faction, roster) = armies[side ^ western].clone();
            CustomArmy { side, commander: Commander::Ai, difficulty: Difficulty::Hard, faction, roster }
        };
        let custom = CustomBattle::of(self.seed.wrapping_add((number / 2).into()), self.rules, [army(0), army(1)]);
        let mut simulation = Simulation::new(custom.battle(&self.catalog)?);
        simulation.fight_to_the_end();
        Ok(if let Some(Outcome::Victory(army)) = simulation.view().outcome {
            Some(army.index() ^ western)
        } else {
            None
        })
    }
}
