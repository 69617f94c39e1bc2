//! All that is kept of a battle.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Track, Workspace};
use crate::{
    battle::{ArmySet, Battle, Command, JournalEntry, Moment, SavedBattle},
    defs::{Catalog, DataChange, DataFiles, Difficulty, NeededFiles},
};

#[derive(Clone)]
pub(crate) struct Recording {
    pub(super) setup: RecordingSetup,
    pub(super) commands: Vec<JournalEntry>,
    /// One for each tick.
    pub(super) digests: Vec<u16>,
    pub track: Track,
    /// Exactly as the Flags stood when it stopped.
    pub end: Arc<SavedBattle>,
    pub workspace: Workspace,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RecordingSetup {
    /// Every data file, as a change from none.
    pub data: DataChange,
    pub scenario: String,
    pub seed: u64,
    pub difficulty: Option<Difficulty>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<ArmySet>,
    /// For a battle that was taken up part way through: the reloads that it had had, and how it stood.
    pub start: Option<(Vec<DataChange>, SavedBattle)>,
}

impl RecordingSetup {
    pub fn of(battle: &Battle) -> Self {
        let scenario = battle.scenario_id().to_owned();
        let data = DataChange::between(&DataFiles::empty(), &battle.catalog.files);
        Self { data, scenario, seed: battle.seed, difficulty: battle.opposition, players: battle.players, start: None }
    }

    /// As it first began. Only model files are taken from `models`.
    pub fn battle(&self, models: &DataFiles) -> Result<Battle, String> {
        let catalog = Catalog::load(&DataFiles::empty().with(&self.data).with_models_of(models))
            .map_err(|error| format!("its data has a fault: {}", error.0.briefly().next().unwrap_or_default()))?;
        if [catalog.units.len(), catalog.terrain.len(), catalog.rules.len()].contains(&0) {
            return Err("some of its data is missing".into());
        }
        let battle =
            Battle::new(Arc::new(catalog), &self.scenario, self.seed).map_err(|_| "its scenario is missing")?;
        Ok(battle.against(self.difficulty).between(self.players))
    }
}

impl Recording {
    pub(super) fn blank(setup: RecordingSetup) -> Self {
        let (commands, digests, track, end, workspace) = Default::default();
        Self { setup, commands, digests, track, end, workspace }
    }

    pub fn has_reloads(&self) -> bool {
        self.reloads().next().is_some()
    }

    pub fn first_tick(&self) -> u64 {
        self.setup.start.as_ref().map_or(0, |(_, saved)| saved.tick)
    }

    pub fn last_tick(&self) -> u64 {
        self.first_tick() + self.digests.len() as u64
    }

    /// Every change that its data has been through.
    pub(super) fn reloads(&self) -> impl Iterator<Item = &DataChange> {
        let later = self.commands.iter().filter_map(|JournalEntry(_, _, command, _)| match command {
            Command::Reload(change) => Some(change),
            _ => None,
        });
        self.setup.start.iter().flat_map(|(reloads, _)| reloads).chain(later)
    }

    /// Takes out what a stranger need not be given.
    pub(super) fn trim(&mut self) {
        let mut needed = NeededFiles::default();
        let mut files = DataFiles::empty();
        for change in [&self.setup.data].into_iter().chain(self.reloads()) {
            files = files.with(change);
            needed.add(&files, &self.setup.scenario);
        }
        let earlier = self.setup.start.iter_mut().flat_map(|(reloads, _)| reloads);
        let later = self.commands.iter_mut().filter_map(|JournalEntry(_, _, command, _)| match command {
            Command::Reload(change) => Some(change),
            _ => None,
        });
        for change in [&mut self.setup.data].into_iter().chain(earlier).chain(later) {
            *change = std::mem::take(change).trimmed(&needed);
        }
    }

    /// Whether nothing has happened in it.
    pub fn is_blank(&self) -> bool {
        self.digests.is_empty() && !self.commands.iter().any(JournalEntry::is_players_work)
    }

    /// The battle with the data that it had at the end, on which [`Self::end`] can be posed.
    pub fn last_battle(&self, models: &DataFiles) -> Result<Battle, String> {
        let battle = self.reloads().fold(self.setup.battle(models)?, revise);
        if self.end.fits(&battle) { Ok(battle) } else { Err("its end does not fit its scenario".into()) }
    }
}

impl JournalEntry {
    /// A deployment, an order or an edit. A reload comes from files, which keep it anyway.
    pub(crate) fn is_players_work(&self) -> bool {
        self.1 == Moment::Between && !matches!(self.2, Command::Reload(_))
    }
}

/// As in a battle, a change that has faults is ignored.
pub(super) fn revise(battle: Battle, change: &DataChange) -> Battle {
    battle.revised(change).unwrap_or(battle)
}
