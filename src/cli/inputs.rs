//! The arguments that choose the data and the battle.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;

use super::{Failure, output::warn};
use crate::{
    battle::Battle,
    defs::{Catalog, DataFiles, Difficulty, Folders},
    files::id_of_file,
    lab::{DuelSettings, Opening},
    record::is_recording,
};

// Each command has its own copy: a global argument would forget the folders named before the command.
#[derive(Args)]
pub(super) struct DataArgs {
    /// Lay a folder with `units/` or `assets/`, or a zip of one, over the shipped data; repeatable [default: the current folder, if it has `units/`, or else the one that the game saves to]
    #[arg(long = "data", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl DataArgs {
    pub fn then(mut self, later: Self) -> Self {
        self.folders.extend(later.folders);
        self
    }

    pub fn folders(&self) -> Folders {
        Folders { named: self.folders.clone(), ..Folders::default() }
    }

    pub fn files(&self) -> DataFiles {
        self.folders().read()
    }

    pub fn catalog(&self) -> Result<Arc<Catalog>, Failure> {
        load_and_warn(&self.files()).map(Arc::new)
    }
}

/// A mistake that is only a warning can still make a figure wrong.
pub(super) fn load_and_warn(files: &DataFiles) -> Result<Catalog, Failure> {
    const MAX_WARNINGS_SHOWN: usize = 3;
    let (catalog, diagnostics) = Catalog::examine(files, None);
    let warnings = diagnostics.into_result()?;
    warnings.briefly().take(MAX_WARNINGS_SHOWN).for_each(|warning| warn(&warning));
    if warnings.warnings() > MAX_WARNINGS_SHOWN {
        warn("`flagfall check` shows the rest");
    }
    Ok(catalog)
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Returns `None` for an id or a recording.
pub(super) fn scenario_file(named: &str) -> Option<PathBuf> {
    let path = Path::new(named);
    let is_path = path.components().count() > 1 || is_ron(path);
    (is_path && !is_recording(path)).then(|| path.into())
}

/// The terms of a duel that every command has in common.
#[derive(Args)]
pub(super) struct GroundArgs {
    /// The ground under both
    #[arg(long, value_name = "ID", default_value = "grass")]
    terrain: String,
    /// The rules to fight under
    #[arg(long, value_name = "ID", default_value = "standard")]
    rules: String,
    /// Let those who shoot keep away while they do
    #[arg(long)]
    skirmish: bool,
    /// The seed of the first duel; the others follow it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl GroundArgs {
    pub fn terms(self, runs: u32, equal_cost: bool) -> DuelSettings {
        let Self { terrain, rules, skirmish, seed } = self;
        DuelSettings { terrain, rules, equal_cost, skirmish, opening: Opening::HeadOn, runs, seed }
    }
}

#[derive(Args)]
pub(super) struct BattleArgs {
    /// A scenario's id, or the path of its file; for `play`, `simulate` and `shot`, also a recording
    pub scenario: String,
    /// Seeds every roll of the dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How well the AI commands the armies that no player is allied to [default: as the scenario says]
    #[arg(long, ignore_case = true)]
    pub difficulty: Option<Difficulty>,
}

impl BattleArgs {
    /// The recording that it names in place of a scenario, if it does.
    pub fn recording(&self) -> Result<Option<&Path>, Failure> {
        match Some(Path::new(&self.scenario)).filter(|path| is_recording(path)) {
            Some(_) if self.seed != 0 || self.difficulty.is_some() => {
                Err("a recording has its own seed and difficulty".to_owned().into())
            }
            path => Ok(path),
        }
    }

    pub fn load(&self, data: &DataArgs) -> Result<Battle, Failure> {
        self.load_from(&mut data.folders())
    }

    /// The data folders, and the scenario if it is named by its path.
    pub fn folders(&self, data: &DataArgs) -> Folders {
        Folders { scenario: scenario_file(&self.scenario), ..data.folders() }
    }

    /// A scenario that is named by its path is added to the folders.
    pub fn load_from(&self, folders: &mut Folders) -> Result<Battle, Failure> {
        folders.scenario = scenario_file(&self.scenario);
        let id = folders.scenario.as_deref().map_or(self.scenario.clone(), id_of_file);
        Ok(Battle::new(Arc::new(load_and_warn(&folders.read())?), &id, self.seed)?.against(self.difficulty))
    }
}
