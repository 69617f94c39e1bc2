//! The arguments that choose the data and the battle.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;

use super::Failure;
use crate::{
    battle::Battle,
    data::{Catalog, DataFiles, Difficulty},
};

// Each command has its own copy: a global argument would forget the folders named before the command.
#[derive(Args)]
pub(super) struct DataArgs {
    /// Lay a folder with `units/` or `assets/` over the shipped data; repeatable [default: the current folder, if it has `units/`]
    #[arg(long = "data", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl DataArgs {
    pub fn then(mut self, later: Self) -> Self {
        self.folders.extend(later.folders);
        self
    }

    pub fn files(&self) -> DataFiles {
        let mut files = DataFiles::shipped();
        if self.folders.is_empty() && Path::new("units").is_dir() {
            files.lay_over(Path::new(""));
        }
        for folder in &self.folders {
            // Files put straight into the folder would be passed over without a word.
            let is_ron =
                |path: PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
            let has_loose_files =
                || folder.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| is_ron(entry.path())));
            if !folder.join("units").is_dir() && !folder.join("assets").is_dir() && has_loose_files() {
                super::output::warn(&format!(
                    "{} has no `units/` or `assets/` folder, so its .ron files are not read",
                    folder.display()
                ));
            }
            files.lay_over(folder);
        }
        files
    }
}

#[derive(Args)]
pub(super) struct BattleArgs {
    /// A scenario's id, or the path of its file
    pub scenario: String,
    /// Seeds every roll of the dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How well the AI commands the armies that no player is allied to [default: as the scenario says]
    #[arg(long, ignore_case = true)]
    pub difficulty: Option<Difficulty>,
}

impl BattleArgs {
    pub fn load(&self, data: &DataArgs) -> Result<Battle, Failure> {
        self.load_over(&mut data.files())
    }

    /// A scenario that is named by its path is laid over the files.
    pub fn load_over(&self, files: &mut DataFiles) -> Result<Battle, Failure> {
        let path = Path::new(&self.scenario);
        let is_path = path.components().count() > 1
            || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
        let id = if is_path { files.lay_scenario_file(path) } else { self.scenario.clone() };
        Ok(Battle::new(Arc::new(Catalog::load(files)?), &id, self.seed)?.against(self.difficulty))
    }
}
